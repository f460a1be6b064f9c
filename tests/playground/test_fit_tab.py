"""The Fit tab's polynomial kernel and scaled descent. Expected values are by hand, or exact."""

import json
from fractions import Fraction

import pytest

from pureregress.playground.api import answer
from tests.support import assert_close, true_weights

HEIGHTS = [3, 9, 10, 21, 30]


def ask(task, x, y, **values):
    request = {"task": task, "points": "\n".join(map("{} {}".format, x, y)), **values}
    return json.loads(answer(json.dumps({name: str(value) for name, value in request.items()})))


def kernel_fit(middle, degree):
    x = [middle + k for k in range(-2, 3)]
    settings = {"family": "polynomial-kernel", "degree": degree, "width": 0.1, "alpha": 0.01}
    return ask("fit", x, HEIGHTS, **settings)


@pytest.mark.parametrize("middle", [0, 2018, -2018, 1_700_000_000])
def test_the_polynomial_kernel_fits_the_same_line_wherever_x_lies(middle):
    # The axis reaches 2.7 each way, so γ = 0.14. The kernel γxz + 1 is ridge with α / γ.
    b, w = true_weights([[k] for k in range(-2, 3)], HEIGHTS, alpha=0.01 / 0.14)
    reply = kernel_fit(middle, degree=1)
    assert_close(reply["fitted"], [b + w * k for k in range(-2, 3)], 1e-9)
    for x, height in reply["curve"]:
        assert height == pytest.approx(b + w * (x - middle))
    for x, low, high in reply["band"]:
        assert (low + high) / 2 == pytest.approx(b + w * (x - middle))


@pytest.mark.parametrize("middle", [2018, -2018.5])
def test_the_code_shown_measures_x_from_the_same_place(middle):
    reply = kernel_fit(middle, degree=3)
    names = {}
    exec(reply["code"], names)
    assert_close(names["model"].predict(names["x"]), reply["fitted"])


@pytest.mark.parametrize("degree", [2, 9])
@pytest.mark.parametrize("alpha", [1e-12, 1e-3, 10])
def test_the_polynomial_kernel_draws_the_curve_of_its_dual_weights(degree, alpha):
    sympy = pytest.importorskip("sympy")
    x = range(-2, 3)

    def k(u, v):
        return (Fraction(14, 100) * Fraction(u) * v + 1) ** degree

    # (K + αI)a + b = y, and the weights a add up to 0.
    rows = [[1, *(k(u, v) + Fraction(alpha) * (u == v) for v in x)] for u in x] + [[0] + [1] * 5]
    b, *a = sympy.Matrix(rows).solve(sympy.Matrix([*HEIGHTS, 0]))
    settings = {"family": "polynomial-kernel", "degree": degree, "width": 0.1, "alpha": alpha}
    reply = ask("fit", x, HEIGHTS, **settings)
    assert [w for _, w in reply["weights"]] == pytest.approx(list(map(float, [b, *a])))
    for at, height in reply["curve"][::16]:
        assert height == pytest.approx(float(b + sum(w * k(at, v) for w, v in zip(a, x))))


def test_each_step_of_a_scaled_descent_has_its_line_in_the_units_of_the_points():
    x, y = [2000, 2010, 2020], [1, 23, 45]
    path = ask("descend", x, y, pace=0.3, b=-0.5, w=0.5, standard="yes")["path"]
    assert_close([path[-1]["intercept"], path[-1]["slope"]], [-4399, 2.2], 1e-9)
    for step in path[:5]:
        errors = [step["intercept"] + step["slope"] * at - height for at, height in zip(x, y)]
        assert step["loss"] == pytest.approx(sum(e * e for e in errors) / 6)
