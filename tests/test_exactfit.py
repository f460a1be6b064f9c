"""exactfit.py gives the nearest floats to answers in Fractions, or refuses and changes nothing."""

import ast
import json
import math
import re
from decimal import Decimal
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from pureregress.exactfit import Fit, PolynomialFit, eliminate, lstsq, polyfit, rounded, solve
from tests.support import NIST, ROOT, digits, hard_problem, nist, solve_exactly, true_weights

SOURCE = (ROOT / "pureregress" / "exactfit.py").read_text(encoding="utf-8")
CELSIUS = [18.1, 19.3, 20.2, 21.7, 23.9]


def exact(rows, y, alpha=0):
    return true_weights(rows, y, alpha=alpha, intercept=False)[1:]


def floats(values):
    return list(map(float, values))  # A Fraction gives its nearest float.


def powers(x, degree):
    return [Fraction(x) ** k for k in range(degree + 1)]


def dot(u, v):
    return sum(Fraction(a) * Fraction(b) for a, b in zip(u, v))


def line():
    fit = Fit(2)
    for x, y in (0, 2), (1, 3), (2, 3), (3, 4):
        fit.add([1, x], y)
    return fit


def test_it_is_short_plainly_typed_and_in_the_syntax_of_small_boards():
    assert len(SOURCE.splitlines()) <= 260
    assert not re.search(r"\bAny\b|type: ignore|noqa|__r(add|sub|mul|truediv)__", SOURCE)
    nodes = list(ast.walk(ast.parse(SOURCE, feature_version=(3, 8))))
    assert not [n for n in nodes if isinstance(n, (ast.MatMult, ast.JoinedStr, ast.Import))]
    assert [n.module for n in nodes if isinstance(n, ast.ImportFrom)] == ["math"]
    for function in (n for n in nodes if isinstance(n, ast.FunctionDef)):
        for annotation in [function.returns, *(a.annotation for a in function.args.args)]:
            assert not isinstance(annotation, ast.Subscript)  # Python 3.8 cannot run list[int].


def determinant(A):
    def term(order):
        swaps = sum(a > b for i, a in enumerate(order) for b in order[i:])
        return (-1) ** swaps * math.prod(row[j] for row, j in zip(A, order))

    return sum(map(term, permutations(range(len(A)))))


def test_elimination_leaves_a_multiple_of_the_reduced_form_for_any_shape_and_rank():
    random = Random(0)
    for _ in range(300):
        n, m = random.randint(1, 4), random.randint(1, 4)
        A = [random.choices([0, 0, 0, 1, -1, 2, 7], k=m) for _ in range(n)]
        rows = [row + [int(i == j) for j in range(n)] for i, row in enumerate(A)]
        pivots, d = eliminate(rows, m)
        R, E = [row[:m] for row in rows], [row[m:] for row in rows]
        assert determinant(E) != 0 and [[dot(e, c) for c in zip(*A)] for e in E] == R
        assert pivots == sorted(pivots) and not any(map(any, R[len(pivots) :]))
        for r, k in enumerate(pivots):
            assert [row[k] for row in R] == [d * (i == r) for i in range(n)] and not any(R[r][:k])
        if n == m == len(pivots):
            assert d == determinant(A)
    assert eliminate([], 0) == ([], 1)


def test_a_zero_has_no_sign():
    assert repr(rounded(0, -3)) == "0.0"
    assert repr(solve([[-1, 0], [0, 2]], [0, 4])) == "[0.0, 2.0]"


@pytest.mark.parametrize("seed", range(30))
def test_weights_and_predictions_are_the_nearest_floats(seed):
    random = Random(seed)
    X, y = hard_problem(random, offset_digits=5)
    rows, alpha = [[1, *row] for row in X], random.choice([0, 0.1, 3])
    want = exact(rows, y, alpha)
    fit = Fit(len(rows[0]), alpha)
    for row, target in zip(rows, y):
        fit.add(row, target)
    assert fit.weights() == lstsq(rows, y, alpha) == floats(want)
    assert [fit.predict(row) for row in rows] == [float(dot(want, row)) for row in rows]


@pytest.mark.parametrize("seed", range(20))
def test_a_polynomial_about_any_center_has_the_nearest_floats(seed):
    random = Random(seed)
    degree, start = seed % 6, random.choice([0, 2000, 1_766_000_000])
    x = [start + random.uniform(-9, 9) for _ in range(9)]
    y = [random.gauss(0, 1) for _ in x]
    fit = polyfit(x, y, degree)
    for center in 0, start, x[0], Fraction(-1, 3):
        want = exact([powers(Fraction(v) - Fraction(center), degree) for v in x], y)
        assert fit.weights(center=center) == floats(want)
        assert fit.predict(center) == float(want[0])


