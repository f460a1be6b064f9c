"""Least squares, ridge and its dual. The gradient of ‖y − Φw‖² + α ‖w‖² is zero where

    (ΦᵀΦ + αI) w = Φᵀy

The best w is a combination of the rows of Φ, w = Φᵀa. With K = ΦΦᵀ, that gives the dual:

    (K + αI) a = y

A prediction is Σ aᵢ φ(xᵢ)·φ(x). So the features appear only in inner products, and any kernel
k(x, z) can stand for them.

These are the checked versions of the functions in textbook.py.
"""

from __future__ import annotations

from ..scalars.argument_checks import not_negative
from ..scalars.matrix_checks import require_square
from ..scalars.type_aliases import Kind, Number, Table, Values
from .matrix import Matrix, add_to_diagonal, checked_data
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
