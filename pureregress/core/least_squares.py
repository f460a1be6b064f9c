"""Least squares and ridge. The gradient of ‖y − Φw‖² + α ‖w‖² is zero where

    (ΦᵀΦ + αI) w = Φᵀy

These are the checked versions of the functions in textbook.py.
"""

from __future__ import annotations

from ..scalars.argument_checks import not_negative
from ..scalars.type_aliases import Kind, Number, Table, Values
from .matrix import Matrix, checked_data
from .vector import Vector


def normal_equation(Phi: Table[Kind], y: Values) -> Vector[Kind]:
    """Find the least-squares weights, w = (ΦᵀΦ)⁻¹ Φᵀy.

    Args:
        Phi: The design matrix Φ, with a row for each point: a Matrix, lists or an array.
        y: The target for each row.

    Returns:
        The weights w, one for each column of Φ.

    Raises:
        SingularMatrixError: If the columns of Φ are not independent.

    >>> print(normal_equation(Matrix.exact([[1, 0], [1, 1], [1, 2]]), Vector([0, 1, 1])))
    [1/6  1/2]
    """
    Phi, y = checked_data(Phi, y, "Phi")
    return (Phi.T @ Phi).inverse() @ (Phi.T @ y)


def ridge(Phi: Table[Kind], y: Values, alpha: Number) -> Vector[Kind]:
    """Find the weights of ridge regression, w = (ΦᵀΦ + αI)⁻¹ Φᵀy.

    Args:
        Phi: The design matrix Φ, with a row for each point: a Matrix, lists or an array.
        y: The target for each row.
        alpha: The strength α of the penalty, 0 or more.

    Returns:
        The weights w, one for each column of Φ.

    >>> print(ridge(Matrix.exact([[1], [2]]), Vector([2, 4]), alpha=1))
    [5/3]
    """
    Phi, y = checked_data(Phi, y, "Phi")
    alpha, I = not_negative(alpha, "alpha"), Matrix.identity(Phi.shape[1])
    return (Phi.T @ Phi + alpha * I).inverse() @ (Phi.T @ y)
