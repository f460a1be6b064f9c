"""A = P L U, where P swaps rows, L is lower triangular and U is upper triangular."""

from __future__ import annotations

from ..core.gauss_jordan import gauss_jordan, lower_factor
from ..core.matrix import Matrix
from ..scalars.matrix_checks import working_copy
from ..scalars.type_aliases import Kind, Table


def lu(A: Table[Kind]) -> tuple[Matrix[float], Matrix[Kind], Matrix[Kind]]:
    """Factor a matrix as A = PLU, by forward elimination with its multipliers kept in L.

    The pivot is the largest entry of its column, so that no multiplier exceeds 1.

    Args:
        A: A matrix of any shape: a Matrix, lists or an array.

    Returns:
        The permutation matrix P, the lower triangular L with 1s on its diagonal, and the upper
        triangular U.

    >>> P, L, U = lu(Matrix([[0, 1], [2, 4]]))
    >>> P.tolist(), U.tolist()
    ([[0, 1], [1, 0]], [[2.0, 4.0], [0.0, 1.0]])
    """
    matrix: Matrix = Matrix(A)
    U = working_copy(matrix.rows)
    m = len(U)
    kind = type(U[0][0])
    size = min(m, len(U[0]))

    def largest(top: int, column: int) -> int:
        sizes = [abs(row[column]) for row in U[top:]]
        return top + sizes.index(max(sizes))

    L, swaps = lower_factor(gauss_jordan(U, size, largest, below_only=True), m, size)
    P = Matrix.identity(m).tolist()
    for i, j in swaps:
        P[i], P[j] = P[j], P[i]
    lower: Matrix = Matrix(map(kind, row) for row in L)
    upper: Matrix = Matrix(U[:size])
    return Matrix(P).T, lower, upper
