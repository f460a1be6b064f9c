"""The equation that `fit` prints, copied into a calculator, gives what `predict` gives."""

import math
import re
from statistics import pstdev

import pytest

from pureregress import load

YEARS = [[year] for year in range(2016, 2024)]
SALES = [12, 15, 21, 19, 11, 14, 22, 25]
TIMES = [[1766000000 + 60 * i] for i in range(60)]
PAIRS = [[t, 101300 + i * i % 13] for i, (t,) in enumerate(TIMES)]
WAVE = [round(20 + 2 * math.sin(i / 15), 2) for i in range(60)]


def printed(cli, X, y, flags=""):
    """The equation, on one line."""
    rows = [[*"xz"[: len(X[0])], "y"]] + [[*row, target] for row, target in zip(X, y)]
    table = "".join(",".join(map(str, row)) + "\n" for row in rows)
    result = cli("fit", "data.csv", "--save", "model.json", *flags.split(), table=table)
    assert result.status == 0, result.err
    return " ".join(re.search(r"^y( =|:).*(\n    .*)*", result.out, re.MULTILINE)[0].split())


def calculated(equation, row):
    return eval(equation[4:].replace("^", "**"), dict(zip("xz", map(float, row))))


def test_a_quintic_in_years_is_written_about_2020(cli):
    equation = printed(cli, YEARS, SALES, "--basis poly:5")
    assert equation.startswith("y = 12.3111888112 ") and "(x-2020)^5" in equation
    assert calculated(equation, [2020]) == 12.3111888112


@pytest.mark.parametrize(
    ("X", "y", "flags"),
    [
        (TIMES, WAVE, ""),
        (TIMES, WAVE, "--basis poly:3"),
        (TIMES, WAVE, "--basis poly:3:5:1000 --no-intercept"),
        (TIMES, WAVE, "--basis poly:3 --alpha 1e-9"),
        (PAIRS, WAVE, "--basis poly:2"),
        (YEARS, SALES, "--basis poly:5 --exact"),
        (YEARS, SALES, "--solver qr"),
        ([[-x] for (x,) in YEARS], SALES, "--basis poly:4"),
        ([[i / 7] for i in range(60)], [10**5 + v for v in WAVE], "--basis poly:2"),
        ([[i / 59] for i in range(60)], WAVE, "--basis poly:12"),
        ([[100 * i] for i in range(1, 9)], SALES, "--kernel poly:3"),
    ],
)
def test_the_equation_has_9_digits(cli, X, y, flags):
    equation = printed(cli, X, y, flags)
    want = pytest.approx(list(load("model.json").predict(X)), rel=0, abs=1e-9 * pstdev(y))
    assert [calculated(equation, row) for row in X] == want


def test_an_ordinary_equation_keeps_its_plain_form(cli):
    X = [[1], [2], [3]]
    assert printed(cli, X, [1, 1, 2]) == "y = 0.333333333333 + 0.5 * x"
    assert printed(cli, X, [1, 1, 2], "--exact") == "y = 1/3 + 1/2 * x"
    assert printed(cli, X, [2, 4, 6], "--no-intercept") == "y = 2 * x"
    assert "sum of a[i] * k(row i, x)" in printed(cli, X, [1, 1, 2], "--kernel rbf:1")


def test_an_equation_that_no_calculator_could_sum_is_not_shown(cli):
    X = [[i] for i in range(60)]
    assert "no equation" in printed(cli, X, [i * i % 17 for i in range(60)], "--basis poly:35")
