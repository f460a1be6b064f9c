"""Models that choose alpha by leave-one-out error.

Leaving a row out changes its own residual by a known factor, so one fit for each alpha gives the
error of all N refits.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..bases.basis import BasisLike
from ..core.vector import Vector
from ..errors import PrecisionWarning, PureRegressError, warn
from ..exact.leave_one_out import LeaveOneOut
from ..exact.wide_ridge import WideRidge
from ..kernels import KernelLike
from ..metrics import root_mean_squared_error
from ..scalars.argument_checks import numbers, positive
from ..scalars.long_floats import TooFewDigits, rounded_to
from ..scalars.number_types import is_sequence, plain
from ..scalars.type_aliases import Number, Scalar
from ..solvers.exact import is_wide
from ..solvers.kernel_system import KernelSystem
from ..solvers.problem import Problem
from .alpha_grid import alphas_for_features, alphas_for_kernel
from .estimator import learned
from .fit_record import Fit
from .input_data import Data
from .kernel_problem import KernelProblem
from .kernel_ridge import KernelModel
from .linear import LinearModel, SolverLike, solved

NAN = float("nan")
TOO_SMALL = "are too small beside the kernel's values to solve with, so their errors are NaN"


class RidgeCV(LinearModel):
    """Ridge regression that chooses its own alpha, by leave-one-out cross-validation.

    For each alpha, every row is predicted by a fit to all the other rows. The alpha with the least
    squared error wins, and the model is then fitted to all the rows with it.

    Args:
        alphas: The strengths of the penalty to try, each above 0. By default, they are the powers
            of ten from far too weak to far too strong, for the units of the data.
        fit_intercept: Whether to learn the constant term b. If False, b is 0.
        basis: Turns each row of X into features, as `bases.Polynomial(3)` does. Any function
            from a row to a list of numbers works too. By default, the features are X's columns.
        solver: The method that finds the weights: `solvers.Exact()`, which is the default,
            `solvers.NormalEquation()`, `solvers.QR()`, `solvers.Dual()` or
            `solvers.GradientDescent()`. Any function `solver(Phi, y, alpha)` that returns the
            weights works too, such as `textbook.ridge`.

    Attributes:
        alphas_: The alphas that were tried.
        alpha_: The alpha with the least leave-one-out error.
        loo_errors_: The mean squared leave-one-out error of each of `alphas_`.
        coef_: The weights w, one for each feature.
        intercept_: The constant term b.
        terms_: The name of each feature, in the order of `coef_`.
        history_: With `GradientDescent`, the loss and the weights after each epoch.
        dual_coef_: With `Dual`, the weight of each training row.
        n_features_in_: The number of columns of X.
        feature_names_in_: The names of X's columns. It is absent if they had none.

    >>> model = RidgeCV([1, 100]).fit([1, 2, 3, 4], [2, 4, 6, 8])
    >>> model.alpha_
    1
    """

    _parameters = ("alphas", "fit_intercept", "basis", "solver")
    alphas_: list[Scalar] = learned("alphas", "The alphas that were tried.")
    alpha_: Scalar = learned("chosen_alpha", "The alpha with the least leave-one-out error.")
    loo_errors_: Vector[float] = learned("loo_errors", "Each alpha's mean squared left-out error.")

    def __init__(
        self,
        alphas: Iterable[Number] | Number | None = None,
        *,
        fit_intercept: bool = True,
        basis: BasisLike | None = None,
        solver: SolverLike | None = None,
    ) -> None:
        self.alphas = alphas
        self.fit_intercept = fit_intercept
        self.basis = basis
        self.solver = solver

    def _learn(self, data: Data) -> Fit:
        given = _checked(self.alphas, data)
        problem = self._problem(data, 0)
        alphas = given or alphas_for_features(problem)
        residuals = _left_out(problem, alphas)
        choice = _choose(alphas, [_size(each, data) for each in residuals])
        return solved(self._problem(data, choice["chosen_alpha"]), self.solver).replace(**choice)


class KernelRidgeCV(KernelModel):
    """Kernel ridge regression that chooses its own alpha, by leave-one-out cross-validation.

    For each alpha, every row is predicted by a fit to all the other rows. The alpha with the least
    squared error wins, and the model is then fitted to all the rows with it.

    Args:
        alphas: The strengths of the penalty to try, each above 0. By default, they are the powers
            of ten from far too weak to far too strong, for the units of the data.
        kernel: Measures how alike two rows are, as `kernels.RBF(gamma=0.5)` does. Any symmetric
            function of two rows works too. The default is `kernels.Linear()`.
        fit_intercept: Whether to learn the constant term b. If False, b is 0.

    Attributes:
        alphas_: The alphas that were tried.
        alpha_: The alpha with the least leave-one-out error.
        loo_errors_: The mean squared leave-one-out error of each of `alphas_`. It is NaN for an
            alpha that is too small to solve with, and there is a warning if you gave that alpha.
        dual_coef_: The weights a, one for each training row.
        intercept_: The constant term b.
        X_fit_: The training rows, less any of weight 0.
        n_features_in_: The number of columns of X.
        feature_names_in_: The names of X's columns. It is absent if they had none.

    >>> KernelRidgeCV([1, 100]).fit([1, 2, 3, 4], [2, 4, 6, 8]).alpha_
    1
    """

    _parameters = ("alphas", "kernel", "fit_intercept")
    alphas_: list[Scalar] = learned("alphas", "The alphas that were tried.")
    alpha_: Scalar = learned("chosen_alpha", "The alpha with the least leave-one-out error.")
    loo_errors_: Vector[float] = learned("loo_errors", "Each alpha's mean squared left-out error.")

    def __init__(
        self,
        alphas: Iterable[Number] | Number | None = None,
        *,
        kernel: KernelLike | None = None,
        fit_intercept: bool = False,
    ) -> None:
        self.alphas = alphas
        self.kernel = kernel
        self.fit_intercept = fit_intercept

    def _learn(self, data: Data) -> Fit:
        given = _checked(self.alphas, data)
        problem = KernelProblem(data, self.kernel, self.fit_intercept, Vector(given or [1])[0])
        alphas = given or alphas_for_kernel(problem)
        sizes = []
        for alpha in alphas:
            try:
                sizes.append(_size(problem.solve(alpha, _kernel_left_out), data))
            except PureRegressError:
                sizes.append(NAN)
        choice = _choose(alphas, sizes)
        too_small = [alpha for alpha, size in zip(alphas, sizes) if size != size]
        if too_small and given:
            warn(f"the alphas {too_small} {TOO_SMALL}", PrecisionWarning)
        return problem.fit(choice["chosen_alpha"]).replace(**choice)


def _left_out(problem: Problem, alphas: list[Scalar]) -> list[list[float]]:
    """The leave-one-out residuals of ridge, for each alpha."""
    y = problem.y.values
    intercept = problem.intercept
    if min(y) == max(y) and (intercept or not y[0]):  # No digits would show these to be exactly 0.
        return [[0.0] * problem.rows for _ in alphas]
    columns = problem.integers(0, problem.rows)
    s = problem.whole_weights()
    if is_wide(problem):
        return list(map(WideRidge(columns, s, intercept).leave_one_out, alphas))
    rows = LeaveOneOut(columns, s)
    return [rows.residuals(problem.equations(alpha)) for alpha in alphas]


def _kernel_left_out(system: KernelSystem) -> list[float]:
    """The leave-one-out residuals of a kernel's system."""
    try:
        return [rounded_to(float, residual) for residual in system.dual.leave_one_out()]
    except ZeroDivisionError:
        raise TooFewDigits from None


def _checked(alphas: object, data: Data) -> list[Scalar] | None:
    """The alphas that the user gave, if any."""
    if data.X.rows < 2:
        raise PureRegressError("leaving one out needs at least 2 rows, but X has 1 sample")
    if alphas is None:
        return None
    if not is_sequence(plain(alphas)):
        return [positive(alphas, "alphas")]
    return [positive(alpha, "each of alphas") for alpha in numbers(alphas, "alphas")]


def _size(residuals: Sequence[Scalar], data: Data) -> float:
    """The root mean square, which can be compared even where the squares would underflow."""
    weights = data.weights.values if data.weights else None
    return root_mean_squared_error(residuals, [0] * len(residuals), weights)


def _choose(alphas: list[Scalar], sizes: list[float]) -> dict[str, Any]:
    usable = [(size, i) for i, size in enumerate(sizes) if size == size]
    if not usable:
        raise PureRegressError("every alpha is too small to solve with: add larger alphas")
    errors = Vector.unchecked([size * size for size in sizes])
    return {"alphas": alphas, "chosen_alpha": alphas[min(usable)[1]], "loo_errors": errors}
