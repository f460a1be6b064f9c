import csv
import json
import math
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from pureregress import LinearRegression, PureRegressError, Ridge, bases
from pureregress.exact.inner_products import lower_products
from pureregress.scalars.integer_ratios import Integers
from tests.support import (
    NIST,
    assert_close,
    digits,
    hard_problem,
    nist,
    shared,
    true_weights,
    weights_of,
)


def rounded(values):
    return [float(value) for value in values]


@pytest.mark.parametrize("number, least", [(float, 13), (Fraction, 14)])
@pytest.mark.parametrize("name", NIST)
def test_nist_coefficients(name, number, least):
    X, y, certified = nist(name, number)
    basis = bases.Polynomial(certified["degree"] or 1)
    model = LinearRegression(basis=basis, fit_intercept=certified["intercept"]).fit(X, y)
    got = weights_of(model)[-len(certified["coefficients"]) :]
    assert min(map(digits, got, certified["coefficients"])) >= least


@pytest.mark.parametrize("degree", [0, 1, 3, 9])
def test_bishops_curve(degree):
    with shared("prml/curve.csv").open() as file:
        x, t = zip(*(map(float, row) for row in list(csv.reader(file))[1:]))
    want = json.loads(shared("prml/expected.json").read_text())[f"M{degree}"]["exact"]
    model = LinearRegression(basis=bases.Polynomial(degree)).fit(x, t)
    assert weights_of(model) == pytest.approx(want, rel=1e-9)


def test_hard_problems_give_the_rational_answer_correctly_rounded():
    random = Random(0)
    for _ in range(150):
        X, y = hard_problem(random)
        s = random.choice([None, [10 ** random.uniform(-30, 30) for _ in y]])
        alpha = random.choice([0, 0, 10 ** random.uniform(-60, 60)])
        intercept = random.random() < 0.7
        model = Ridge(alpha, fit_intercept=intercept).fit(X, y, s)
        assert weights_of(model) == rounded(true_weights(X, y, s, alpha, intercept))


def test_powers_reach_the_solver_unrounded():
    x = [-8 + 0.13 * i for i in range(40)]
    y = [math.sin(v) for v in x]
    want = true_weights([[Fraction(v) ** k for k in range(1, 11)] for v in x], y)
    assert weights_of(LinearRegression(basis=bases.Polynomial(10)).fit(x, y)) == rounded(want)


def test_whole_numbers_carry_no_noise_however_large():
    x, y = [1_700_000_000 + 3 * i for i in range(12)], [(i * i * 7) % 5 for i in range(12)]
    want = true_weights([[v**k for k in range(1, 8)] for v in x], y)
    assert weights_of(LinearRegression(basis=bases.Polynomial(7)).fit(x, y)) == rounded(want)
    assert LinearRegression().fit([10**80, 10**80 + 2], [0, 1]).coef_[0] == 0.5


@pytest.mark.parametrize("alpha", [0, 0.1])
def test_far_tails_do_not_change_the_answer(alpha):
    basis = bases.Gaussian([0, 9, 18, 27, 36, 60 if alpha else 5], width=1)
    x = [i * 0.9 for i in range(41)]
    y = [math.cos(v) for v in x]
    want = true_weights([basis(v).tolist() for v in x], y, alpha=alpha)
    assert weights_of(Ridge(alpha, basis=basis).fit(x, y)) == rounded(want)


def test_a_tiny_entry_is_kept_where_it_decides_a_coefficient():
    X, y = [[1.0, 0.0], [0.0, 1.0], [0.0, 2.0]], [1e150, 1e-150, 3e-150]
    model = LinearRegression(fit_intercept=False).fit(X, y)
    assert weights_of(model) == rounded(true_weights(X, y, intercept=False))


def test_a_coefficient_that_is_zero_is_exactly_zero():
    X = [[1, 4], [2, 1], [3, 7], [4, 3], [5, 9]]
    assert weights_of(LinearRegression().fit(X, [3 * a for a, _ in X])) == [0, 3, 0]
    assert weights_of(LinearRegression().fit(X, [0] * 5)) == [0, 0, 0]


@pytest.mark.parametrize("scale", [1e-300, 1e-170, 1e170, 1e300])
def test_squares_may_leave_the_range_of_floats(scale):
    X, y = [[scale], [2 * scale], [4 * scale]], [scale, 3 * scale, 4 * scale]
    assert weights_of(LinearRegression().fit(X, y)) == rounded(true_weights(X, y))


@pytest.mark.parametrize("scale, words", [(1e-200, "too large"), (1e200, "too small")])
def test_a_coefficient_that_no_float_can_hold_is_refused(scale, words):
    with pytest.raises(PureRegressError, match=words):
        LinearRegression().fit([scale, 2 * scale], [1 / scale, 3 / scale])


def test_fractions_and_decimals_stay_what_they_are():
    X, y, s = [[1, 2], [2, 1], [4, 4], [3, 7]], [Fraction(1, 3), 2, 1, 5], [1, 2, 3, 1]
    model = Ridge(Fraction(1, 2)).fit(X, y, s)
    assert weights_of(model) == true_weights(X, y, s, Fraction(1, 2))
    assert {type(v) for v in [*weights_of(model), *model.predict(X), model.score(X, y)]} == {
        Fraction
    }
    model = LinearRegression().fit([0, 1, 2], [Decimal("0.1"), Decimal("0.3"), Decimal("0.5")])
    assert model.predict([3])[0] == Decimal("0.7")
    assert_close(model.predict([0.5]), [0.2])


def test_packed_products_are_the_plain_ones():
    random = Random(2)
    for rows, width in [(1, 1), (7, 60), (1100, 4)]:
        sizes = [1 << random.randint(0, 130) for _ in range(width)]
        columns = [[random.randint(-size, size) for _ in range(rows)] for size in sizes]
        columns[0] = [1] * rows
        for s in (None, [random.randint(1, 10**9) for _ in range(rows)]):
            want = [
                [sum(w * a * b for w, a, b in zip(s or [1] * rows, x, z)) for z in columns[: i + 1]]
                for i, x in enumerate(columns)
            ]
            assert lower_products([Integers(c, 1) for c in columns], s and Integers(s, 1)) == want
