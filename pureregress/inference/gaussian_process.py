"""The posterior of a kernel, from the Cholesky factor of A = K + αS⁻¹ = LLᵀ.

With u(x) = L⁻¹k(x), the covariance of the curve at x and z is

    (σ²/α) (k(x, z) − u(x)·u(z) + r(x) r(z))

The last term is the intercept's: r(x) = (1 − o·u(x)) / ‖o‖, where o = L⁻¹1. Under a small α the
first two nearly cancel, so each variance comes with a bound on its rounding.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Callable

from ..core.matrix import Matrix
from ..errors import PrecisionWarning, PureRegressError, warn
from ..kernels import Tanh
from ..linalg.triangular import CholeskyInverse, NotPositiveDefinite, cholesky_rows
from ..models.fitted_state import Fit
from ..models.input_columns import Table
from ..models.kernel_ridge import KernelProblem
from ..models.training_data import Data
from ..scalars.arithmetic import TOLERABLE_ERROR, all_finite, dot, dots
from ..scalars.number_types import Column
from ..scalars.portability import EPSILON
from ..scalars.type_aliases import Scalar

ROUNDING = 4 * EPSILON  # Of a value of the kernel, and of the sum that it enters.
INDEFINITE = (
    "the kernel is not positive definite, so it is the covariance of no Gaussian process, and "
    "has no posterior. Try kernels.RBF, or a kernels.Polynomial whose coef0 is not negative."
)


class FunctionSpace:
    """`misfit` is √(yᵀC⁻¹y), and `log_det` is log |C|, for C = A/α. Spreads are in units of σ."""

    def __init__(self, model: Fit, data: Data) -> None:
        self.alpha = alpha = float(model.alpha)
        problem = KernelProblem(data, model.kernel, model.fit_intercept, alpha)
        if isinstance(problem.kernel, Tanh) or not _is_semidefinite(problem.K):
            raise PureRegressError(INDEFINITE)
        self.kernel, self.X, self.system = problem.kernel, problem.X, problem.system(alpha)
        self.system.warn_of_lost_digits()
        if not isinstance(self.system.inverse, CholeskyInverse):
            raise PureRegressError("alpha is too small beside K to survive rounding: raise it")
        L, N = self.system.inverse.L, data.X.rows
        self.L = [(row[:i], row[i]) for i, row in enumerate(L)]  # Cut once, for every substitution.
        self.ones = self._whitened([1.0] * N) if model.fit_intercept else []

        # yᵀA⁻¹y = aᵀAa, which is the squared length of Lᵀa.
        self.misfit = math.sqrt(alpha) * math.hypot(*dots(list(zip(*L)), self.system.a.entries))
        pivots = [pivot for _, pivot in self.L] + [math.hypot(*self.ones)] * model.fit_intercept
        self.log_det = 2 * math.fsum(map(math.log, pivots))
        self.log_det -= (N - model.fit_intercept) * math.log(alpha)
        weights = problem.s or [1.0] * N
        self.condition = max(s * self.system.A[i, i] for i, s in enumerate(weights)) / alpha

    def means(self, X: Table) -> list[float]:
        """Σ aᵢ k(xᵢ, x) + b at each row."""
        return self._means(self._compared(X)[1])

    def spread(self, X: Table, own: list[float]) -> tuple[list[float], list[float]]:
        """The means, and the standard deviations once each row's `own` noise is added."""
        points, k = self._compared(X)
        variances, doubts = self._variances(points, *self._explained(k))
        totals = [v + self.alpha * noise * noise for v, noise in zip(variances, own)]
        _warn_of_cancellation(totals, doubts)
        return self._means(k), [math.sqrt(total) / math.sqrt(self.alpha) for total in totals]

    def root(self, X: Table) -> tuple[list[float], list[list[float]]]:
        """The means, and an R whose RRᵀ is their covariance."""
        points, k = self._compared(X)
        U, r = self._explained(k)
        variances, doubts = self._variances(points, U, r)
        _warn_of_cancellation(variances, doubts)

        def covariances(j: int) -> list[float]:
            terms = zip(self._values(points[j], points), dots(U, U[j]), r)
            return [prior - explained + own * r[j] for prior, explained, own in terms]

        R, scale = _pivoted_cholesky(variances, doubts, covariances), math.sqrt(self.alpha)
        return self._means(k), [[entry / scale for entry in row] for row in R]

    def _compared(self, X: Table) -> tuple[list[Sequence[Scalar]], list[Sequence[float]]]:
        """The new points, and k(x) for each. Mapped with the old, they get kinds that mix."""
        both = [Column(old.values + new.values) for old, new in zip(self.X.columns, X.columns)]
        points, N = self.kernel.points(both), self.X.rows
        return points[N:], list(zip(*[self._values(x, points[N:]) for x in points[:N]]))

    def _values(self, x: Sequence[Scalar], points: Sequence[Sequence[Scalar]]) -> list[float]:
        values = list(map(float, self.kernel.against(x, points)))
        if not all_finite(values):
            raise OverflowError
        return values

    def _means(self, k: list[Sequence[float]]) -> list[float]:
        return [self.system.b + total for total in dots(k, self.system.a.entries)]

    def _whitened(self, k: Sequence[float]) -> list[float]:
        """L⁻¹k, by forward substitution."""
        u: list[float] = []
        for entry, (row, pivot) in zip(k, self.L):
            u.append((entry - dot(row, u)) / pivot)
        return u

    def _explained(self, k: list[Sequence[float]]) -> tuple[list[list[float]], list[float]]:
        """u(x) and r(x) for each point."""
        U, length = list(map(self._whitened, k)), math.hypot(*self.ones)
        return U, [(1 - dot(self.ones, u)) / length if length else 0.0 for u in U]

    def _variances(
        self, points: list[Sequence[Scalar]], U: list[list[float]], r: list[float]
    ) -> tuple[list[float], list[float]]:
        """Each variance, times α/σ², and its doubt. One that is lost in its doubt is set to that.

        The mean at x is some v·y, and rounding K moves the variance by about ε Σ vᵢ² Aᵢᵢ. The
        variance holds α Σ vᵢ²/sᵢ, which bounds that sum with no need to find v.
        """
        variances, doubts = [], []
        for x, u, own in zip(points, U, r):
            (prior,) = self._values(x, [x])
            unexplained = prior - dot(u, u)
            if unexplained < -TOLERABLE_ERROR * abs(prior):
                raise PureRegressError(INDEFINITE)
            variance = unexplained + own * own
            doubts.append(ROUNDING * (prior + self.condition * abs(variance)))
            variances.append(max(variance, ROUNDING * prior))
        return variances, doubts


