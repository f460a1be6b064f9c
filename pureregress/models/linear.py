"""Models that predict w·φ(x) + b."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..arithmetic import root_mean_square
from ..bases.basis import Basis, as_basis
from ..errors import PureRegressError
from ..linalg.vector import Vector
from ..parameters import flag, not_negative
from ..scalars import Scalar
from ..solvers.exact import Exact
from ..solvers.problem import Problem, Solution, Solver
from .data import Data
from .model import Model
from .prediction import Predictions
from .table import Table

if TYPE_CHECKING:
    from ..bases.basis import BasisLike
    from ..scalars import Number
    from ..solvers.gradient_descent import Epoch


class LinearModel(Model):
    """What the linear models share. Private attributes hold the settings as they were at `fit`."""

    fit_intercept: bool
    basis: BasisLike | None

    coef_: Vector
    intercept_: Scalar
    terms_: list[str]  # The name of each weight in `coef_`.
    rank_: int  # Without a penalty.
    history_: list[Epoch]  # From GradientDescent.
    dual_coef_: Vector  # From Dual.

    _basis: Basis
    _alpha: Scalar
    _intercept: bool
    _typical: float  # The size of y, to judge cancellation by.

    def _problem(self, data: Data, alpha: Any) -> Problem:
        intercept = flag(self.fit_intercept, "fit_intercept")
        return data.problem(as_basis(self.basis), not_negative(alpha, "alpha"), intercept)

    def _predict(self, X: Table) -> list[Scalar]:
        features = self._basis.columns(X.to(type(self.intercept_)).columns)
        if len(features) != len(self.coef_):
            raise PureRegressError(
                f"the basis gave {len(features)} features, but gave {len(self.coef_)} in the fit"
            )
        predictions = Predictions(self.coef_.tolist(), self.intercept_, self._typical)
        predictions.add(features, X.rows)
        return predictions.checked(
            "Bring x near 0 first, as with bases.Polynomial(degree, center=..., scale=...)."
        )


def solved(problem: Problem, solver: Any) -> dict[str, Any]:
    """The attributes of a linear model that solves this problem."""
    if solver is not None and not isinstance(solver, Solver):
        raise PureRegressError("solver must be an object such as solvers.QR(), not " + repr(solver))
    solution, typical = (solver or Exact())(problem), root_mean_square(problem.y.values)
    return attributes(
        solution, problem.terms, problem.basis, problem.alpha, problem.intercept, typical
    )


def attributes(
    solution: Solution,
    terms: list[str],
    basis: Basis,
    alpha: Scalar,
    intercept: bool,
    typical: float,
) -> dict[str, Any]:
    """The attributes of a linear model that has this solution."""
    return dict(
        solution.learned,
        coef_=Vector._of(solution.coef),
        intercept_=solution.intercept,
        terms_=list(terms),
        _basis=basis,
        _alpha=alpha,
        _intercept=intercept,
        _typical=typical,
    )


class LinearRegression(LinearModel):
    """Least squares: minimise Σ s (y − w·φ(x) − b)².

    >>> model = LinearRegression().fit([[1, 0], [0, 1], [1, 1]], [3, 4, 6])
    >>> model.coef_, model.intercept_, model.predict([[2, 2]])
    (Vector([2.0, 3.0]), 1.0, Vector([11.0]))
    """

    _parameters = ("fit_intercept", "basis", "solver")

    def __init__(
        self,
        *,
        fit_intercept: bool = True,
        basis: BasisLike | None = None,
        solver: Solver | None = None,
    ) -> None:
        self.fit_intercept, self.basis, self.solver = fit_intercept, basis, solver

    def _learn(self, data: Data) -> dict[str, Any]:
        return solved(self._problem(data, 0), self.solver)


class Ridge(LinearModel):
    """Penalised least squares: minimise Σ s (y − w·φ(x) − b)² + α ‖w‖².

    >>> Ridge(alpha=2).fit([-1, 0, 1], [0, 2, 4]).coef_
    Vector([1.0])
    """

    _parameters = ("alpha", "fit_intercept", "basis", "solver")

    def __init__(
        self,
        alpha: Number = 1,
        *,
        fit_intercept: bool = True,
        basis: BasisLike | None = None,
        solver: Solver | None = None,
    ) -> None:
        self.alpha, self.fit_intercept = alpha, fit_intercept
        self.basis, self.solver = basis, solver

    def _learn(self, data: Data) -> dict[str, Any]:
        return solved(self._problem(data, self.alpha), self.solver)
