"""`to_c(dtype="float")` is right or warns, as judged by compiling and running what it writes."""

import json
import statistics
import subprocess
from random import Random

import pytest

from pureregress import (
    LinearRegression,
    PrecisionWarning,
    StreamingRegression,
    bases,
    load,
    save,
    to_c,
)
from pureregress.cli.main import main
from tests.support import caught, program


def air_density():
    r = Random(22)
    X = [[r.randint(270, 310), r.randint(95000, 105000)] for _ in range(30)]
    return X, [round(p / 287.05 / k + r.gauss(0, 0.002), 4) for k, p in X]


def errors_in_floats(cases, folder):
    """For each (model, rows): whether the export warned, and its largest error against doubles."""
    sources, calls, warned = ["#include <stdio.h>\n"], [], []
    for i, (model, rows) in enumerate(cases):
        with caught() as warnings:
            sources.append(to_c(model, name=f"m{i}", dtype="float"))
        warned.append(bool(warnings))
        table = ", ".join("{" + ", ".join(map(repr, row)) + "}" for row in rows)
        calls.append(
            f"{{ static const float x[][{len(rows[0])}] = {{{table}}};"
            f'for (int i = 0; i < {len(rows)}; i++) printf("%.9g ", m{i}(x[i])); puts(""); }}\n'
        )
    (folder / "main.c").write_text("".join([*sources, "int main(void) {\n", *calls, "}\n"]))
    subprocess.run([program("gcc"), "-ffp-contract=off", "main.c", "-lm"], cwd=folder, check=True)
    lines = subprocess.check_output([folder / "a.out"], text=True).splitlines()
    with caught():
        errors = [
            max(abs(float(got) - want) for got, want in zip(line.split(), model.predict(rows)))
            for line, (model, rows) in zip(lines, cases)
        ]
    return list(zip(warned, errors))


def random_polynomial(random, centred):
    """A model of two or three inputs with offsets of either sign, its rows, and its targets."""
    width, degree = random.randint(2, 3), random.randint(2, 4)
    scales = [10 ** random.uniform(-1, 4) for _ in range(width)]
    centers = [random.choice([1, 1, -1]) * s * 10 ** random.uniform(-1, 1.7) for s in scales]
    units = [[random.uniform(-1, 1) for _ in scales] for _ in range(50)]
    X = [[c + s * t for c, s, t in zip(centers, scales, row)] for row in units]
    level, noise = random.choice([0, 1, 30, 300]), 10 ** random.uniform(-4, -1)
    y = [level + (2 + t[0]) / (4 + t[1]) + t[-1] / 3 + random.gauss(0, noise) for t in units]
    basis = bases.Polynomial(degree, center=centers if centred else 0)
    cls = random.choice([LinearRegression, StreamingRegression])
    with caught():
        return cls(basis=basis, fit_intercept=centred or random.random() < 0.8).fit(X, y), X, y


def survey(count, centred, folder, seed=0):
    """For each model: whether it warned, and its error in standard deviations of y."""
    random = Random(seed)
    cases = [random_polynomial(random, centred) for _ in range(count)]
    found = errors_in_floats([case[:2] for case in cases], folder)
    return [(w, error / statistics.pstdev(case[2])) for (w, error), case in zip(found, cases)]


def test_no_uncentred_polynomial_is_wrong_in_silence(tmp_path):
    found = survey(100, False, tmp_path)
    quiet = [error for warned, error in found if not warned]
    assert max(quiet) < 2e-3 and len(quiet) > 30 and sum(e > 2e-3 for _, e in found) > 10


def test_centred_polynomials_are_right_and_quiet(tmp_path):
    assert all(not warned and error < 2e-3 for warned, error in survey(50, True, tmp_path))


@pytest.mark.parametrize("cls", [LinearRegression, StreamingRegression])
def test_a_quartic_in_kelvins_and_pascals_warns_and_a_centre_makes_it_right(cls, tmp_path):
    quartics = bases.Polynomial(4), bases.Polynomial(4, center=[290, 100000])
    cases = [(cls(basis=basis).fit(*air_density()), [[300, 97000]]) for basis in quartics]
    (raw_warned, raw_error), (warned, error) = errors_in_floats(cases, tmp_path)
    assert raw_warned and raw_error > 1e-3 and not warned and error < 1e-6


@pytest.mark.parametrize(
    "X, y",
    [
        ([1766000000 + 60 * i for i in range(60)], [1013 + 0.01 * i for i in range(60)]),
        ([[10**8 + i * i, 10**8 + 3 * i] for i in range(9)], [i * i - 3 * i for i in range(9)]),
    ],
    ids=["y hardly varies", "an end less a start"],
)
def test_a_line_in_large_inputs_warns(X, y):
    with pytest.warns(PrecisionWarning, match="float32"):
        to_c(LinearRegression().fit(X, y), dtype="float")


def exported_from_a_table(rows, flags, folder, capsys):
    """The warnings of `pureregress export`, for a model that `pureregress fit` saved."""
    table, model = folder / "data.csv", str(folder / "model.json")
    table.write_text("a,b,y\n" + "".join(f"{a},{b},{y}\n" for a, b, y in rows))
    assert not main(["fit", str(table), "--save", model, *flags])
    capsys.readouterr()
    assert not main(["export", model, "--to", "c", "--dtype", "float"])
    return capsys.readouterr().err


def test_a_model_from_the_command_line_knows_how_large_its_inputs_were(tmp_path, capsys):
    large = [(10**8 + i * i, 10**8 + 3 * i, i * i - 3 * i) for i in range(9)]
    assert "float32" in exported_from_a_table(large, [], tmp_path, capsys)
    small = [(i / 10, i % 3, i * i % 7) for i in range(12)]
    assert not exported_from_a_table(small, ["--basis", "poly:2"], tmp_path, capsys)


def as_an_older_file(model, folder):
    save(model, folder / "model.json")
    document = json.loads((folder / "model.json").read_text())
    del document["learned"]["y_sd"], document["learned"]["typical_features"]
    (folder / "model.json").write_text(json.dumps(document))
    return load(folder / "model.json")


def test_where_the_range_of_x_is_unknown_the_worst_is_assumed(tmp_path):
    def export(basis, X, y):
        to_c(as_an_older_file(LinearRegression(basis=basis).fit(X, y), tmp_path), dtype="float")

    with pytest.warns(PrecisionWarning, match="how large x was"):
        export(bases.Polynomial(4), *air_density())
    with pytest.warns(PrecisionWarning, match="float32"):  # The centre is at one end of the data.
        export(bases.Polynomial(9, center=1), range(1, 16), [i * i % 17 for i in range(15)])
    with caught() as warnings:
        export(bases.Polynomial(4, center=[290, 100000]), *air_density())
        export(None, *air_density())
    assert not warnings
