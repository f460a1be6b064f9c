"""Models that choose alpha by leave-one-out error.

Leaving a row out changes its own residual by a known factor, so one fit for each alpha gives the
error of all N refits.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..arithmetic import TOLERABLE_ERROR
from ..errors import PrecisionWarning, PureRegressError, warn
from ..linalg.vector import Vector
from ..metrics import root_mean_squared_error
from ..parameters import numbers, positive
from ..scalars import Scalar
from ..solvers.leverage import leave_one_out
from ..solvers.moments import Moments
from ..solvers.problem import Solver
from .data import Data
from .kernel import KernelModel, KernelProblem
from .linear import LinearModel, solved

if TYPE_CHECKING:
    from ..bases.basis import BasisLike
    from ..kernels import KernelLike
    from ..scalars import Number

NAN = float("nan")


class RidgeCV(LinearModel):
    """Ridge with the best of `alphas`, which is `alpha_`.

    `loo_errors_` holds the mean squared leave-one-out error of each.

    >>> model = RidgeCV([1, 100]).fit([1, 2, 3, 4], [2, 4, 6, 8])
    >>> model.alpha_
    1
    """

    _parameters = ("alphas", "fit_intercept", "basis", "solver")
    alpha_: Scalar
    loo_errors_: Vector

    def __init__(
        self,
        alphas: Iterable[Number] = (0.1, 1, 10),
        *,
        fit_intercept: bool = True,
        basis: BasisLike | None = None,
        solver: Solver | None = None,
    ) -> None:
        self.alphas, self.fit_intercept = alphas, fit_intercept
        self.basis, self.solver = basis, solver

    def _learn(self, data: Data) -> dict[str, Any]:
        alphas = _candidates(self.alphas, data)
        problem = self._problem(data, 0)
        moments = Moments.of(problem)
        choice = _choose(alphas, [_size(leave_one_out(problem, moments, a), data) for a in alphas])
        return dict(solved(self._problem(data, choice["alpha_"]), self.solver), **choice)


class KernelRidgeCV(KernelModel):
    """KernelRidge with the best of `alphas`, which is `alpha_`.

    `loo_errors_` holds the mean squared leave-one-out error of each. It is NaN, with a warning,
    for an alpha that is too small to solve with.

    >>> KernelRidgeCV([1, 100]).fit([1, 2, 3, 4], [2, 4, 6, 8]).alpha_
    1
    """

    _parameters = ("alphas", "kernel", "fit_intercept")
    alpha_: Scalar
    loo_errors_: Vector

    def __init__(
        self,
        alphas: Iterable[Number] = (0.1, 1, 10),
        *,
        kernel: KernelLike | None = None,
        fit_intercept: bool = False,
    ) -> None:
        self.alphas, self.kernel, self.fit_intercept = alphas, kernel, fit_intercept

    def _learn(self, data: Data) -> dict[str, Any]:
        alphas = _candidates(self.alphas, data)
        problem = KernelProblem(data, self.kernel, self.fit_intercept, Vector(alphas)[0])
        sizes, starved = [], []
        for alpha in alphas:
            try:
                system = problem.system(alpha)
                a = system.solve(problem.y)[0]
                error = system.error(a)
                system.require_digits(error)
                sizes.append(_size(system.leave_one_out(a), data))
            except PureRegressError:
                error = 1
                sizes.append(NAN)
            if error > TOLERABLE_ERROR:
                starved.append(alpha)
        choice = _choose(alphas, sizes)
        if starved:
            message = f"the alphas {starved} are so small beside K that their leave-one-out errors"
            warn(message + " lost most of their precision, or all of it (NaN)", PrecisionWarning)
        return dict(problem.solved(choice["alpha_"]), **choice)


def _candidates(alphas: Any, data: Data) -> list[Scalar]:
    if data.X.rows < 2:
        raise PureRegressError("leaving one out needs at least 2 rows, but X has 1 sample")
    return [positive(alpha, "each of alphas") for alpha in numbers(alphas, "alphas")]


def _size(residuals: Sequence[Scalar], data: Data) -> float:
    """The root of the mean square, which can be compared even where the squares underflow."""
    weights = data.weights and data.weights.values
    return root_mean_squared_error(residuals, [0] * len(residuals), weights)


def _choose(alphas: list[Scalar], sizes: list[float]) -> dict[str, Any]:
    usable = [(size, i) for i, size in enumerate(sizes) if size == size]
    if not usable:
        raise PureRegressError("every alpha is too small beside K to solve with: add larger alphas")
    return {"alpha_": alphas[min(usable)[1]], "loo_errors_": Vector._of([s * s for s in sizes])}
