"""An export is right or refused, as judged by compiling and running what it writes."""

import json
import math
import subprocess
from fractions import Fraction
from random import Random
from statistics import pstdev

import pytest

from pureregress import (
    KernelRidge,
    Lasso,
    LinearRegression,
    PrecisionWarning,
    PureRegressError,
    Ridge,
    StreamingRegression,
    bases,
    dumps,
    kernels,
    loads,
    solvers,
    to_c,
    to_python,
)
from pureregress.cli.main import main
from tests.export.test_export import exported, on_float32
from tests.support import caught, program, true_weights

TIMES = [[1766000000 + 60 * i] for i in range(60)]
WAVE = [round(20 + 2 * math.sin(i / 15), 2) for i in range(60)]
YEARS = [[year] for year in range(2016, 2024)]
SALES = [12, 15, 21, 19, 11, 14, 22, 25]
AREAS = [[100 * i] for i in range(1, 7)]
PRICES = [60, 125, 180, 250, 300, 365]
CUBIC = bases.Polynomial(3)


def in_c(cases, dtype, folder):
    """For each (model, rows), what the compiled export returns, or None if it is refused."""
    sources = ["#include <stdio.h>\n"]
    calls = []
    for i, (model, rows) in enumerate(cases):
        try:
            sources.append(to_c(model, name=f"m{i}", dtype=dtype))
        except PureRegressError:
            calls.append('puts("");')
            continue
        table = ", ".join("{" + ", ".join(map(repr, row)) + "}" for row in rows)
        calls.append(
            f"{{ static const {dtype} x[][{len(rows[0])}] = {{{table}}};"
            f'for (int i = 0; i < {len(rows)}; i++) printf("%.17g ", m{i}(x[i])); puts(""); }}\n'
        )
    (folder / "main.c").write_text("".join([*sources, "int main(void) {\n", *calls, "}\n"]))
    subprocess.run([program("gcc"), "main.c", "-lm"], cwd=folder, check=True)
    lines = subprocess.check_output([folder / "a.out"], text=True).splitlines()
    return [list(map(float, line.split())) or None for line in lines]


def assert_digits(found, model, X, y, digits):
    assert found == pytest.approx(list(model.predict(X)), rel=0, abs=10**-digits * pstdev(y))


def air_density():
    r = Random(22)
    X = [[r.randint(270, 310), r.randint(95000, 105000)] for _ in range(30)]
    return X, [round(p / 287.05 / k + r.gauss(0, 0.002), 4) for k, p in X]


def without(model, *fields):
    """The model as read from a file that lacks these fields."""
    document = json.loads(dumps(model))
    for field in fields:
        del document["learned"][field]
    return loads(json.dumps(document))


def test_a_cubic_in_unix_time_gives_the_value_that_fractions_give(tmp_path):
    w = true_weights([[t, t**2, t**3] for (t,) in TIMES], WAVE)
    want = float(sum(weight * Fraction(TIMES[30][0]) ** k for k, weight in enumerate(w)))
    model = LinearRegression(basis=CUBIC).fit(TIMES, WAVE)
    assert want == pytest.approx(21.7279441463, abs=1e-10)
    assert exported(model)(TIMES[30]) == pytest.approx(want, abs=1e-12)
    assert in_c([(model, [TIMES[30]])], "double", tmp_path) == [[pytest.approx(want, abs=1e-12)]]


def test_a_cubic_kernel_gives_the_value_that_fractions_give():
    model = KernelRidge(kernel=kernels.Polynomial(3)).fit(AREAS, PRICES)
    assert exported(model)(310) == pytest.approx(189.878107777, abs=1e-9)


