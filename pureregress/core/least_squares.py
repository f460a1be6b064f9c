"""Least squares, ridge and its dual. The gradient of ‖y − Φw‖² + α ‖w‖² is zero where

    (ΦᵀΦ + αI) w = Φᵀy

The best w is a combination of the rows of Φ, w = Φᵀa. With K = ΦΦᵀ, that gives the dual:

    (K + αI) a = y

A prediction is Σ aᵢ φ(xᵢ)·φ(x). So the features appear only in inner products, and any kernel
k(x, z) can stand for them.

These are the checked versions of the functions in textbook.py. Rounding ΦᵀΦ could cost every digit,
so they first multiply the data by a number d that makes them whole. That leaves w as it is, once α
is multiplied by d².
"""

from __future__ import annotations

from ..scalars.argument_checks import not_negative
from ..scalars.integer_ratios import whole_rows
from ..scalars.matrix_checks import require_square
from ..scalars.number_types import dividing_kind
from ..scalars.type_aliases import Kind, Number, Scalar, Table, Values
from .conditioning import quick_solution
from .elimination import (
    FEW_ROWS,
    Reduction,
    echelon_form,
    in_floats,
    is_small_and_whole,
    require_pivots,
)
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
    return ridge(Phi, y, alpha=0)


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
    data = WholeData(Phi, y, alpha, "Phi")
    Phi = data.matrix
    y = data.y
    I = Matrix.identity(data.matrix.shape[1])
    return data.solve(Phi.T @ Phi + data.alpha * data.d * I, Phi.T @ y)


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
    data = WholeData(K, y, alpha, "K")
    require_square(data.matrix.rows, "the dual")
    K = data.matrix
    y = data.y
    I = Matrix.identity(len(data.y))
    return data.solve(K + data.alpha * I, y)


class WholeData:
    """A checked matrix, y and α, each multiplied by the number `d` that makes them all ints."""

    def __init__(self, A: Table[Kind], y: Values, alpha: Number, name: str) -> None:
        self.given, targets = checked_data(A, y, name)
        penalty: Scalar = not_negative(alpha, "alpha")
        self.kind = dividing_kind([self.given[0, 0], targets[0], penalty])
        rows, self.d = whole_rows([row + (t, penalty) for row, t in zip(self.given.rows, targets)])
        self.matrix = Matrix.unchecked(row[:-2] for row in rows)
        self.y = Vector.unchecked(row[-2] for row in rows)
        self.alpha = rows[0][-1]

    def solve(self, A: Matrix, b: Vector) -> Vector:
        """Solve a system that was made from these ints, and round to the data's kind of number."""
        if not self.alpha:  # The ints no longer show if the data were singular but for rounding.
            R = echelon_form(self.given.rows, margin=1)
            require_pivots([row.index(1) for row in R if any(row)], len(A))
        B = [(entry,) for entry in b]
        in_ints = is_small_and_whole(self.given.rows) and len(A) <= FEW_ROWS
        rows = in_floats(A.rows, B) if self.kind is float and not in_ints else None
        X = rows and quick_solution(rows, len(A))
        X = X or Reduction(A.rows, B, self.kind, in_ints=in_ints).solution()
        return Vector.unchecked(x for (x,) in X)
