"""The dual. Ridge's best w is a combination of the rows of Φ, w = Φᵀa, and with K = ΦΦᵀ

    (K + αI) a = y

A prediction is Σ aᵢ φ(xᵢ)·φ(x). So the features appear only in inner products, and any kernel
k(x, z) can stand for them.
"""

from __future__ import annotations

from ..scalars.argument_checks import not_negative
from ..scalars.matrix_checks import require_square
from ..scalars.type_aliases import Kind, Number, Table, Values
from .matrix import add_to_diagonal, checked_data
from .vector import Vector


def dual(K: Table[Kind], y: Values, alpha: Number) -> Vector[Kind]:
    """Find the dual coefficients of ridge regression, a = (K + αI)⁻¹ y.

    Args:
        K: The square kernel matrix, Kᵢⱼ = k(xᵢ, xⱼ): a Matrix, lists or an array.
        y: The target for each row.
        alpha: The strength α of the penalty, 0 or more.

    Returns:
        The coefficients a, one for each row.

    >>> print(dual([[1, 2], [2, 4]], [6, 12], alpha=1))
    [1  2]
    """
    K, y = checked_data(K, y, "K")
    require_square(K.rows, "the dual")
    alpha = not_negative(alpha, "alpha")
    return add_to_diagonal(K, [alpha] * len(K)).inverse() @ y