def test_the_penalty_of_a_polynomial_is_on_every_weight():
    fit = PolynomialFit(2, alpha=0.3)
    assert fit.weights() == [0, 0, 0]
    fit.add(1.5, 7)
    assert fit.weights() == floats(exact([powers(1.5, 2)], [7], 0.3))


def test_solve_gives_the_nearest_floats():
    random = Random(0)
    systems = [[[random.gauss(0, 1) for _ in range(n)] for _ in range(n)] for n in range(1, 8)]
    systems.append([[1 / (i + j + 1) for j in range(10)] for i in range(10)])
    systems.append([[Fraction(1, i + j + 1) for j in range(14)] for i in range(14)])
    systems += [[[1e-20, 1], [1, 1]], [[0, 1e200], [1e-200, 0]]]
    for A in systems:
        b = [random.random() for _ in A]
        assert solve(A, b) == floats(solve_exactly(A, b))


@pytest.mark.parametrize("name", NIST)
def test_it_has_13_digits_on_nist(name):
    X, y, certified = nist(name)
    if name == "Longley":
        got = lstsq([[1, *row] for row in X], y)
    elif name.startswith("NoInt"):
        got = lstsq(X, y)
    else:
        got = polyfit([row[0] for row in X], y, certified["degree"]).weights()
    assert min(map(digits, got, certified["coefficients"])) >= 13


def test_any_exact_kind_of_number_and_any_sequence_will_do():
    rows = [(True, Fraction(1, 3)), (1, Decimal("0.7")), (1.0, 10**30), (1, Fraction(2, 7))]
    y = [Decimal("1.1"), False, Fraction(5, 9), 0.1]
    assert lstsq((iter(row) for row in rows), iter(y), Decimal("0.5")) == floats(
        exact(rows, y, 0.5)
    )
    assert polyfit(range(3), (v * v for v in range(3)), 2).weights() == [0, 0, 1]


def test_numpy_numbers_are_read_exactly_and_with_their_own_rounding():
    np = pytest.importorskip("numpy")
    x = np.array([2**62, 2**62 + 1, 2**62 + 2])
    assert polyfit(x, np.array([True, False, True]), np.int8(2)).weights(x[1]) == [0, 0, 1]
    for kind in np.float16, np.float32, np.float64:
        celsius = np.array(CELSIUS, dtype=kind)
        with pytest.raises(ValueError, match="combination"):
            lstsq(np.array([celsius**0, celsius, celsius + kind(273.15)]).T, range(5))


def test_a_window_equals_the_fit_of_its_rows():
    random = Random(0)
    points = [(1_766_000_000 + i, random.gauss(0, 1)) for i in range(30)]
    points[3] = (1e-30, 1e30)
    fit = PolynomialFit(2)
    for i, point in enumerate(points):
        fit.add(*point)
        if i >= 8:
            fit.add(*points[i - 8], count=-1)
            x, y = zip(*points[i - 7 : i + 1])
            assert fit.weights() == floats(exact([powers(v, 2) for v in x], y))


def test_sums_that_no_rows_could_have_give_no_fit():
    fit = line()
    fit.add([1, 1], 4, count=-1)  # The row that was added had y = 3.
    with pytest.raises(ValueError, match="never added"):
        fit.weights()
    fit.add([1, 1], 4)
    assert fit.weights() == [2.1, 0.6]


def test_a_count_repeats_a_row():
    fit = line()
    fit.add([1, 7], 1, count=3)
    fit.add([1, 9], 5, count=0)
    rows = [[1, x] for x in (0, 1, 2, 3, 7, 7, 7)]
    assert fit.weights() == floats(exact(rows, [2, 3, 3, 4, 1, 1, 1]))


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("factor, offset", [(1, 273.15), (1.8, 32)])
def test_one_temperature_in_two_units_is_refused_in_any_order(order, factor, offset):
    for celsius in CELSIUS, [c / 1000 for c in CELSIUS], [18, 19, 21, 26, 30]:
        rows = [[(1, c, c * factor + offset)[k] for k in order] for c in celsius]
        for fit in lambda A: lstsq(A, range(5)), lambda A: solve(A[:3], range(3)):
            with pytest.raises(ValueError, match="column 2 is a combination"):
                fit(rows)
        assert lstsq(rows, range(5), 0.5) == floats(exact(rows, range(5), 0.5))


def test_ints_carry_no_noise():
    nanoseconds = 1_766_000_000 * 10**9
    assert lstsq([[1, nanoseconds + i] for i in range(4)], [2, 3, 3, 4])[1] == 0.6


def test_an_intercept_or_an_indicator_may_be_written_in_floats():
    rows = [[1.0, float(i % 2), 1_766_000_000 * 10**9 + i] for i in range(5)]
    assert lstsq(rows, CELSIUS) == floats(exact(rows, CELSIUS))


