"""Data that takes a route of its own for speed still gets the rational answer, rounded once."""

import math
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    LinearRegression,
    PureRegressError,
    RankWarning,
    Ridge,
    StreamingRegression,
    bases,
)
from pureregress.exact.inner_products import lower_products
from pureregress.scalars.integer_ratios import Integers
from tests.support import true_weights, weights_of


def rounded(values):
    return [float(value) for value in values]


def one_hot(groups, each):
    return [[float(i // each == j) for j in range(groups)] for i in range(groups * each)]


@pytest.mark.parametrize("alpha", [0, 0.1])
@pytest.mark.parametrize("last", [0.0, 1e-30, 1e-60, 1e-200, 1e-320])
def test_a_zero_slope_is_told_from_a_tiny_one(alpha, last):
    X, y, s = one_hot(3, 3), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, -1.0, last], [0.7] * 9
    want = true_weights(X, y, s, alpha, intercept=False)
    assert weights_of(Ridge(alpha, fit_intercept=False).fit(X, y, s)) == rounded(want)


def sparse_problem(random, levels=24):
    """A numeric column on each side of the indicators of all groups but the first."""
    X = [[random.gauss(5, 1), *row[1:], random.random()] for row in one_hot(levels, 3)]
    return X, [random.gauss(0, 1) for _ in X]


@pytest.mark.parametrize("alpha", [0, 0.5])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_columns_that_are_mostly_zero_give_the_true_answer(alpha, intercept, weighted):
    random = Random(0)
    X, y = sparse_problem(random)
    s = [random.randint(1, 9) / 4 for _ in y] if weighted else None
    model = Ridge(alpha, fit_intercept=intercept).fit(X, y, s)
    assert weights_of(model) == rounded(true_weights(X, y, s, alpha, intercept))


@pytest.mark.parametrize("factor", [1, 0.1])
def test_among_sparse_columns_the_last_of_the_dependent_ones_is_named(factor):
    X, y = sparse_problem(Random(2))
    X = [[factor * (row[1] + 3 * row[2]) + 1e-15 * (factor < 1) * row[-1], *row[1:]] for row in X]
    with pytest.warns(RankWarning, match="'x2' is a combination of 'x0' and 'x1'"):
        assert LinearRegression().fit(X, y).rank_ == 25


@pytest.mark.parametrize("model", [LinearRegression, StreamingRegression])
def test_minimum_norm_slopes_keep_their_zeros_and_ties(model):
    random = Random(0)
    for _ in range(150):
        groups, each = random.randint(2, 5), random.randint(1, 4)
        hit, first = random.choice([(0.1, 0.1), (1.0, 1e-70), (1.0, 1e-200)])
        y = [first] + [random.choice([0.0, hit]) for _ in range(groups * each - 1)]
        means = [sum(map(Fraction, y[i : i + each])) / each for i in range(0, len(y), each)]
        middle = sum(means) / groups  # The shortest slopes sum to 0.
        with pytest.warns(RankWarning):
            got = weights_of(model().fit(one_hot(groups, each), y))
        assert got == rounded([middle] + [mean - middle for mean in means])


@pytest.mark.parametrize("heavy", [4, 2.5, 1e200])
def test_weights_keep_the_tails_that_they_make_matter(heavy):
    basis = bases.Gaussian([0, 9, 18, 27], width=0.9)
    x = [i * 0.9 for i in range(31)]
    y, s = [math.cos(v) for v in x], [heavy if v > 16 else 1 for v in x]
    want = rounded(true_weights([basis(v).tolist() for v in x], y, s))
    for model in (LinearRegression, StreamingRegression):
        assert weights_of(model(basis=basis).fit(x, y, s)) == want


def test_a_heavy_row_of_tiny_entries_decides_the_slope():
    X, y, s = [[1.0], [1.1e-50]], [1.0, 3.3e-50], [1, 1e120]
    want = true_weights(X, y, s, intercept=False)
    assert weights_of(LinearRegression(fit_intercept=False).fit(X, y, s)) == rounded(want)


def test_long_products_are_the_plain_ones():
    random = Random(0)
    columns = [[random.randint(-9, 9) << random.randint(0, 999) for _ in range(30)] for _ in "abc"]
    s = [random.randint(1, 9) for _ in range(30)]
    want = [
        [sum(w * a * b for w, a, b in zip(s, x, z)) for z in columns[: i + 1]]
        for i, x in enumerate(columns)
    ]
    assert lower_products([Integers(c, 1) for c in columns], Integers(s, 1)) == want


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("alpha", [1e-40, 0.3, 1e40])
def test_wide_ridge_gives_the_rational_answer(alpha, intercept):
    random = Random(1)
    floats = [[random.gauss(1000, 1) * 3.0**j for j in range(14)] for _ in range(3)]
    sparse = [[int(j % 4 == i) for j in range(13)] + [5 * intercept] for i in range(3)]
    for X, s in [(floats, None), (sparse, None), (sparse, [0.1, 2.5, 1e9])]:
        y = [1, 0, -1]
        model = Ridge(alpha, fit_intercept=intercept).fit(X, y, s)
        assert weights_of(model) == rounded(true_weights(X, y, s, alpha, intercept))


def test_wide_ridge_keeps_fractions_and_refuses_what_no_float_can_hold():
    X, y = [[Fraction(i + j, j + 1) ** 2 for j in range(14)] for i in range(3)], [1, 5, 2]
    assert weights_of(Ridge(2).fit(X, y)) == true_weights(X, y, alpha=2)
    with pytest.raises(PureRegressError, match="too small"):
        Ridge().fit([[1e200] * 14, [3e200] * 14], [1e-200, 2e-200])
