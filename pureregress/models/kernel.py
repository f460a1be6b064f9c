"""Kernel ridge regression: predict Σ aᵢ k(xᵢ, x) + b, with a = (K + αI)⁻¹ (y − b)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .. import limits
from ..arithmetic import root_mean_square
from ..kernels import Kernel, as_kernel
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..parameters import flag, not_negative
from ..scalars import Column, Scalar, widest
from ..solvers.kernel_system import KernelSystem
from .data import Data
from .model import Model
from .prediction import Predictions
from .table import Table

if TYPE_CHECKING:
    from ..kernels import KernelLike
    from ..scalars import Number

BLOCK_ROWS = 256  # New rows are compared with the training rows this many at a time.


def _checked(values: list[Scalar]) -> Column:
    return Column(values, lambda _: "a value of the kernel (did it overflow?)")


class KernelProblem:
    """K, y and the weights, in one kind of number."""

    def __init__(self, data: Data, kernel: Any, intercept: Any, alpha: Scalar) -> None:
        limits.enforce("MAX_KERNEL_ROWS", data.X.rows, "rows for a kernel")
        self.kernel, self.intercept = as_kernel(kernel), flag(intercept, "fit_intercept")
        self.X = data.X.to(data.kind(alpha))
        points = self.kernel.points(self.X.columns)
        lower = [_checked(self.kernel.against(x, points[: i + 1])) for i, x in enumerate(points)]
        kind = widest([data.kind(alpha)] + [row.kind for row in lower])
        self.kind = kind = float if kind is int else kind
        self.lower = [row.to(kind) for row in lower]
        self.y = Vector._of(data.y.to(kind))
        self.s = data.weights.to(kind) if data.weights else [1] * len(points)

    def system(self, alpha: Scalar) -> KernelSystem:
        """K + αS⁻¹, factored."""
        return KernelSystem(self.lower, self.kind(alpha), self.s, self.intercept)

    def solved(self, alpha: Scalar) -> dict[str, Any]:
        """The attributes of a model with this alpha."""
        system = self.system(alpha)
        a, b = system.solve(self.y)
        return {
            "dual_coef_": system.checked(a),
            "intercept_": b,
            "X_fit_": Matrix._of(zip(*[column.values for column in self.X.columns])),
            "_kernel": self.kernel,
            "_alpha": alpha,
            "_intercept": self.intercept,
            "_typical": root_mean_square(self.y.tolist()),
        }


class KernelModel(Model):
    """What the kernel models share. Private attributes hold the settings as they were at `fit`."""

    dual_coef_: Vector
    intercept_: Scalar
    X_fit_: Matrix  # The training rows, less those of weight zero.

    _kernel: Kernel
    _alpha: Scalar
    _intercept: bool
    _typical: float

    def _predict(self, X: Table) -> list[Scalar]:
        # Mapped together, the old rows and the new come out in kinds of number that mix.
        given = X.to(type(self.intercept_)).columns
        both = [Column(old + new.values) for old, new in zip(self.X_fit_.T._rows, given)]
        points, n = self._kernel.points(both), len(self.X_fit_)
        predictions = Predictions(self.dual_coef_.tolist(), self.intercept_, self._typical)
        for start in range(n, len(points), BLOCK_ROWS):
            block = points[start : start + BLOCK_ROWS]
            predictions.add(
                [_checked(self._kernel.against(x, block)) for x in points[:n]], len(block)
            )
        return predictions.checked("Raise alpha, or center and scale X.")


class KernelRidge(KernelModel):
    """Ridge regression on the features that a kernel stands for. The default kernel is linear.

    Without `fit_intercept`, an RBF kernel's predictions fall to 0 far from the data.

    >>> from pureregress import kernels
    >>> model = KernelRidge(alpha=1, kernel=kernels.RBF()).fit([0, 100], [2, 6])
    >>> print(model.dual_coef_, model.predict([100]))
    [1  3] [3]
    """

    _parameters = ("alpha", "kernel", "fit_intercept")

    def __init__(
        self, alpha: Number = 1, *, kernel: KernelLike | None = None, fit_intercept: bool = False
    ) -> None:
        self.alpha, self.kernel, self.fit_intercept = alpha, kernel, fit_intercept

    def _learn(self, data: Data) -> dict[str, Any]:
        alpha = not_negative(self.alpha, "alpha")
        return KernelProblem(data, self.kernel, self.fit_intercept, alpha).solved(alpha)