@pytest.mark.parametrize(
    "mistake, words",
    [
        (lambda fit: fit.add([1, math.nan], 1), "nan is not a finite number"),
        (lambda fit: fit.add([1, 1e-9], math.inf), "inf is not a finite number"),
        (lambda fit: fit.add([1.0, 0.5], None), "None is not"),
        (lambda fit: fit.add([1, "3"], 1), "'3' is not"),
        (lambda fit: fit.add([1, 2j], 1), "2j is not"),
        (lambda fit: fit.add([1, Decimal("NaN")], 1), "NaN.* is not"),
        (lambda fit: fit.add([1, 2], [3]), r"\[3\] is not"),
        (lambda fit: fit.add([1, 2, 3], 1), "width"),
        (lambda fit: fit.add(None, 1), "None is not a list"),
        (lambda fit: fit.add({0: 1, 1: 5}, 1), "not a list"),
        (lambda fit: fit.add({1, 5}, 1), "not a list"),
        (lambda fit: fit.add([1, 2], 3, count=0.5), "whole number"),
        (lambda fit: fit.add([1, 9], 3, count=-1), "never added"),
        (lambda fit: fit.add([1, 2], 9, count=-1), "never added"),
        (lambda fit: fit.add([0, 0], 0, count=-5), "never added"),
        (lambda fit: fit.predict([1.0]), "width"),
        (lambda fit: fit.predict([1.0, math.nan]), "nan is not"),
        (lambda fit: fit.predict([1, 10**400]), "overflows"),
        (lambda _: Fit(0), "1 to 40"),
        (lambda _: Fit(41), "1 to 40.*pureregress"),
        (lambda _: Fit(2, alpha=-1), "alpha"),
        (lambda _: Fit(2).weights(), "too few rows"),
        (lambda _: PolynomialFit(None), "degree"),
        (lambda _: PolynomialFit(21), "degree"),
        (lambda _: PolynomialFit(1).add([1], 1), r"\[1\] is not"),
        (lambda _: polyfit([1, 2], [1, 2], 2).weights(), "too few rows"),
        (lambda _: polyfit([1, 2, 2], [1, 2, 3], 2).weights(), "column 2 is a combination"),
        (lambda _: polyfit([1, 2], [1], 1), "length"),
        (lambda _: polyfit([1, 2], [1, 2], 1).weights(center=None), "None is not"),
        (lambda _: lstsq([], [], 1), "too few rows"),
        (lambda _: lstsq([1, 2], [1, 2]), "1 is not a list"),
        (lambda _: lstsq([[1], [1, 2]], [1, 2]), "width"),
        (lambda _: lstsq([[1e-300]], [1e300]), "overflows"),
        (lambda _: solve([[1], [2]], [1, 2]), "square"),
        (lambda _: solve([[1, 2, 3], [4, 5, 6], [7, 8, 9]], [1, 0, 0]), "combination"),
        (lambda _: solve([[0.1, 0.3], [1, 3]], [1, 0]), "combination"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, words):
    fit = line()
    before = fit.state()
    with pytest.raises(ValueError, match=words):
        mistake(fit)
    assert fit.state() == before and fit.weights() == [2.1, 0.6]


@pytest.mark.parametrize("fit, row", [(Fit(2, 0.1), [1, 0.3]), (PolynomialFit(3, 1), 0.3)])
def test_a_state_goes_through_json_and_carries_on(fit, row):
    fit.add(row, 0.7)
    state = fit.state()
    assert json.loads(json.dumps(state)) == state and set(map(type, state)) == {int}
    restored = type(fit).from_state(state)
    state.clear()
    for each in fit, restored:
        each.add(row, 1e-9)
    assert type(restored) is type(fit) and restored.state() == fit.state()


def test_a_state_of_this_release_opens():
    # The line through (0, 2), (1, 3), (2, 3) and (3, 4): Σ1 = 4, Σx = 6, Σy = 12, Σx² = 14 …
    state = [0, 2, 4, 1, 0, 0, 4, 6, 12, 6, 14, 21, 12, 21, 38, 1697]
    assert Fit.from_state(state).weights() == [2.1, 0.6]


def test_a_damaged_state_is_refused():
    state = line().state()
    damaged = [None, {}, "text", [0], [1], floats(state), state[::-1]]
    for k in range(len(state)):
        damaged += [state[:k] + end for end in ([], state[k + 1 :], [None, *state[k + 1 :]])]
        damaged.append([*state[:k], state[k] + 1, *state[k + 1 :]])
    for each in damaged:
        with pytest.raises(ValueError, match="damaged"):
            Fit.from_state(each)
