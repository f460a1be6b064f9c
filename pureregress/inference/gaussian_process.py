"""A Gaussian process: the posterior of a kernel ridge fit.

It uses the Cholesky factor of A = K + αS⁻¹ = LLᵀ. With u(x) = L⁻¹k(x), the covariance of the
curve at x and z is

    (σ²/α) (k(x, z) − u(x)·u(z) + r(x) r(z))

The last term is the intercept's: r(x) = (1 − o·u(x)) / ‖o‖, where o = L⁻¹1. Under a small α the
first two nearly cancel, so each variance comes with a bound on its rounding.
"""

import math
from collections.abc import Sequence
from typing import Callable

from ..core.matrix import Matrix
from ..errors import PrecisionWarning, PureRegressError, warn
from ..kernels import Tanh
from ..linalg.lu_and_cholesky import CholeskyInverse, NotPositiveDefinite, cholesky_rows
from ..models.base import Fit
from ..models.input_data import Data, Table
from ..models.kernel_ridge import KernelProblem
from ..pickles import PlainData
from ..scalars.arithmetic import TOLERABLE_ERROR, dot, dots
from ..scalars.number_types import Column
from ..scalars.portability import EPSILON
from ..scalars.type_aliases import Rows, Scalar, Tuples
from .confidence_intervals import finite

ROUNDING = 4 * EPSILON  # Of a value of the kernel, and of the sum that it enters.
INDEFINITE = (
    "the kernel is not positive definite, so it is not the covariance of a Gaussian process, "
    "and has no posterior. Try kernels.RBF, or a kernels.Polynomial with coef0 >= 0."
)


def solve_process(model: Fit, data: Data) -> PlainData:
    """Factor and solve the kernel's system. The result is the arguments of `GaussianProcess`."""
    alpha = float(model.alpha)
    problem = KernelProblem(data, model.kernel, model.fit_intercept, alpha)
    if isinstance(problem.kernel, Tanh) or not _is_semidefinite(problem.K):
        raise PureRegressError(INDEFINITE)
    system = problem.system(alpha)
    system.warn_of_lost_digits()
    if not isinstance(system.inverse, CholeskyInverse):
        raise PureRegressError("alpha is so small beside K that rounding loses it: raise alpha")
    weights = problem.s or [1.0] * data.X.rows
    return {
        "columns": [column.values for column in problem.X.columns],
        "a": list(system.a),
        "b": system.b,
        "L": system.inverse.L,
        "condition": max(s * system.A[i, i] for i, s in enumerate(weights)) / alpha,
    }


