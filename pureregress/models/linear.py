"""Least squares, ridge and the lasso, which predict w·φ(x) + b from the features φ(x).

A model checks its input and hands the problem to a solver, which is one of ours or any function.
"""

from __future__ import annotations

from typing import Any, Callable, Union

from .. import limits
from ..bases.basis import Basis, BasisLike, as_basis, exact_features, require_callable
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.argument_checks import flag, not_negative, whole
from ..scalars.integer_ratios import Integers, weighted_sum
from ..scalars.portability import MICROPYTHON, hypot
from ..scalars.type_aliases import Features, Number, Row, Scalar
from ..solvers.epoch import Epoch
from ..solvers.exact import Exact
from ..solvers.lasso import CoordinateDescent
from ..solvers.own_solver import solve_with
from ..solvers.problem import Problem, Solution, Solver
from .base import Model
from .estimator import fit_of, learned
from .fit_record import Fit, range_of
from .input_data import Data
from .matching_columns import read_new
from .prediction import HARMLESS, plain_predictions, predictions, safe_size_of, size_and_sd

SolverLike = Union[Solver, Callable[[Any, Any, Any], object]]


class LinearModel(Model):
    """What the linear models share."""

    fit_intercept: bool
    basis: BasisLike | None

    coef_: Vector[float] = learned("coef", "The weights w, one for each feature.", solved=True)
    terms_: list[str] = learned("terms", "The name of each feature.")
    rank_: int = learned("rank", "The rank of a fit with no penalty.", solved=True)
    history_: list[Epoch] = learned("history", "The epochs of `GradientDescent`.")
    dual_coef_: Vector[float] = learned("dual_coef", "The weight of each row, from `Dual`.")

    def _problem(self, data: Data, alpha: object) -> Problem:
        intercept = flag(self.fit_intercept, "fit_intercept")
        basis = basis_to_fit(self.basis, len(data.X.columns))
        return data.problem(basis, not_negative(alpha, "alpha"), intercept)

    def predict_one(self, x: Row) -> Scalar:
        """Predict the target of one row.

        Args:
            x: One row of inputs: a number, a list, or a dict with any keys.

        Returns:
            The prediction, as a number.

        Raises:
            NotFittedError: If the model has not been fitted.

        >>> from pureregress import LinearRegression
        >>> LinearRegression().fit([1, 2], [3, 5]).predict_one(3)
        7.0
        """
        fit = self._fit
        found = self._sum_at(fit, x) if fit and hasattr(fit, "n_features") else None
        if fit and found:
            total, size = found
            if size <= HARMLESS * abs(total) or size <= self._safe_size(fit):
                return total
            weights = self._unrounded(fit)
            if weights and not fit.basis.is_approximate:
                return weighted_sum(weights, fit.reader().exact_row(x)).to(float)[0]
        return super().predict_one(x)

    def _sum_at(self, fit: Fit, x: Row) -> tuple[Scalar, Scalar] | None:
        return fit.reader().weighted_sum(x, fit.intercept, fit.coef.entries)

    def _safe_size(self, fit: Fit) -> float:
        return fit._safe_size or safe_size_of(fit)

    def _unrounded(self, fit: Fit) -> Integers | None:
        return fit.unrounded

    def _predict(self, X: Features) -> list[Scalar]:
        fit = fit_of(self)
        is_plain = type(fit.basis) is Basis and not fit.unordered
        found = plain_predictions(X, fit) if is_plain else None
        if found:
            return found
        table = read_new(self, X)
        inputs = table.to(type(fit.intercept)).columns
        features = fit.basis.columns(inputs)
        if len(features) != len(fit.coef):
            raise PureRegressError(
                f"the basis gave {len(features)} features, but gave {len(fit.coef)} in the fit"
            )

        def unrounded(rows: list[int]) -> list[Integers] | None:
            picked = [column.like([column.values[i] for i in rows]) for column in inputs]
            return None if fit.basis.is_approximate else exact_features(fit.basis, picked)

        return predictions(fit, fit.coef.entries, features, table.rows, unrounded)


def basis_to_fit(given: BasisLike | None, width: int) -> Basis:
    """Our own copy of the basis. Unrounded powers of a very high degree would take hours."""
    basis = as_basis(given)
    limits.enforce("MAX_FEATURES", basis.size(width), "features")
    if hasattr(basis, "degree"):
        limits.enforce("MAX_DEGREE", whole(basis.degree, "degree"), "powers of x")
    return basis


def solved(problem: Problem, solver: SolverLike | None) -> Fit:
    """Solve the problem, and gather all that a linear model keeps of it."""
    if solver is None or isinstance(solver, Solver):
        solution = (solver or Exact())(problem)
    else:
        require_callable(solver, "solver", "solvers.QR()")
        solution = solve_with(solver, problem)
    fit = Fit(basis=problem.basis, terms=list(problem.terms), n_rows=problem.rows)
    fit.typical_y, fit.y_sd = size_and_sd(problem.y.values)
    if not MICROPYTHON:  # Only exports use these sizes, and MicroPython has no export.
        fit.x_range = [range_of(column.values) for column in problem.inputs]
        try:
            sizes = [hypot(*column.values) / problem.rows**0.5 for column in problem.features]
            fit.typical_features = Vector.unchecked(sizes)
        except OverflowError:  # Ints and Fractions can be too large for a float.
            pass
    return with_solution(fit, solution, problem.alpha, problem.intercept)


