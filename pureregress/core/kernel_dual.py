"""The dual. Ridge's best w is a combination of the rows of Φ, w = Φᵀa, and with K = ΦΦᵀ

    (K + αI) a = y

A prediction is Σ aᵢ φ(xᵢ)·φ(x). So the features appear only in inner products, and any kernel
k(x, z) can stand for them.
"""

from __future__ import annotations

from typing import Callable

from ..scalars.type_aliases import Diagonal, Inverse, Kind, Number
from .matrix import Matrix
from .vector import Vector


def dual(
    K: Matrix[Kind],
    y: Vector,
    alpha: Number,
    *,
    variances: Diagonal = None,
    invert: Callable[[Matrix], Inverse[Vector]] = Matrix.inverse,
) -> Vector[Kind]:
    """a = (K + αI)⁻¹ y. Rows of weight s have the `variances` 1/s, which replace the 1s of I.

    >>> print(dual(Matrix.exact([[1, 2], [2, 4]]), Vector([2, 4]), alpha=1))
    [1/3  2/3]
    """
    I = Matrix.identity(len(K)) if variances is None else Matrix.diagonal(variances)
    return invert(K + alpha * I) @ y