SECONDS = [[1766000000 + i] for i in range(60)]
BIASED = bases.Polynomial(3, include_bias=True, center=5, scale=1000)
NEEDS_DOUBLES = {
    "line": (LinearRegression(), SECONDS, WAVE),
    "cubic": (LinearRegression(basis=CUBIC), TIMES, WAVE),
    "stream": (StreamingRegression(basis=CUBIC), TIMES, WAVE),
    "forgetting": (StreamingRegression(basis=CUBIC, forgetting=0.95), TIMES, WAVE),
    "bias_and_scale": (LinearRegression(basis=BIASED, fit_intercept=False), TIMES, WAVE),
    "no_intercept": (LinearRegression(basis=CUBIC, fit_intercept=False), TIMES, WAVE),
    "ridge": (Ridge(1e-9, basis=CUBIC), TIMES, WAVE),
    "lasso": (Lasso(0.01), SECONDS, WAVE),
    "fractions": (Ridge(Fraction(0), basis=CUBIC), TIMES, [round(100 * v) for v in WAVE]),
    "linear_kernel": (KernelRidge(fit_intercept=True), SECONDS, WAVE),
    "basis_kernel": (KernelRidge(1e-9, kernel=kernels.FromBasis(CUBIC)), TIMES[::6], WAVE[::6]),
}
FITS_IN_FLOATS = {
    "quartic": (LinearRegression(basis=bases.Polynomial(4)), YEARS, SALES),
    "two_inputs": (LinearRegression(basis=bases.Polynomial(4)), *air_density()),
    "two_inputs_stream": (StreamingRegression(basis=bases.Polynomial(4)), *air_density()),
    "stream_in_years": (StreamingRegression(basis=bases.Polynomial(5)), YEARS, SALES),
    "cubic_kernel": (KernelRidge(kernel=kernels.Polynomial(3)), AREAS, PRICES),
    "kernel_of_two": (KernelRidge(kernel=kernels.Polynomial(2, 0.5, 3)), *air_density()),
    "kernel_near_a_million": (KernelRidge(), [[10**6 + x] for (x,) in AREAS], PRICES),
    "huge_powers": (LinearRegression(basis=CUBIC), [[x * 1e15] for (x,) in AREAS], PRICES),
    "tiny_powers": (LinearRegression(basis=CUBIC), [[x * 1e-18] for (x,) in AREAS], PRICES),
}


@pytest.mark.parametrize("name", [*NEEDS_DOUBLES, *FITS_IN_FLOATS])
def test_a_model_whose_terms_cancel_is_exported_right(name, tmp_path):
    model, X, y = {**NEEDS_DOUBLES, **FITS_IN_FLOATS}[name]
    model = loads(dumps(model.fit(X, y)))
    assert_digits(list(map(exported(model), X)), model, X, y, 9)
    assert_digits(on_float32(model, X, tmp_path), model, X, y, 4)
    assert_digits(*in_c([(model, X)], "double", tmp_path), model, X, y, 9)
    (in_floats,) = in_c([(model, X)], "float", tmp_path)
    assert ("#error" in to_c(model)) == (name in NEEDS_DOUBLES) == (in_floats is None)
    if in_floats:
        assert_digits(in_floats, model, X, y, 4)


def test_a_pressure_that_varies_little_is_exported_in_floats(tmp_path):
    X = [[i / 3] for i in range(60)]
    y = [993 + v for v in WAVE]
    model = LinearRegression().fit(X, y)
    assert_digits(*in_c([(model, X)], "float", tmp_path), model, X, y, 4)


def test_a_large_intercept_rounds_the_sum_only_once(tmp_path):
    random = Random(1)
    X = [[random.uniform(-1, 1) for _ in range(40)] for _ in range(60)]
    model = Ridge().fit(X, [101325 + sum(row) for row in X])
    (found,) = in_c([(model, X)], "float", tmp_path)
    assert found == pytest.approx(list(model.predict(X)), rel=0, abs=2**-7)  # One last place.


def random_polynomial(random):
    """A model of up to three inputs with offsets of either sign, its rows, and its targets."""
    scales = [10 ** random.uniform(-1, 4) for _ in range(random.randint(1, 3))]
    centers = [random.choice([1, 1, -1]) * s * 10 ** random.uniform(-1, 4) for s in scales]
    units = [[random.uniform(-1, 1) for _ in scales] for _ in range(50)]
    X = [[c + s * t for c, s, t in zip(centers, scales, row)] for row in units]
    level = random.choice([0, 1, 30])
    y = [level + (2 + t[0]) / (4 + t[-1]) + t[-1] / 3 + random.gauss(0, 0.01) for t in units]
    cls = random.choice([LinearRegression, StreamingRegression])
    model = cls(basis=bases.Polynomial(random.randint(1, 4)), fit_intercept=random.random() < 0.8)
    with caught():
        return model.fit(X, y), X, y


@pytest.mark.parametrize(("dtype", "digits", "fewest"), [("double", 9, 40), ("float", 4, 20)])
def test_random_polynomials_are_right_or_refused(dtype, digits, fewest, tmp_path):
    random = Random(0)
    cases = [random_polynomial(random) for _ in range(40)]
    results = in_c([case[:2] for case in cases], dtype, tmp_path)
    assert sum(map(bool, results)) >= fewest
    for found, case in zip(results, cases):
        if found:
            assert_digits(found, *case, digits)


