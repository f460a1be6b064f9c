"""The default alphas reach low enough for features that are nearly alike."""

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
