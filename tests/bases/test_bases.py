import math
from fractions import Fraction

import pytest

from pureregress import LinearRegression, PureRegressError, bases
from tests.support import DATA, assert_close


def test_monomials_come_in_scikit_learns_order():
    assert_close(bases.Polynomial(3, include_bias=True)(DATA["X"][0]), DATA["cubic"])


def test_each_input_may_have_its_own_center_and_scale():
    basis = bases.Polynomial(2, center=[1, 10], scale=[2, 5])
    assert basis([Fraction(2), 20]).tolist() == [Fraction(1, 2), 2, Fraction(1, 4), 1, 4]


def test_terms_are_named_after_their_columns():
    X = {"a": [0, 1, 2, 3, 1, 5, 2], "b": [1, 0, 4, 2, 7, 1, 1]}
    model = LinearRegression(basis=bases.Polynomial(2)).fit(X, range(7))
    assert model.terms_ == ["a", "b", "a^2", "a*b", "b^2"]


def test_several_inputs_are_mapped_one_after_another():
    waves = [f(math.pi * k * x) for x in (0.3, 1.1) for f in (math.sin, math.cos) for k in (1, 2)]
    assert_close(bases.Fourier([1, 2])([0.3, 1.1]), waves)
    steps = [1 / (1 + math.exp((c - x) / 2)) for x in (0.3, 1.1) for c in (0, 1)]
    assert_close(bases.Sigmoid([0, 1], scale=2)([0.3, 1.1]), steps)
    bumps = [math.exp(-((x - c) ** 2) / 8) for x in (0.3, 1.1) for c in (0, 1)]
    assert_close(bases.Gaussian([0, 1], width=2)([0.3, 1.1]), bumps)


def test_far_tails_do_not_overflow():
    assert bases.Sigmoid([0], scale=1e-3)([-1e300, 1e300]).tolist() == [0, 1]
    assert bases.Gaussian([0])(1e200).tolist() == [0]


def test_a_wave_is_exactly_zero_at_its_zeros():
    assert all(bases.Fourier([0.1])(10 * k)[0] == 0 for k in range(1000))


@pytest.mark.parametrize(
    "basis, words",
    [
        (bases.Polynomial(-1), "degree"),
        (bases.Polynomial(2.5), "degree"),
        (bases.Polynomial(2, scale=0), "scale"),
        (bases.Polynomial(2, center=[1, 2]), "center has 2"),
        (bases.Fourier([]), "frequencies is empty"),
        (bases.Fourier([1e17]), "phase"),
        (bases.Sigmoid([1, "a"]), r"centers\[1\]"),
        (bases.Gaussian([0], width=-1), "width"),
        (bases.Gaussian([[0, 1]]), "2 coordinates"),
        (bases.Polynomial, "such as"),
        ("poly", "such as"),
        (lambda x: [x**2], r"x\[0\]"),
        (lambda x: [1] * x[0], "1 features for row 0, but 2 for row 1"),
        (lambda x: [math.nan], "row 0.*NaN"),
    ],
)
def test_a_bad_basis_is_named(basis, words):
    with pytest.raises(PureRegressError, match=words):
        LinearRegression(basis=basis).fit([1, 2, 3], [1, 2, 4])