def _is_semidefinite(K: Matrix) -> bool:
    """Whether K has a Cholesky factor once its diagonal is raised by more than rounding took."""
    N = len(K)
    lift = [N * TOLERABLE_ERROR**2 * K[i, i] if any(K.rows[i]) else 1.0 for i in range(N)]
    try:
        cholesky_rows((K + Matrix.diagonal(lift)).rows)
    except NotPositiveDefinite:
        return False
    return True


def _pivoted_cholesky(
    variances: list[float], doubts: list[float], column: Callable[[int], list[float]]
) -> list[list[float]]:
    """An R with RRᵀ = C, given C's diagonal and a way to get a column.

    Close points make C singular. So take the point with the most variance left, again and again,
    until what is left is rounding. A smooth curve needs few columns, however fine its grid.
    """
    R: list[list[float]] = [[] for _ in variances]
    left = variances
    while unsettled := [i for i, doubt in enumerate(doubts) if left[i] > 4 * doubt]:
        j = max(unsettled, key=left.__getitem__)
        pivot = math.sqrt(left[j])
        for row, entry, known in zip(R, column(j), dots(R, R[j])):
            row.append((entry - known) / pivot)
        left = [variance - row[-1] ** 2 for variance, row in zip(left, R)]
        left[j] = 0
        if any(v < -1e-3 * whole - 1e3 * d for v, whole, d in zip(left, variances, doubts)):
            raise PureRegressError(INDEFINITE)
    return R


def _warn_of_cancellation(variances: list[float], doubts: list[float]) -> None:
    lost = sum(doubt > TOLERABLE_ERROR * variance for variance, doubt in zip(variances, doubts))
    if lost:
        warn(
            f"alpha is so small beside K that {lost} of {len(doubts)} variances lost most of "
            "their digits of precision. Raise alpha, or centre and scale X. The posterior of a "
            "Ridge with a basis has no such trouble.",
            PrecisionWarning,
        )
