"""Kernel ridge regression: predict Σ aᵢ k(xᵢ, x) + b, with a = (K + αI)⁻¹ (y − b)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import limits
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..kernels import as_kernel
from ..scalars.argument_checks import flag, not_negative
from ..scalars.number_types import Column, widest
from ..scalars.type_aliases import Features, Number, Scalar
from ..solvers.kernel_system import KernelSystem, symmetric
from .base import Model, fit_of, learned, read_new
from .fitted_state import Fit
from .prediction import Predictions, size_and_sd
from .training_data import Data

if TYPE_CHECKING:
    from ..kernels import KernelLike

BLOCK_ROWS = 256  # New rows are compared with the training rows this many at a time.


def _checked(values: list[Scalar]) -> Column:
    return Column(values, lambda _: "a value of the kernel (did it overflow?)")


class KernelProblem:
    """K, y and the weights, in one kind of number."""

    def __init__(
        self, data: Data, kernel: KernelLike | None, intercept: object, alpha: Scalar
    ) -> None:
        limits.enforce("MAX_KERNEL_ROWS", data.X.rows, "rows for a kernel")
        self.kernel, self.intercept = as_kernel(kernel), flag(intercept, "fit_intercept")
        self.X = data.X.to(data.kind(alpha))
        points = self.kernel.points(self.X.columns)
        lower = [_checked(self.kernel.against(x, points[: i + 1])) for i, x in enumerate(points)]
        kind = widest([data.kind(alpha)] + [row.kind for row in lower])
        self.kind = kind = float if kind is int else kind
        self.K = symmetric([row.to(kind) for row in lower])
        self.y = Vector.unchecked(data.y.to(kind))
        self.s = data.weights.to(kind) if data.weights else None

    def system(self, alpha: Scalar) -> KernelSystem:
        """The dual, solved."""
        return KernelSystem(self.K, self.y, self.kind(alpha), self.s, self.intercept)

    def solved(self, alpha: Scalar) -> Fit:
        """The record of a model with this alpha."""
        system = self.system(alpha)
        system.warn_of_lost_digits()
        typical_y, y_sd = size_and_sd(self.y.entries)
        return Fit(
            dual_coef=system.a,
            intercept=system.b,
            training_rows=Matrix.unchecked(self.X),
            kernel=self.kernel,
            alpha=alpha,
            fit_intercept=self.intercept,
            typical_y=typical_y,
            y_sd=y_sd,
        )


class KernelModel(Model):
    """What the kernel models share."""

    dual_coef_: Vector[float] = learned("dual_coef")
    X_fit_: Matrix[float] = learned("training_rows")  # Less those of weight zero.

    def _predict(self, X: Features) -> list[Scalar]:
        # Mapped together, the old rows and the new come out in kinds of number that mix.
        fit = fit_of(self)
        given = read_new(self, X).to(type(fit.intercept)).columns
        both = [Column(old + new.values) for old, new in zip(fit.training_rows.T.rows, given)]
        points, n = fit.kernel.points(both), len(fit.training_rows)
        predictions = Predictions(fit.dual_coef.entries, fit)
        for start in range(n, len(points), BLOCK_ROWS):
            block = points[start : start + BLOCK_ROWS]
            predictions.add(
                [_checked(fit.kernel.against(x, block)) for x in points[:n]], len(block)
            )
        return predictions.checked("Raise alpha, fit an intercept, or center and scale X.")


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

    def _learn(self, data: Data) -> Fit:
        alpha = not_negative(self.alpha, "alpha")
        return KernelProblem(data, self.kernel, self.fit_intercept, alpha).solved(alpha)
