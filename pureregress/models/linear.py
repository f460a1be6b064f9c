"""Models that predict w·φ(x) + b."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable

from ..bases.basis import Basis, as_basis, require_callable
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.argument_checks import flag, flat_column, not_negative
from ..scalars.arithmetic import HALF_THE_DIGITS, root_mean_square, sqrt
from ..scalars.number_types import Column, alike, is_fraction
from ..scalars.type_aliases import Features, Number, Reading, Scalar
from ..solvers.accuracy_check import Audit
from ..solvers.design_matrix import Centered, Design
from ..solvers.exact import Exact
from ..solvers.problem import Problem, Solution, Solver
from .base import Model, fit_of, learned, read_new
from .fitted_state import Fit
from .prediction import Predictions, plain_predictions, warn_of_cancellation
from .training_data import Data

if TYPE_CHECKING:
    from typing import Callable

    from ..bases.basis import BasisLike
    from ..core.matrix import Matrix
    from ..solvers.gradient_descent import Epoch

    SolverLike = Solver | Callable[[Matrix, Vector, Any], object]

CENTER_X = "Bring x near 0 first, as with bases.Polynomial(degree, center=..., scale=...)."


class LinearModel(Model):
    """What the linear models share."""

    fit_intercept: bool
    basis: BasisLike | None

    coef_: Vector[float] = learned("coef", solved=True)
    terms_: list[str] = learned("terms")  # The name of each weight in `coef_`.
    rank_: int = learned("rank", solved=True)  # Without a penalty.
    history_: list[Epoch] = learned("history")  # From GradientDescent.
    dual_coef_: Vector[float] = learned("dual_coef")  # From Dual.

    def _problem(self, data: Data, alpha: Any) -> Problem:
        intercept = flag(self.fit_intercept, "fit_intercept")
        return data.problem(as_basis(self.basis), not_negative(alpha, "alpha"), intercept)

    def predict_one(self, x: Reading) -> Scalar:
        """The prediction for one number, row or dict."""
        fit = self._fit
        found = self._sum_at(fit, x) if fit and hasattr(fit, "n_features") else None
        if not found:
            return super().predict_one(x)
        total, size = found
        if HALF_THE_DIGITS * size > abs(total) and HALF_THE_DIGITS * size > self._typical_y():
            warn_of_cancellation(1, 1, CENTER_X)
        return total

    def _sum_at(self, fit: Fit, x: Reading) -> tuple[Scalar, Scalar] | None:
        return fit.reader().weighted_sum(x, fit.intercept, fit.coef.entries)

    def _typical_y(self) -> float:
        return fit_of(self).typical_y

    def _predict(self, X: Features) -> list[Scalar]:
        fit = fit_of(self)
        is_plain = type(fit.basis) is Basis and not fit.unordered
        found = plain_predictions(X, fit) if is_plain else None
        if found:
            return found
        table = read_new(self, X)
        features = fit.basis.columns(table.to(type(fit.intercept)).columns)
        if len(features) != len(fit.coef):
            raise PureRegressError(
                f"the basis gave {len(features)} features, but gave {len(fit.coef)} in the fit"
            )
        predictions = Predictions(fit.coef.tolist(), fit.intercept, fit.typical_y)
        predictions.add(features, table.rows)
        return predictions.checked(CENTER_X)


def solved(problem: Problem, solver: SolverLike | None) -> Fit:
    """The record of a linear model that solves this problem."""
    if solver is None or isinstance(solver, Solver):
        solution = (solver or Exact())(problem)
    else:
        require_callable(solver, "solver", "solvers.QR()")
        solution = solve_with(solver, problem)
    typical = root_mean_square(problem.y.values)
    fit = Fit(basis=problem.basis, terms=list(problem.terms), typical_y=typical)
    return with_solution(fit, solution, problem.alpha, problem.intercept)


def with_solution(fit: Fit, solution: Solution, alpha: Scalar, intercept: bool) -> Fit:
    """The record, with a solution and the settings that gave it."""
    found = dict(solution.extras, coef=Vector.unchecked(solution.coef), rank=solution.rank)
    return fit.replace(alpha=alpha, fit_intercept=intercept, intercept=solution.intercept, **found)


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
        solver: SolverLike | None = None,
    ) -> None:
        self.fit_intercept, self.basis, self.solver = fit_intercept, basis, solver

    def _learn(self, data: Data) -> Fit:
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
        solver: SolverLike | None = None,
    ) -> None:
        self.alpha, self.fit_intercept = alpha, fit_intercept
        self.basis, self.solver = basis, solver

    def _learn(self, data: Data) -> Fit:
        return solved(self._problem(data, self.alpha), self.solver)


# A reader's own solver: any function f(Phi, y, alpha) that returns w.


ADVICE = "It must minimise |y - Phi w|^2 + alpha |w|^2: check that it uses alpha, and converges."


def solve_with(f: Callable[[Matrix, Vector, Scalar], object], problem: Problem) -> Solution:
    """Centring takes out the intercept, and roots the weights, so f meets plain ridge."""
    design = Design(problem)
    if is_fraction(design.kind) and any(isinstance(sqrt(s), float) for s in design.s):
        design = Design(problem, float)
    centered, size = Centered(design), len(design.features)
    name = "the solver " + getattr(f, "__name__", type(f).__name__)
    Phi, y = design.without_weights(centered.Phi, centered.y)
    w = flat_column(f(Phi, y, design.alpha) if size else [], f"the w from {name}")
    if len(w.values) != size:
        raise PureRegressError(f"{name} gave {len(w.values)} weights, but Phi has {size} columns")
    slopes, means = alike([w, Column(centered.means)])
    centered.means = list(means)
    audit = Audit(problem, name)
    audit.mention_rank()
    return audit.passed(centered.solution(map(type(means[0]), slopes)), ADVICE)
