"""Each piece of exact/, on more columns than few_columns.py takes, against Fractions."""

from fractions import Fraction
from random import Random

import pytest

from pureregress import RankWarning, Ridge, StreamingRegression
from pureregress.exact.dependent_columns import Equations, factored
from pureregress.exact.few_columns import weights_of_few
from pureregress.exact.least_squares import solve, solve_factored
from pureregress.exact.sums import Moments
from pureregress.scalars.integer_ratios import as_integers
from pureregress.scalars.long_floats import FIRST_DIGITS, with_enough_digits
from pureregress.scalars.number_types import Column
from tests.support import hard_problem, solve_exactly, true_weights, weights_of


def equations(X, y, alpha=0):
    columns = [as_integers(Column(values)) for values in ([1] * len(y), *zip(*X), y)]
    sums = Moments.of(columns, None, float)
    return Equations(lambda _: sums, alpha, True)


def gaussian(random, rows, width):
    return [[random.gauss(0, 1) for _ in range(width)] for _ in range(rows)]


def test_both_routes_give_the_nearest_floats():
    random = Random(0)
    for _ in range(60):
        X, y = hard_problem(random)
        given, want = equations(X, y), true_weights(X, y)
        in_long_floats = with_enough_digits(lambda given=given: solve_factored(factored(given)))
        assert in_long_floats.coefficients() == list(map(float, want))
        few = weights_of_few(given.sums(0), 0, True)
        assert few is None or few.to(Fraction) == want


def test_the_error_bound_holds():
    random = Random(1)
    for _ in range(40):
        X, y = hard_problem(random)
        given = equations(X, y)

        def attempt(given=given):
            factors = factored(given).factors
            step, _ = factors.regress(len(factors.A) - 1)
            return step.coefficients, factors.lengths, factors.relative_error() * step.size

        w, lengths, bound = with_enough_digits(attempt)
        errors = [abs(Fraction(a) - b) for a, b in zip(w, true_weights(X, y))]
        assert max(error * Fraction(length) for error, length in zip(errors, lengths)) <= bound


def test_a_zero_slope_is_proved_by_refinement_and_not_by_a_longer_factorisation():
    X = [[float(round(8 * a)) * 3 for a in row] for row in gaussian(Random(0), 12, 5)]
    fit = solve(equations(X, [row[1] / 3 for row in X]))
    assert fit.coefficients() == [0, 0, 1 / 3, 0, 0, 0] and fit.system.digits == FIRST_DIGITS


def test_a_weight_halfway_between_two_floats_goes_to_the_even_one():
    X = [[float(i // 2 == j) for j in range(6)] for i in range(12)]
    y = [1.0, 1 + 2**-52, 1 + 2**-52, 1 + 2**-51] * 3
    assert Ridge(0, fit_intercept=False).fit(X, y).coef_.tolist() == [1, 1 + 2**-51] * 3


def test_columns_that_are_mostly_zero_are_factored_first_with_the_same_inverse():
    random = Random(1)
    X = [[random.gauss(5, 1)] + [float(i // 3 == j) for j in range(1, 24)] for i in range(72)]
    given = equations(X, [random.random() for _ in X])

    def inverse_diagonal(reorder):
        factors = factored(given, reorder=reorder).factors
        return sum(map(bool, factors.L)), dict(zip(factors.columns, factors.inverse_diagonal()))

    (dense, got), (plain, want) = (
        with_enough_digits(lambda r=r: inverse_diagonal(r)) for r in (1, 0)
    )
    assert (dense, plain) == (2, 24) and all(float(got[j]) == float(want[j]) for j in want)


def test_whole_numbers_are_dependent_only_if_they_are_exactly_so():
    big = 10**30
    X, y = [[big + 1, big], [big, big - 1]], [1, 2]
    assert weights_of(Ridge(0, fit_intercept=False).fit(X, y))[1:] == list(
        map(float, solve_exactly(X, y))
    )
    with pytest.warns(RankWarning):
        Ridge(0, fit_intercept=False).fit([[big + 1, 3 * big + 3], [big, 3 * big]], y)


@pytest.mark.parametrize("width", [2, 6])
def test_the_spread_of_a_new_reading_is_the_same_by_both_routes(width):
    random = Random(width)
    X, y, x = gaussian(random, 15, width), [random.random() for _ in range(15)], [2.5] * width
    rows = [[1, *map(Fraction, row)] for row in X]
    G = [[sum(row[i] * row[j] for row in rows) for j in range(width + 1)] for i in range(width + 1)]
    w, phi = true_weights(X, y), [1, *map(Fraction, x)]
    rss = sum((Fraction(t) - sum(map(Fraction.__mul__, w, row))) ** 2 for row, t in zip(rows, y))
    h = sum(a * b for a, b in zip(phi, solve_exactly(G, phi)))
    want = float(rss / (14 - width) * (1 + h)) ** 0.5
    assert StreamingRegression().fit(X, y).predict_sd(x) == pytest.approx(want, rel=1e-15)
