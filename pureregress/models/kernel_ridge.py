"""Kernel ridge regression: predict Σ aᵢ k(xᵢ, x) + b, with a = (K + αI)⁻¹ (y − b)."""

from __future__ import annotations

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..kernels import KernelLike
from ..scalars.argument_checks import not_negative
from ..scalars.integer_ratios import Integers
from ..scalars.number_types import Column
from ..scalars.type_aliases import Features, Number, Scalar
from .base import Model
from .estimator import fit_of, learned
from .fit_record import Fit
from .input_data import Data
from .kernel_problem import KernelProblem, kernel_values
from .matching_columns import read_new
from .prediction import predictions

BLOCK_ROWS = 256  # New rows are compared with the training rows this many at a time.


class KernelModel(Model):
    """What the kernel models share."""

    dual_coef_: Vector[float] = learned("dual_coef", "The weights a, one for each training row.")
    X_fit_: Matrix[float] = learned("training_rows", "The training rows, less those of weight 0.")

    def _predict(self, X: Features) -> list[Scalar]:
        fit = fit_of(self)
        given = read_new(self, X).to(type(fit.intercept))
        starts = range(0, given.rows, BLOCK_ROWS)
        blocks = ([c.values[start : start + BLOCK_ROWS] for c in given.columns] for start in starts)
        return [total for block in blocks for total in _predict_block(fit, block)]


def _predict_block(fit: Fit, new: list[tuple[Scalar, ...]]) -> list[Scalar]:
    """Σ aᵢ k(xᵢ, x) + b for each row x of these columns."""
    # Mapped together, the old rows and the new come out in kinds of number that mix.
    both = [Column(a + b) for a, b in zip(fit.training_rows.T.rows, new)]
    kernel = fit.kernel
    n = len(fit.training_rows)
    points = kernel.points(both)

    def unrounded(rows: list[int]) -> list[Integers] | None:
        whole = kernel.whole_points(both) or []
        chosen = whole and [whole[n + i] for i in rows]
        return [kernel.unrounded(x, chosen) for x in whole[:n]] or None

    K = [kernel_values(kernel, x, points[n:]) for x in points[:n]]
    return predictions(fit, fit.dual_coef.entries, K, len(new[0]), unrounded)


class KernelRidge(KernelModel):
    """Ridge regression that predicts by comparing a new row with each training row.

    It predicts Σ aᵢ k(xᵢ, x) + b, where k is the kernel and the xᵢ are the training rows. The
    weights are a = (K + αI)⁻¹ (y − b), where K holds k(xᵢ, xⱼ) for every pair of training rows.

    A linear or polynomial kernel is solved with as many digits as it needs. With any other, the
    fit is refused if alpha is so small that fewer than 6 digits would be right.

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
        self.alpha = alpha
        self.kernel = kernel
        self.fit_intercept = fit_intercept

    def _learn(self, data: Data) -> Fit:
        alpha = not_negative(self.alpha, "alpha")
        return KernelProblem(data, self.kernel, self.fit_intercept, alpha).fit(alpha)
