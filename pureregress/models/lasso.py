"""The lasso, as a model. Its mathematics is in solvers/lasso.py."""

from __future__ import annotations

from ..bases.basis import BasisLike
from ..scalars.type_aliases import Number
from ..solvers.lasso import CoordinateDescent
from .fitted_state import Fit
from .input_data import Data
from .linear import LinearModel, solved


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
        self.alpha, self.fit_intercept, self.basis = alpha, fit_intercept, basis

    def _learn(self, data: Data) -> Fit:
        problem = self._problem(data, self.alpha)
        return solved(problem, CoordinateDescent() if problem.alpha else None)
