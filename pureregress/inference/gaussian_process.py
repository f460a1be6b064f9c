"""A Gaussian process: the posterior of a kernel ridge fit.

It uses the Cholesky factor of A = K + αS⁻¹ = LLᵀ. With u(x) = L⁻¹k(x), the covariance of the
curve at x and z is

    (σ²/α) (k(x, z) − u(x)·u(z) + r(x) r(z))

The last term is the intercept's: r(x) = (1 − o·u(x)) / ‖o‖, where o = L⁻¹1. Under a small α the
first two nearly cancel, so each variance comes with a bound on its rounding. Where that would be
too large, a linear or polynomial kernel is worked in long floats, and any other is refused.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Callable

from ..core.matrix import Matrix
from ..errors import PureRegressError
from ..kernels import Tanh
from ..linalg.ldl import LDL
from ..models.base import Model
from ..models.estimator import fit_of
from ..models.input_data import Data, Table
from ..models.kernel_problem import KernelProblem
from ..pickles import PlainData
from ..scalars.arithmetic import SMALL_ERROR, TOLERABLE_ERROR, dot, dots, epsilon, norm, sqrt
from ..scalars.long_floats import (
    FIRST_DIGITS,
    LongFloat,
    digits_in_use,
    more_digits_unless,
    precision,
    rounded_to,
)
from ..scalars.number_types import Column
from ..scalars.portability import EPSILON
from ..scalars.type_aliases import Rows, Scalar, Tuples
from ..solvers.kernel_system import KernelSystem
from .confidence_intervals import finite
from .same_rows import UNSEEN, other_rows, require_same_count

ROUNDINGS = 4  # Of a value of the kernel, and of the sum that it enters.
INDEFINITE = (
    "the kernel is not positive definite, so it is not the covariance of a Gaussian process, "
    "and has no posterior. Try kernels.RBF, or a kernels.Polynomial with coef0 >= 0."
)


def solve_process(model: Model, data: Data) -> tuple[PlainData, float]:
    """Factor the kernel's system. Return what `GaussianProcess` takes, and √(yᵀC⁻¹y)."""
    fit = fit_of(model)
    require_same_count(fit, data)
    problem = KernelProblem(data, fit.kernel, fit.fit_intercept, float(fit.alpha))
    is_definite = problem.kernel.is_inner_product() or _is_semidefinite(problem.K)
    if isinstance(problem.kernel, Tanh) or not is_definite:
        raise PureRegressError(INDEFINITE)

    def use(system: KernelSystem) -> tuple[PlainData, float, list[float]]:
        alpha = system.alpha
        kind = type(system.alpha)
        s = [rounded_to(kind, weight) for weight in problem.s or [1] * data.X.rows]
        condition = max(weight * system.A[i, i] for i, weight in enumerate(s)) / alpha
        error = ROUNDINGS * epsilon(kind) * condition * len(s)  # The most that a variance can have.
        more_digits_unless(not problem.can_be_exact or float(error) < SMALL_ERROR)
        L = _cholesky_rows(system.A)
        process = {"L": L, "condition": condition, "digits": digits_in_use() * (kind is not float)}
        # yᵀA⁻¹y = aᵀAa, which is the squared length of Lᵀa. A row's residual is αa / s.
        misfit = sqrt(alpha) * norm(dots(list(zip(*L)), system.a))
        return process, float(misfit), [float(alpha * a / w) for a, w in zip(system.a, s)]

    process, misfit, residuals = problem.solve(float(fit.alpha), use)
    typical = misfit / math.sqrt(sum(problem.s or [data.X.rows]))  # About a typical residual.
    allowed = float(UNSEEN) * typical + TOLERABLE_ERROR * problem.y_sd
    for y, residual, predicted in zip(problem.y, residuals, model.predict(data.X)):
        if abs(y - residual - float(predicted)) > allowed + 8 * EPSILON * (abs(y) + abs(residual)):
            raise other_rows()
    return dict(process, columns=[column.values for column in problem.X.columns]), misfit


