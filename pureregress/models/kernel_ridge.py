"""Kernel ridge regression: predict Σ aᵢ k(xᵢ, x) + b, with a = (K + αI)⁻¹ (y − b)."""

from __future__ import annotations

from .. import limits
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..kernels import KernelLike, as_kernel
from ..scalars.argument_checks import flag, not_negative
from ..scalars.number_types import Column, widest
from ..scalars.type_aliases import Features, Number, Scalar
from ..solvers.kernel_system import KernelSystem, symmetric
from .base import Fit, Model, fit_of, learned, read_new
from .input_data import Data
from .prediction import checked_predictions, size_and_sd

BLOCK_ROWS = 256  # New rows are compared with the training rows this many at a time.
ADVICE = "Raise alpha, fit an intercept, or center and scale X."


def _checked(values: list[Scalar]) -> Column:
    return Column(values, lambda _: "a value of the kernel (did it overflow?)")


class KernelProblem:
    """The kernel matrix K, the targets y and the sample weights s, in one kind of number."""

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
        """Solve the dual system for this alpha."""
        return KernelSystem(self.K, self.y, self.kind(alpha), self.s, self.intercept)

    def solved(self, alpha: Scalar) -> Fit:
        """All that a kernel model keeps of the fit with this alpha."""
        system = self.system(alpha)
        system.warn_of_lost_digits()
        fit = Fit(kernel=self.kernel, alpha=alpha, fit_intercept=self.intercept)
        fit.dual_coef, fit.intercept = system.a, system.b
        fit.training_rows = Matrix.unchecked(self.X)
        fit.typical_y, fit.y_sd = size_and_sd(self.y.entries)
        return fit


class KernelModel(Model):
    """What the kernel models share."""

    dual_coef_: Vector[float] = learned("dual_coef", "The weights a, one for each training row.")
    X_fit_: Matrix[float] = learned("training_rows", "The training rows, less those of weight 0.")

    def _predict(self, X: Features) -> list[Scalar]:
        # Mapped together, the old rows and the new come out in kinds of number that mix.
        fit = fit_of(self)
        given = read_new(self, X).to(type(fit.intercept)).columns
        both = [Column(old + new.values) for old, new in zip(fit.training_rows.T.rows, given)]
        points, n = fit.kernel.points(both), len(fit.training_rows)
        blocks = (points[start : start + BLOCK_ROWS] for start in range(n, len(points), BLOCK_ROWS))
        K = (([_checked(fit.kernel.against(x, b)) for x in points[:n]], len(b)) for b in blocks)
        return checked_predictions(fit, fit.dual_coef, K, ADVICE)


class KernelRidge(KernelModel):
    """Ridge regression that predicts by comparing a new row with each training row.

    It predicts Σ aᵢ k(xᵢ, x) + b, where k is the kernel and the xᵢ are the training rows. The
    weights are a = (K + αI)⁻¹ (y − b), where K holds k(xᵢ, xⱼ) for every pair of training rows.

    Args:
        alpha: The strength of the penalty, 0 or more. Larger values give a smoother fit.
        kernel: Measures how alike two rows are, as `kernels.RBF(gamma=0.5)` does. Any symmetric
            function of two rows works too. The default is `kernels.Linear()`.
        fit_intercept: Whether to learn the constant term b. It is False by default, so an RBF
            kernel's predictions fall to 0 far from the data.

    Attributes:
        dual_coef_: The weights a, one for each training row.
        intercept_: The constant term b.
        X_fit_: The training rows, less any of weight 0.
        n_features_in_: The number of columns of X.
        feature_names_in_: The names of X's columns. It is absent if they had none.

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
