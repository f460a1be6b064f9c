import math
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    KernelRidge,
    KernelRidgeCV,
    PrecisionWarning,
    PureRegressError,
    Ridge,
    RidgeCV,
    bases,
    kernels,
)
from tests.support import DATA, assert_close, true_weights

X, y, s = DATA["X"], DATA["y"], DATA["s"]


def brute_force(model, X, y, s):
    total = 0
    for i in range(len(y)):
        model.fit(*(values[:i] + values[i + 1 :] for values in (X, y, s)))
        total += s[i] * (y[i] - model.predict([X[i]])[0]) ** 2
    return total / sum(s)


def test_the_choice_matches_scikit_learn():
    want = DATA["selection"]
    model = RidgeCV(want["alphas"]).fit(X, y)
    assert_close(model.loo_errors_, want["errors"])
    assert model.alpha_ == want["alpha"]
    assert model.coef_ == Ridge(want["alpha"]).fit(X, y).coef_
    assert model.fit(X, y, s).alpha_ == want["weighted_alpha"]


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize(
    "chooser, single, settings",
    [
        (RidgeCV, Ridge, {"basis": bases.Polynomial(2)}),
        (KernelRidgeCV, KernelRidge, {"kernel": kernels.RBF(0.3)}),
        (KernelRidgeCV, KernelRidge, {"kernel": kernels.Tanh(0.8, -1)}),
    ],
)
def test_errors_match_refits_without_each_row(chooser, single, settings, intercept):
    data, settings = (X[:12], y[:12], s[:12]), {**settings, "fit_intercept": intercept}
    want = [brute_force(single(alpha, **settings), *data) for alpha in (0.05, 2)]
    assert chooser([0.05, 2], **settings).fit(*data).loo_errors_.tolist() == pytest.approx(
        want, 1e-9
    )


def test_a_leverage_of_nearly_one_keeps_its_digits():
    want = brute_force(Ridge(1e-100), X[:3], y[:3], [1] * 3)
    assert RidgeCV([1e-100]).fit(X[:3], y[:3]).loo_errors_[0] == pytest.approx(want, 1e-12)


def test_the_choice_does_not_depend_on_the_units_of_y():
    want = DATA["selection"]
    assert RidgeCV(want["alphas"]).fit(X, [t * 1e-200 for t in y]).alpha_ == want["alpha"]


def test_an_alpha_too_small_to_solve_with_is_passed_over():
    with pytest.warns(PrecisionWarning, match="1e-30"):
        model = KernelRidgeCV([1e-30, 1], kernel=kernels.RBF(1e-6)).fit(X, y)
    assert model.alpha_ == 1 and math.isnan(model.loo_errors_[0])


@pytest.mark.parametrize("chooser", [RidgeCV, KernelRidgeCV])
def test_a_single_number_serves_as_alphas(chooser):
    model = chooser(0.5).fit(X, y)
    assert model.alphas == model.alpha_ == 0.5
    assert model.predict(X) == chooser([0.5]).fit(X, y).predict(X)
    with pytest.raises(PureRegressError, match="alphas must be positive"):
        chooser(0).fit(X, y)


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("width", [2, 6, 15])
def test_errors_match_exact_refits_whatever_the_shape(width, intercept):
    random = Random(width)
    rows = [[random.randint(-9, 9) * 10**j for j in range(width)] for _ in range(4)]
    targets, weights, alphas = [3, 1, 4, 1.5], [0.5, 2, 1e-9, 7], [1e-50, 0.5, 1e30]

    def error(alpha):
        total = 0
        for i, row in enumerate(rows):
            rest = (values[:i] + values[i + 1 :] for values in (rows, targets, weights))
            b, *w = true_weights(*rest, alpha, intercept)
            residual = Fraction(targets[i]) - b - sum(a * v for a, v in zip(w, row))
            total += Fraction(weights[i]) * residual**2
        return float(total / sum(map(Fraction, weights)))

    model = RidgeCV(alphas, fit_intercept=intercept).fit(rows, targets, weights)
    assert model.loo_errors_.tolist() == pytest.approx(list(map(error, alphas)), rel=1e-15, abs=0)


def test_a_constant_target_has_no_error():
    assert RidgeCV([0.1, 1, 10]).fit(X, [0.1] * len(y)).loo_errors_.tolist() == [0, 0, 0]


@pytest.mark.parametrize("unit", [1e-9, 1e-3, 1, 1e9])
@pytest.mark.parametrize("chooser", [RidgeCV, KernelRidgeCV])
def test_the_default_alphas_follow_the_units(chooser, unit):
    x, targets = [unit * i for i in range(1, 7)], [10.2, 19.9, 30.1, 39.8, 50.3, 59.9]
    model = chooser(fit_intercept=True).fit(x, targets)
    b, slope = true_weights([[v] for v in x], targets)
    assert_close(model.predict(x), [float(b + slope * Fraction(v)) for v in x], 1e-3)
    assert model.alphas is None and model.alpha_ in model.alphas_
    assert len(model.alphas_) == len(model.loo_errors_) > 10


def test_the_default_alphas_keep_fractions_exact():
    assert type(RidgeCV().fit([1, 2, 3, 5], [Fraction(1, 3), 1, 2, 3]).coef_[0]) is Fraction


@pytest.mark.parametrize("intercept", [False, True])
def test_a_linear_kernel_far_from_zero_has_the_errors_of_ridge(intercept):
    x, alphas = [1e6 + i for i in range(9)], [1e-30, 1e-3, 1]
    want = RidgeCV(alphas, fit_intercept=intercept).fit(x, y[:9]).loo_errors_
    assert_close(KernelRidgeCV(alphas, fit_intercept=intercept).fit(x, y[:9]).loo_errors_, want)
