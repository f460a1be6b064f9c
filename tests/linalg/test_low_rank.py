"""A kernel of few features is solved through its low rank, with the answers of exact fractions."""

from fractions import Fraction
from random import Random

import pytest

from pureregress import KernelRidge, KernelRidgeCV, Matrix, kernels
from pureregress.linalg.low_rank import LowRank, Woodbury


def test_woodbury_matches_the_inverse():
    Phi = Matrix.exact([[1, 2], [3, -1], [0, 5], [2, 2]])
    P = [Fraction(1, k) for k in (1, 2, 3, 4)]
    inverse = (Phi @ Phi.T + Matrix.diagonal(P)).inverse()
    factors = LowRank(Phi @ Phi.T, most=4)
    assert len(factors.D) == 2 and not LowRank(Phi @ Phi.T, most=1).is_complete
    assert Woodbury(factors, P).solve([1, 0, 0, 0]) == inverse[:, 0].tolist()
    assert Woodbury(factors, P).inverse_diagonal() == [inverse[i, i] for i in range(4)]


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("kernel", [kernels.Linear(), kernels.Polynomial(3)])
def test_fits_and_left_out_errors_match_fractions(kernel, intercept):
    random = Random(0)
    x = [10**6 + random.randrange(1000) for _ in range(20)]
    y, s = [random.randrange(100) for _ in x], [random.randrange(1, 4) for _ in x]
    exact_x = list(map(Fraction, x))
    settings = {"kernel": kernel, "fit_intercept": intercept}
    found, exact = [KernelRidge(**settings).fit(X, y, s) for X in (x, exact_x)]
    expected = float(exact.predict([Fraction(10**6 + 5)])[0])
    assert found.predict([10**6 + 5])[0] == pytest.approx(expected, rel=1e-12)
    found, exact = [KernelRidgeCV([1], **settings).fit(X, y, s) for X in (x, exact_x)]
    assert found.loo_errors_[0] == pytest.approx(exact.loo_errors_[0], rel=1e-12)