def with_solution(fit: Fit, solution: Solution, alpha: Scalar, intercept: bool) -> Fit:
    """Add a solution, and the settings that gave it, to a new `Fit`."""
    found = dict(solution.extras, coef=Vector.unchecked(solution.coef), rank=solution.rank)
    found.update(intercept=solution.intercept, unrounded=solution.unrounded)
    return fit.update(dict(found, alpha=alpha, fit_intercept=intercept))


class LinearRegression(LinearModel):
    """Linear regression by least squares.

    It makes the sum of the squared errors as small as possible. That sum is Σ s (y − w·φ(x) − b)²,
    where φ(x) holds a row's features, and s is its sample weight.

    Args:
        fit_intercept: Whether to learn the constant term b. If False, b is 0.
        basis: Turns each row of X into features, as `bases.Polynomial(3)` does. Any function
            from a row to a list of numbers works too. By default, the features are X's columns.
        solver: The method that finds the weights: `solvers.Exact()`, which is the default,
            `solvers.NormalEquation()`, `solvers.QR()`, `solvers.Dual()` or
            `solvers.GradientDescent()`. Any function `solver(Phi, y, alpha)` that returns the
            weights works too, such as `textbook.ridge`.

    Attributes:
        coef_: The weights w, one for each feature.
        intercept_: The constant term b.
        terms_: The name of each feature, in the order of `coef_`.
        rank_: The number of independent features, counting the intercept.
        history_: With `GradientDescent`, the loss and the weights after each epoch.
        dual_coef_: With `Dual`, the weight of each training row.
        n_features_in_: The number of columns of X.
        feature_names_in_: The names of X's columns. It is absent if they had none.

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
        self.fit_intercept = fit_intercept
        self.basis = basis
        self.solver = solver

    def _learn(self, data: Data) -> Fit:
        return solved(self._problem(data, 0), self.solver)


class Ridge(LinearModel):
    """Linear regression with a penalty on the size of the weights.

    It makes the sum of the squared errors, plus alpha times the sum of the squared weights, as
    small as possible. That is Σ s (y − w·φ(x) − b)² + α ‖w‖², where φ(x) holds a row's features,
    and s is its sample weight. The intercept b is not penalised.

    Args:
        alpha: The strength of the penalty, 0 or more. Larger values give a smoother fit.
        fit_intercept: Whether to learn the constant term b. If False, b is 0.
        basis: Turns each row of X into features, as `bases.Polynomial(3)` does. Any function
            from a row to a list of numbers works too. By default, the features are X's columns.
        solver: The method that finds the weights: `solvers.Exact()`, which is the default,
            `solvers.NormalEquation()`, `solvers.QR()`, `solvers.Dual()` or
            `solvers.GradientDescent()`. Any function `solver(Phi, y, alpha)` that returns the
            weights works too, such as `textbook.ridge`.

    Attributes:
        coef_: The weights w, one for each feature.
        intercept_: The constant term b.
        terms_: The name of each feature, in the order of `coef_`.
        rank_: The number of independent features, counting the intercept. Only a fit with no
            penalty has it.
        history_: With `GradientDescent`, the loss and the weights after each epoch.
        dual_coef_: With `Dual`, the weight of each training row.
        n_features_in_: The number of columns of X.
        feature_names_in_: The names of X's columns. It is absent if they had none.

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
        self.alpha = alpha
        self.fit_intercept = fit_intercept
        self.basis = basis
        self.solver = solver

    def _learn(self, data: Data) -> Fit:
        return solved(self._problem(data, self.alpha), self.solver)


class Lasso(LinearModel):
    """Linear regression with a penalty that sets some of the weights to exactly 0.

    It minimises Σ s (y − w·φ(x) − b)² / (2 Σ s) + α ‖w‖₁, where φ(x) holds a row's features, s is
    its sample weight, and ‖w‖₁ is the sum of the weights' absolute values.

    Args:
        alpha: The strength of the penalty, 0 or more. Larger values set more weights to 0. As
            in scikit-learn, it is added to the mean of the squares, while Ridge's is added to
            their sum.
        fit_intercept: Whether to learn the constant term b. If False, b is 0.
        basis: Turns each row of X into features, as `bases.Polynomial(3)` does. Any function
            from a row to a list of numbers works too. By default, the features are X's columns.

    Attributes:
        coef_: The weights w, one for each feature.
        intercept_: The constant term b.
        terms_: The name of each feature, in the order of `coef_`.
        rank_: The number of independent features, counting the intercept. Only a fit with no
            penalty has it.
        n_features_in_: The number of columns of X.
        feature_names_in_: The names of X's columns. It is absent if they had none.

    >>> Lasso(alpha=1).fit([[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 6, 7]).coef_
    Vector([2.0, 0.0])
    """

    _parameters = ("alpha", "fit_intercept", "basis")

    def __init__(
        self, alpha: Number = 1, *, fit_intercept: bool = True, basis: BasisLike | None = None
    ) -> None:
        self.alpha = alpha
        self.fit_intercept = fit_intercept
        self.basis = basis

    def _learn(self, data: Data) -> Fit:
        problem = self._problem(data, self.alpha)
        return solved(problem, CoordinateDescent() if problem.alpha else None)
