"""Least squares and ridge. The gradient of ‖y − Φw‖² + α ‖w‖² is zero where

    (ΦᵀΦ + αI) w = Φᵀy

A first reading can skip two keywords. `weights` s put ΦᵀS in place of Φᵀ, for S = diag(s), and
`invert` is another way to get an inverse.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable

from ..scalars.type_aliases import Diagonal, Inverse, Kind, Number
from .matrix import Matrix, scale_rows
from .vector import Vector

if TYPE_CHECKING:
    Invert = Callable[[Matrix], Inverse[Vector]]


def normal_equation(
    Phi: Matrix[Kind], y: Vector, *, weights: Diagonal = None, invert: Invert = Matrix.inverse
) -> Vector[Kind]:
    """w = (ΦᵀΦ)⁻¹ Φᵀy

    >>> print(normal_equation(Matrix.exact([[1, 0], [1, 1], [1, 2]]), Vector([0, 1, 1])))
    [1/6  1/2]
    """
    PhiT = scale_rows(weights, Phi).T
    return invert(PhiT @ Phi) @ (PhiT @ y)


def ridge(
    Phi: Matrix[Kind],
    y: Vector,
    alpha: Number,
    *,
    weights: Diagonal = None,
    invert: Invert = Matrix.inverse,
) -> Vector[Kind]:
    """w = (ΦᵀΦ + αI)⁻¹ Φᵀy

    >>> print(ridge(Matrix.exact([[1], [2]]), Vector([2, 4]), alpha=1))
    [5/3]
    """
    I = Matrix.identity(Phi.shape[1])
    PhiT = scale_rows(weights, Phi).T
    return invert(PhiT @ Phi + alpha * I) @ (PhiT @ y)