class GaussianProcess:
    """`log_det` is log |C|, for C = A/α. Standard deviations are in units of σ.

    `columns` are the training inputs, and `condition` is the largest sᵢAᵢᵢ/α. L is in long floats
    of this many `digits` or, if that is 0, in floats.
    """

    def __init__(
        self, model: Model, columns: Tuples, L: Rows, condition: Scalar, digits: int
    ) -> None:
        fit = fit_of(model)
        self.model = model
        self.kernel = fit.kernel
        self.alpha = float(fit.alpha)
        self.columns = columns
        self.condition = condition
        self.kind = LongFloat if digits else float
        self.digits = digits or FIRST_DIGITS
        self.L = [(row[:i], row[i]) for i, row in enumerate(L)]  # Cut once, for every substitution.
        with precision(self.digits):
            self.ones = _whitened(self.L, [1] * len(L)) if fit.fit_intercept else []
            pivots = [pivot for _, pivot in self.L] + [norm(self.ones)] * fit.fit_intercept
        self.log_det = 2 * math.fsum(map(math.log, pivots))
        self.log_det -= (len(L) - fit.fit_intercept) * math.log(self.alpha)

    def spread(self, X: Table, own: list[float]) -> tuple[list[float], list[float]]:
        """The means, and the standard deviations once each row's `own` noise is added."""
        variances, errors, _ = self._covariances(X)
        totals = [v + self.alpha * noise * noise for v, noise in zip(variances, own)]
        _require_digits(totals, errors)
        return self._means(X), [math.sqrt(total) / math.sqrt(self.alpha) for total in totals]

    def root(self, X: Table) -> tuple[list[float], list[list[float]]]:
        """The means, and an R whose RRᵀ is their covariance."""
        variances, errors, column = self._covariances(X)
        _require_digits(variances, errors)
        R = _pivoted_cholesky(variances, errors, column)
        scale = math.sqrt(self.alpha)
        return self._means(X), [[entry / scale for entry in row] for row in R]

    def _means(self, X: Table) -> list[float]:
        return list(map(float, self.model.predict(X)))

    def _kernel_of(self, X: Table) -> Callable[[int, int, int], list[Scalar]]:
        """A function that gives k of row i with each of a range of rows: the old, then the new."""
        both = [Column(old + new.values) for old, new in zip(self.columns, X.columns)]
        kernel = self.kernel
        if self.kind is float:
            points = kernel.points(both)
            return lambda i, a, b: finite(list(map(float, kernel.against(points[i], points[a:b]))))
        whole = kernel.whole_points(both) or []
        return lambda i, a, b: kernel.unrounded(whole[i], whole[a:b]).to(LongFloat)

    def _covariances(
        self, X: Table
    ) -> tuple[list[float], list[float], Callable[[int], list[float]]]:
        """The variances times α/σ², a bound on each one's error, and a way to get a whole column.

        The mean at x is some v·y, and rounding K moves the variance by about ε Σ vᵢ² Aᵢᵢ. The
        variance holds α Σ vᵢ²/sᵢ, which bounds that sum with no need to find v.
        """
        k = self._kernel_of(X)
        N = len(self.L)
        end = N + X.rows
        variances = []
        errors = []
        with precision(self.digits):
            rounding = ROUNDINGS * epsilon(self.kind)
            length = norm(self.ones)
            U = [_whitened(self.L, column) for column in zip(*[k(i, N, end) for i in range(N)])]
            r = [(1 - dot(self.ones, u)) / length if length else 0 for u in U]
            for i, (u, own) in enumerate(zip(U, r), N):
                (prior,) = k(i, i, i + 1)
                unexplained = prior - dot(u, u)
                if float(unexplained) < -TOLERABLE_ERROR * abs(float(prior)):
                    raise PureRegressError(INDEFINITE)
                variance = unexplained + own * own
                error = float(rounding * (prior + self.condition * abs(variance)))
                variances.append(float(max(variance, rounding * prior)))
                errors.append(max(error, ROUNDINGS * EPSILON * variances[-1]))

        def column(j: int) -> list[float]:
            with precision(self.digits):
                terms = zip(k(N + j, N, end), dots(U, U[j]), r)
                return [float(prior - explained + own * r[j]) for prior, explained, own in terms]

        return variances, errors, column


def _whitened(L: list[tuple[Sequence[Scalar], Scalar]], k: Sequence[Scalar]) -> list[Scalar]:
    """L⁻¹k, by forward substitution. Each row of L comes cut from its entry on the diagonal."""
    u: list[Scalar] = []
    for entry, (row, pivot) in zip(k, L):
        u.append((entry - dot(row, u)) / pivot)
    return u


def _cholesky_rows(A: Matrix) -> Rows:
    """L, whose next row is the next row of A, whitened.

    L√D from the system's own factors would differ in its last digit. That can decide between two
    points of equal variance in `_pivoted_cholesky`, and so change the draws that a seed gives.
    """
    L: list[tuple[Sequence[Scalar], Scalar]] = []
    for i, entries in enumerate(A.rows):
        row = _whitened(L, entries)
        square = entries[i] - dot(row, row)
        more_digits_unless(square > 0)
        L.append((row, sqrt(square)))
    return [[*row, pivot] + [0] * (len(L) - len(row) - 1) for row, pivot in L]


def _is_semidefinite(K: Matrix) -> bool:
    """Whether K has a Cholesky factor once its diagonal is raised by more than rounding took."""
    N = len(K)
    lift = [N * TOLERABLE_ERROR**2 * K[i, i] if any(K.rows[i]) else 1.0 for i in range(N)]
    return LDL(K + Matrix.diagonal(lift)).keep_all()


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


def _require_digits(variances: list[float], errors: list[float]) -> None:
    lost = sum(error > TOLERABLE_ERROR * variance for variance, error in zip(variances, errors))
    if lost:
        raise PureRegressError(
            f"alpha is so small beside K that {lost} of {len(errors)} variances would lose most of "
            "their digits of precision",
            "Raise alpha. The posterior of a Ridge with a basis has no such trouble.",
        )
