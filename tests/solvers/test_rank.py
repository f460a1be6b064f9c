from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    LinearRegression,
    RankWarning,
    Ridge,
    SingularMatrixError,
    StreamingRegression,
    bases,
    solvers,
)
from tests.support import assert_close, true_weights, weights_of

NEARLY_ZERO = Fraction(1, 10**300)  # As alpha falls to 0, ridge tends to the minimum norm.


def test_dependent_columns_get_the_minimum_norm_slopes():
    random = Random(0)
    for _ in range(120):
        n, rank = random.randint(2, 9), random.randint(1, 3)
        free = [[random.randint(-9, 9) for _ in range(rank)] + [1] for _ in range(n)]
        units = [2.0 ** random.choice([0, 0, random.randint(-60, 60)]) for _ in range(rank + 2)]
        mixes = [[random.randint(-2, 2) for _ in range(rank + 1)] for _ in units]
        X = [[u * sum(a * b for a, b in zip(r, m)) for m, u in zip(mixes, units)] for r in free]
        y, intercept = [random.gauss(0, 1) for _ in X], random.random() < 0.7
        s = random.choice([None, [random.randint(1, 4) for _ in X]])
        with pytest.warns(RankWarning, match="rank"):
            model = LinearRegression(fit_intercept=intercept).fit(X, y, s)
        want = true_weights(X, y, s, NEARLY_ZERO, intercept)
        assert weights_of(model) == pytest.approx(list(map(float, want)), rel=1e-12, abs=1e-150)


def test_the_minimum_norm_is_exact_in_fractions():
    with pytest.warns(RankWarning):
        model = LinearRegression().fit([[1, 2], [2, 4], [3, 6]], [Fraction(1), 2, 3])
    assert (weights_of(model), model.rank_) == ([0, Fraction(1, 5), Fraction(2, 5)], 2)


def test_the_warning_names_only_the_columns_involved():
    random = Random(1)
    celsius = [round(random.uniform(15, 25), 1) for _ in range(30)]
    X = {
        "dose": [random.random() * 1e-20 for _ in celsius],
        "time": [1.7e9 + random.random() for _ in celsius],
        "celsius": celsius,
        "kelvin": [c + 273.15 for c in celsius],
    }
    with pytest.warns(
        RankWarning, match="'kelvin' is a combination of the intercept and 'celsius'"
    ):
        model = LinearRegression().fit(X, [2 * c + random.random() for c in celsius])
    assert model.coef_[2] == pytest.approx(model.coef_[3], rel=1e-12)


@pytest.mark.parametrize("column", [[7, 7, 7, 7], [0, 0, 0, 0], [0.3, 0.1 + 0.2, 0.3, 0.3]])
def test_a_constant_column_gets_no_weight(column):
    with pytest.warns(RankWarning, match="rank 2.*'x0' is constant"):
        model = LinearRegression().fit(zip(column, [1, 2, 3, 4]), [3, 5, 7, 9])
    assert weights_of(model) == [1, 0, 2]


def test_too_few_distinct_x_for_the_degree():
    with pytest.warns(RankWarning, match="Lower the degree"):
        model = LinearRegression(basis=bases.Polynomial(3)).fit([1, 2] * 3, [1, 5, 2, 6, 3, 7])
    assert model.rank_ == 2
    assert_close(model.predict([1, 2]), [2, 6])


def test_one_very_heavy_row_is_no_loss_of_rank():
    X, y, s = [[1.5], [2.5], [4.5]], [1.0, 3.0, 4.0], [1e80, 1, 1]
    assert weights_of(LinearRegression().fit(X, y, s)) == list(map(float, true_weights(X, y, s)))


def test_a_penalty_makes_the_answer_unique():
    X, y = [[1, 1, 5], [2, 2, 5], [4, 4, 5]], [1, 3, 4]
    assert weights_of(Ridge(1).fit(X, y)) == list(map(float, true_weights(X, y, alpha=1)))


@pytest.mark.parametrize("solver", [solvers.NormalEquation(), solvers.QR()])
def test_the_textbook_solvers_refuse_and_point_to_the_default(solver):
    with pytest.raises(SingularMatrixError, match="'x1' is a combination of 'x0'.*Exact"):
        LinearRegression(solver=solver).fit([[1, 0.1], [2, 0.2], [3, 0.3]], [1, 2, 4])


@pytest.mark.parametrize("make", [LinearRegression, StreamingRegression])
def test_centring_does_not_hide_a_dependence(make):
    X = [[1000 + c, 1000 + c + 273.15] for c in (0.1, 0.3, 0.7, 0.2, 0.9)]
    with pytest.warns(RankWarning):
        slopes = make(basis=bases.Polynomial(1, center=[1000.15, 1273.3])).fit(X, range(5)).coef_
    assert slopes[0] == pytest.approx(slopes[1])


def test_frequencies_that_alias_are_dependent_however_large_x_is():
    years, y = range(2000, 2036), [i % 5 for i in range(36)]
    with pytest.warns(RankWarning):
        model = LinearRegression(basis=bases.Fourier([1 / 6, 11 / 6])).fit(years, y)
    single = LinearRegression(basis=bases.Fourier([1 / 6])).fit(years, y)
    assert_close(model.predict(years), single.predict(years), 1e-9)