class GaussianProcess:
    """`misfit` is √(yᵀC⁻¹y), and `log_det` is log |C|, for C = A/α.

    `columns` are the training inputs, `a` the dual coefficients and `b` the intercept. `condition`
    is the largest sᵢAᵢᵢ/α. Standard deviations are in units of σ.
    """

    def __init__(
        self, model: Fit, columns: Tuples, a: list[float], b: float, L: Rows, condition: float
    ) -> None:
        self.kernel, self.alpha, N = model.kernel, float(model.alpha), len(a)
        self.columns, self.a, self.b, self.condition = columns, a, b, condition
        self.L = [(row[:i], row[i]) for i, row in enumerate(L)]  # Cut once, for every substitution.
        self.ones = self._whitened([1.0] * N) if model.fit_intercept else []

        # yᵀA⁻¹y = aᵀAa, which is the squared length of Lᵀa.
        self.misfit = math.sqrt(self.alpha) * math.hypot(*dots(list(zip(*L)), a))
        pivots = [pivot for _, pivot in self.L] + [math.hypot(*self.ones)] * model.fit_intercept
        self.log_det = 2 * math.fsum(map(math.log, pivots))
        self.log_det -= (N - model.fit_intercept) * math.log(self.alpha)

    def means(self, X: Table) -> list[float]:
        """Σ aᵢ k(xᵢ, x) + b at each row."""
        return self._means(self._compared(X)[1])

    def spread(self, X: Table, own: list[float]) -> tuple[list[float], list[float]]:
        """The means, and the standard deviations once each row's `own` noise is added."""
        points, k = self._compared(X)
        variances, errors = self._variances(points, *self._explained(k))
        totals = [v + self.alpha * noise * noise for v, noise in zip(variances, own)]
        _warn_of_cancellation(totals, errors)
        return self._means(k), [math.sqrt(total) / math.sqrt(self.alpha) for total in totals]

    def root(self, X: Table) -> tuple[list[float], list[list[float]]]:
        """The means, and an R whose RRᵀ is their covariance."""
        points, k = self._compared(X)
        U, r = self._explained(k)
        variances, errors = self._variances(points, U, r)
        _warn_of_cancellation(variances, errors)

        def covariances(j: int) -> list[float]:
            terms = zip(self._values(points[j], points), dots(U, U[j]), r)
            return [prior - explained + own * r[j] for prior, explained, own in terms]

        R, scale = _pivoted_cholesky(variances, errors, covariances), math.sqrt(self.alpha)
        return self._means(k), [[entry / scale for entry in row] for row in R]

    def _compared(self, X: Table) -> tuple[list[Sequence[Scalar]], list[Sequence[float]]]:
        """The new points, and k(x) for each. Old and new get the same type of number."""
        both = [Column(old + new.values) for old, new in zip(self.columns, X.columns)]
        points, N = self.kernel.points(both), len(self.a)
        return points[N:], list(zip(*[self._values(x, points[N:]) for x in points[:N]]))

    def _values(self, x: Sequence[Scalar], points: Sequence[Sequence[Scalar]]) -> list[float]:
        return finite(list(map(float, self.kernel.against(x, points))))

    def _means(self, k: list[Sequence[float]]) -> list[float]:
        return [self.b + total for total in dots(k, self.a)]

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
        """Each variance, times α/σ², and a bound on its rounding error.

        The mean at x is some v·y, and rounding K moves the variance by about ε Σ vᵢ² Aᵢᵢ. The
        variance holds α Σ vᵢ²/sᵢ, which bounds that sum with no need to find v.
        """
        variances, errors = [], []
        for x, u, own in zip(points, U, r):
            (prior,) = self._values(x, [x])
            unexplained = prior - dot(u, u)
            if unexplained < -TOLERABLE_ERROR * abs(prior):
                raise PureRegressError(INDEFINITE)
            variance = unexplained + own * own
            errors.append(ROUNDING * (prior + self.condition * abs(variance)))
            variances.append(max(variance, ROUNDING * prior))
        return variances, errors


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
    variances: list[float], errors: list[float], column: Callable[[int], list[float]]
) -> list[list[float]]:
    """An R with RRᵀ = C, given C's diagonal and a way to get a column.

    Close points make C singular. So take the point with the most variance left, again and again,
    until what is left is rounding. A smooth curve needs few columns, however fine its grid.
    """
    R: list[list[float]] = [[] for _ in variances]
    left = variances
    while unsettled := [i for i, error in enumerate(errors) if left[i] > 4 * error]:
        j = max(unsettled, key=left.__getitem__)
        pivot = math.sqrt(left[j])
        for row, entry, known in zip(R, column(j), dots(R, R[j])):
            row.append((entry - known) / pivot)
        left = [variance - row[-1] ** 2 for variance, row in zip(left, R)]
        left[j] = 0
        if any(v < -1e-3 * whole - 1e3 * d for v, whole, d in zip(left, variances, errors)):
            raise PureRegressError(INDEFINITE)
    return R


def _warn_of_cancellation(variances: list[float], errors: list[float]) -> None:
    lost = sum(error > TOLERABLE_ERROR * variance for variance, error in zip(variances, errors))
    if lost:
        warn(
            f"alpha is so small beside K that {lost} of {len(errors)} variances lost most of "
            "their digits of precision. Raise alpha, or centre and scale X. The posterior of a "
            "Ridge with a basis has no such trouble.",
            PrecisionWarning,
        )
