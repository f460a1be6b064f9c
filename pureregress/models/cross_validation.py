"""Models that choose alpha by leave-one-out error.

Leaving a row out changes its own residual by a known factor, so one fit for each alpha gives the
error of all N refits.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..core.vector import Vector
from ..errors import PrecisionWarning, PureRegressError, warn
from ..exact.fit import ExactFit
from ..exact.leave_one_out import leave_one_out
from ..exact.ridge_dual import Wide
from ..metrics import root_mean_squared_error
from ..scalars.argument_checks import numbers, positive
from ..scalars.arithmetic import TOLERABLE_ERROR
from ..scalars.number_types import is_sequence, plain
from ..scalars.type_aliases import Number, Scalar
from ..solvers.exact import COLUMN_BITS, is_wide
from ..solvers.problem import Problem
from .base import learned
from .fitted_state import Fit
from .kernel_ridge import KernelModel, KernelProblem
from .linear import LinearModel, solved
from .training_data import Data

if TYPE_CHECKING:
    from ..bases.basis import BasisLike
    from ..kernels import KernelLike
    from .linear import SolverLike

NAN = float("nan")


class RidgeCV(LinearModel):
    """Ridge with the best of `alphas`, which is `alpha_`.

    `loo_errors_` holds the mean squared leave-one-out error of each.

    >>> model = RidgeCV([1, 100]).fit([1, 2, 3, 4], [2, 4, 6, 8])
    >>> model.alpha_
    1
    """

    _parameters = ("alphas", "fit_intercept", "basis", "solver")
    alpha_: Scalar = learned("chosen_alpha")
    loo_errors_: Vector[float] = learned("loo_errors")

    def __init__(
        self,
        alphas: Iterable[Number] | Number = (0.1, 1, 10),
        *,
        fit_intercept: bool = True,
        basis: BasisLike | None = None,
        solver: SolverLike | None = None,
    ) -> None:
        self.alphas, self.fit_intercept = alphas, fit_intercept
        self.basis, self.solver = basis, solver

    def _learn(self, data: Data) -> Fit:
        alphas = _candidates(self.alphas, data)
        residuals = _left_out(self._problem(data, 0), alphas)
        choice = _choose(alphas, [_size(each, data) for each in residuals])
        return solved(self._problem(data, choice["chosen_alpha"]), self.solver).replace(**choice)


class KernelRidgeCV(KernelModel):
    """KernelRidge with the best of `alphas`, which is `alpha_`.

    `loo_errors_` holds the mean squared leave-one-out error of each. It is NaN, with a warning,
    for an alpha that is too small to solve with.

    >>> KernelRidgeCV([1, 100]).fit([1, 2, 3, 4], [2, 4, 6, 8]).alpha_
    1
    """

    _parameters = ("alphas", "kernel", "fit_intercept")
    alpha_: Scalar = learned("chosen_alpha")
    loo_errors_: Vector[float] = learned("loo_errors")

    def __init__(
        self,
        alphas: Iterable[Number] | Number = (0.1, 1, 10),
        *,
        kernel: KernelLike | None = None,
        fit_intercept: bool = False,
    ) -> None:
        self.alphas, self.kernel, self.fit_intercept = alphas, kernel, fit_intercept

    def _learn(self, data: Data) -> Fit:
        alphas = _candidates(self.alphas, data)
        problem = KernelProblem(data, self.kernel, self.fit_intercept, Vector(alphas)[0])
        sizes, imprecise = [], []
        for alpha in alphas:
            try:
                system = problem.system(alpha)
                error = system.error
                sizes.append(_size(system.leave_one_out(), data))
            except PureRegressError:
                error = 1
                sizes.append(NAN)
            if error > TOLERABLE_ERROR:
                imprecise.append(alpha)
        choice = _choose(alphas, sizes)
        if imprecise:
            message = (
                f"the alphas {imprecise} are so small beside K that their leave-one-out errors"
            )
            warn(message + " lost most of their precision, or all of it (NaN)", PrecisionWarning)
        return problem.solved(choice["chosen_alpha"]).replace(**choice)


def _left_out(problem: Problem, alphas: list[Scalar]) -> list[list[float]]:
    """The leave-one-out residuals of ridge, for each alpha, with as many bits as they take."""
    y, s, intercept = problem.y.values, problem.whole_weights(), problem.intercept
    if min(y) == max(y) and (intercept or not y[0]):  # No bits would show these to be exactly 0.
        return [[0.0] * problem.rows for _ in alphas]
    if is_wide(problem):
        dual = Wide(problem.integers(0, problem.rows), s, intercept)
        return [dual.leave_one_out(alpha) for alpha in alphas]
    columns, bits, found = problem.integers(0, problem.rows), COLUMN_BITS, None
    while not found:
        moments = problem.moments(bits)
        fits = [ExactFit(moments, alpha, intercept, bits) for alpha in alphas]
        if all(fit.factor([]) for fit in fits):
            found = leave_one_out(fits, columns, s)
        bits *= 2
    return found


def _candidates(alphas: Any, data: Data) -> list[Scalar]:
    if data.X.rows < 2:
        raise PureRegressError("leaving one out needs at least 2 rows, but X has 1 sample")
    if not is_sequence(plain(alphas)):
        return [positive(alphas, "alphas")]
    return [positive(alpha, "each of alphas") for alpha in numbers(alphas, "alphas")]


def _size(residuals: Sequence[Scalar], data: Data) -> float:
    """The root of the mean square, which can be compared even where the squares underflow."""
    weights = data.weights.values if data.weights else None
    return root_mean_squared_error(residuals, [0] * len(residuals), weights)


def _choose(alphas: list[Scalar], sizes: list[float]) -> dict[str, Any]:
    usable = [(size, i) for i, size in enumerate(sizes) if size == size]
    if not usable:
        raise PureRegressError("every alpha is too small beside K to solve with: add larger alphas")
    errors = Vector.unchecked([size * size for size in sizes])
    return {"chosen_alpha": alphas[min(usable)[1]], "loo_errors": errors}
