"""Least squares and ridge. The gradient of ‖y − Φw‖² + α ‖w‖² is zero where

    (ΦᵀΦ + αI) w = Φᵀy

These are the checked versions of the functions in textbook.py.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable

from ..scalars.argument_checks import not_negative
from ..scalars.type_aliases import Diagonal, Inverse, Kind, Number, Table, Values
from .matrix import Matrix, checked_data, scale_rows
from .vector import Vector

if TYPE_CHECKING:
    Invert = Callable[[Matrix], Inverse[Vector]]


def normal_equation(
    Phi: Table[Kind],
    y: Values,
    *,
    weights: Diagonal = None,
    invert: Invert = Matrix.inverse,
) -> Vector[Kind]:
    """Find the least-squares weights, w = (ΦᵀΦ)⁻¹ Φᵀy.

    Args:
        Phi: The design matrix Φ, with a row for each point: a Matrix, lists or an array.
        y: The target for each row.
        weights: A weight for each row. This is for the solvers, and may change.
        invert: The function that inverts. This is for the solvers, and may change.

    Returns:
        The weights w, one for each column of Φ.

    Raises:
        SingularMatrixError: If the columns of Φ are not independent.

    >>> print(normal_equation(Matrix.exact([[1, 0], [1, 1], [1, 2]]), Vector([0, 1, 1])))
    [1/6  1/2]
    """
    Phi, y = checked_data(Phi, y, "Phi")
    PhiT = scale_rows(weights, Phi).T
    return invert(PhiT @ Phi) @ (PhiT @ y)


def ridge(
    Phi: Table[Kind],
    y: Values,
    alpha: Number,
    *,
    weights: Diagonal = None,
    invert: Invert = Matrix.inverse,
) -> Vector[Kind]:
    """Find the weights of ridge regression, w = (ΦᵀΦ + αI)⁻¹ Φᵀy.

    Args:
        Phi: The design matrix Φ, with a row for each point: a Matrix, lists or an array.
        y: The target for each row.
        alpha: The strength α of the penalty, 0 or more.
        weights: A weight for each row. This is for the solvers, and may change.
        invert: The function that inverts. This is for the solvers, and may change.

    Returns:
        The weights w, one for each column of Φ.

    >>> print(ridge(Matrix.exact([[1], [2]]), Vector([2, 4]), alpha=1))
    [5/3]
    """
    Phi, y = checked_data(Phi, y, "Phi")
    alpha = not_negative(alpha, "alpha")
    I = Matrix.identity(Phi.shape[1])
    PhiT = scale_rows(weights, Phi).T
    return invert(PhiT @ Phi + alpha * I) @ (PhiT @ y)
