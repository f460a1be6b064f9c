"""Models that predict w·φ(x) + b."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Callable

from ..bases.basis import Basis, as_basis, require_callable
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.argument_checks import flag, flat_column, not_negative
from ..scalars.arithmetic import sqrt
from ..scalars.number_types import Column, alike, is_fraction
from ..scalars.portability import MICROPYTHON, hypot
from ..scalars.type_aliases import Features, Number, Reading, Scalar
from ..solvers.accuracy_check import Audit
from ..solvers.design_matrix import Centered, Design
from ..solvers.exact import Exact
from ..solvers.problem import Problem, Solution, Solver
from .base import Model, fit_of, learned, read_new
from .fitted_state import Fit
from .prediction import (
    HARMLESS,
    Predictions,
    cancellation_limit,
    plain_predictions,
    size_and_sd,
    warn_of_cancellation,
)
from .training_data import Data

if TYPE_CHECKING:
    from ..bases.basis import BasisLike
    from ..solvers.gradient_descent import Epoch

    SolverLike = Solver | Callable[[Matrix, Vector, Any], object]

CENTER_X = "Bring x near 0 first, as with bases.Polynomial(degree, center=..., scale=...)."
ADVICE = "It must minimise |y - Phi w|^2 + alpha |w|^2: check that it uses alpha, and converges."


class LinearModel(Model):
    """What the linear models share."""

    fit_intercept: bool
    basis: BasisLike | None

    coef_: Vector[float] = learned("coef", solved=True)
    terms_: list[str] = learned("terms")  # The name of each weight in `coef_`.
    rank_: int = learned("rank", solved=True)  # Without a penalty.
    history_: list[Epoch] = learned("history")  # From GradientDescent.
    dual_coef_: Vector[float] = learned("dual_coef")  # From Dual.

    def _problem(self, data: Data, alpha: object) -> Problem:
        intercept = flag(self.fit_intercept, "fit_intercept")
        return data.problem(as_basis(self.basis), not_negative(alpha, "alpha"), intercept)

    def predict_one(self, x: Reading) -> Scalar:
        """The prediction for one number, row or dict."""
        fit = self._fit
        found = self._sum_at(fit, x) if fit and hasattr(fit, "n_features") else None
        if not fit or not found:
            return super().predict_one(x)
        total, size = found
        if size > HARMLESS * abs(total):
            typical_y, y_sd = self._size_and_sd_of_y(fit)
            if size > cancellation_limit(typical_y, y_sd) * max(abs(total), typical_y):
                warn_of_cancellation(1, 1, CENTER_X)
        return total

    def _sum_at(self, fit: Fit, x: Reading) -> tuple[Scalar, Scalar] | None:
        return fit.reader().weighted_sum(x, fit.intercept, fit.coef.entries)

    def _size_and_sd_of_y(self, fit: Fit) -> tuple[float, float]:
        return fit.typical_y, fit.y_sd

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
        predictions = Predictions(fit.coef.entries, fit)
        predictions.add(features, table.rows)
        return predictions.checked(CENTER_X)


def solved(problem: Problem, solver: SolverLike | None) -> Fit:
    """The record of a linear model that solves this problem."""
    if solver is None or isinstance(solver, Solver):
        solution = (solver or Exact())(problem)
    else:
        require_callable(solver, "solver", "solvers.QR()")
        solution = solve_with(solver, problem)
    fit = Fit(basis=problem.basis, terms=list(problem.terms))
    fit.typical_y, fit.y_sd = size_and_sd(problem.y.values)
    if not MICROPYTHON:  # Only exports use these sizes, and MicroPython has no export.
        try:
            sizes = [hypot(*column.values) / problem.rows**0.5 for column in problem.features]
            fit.typical_features = Vector.unchecked(sizes)
        except OverflowError:  # Ints and Fractions can be too large for a float.
            pass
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


def solve_with(f: Callable[[Matrix, Vector, Scalar], object], problem: Problem) -> Solution:
    """Centring takes out the intercept, and roots the weights, so f meets plain ridge."""
    design = Design(problem)
    if is_fraction(design.kind) and any(isinstance(sqrt(s), float) for s in design.s):
        design = Design(problem, float)
    centered, size = Centered(design), len(design.features)
    name = "the solver " + getattr(f, "__name__", type(f).__name__)
    Phi, y = design.without_weights(centered.Phi, centered.y)
    try:
        answer = f(Phi, y, design.alpha) if size else []
    except TypeError as error:
        if not _has_wrong_signature(f, error):
            raise
        raise PureRegressError(
            f"{name} has the wrong signature ({error}). A solver must take three arguments, "
            "as in solver(Phi, y, alpha), and return the weights w. core.ridge is an example"
        )
    w = flat_column(answer, f"the w from {name}")
    if len(w.values) != size:
        raise PureRegressError(f"{name} gave {len(w.values)} weights, but Phi has {size} columns")
    slopes, means = alike([w, Column(centered.means)])
    centered.means = list(means)
    audit = Audit(problem, name)
    audit.mention_rank()
    return audit.passed(centered.solution(map(type(means[0]), slopes)), ADVICE)


def _has_wrong_signature(f: Callable[..., object], error: TypeError) -> bool:
    """Whether the error came from passing f three arguments, and not from inside f."""
    if MICROPYTHON:  # It cannot inspect a function, so only the message can tell.
        return str(error).startswith("function ")
    import inspect

    try:
        inspect.signature(f).bind("Phi", "y", "alpha")
    except (TypeError, ValueError):  # The second is for a built-in that hides its signature.
        return True
    return False
