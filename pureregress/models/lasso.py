"""The lasso, as a model. Its mathematics is in solvers/lasso.py."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..scalars.type_aliases import Number
from ..solvers.lasso import CoordinateDescent
from .fitted_state import Fit
from .linear import LinearModel, solved
from .training_data import Data

if TYPE_CHECKING:
    from ..bases.basis import BasisLike


class Lasso(LinearModel):
    """Minimise Σ s (y − w·φ(x) − b)² / (2 Σ s) + α ‖w‖₁, which sets some weights to exactly 0.

    α is that of scikit-learn's Lasso. Unlike Ridge's, it stands beside the mean of the squares.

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
