"""The default alphas reach low enough for features that are nearly alike."""

import math
from fractions import Fraction

import pytest

from pureregress import KernelRidgeCV, PureRegressError, RidgeCV, bases, kernels

CUBIC = [(i - 12) ** 3 for i in range(24)]


@pytest.mark.parametrize("first, step", [(2000, 1), (1766000000, 60), (0, 1e-4)])
@pytest.mark.parametrize(
    "model", [RidgeCV(basis=bases.Polynomial(3)), KernelRidgeCV(kernel=kernels.Polynomial(3))]
)
def test_an_exact_cubic_is_found_in_any_units(model, first, step):
    model.fit([first + step * i for i in range(24)], CUBIC)
    assert model.predict([first])[0] == pytest.approx(-1728, rel=1e-4)


def test_so_it_is_with_more_features_than_rows():
    model = RidgeCV(basis=bases.Polynomial(30)).fit(range(2000, 2012), CUBIC[6:18])
    assert model.predict([2000])[0] == pytest.approx(-216, rel=1e-4)


@pytest.mark.parametrize("degree", [2, 3, 4])
def test_a_polynomial_kernel_follows_nearly_straight_prices(degree):
    x, y = [100, 200, 300, 400, 500, 600], [60, 125, 180, 250, 300, 365]
    model = KernelRidgeCV(kernel=kernels.Polynomial(degree)).fit(x, y)
    assert model.predict([310])[0] == pytest.approx(189.2, abs=4)  # The least-squares line.


def test_inputs_too_small_for_any_alpha_are_refused():
    with pytest.raises(PureRegressError, match="Rescale X"):
        RidgeCV().fit([1e-160, 2e-160, 3e-160], [1, 2, 3])


@pytest.mark.parametrize("weight", [1e-8, 1e9])
def test_a_kernel_s_alphas_follow_the_sample_weights(weight):
    x, y = [1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 4, 7]
    plain, weighted = KernelRidgeCV().fit(x, y), KernelRidgeCV().fit(x, y, [weight] * 6)
    assert [alpha / weight for alpha in weighted.alphas_] == pytest.approx(plain.alphas_)
    assert weighted.predict([6])[0] == pytest.approx(6 * 95 / 91, rel=0.02)  # Σxy / Σx² = 95 / 91


@pytest.mark.parametrize("unit", [1e-80, 1e80])
def test_left_out_errors_do_not_depend_on_the_units(unit):
    x, y = [1, 2, 3, 4, 5, 6], [1, 3, 2, 5, 3, 5]
    model = KernelRidgeCV([unit * unit], fit_intercept=True).fit([unit * v for v in x], y)
    exact = RidgeCV([1]).fit(list(map(Fraction, x)), y)
    assert model.loo_errors_[0] == pytest.approx(exact.loo_errors_[0], rel=1e-9)


def test_features_of_zeros_leave_y_as_the_residuals():
    model = RidgeCV(fit_intercept=False).fit([0, 0, 0], [1, 2, 3])
    assert model.loo_errors_[0] == pytest.approx(14 / 3)


def test_default_alphas_that_are_too_small_are_passed_over_with_no_warning():
    model = KernelRidgeCV(kernel=kernels.RBF()).fit([i / 4000 for i in range(12)], range(12))
    assert math.isnan(model.loo_errors_[0]) and model.alpha_ > model.alphas_[0]