def test_an_end_less_a_start_is_refused_in_floats():
    X = [[10**8 * k + i * i, 10**8 * k + 3 * i] for i in range(9) for k in (1, 2)]
    with pytest.raises(PureRegressError, match="Subtract an origin"):
        to_c(LinearRegression().fit(X, [a - b for a, b in X]), dtype="float")


def test_a_step_that_a_float_misplaces_is_refused_however_wide_the_range():
    days = [1766000000 + 86400 * i for i in range(60)]
    model = LinearRegression(basis=bases.Heaviside([days[30] + 5])).fit(days, WAVE)
    with pytest.raises(PureRegressError, match="Subtract an origin"):
        to_c(model, dtype="float")


@pytest.mark.parametrize("export", [to_python, to_c])
def test_what_doubles_cannot_hold_is_refused(export):
    nanoseconds = [1766 * 10**15 + 7 * i for i in range(60)]
    with pytest.raises(PureRegressError, match="in doubles.*Subtract an origin"):
        export(LinearRegression().fit(nanoseconds, WAVE))
    random = Random(2)
    wide = [[10**4 + random.random() for _ in range(30)] for _ in range(8)]
    with pytest.raises(PureRegressError, match="in doubles.*cancel"):  # It has 5,456 monomials.
        export(KernelRidge(kernel=kernels.Polynomial(3)).fit(wide, SALES))


def test_rounded_weights_are_exported_as_they_predict():
    quintic = LinearRegression(basis=bases.Polynomial(5)).fit(YEARS, SALES)
    older = without(quintic, "unrounded", "x_range")
    with pytest.warns(PrecisionWarning, match="Fit it again"):  # The warning is that of `predict`.
        assert list(map(exported(older), YEARS)) == list(older.predict(YEARS))
    by_name = LinearRegression(basis=bases.Polynomial(2), solver=solvers.QR()).fit(YEARS, SALES)
    assert_digits(list(map(exported(by_name), YEARS)), by_name, YEARS, SALES, 9)


@pytest.mark.parametrize("lacks", [["x_range"], ["x_range", "typical_features"]])
def test_a_file_with_no_range_is_tried_where_its_data_may_have_been(lacks, tmp_path):
    with pytest.raises(PureRegressError, match="Fit it again"):
        to_python(without(LinearRegression(basis=CUBIC).fit(TIMES, WAVE), *lacks))
    with pytest.raises(PureRegressError, match="float32"):
        to_c(without(LinearRegression().fit(TIMES, WAVE), *lacks), dtype="float")
    for basis in None, bases.Polynomial(4, center=[290, 100000]):
        X, y = air_density()
        model = without(LinearRegression(basis=basis).fit(X, y), *lacks)
        assert_digits(*in_c([(model, X)], "float", tmp_path), model, X, y, 4)


@pytest.mark.parametrize(
    ("X", "y", "basis", "status"),
    [(YEARS, SALES, "poly:5", 0), (TIMES, WAVE, "poly:1", 2), (TIMES, WAVE, "fourier:2.3e-5", 2)],
)
def test_a_model_from_the_command_line_knows_its_range(X, y, basis, status, tmp_path, capsys):
    table = tmp_path / "data.csv"
    model = str(tmp_path / "model.json")
    table.write_text("x,y\n" + "".join(f"{x},{target}\n" for (x,), target in zip(X, y)))
    assert not main(["fit", str(table), "--save", model, "--basis", basis])
    assert main(["export", model, "--to", "c", "--dtype", "float"]) == status
    assert ("Subtract an origin" in capsys.readouterr().err) == bool(status)


def test_waves_with_no_record_of_their_range_are_refused_only_in_32_bits(tmp_path):
    stream = StreamingRegression(basis=bases.Fourier([1 / 2700])).fit(TIMES, WAVE)
    for model in stream, loads(dumps(stream)):
        with pytest.raises(PureRegressError, match="no record of how large"):
            to_c(model, dtype="float")
    assert "#error" in to_c(stream)
    (found,) = in_c([(stream, TIMES)], "double", tmp_path)
    assert found == pytest.approx([20 + 2 * math.sin(i / 15) for i in range(60)], abs=0.5)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_stream_is_right_at_its_outliers(sign, tmp_path):
    rows = [[sign * 1.3**i] for i in range(60)]  # The last one's sixth power is past any float32.
    stream = StreamingRegression(basis=bases.Polynomial(6)).fit(rows, WAVE)
    (found,) = in_c([(stream, rows)], "float", tmp_path)
    assert found is None or found == pytest.approx(
        list(stream.predict(rows)), abs=1e-4 * pstdev(WAVE)
    )
