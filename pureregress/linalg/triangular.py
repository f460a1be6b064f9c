"""Triangular factors, A = P L U and A = L Lᵀ, and the substitutions that solve with them."""

from __future__ import annotations

from collections.abc import Iterable
from math import cos

from ..core.gauss_jordan import back_substitution, gauss_jordan
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError, SingularMatrixError
from ..rounding.careful_elimination import solve_quietly
from ..rounding.check_column import DOUBT
from ..scalars.arithmetic import dot, dots, epsilon, sqrt
from ..scalars.matrix_checks import require_symmetric, working_copy
from ..scalars.type_aliases import Rows, Scalar


class NotPositiveDefinite(PureRegressError):
    """The matrix has no Cholesky factor."""


def lu(A: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """P, L and U with A = P L U: elimination below the pivots, with the multipliers kept in L.

    The pivot is the largest entry, unscaled, so that no multiplier exceeds 1.

    >>> P, L, U = lu(Matrix([[0, 1], [2, 4]]))
    >>> P.tolist(), U.tolist()
    ([[0, 1], [1, 0]], [[2.0, 4.0], [0.0, 1.0]])
    """
    U = working_copy(Matrix(A).rows)
    m, size, kind = len(U), min(len(U), len(U[0])), type(U[0][0])
    P, L = Matrix.identity(m).tolist(), [[kind(0)] * size for _ in U]

    def largest(top: int, column: int) -> int:
        sizes = [abs(row[column]) for row in U[top:]]
        return top + sizes.index(max(sizes))

    for operation, i, j, multiplier in gauss_jordan(U, size, largest, below_only=True):
        if operation == "swap":
            P[i], P[j], L[i], L[j] = P[j], P[i], L[j], L[i]
        else:
            L[i][j] = multiplier
    for k in range(size):
        L[k][k] = kind(1)
    return Matrix(P).T, Matrix(L), Matrix(U[:size])


def cholesky(A: Matrix) -> Matrix:
    """The lower triangular L with A = L Lᵀ, for a symmetric positive definite A.

    Lᵢⱼ = (Aᵢⱼ − Σₖ LᵢₖLⱼₖ) / Lⱼⱼ below the diagonal, and Lᵢᵢ = √(Aᵢᵢ − Σₖ Lᵢₖ²) on it.

    >>> print(cholesky(Matrix([[4, 2], [2, 10]])))
    [2  0]
    [1  3]
    """
    rows = working_copy(Matrix(A).rows)
    require_symmetric(rows, "Cholesky")
    L = Matrix(cholesky_rows(rows))
    _require_regular(rows, L)
    return L


def _require_regular(A: Rows, L: Matrix) -> None:
    """Rounding can leave a positive crumb for a pivot. Then L cannot turn A v back into v."""
    v = [type(L[0, 0])(cos(j + 1)) / L[j].norm() for j in range(len(A))]  # In the columns' units.
    x = back_substitution(L.T.rows, forward_substitution(L.rows, dots(A, v)))
    if not all(abs(found - given) * row.norm() < DOUBT for found, given, row in zip(x, v, L)):
        try:
            solve_quietly(A, [[0]] * len(A), gauss_jordan)
        except SingularMatrixError as error:
            raise NotPositiveDefinite(f"Cholesky needs a positive definite matrix, but {error}")


def cholesky_rows(A: Rows) -> list[list[Scalar]]:
    """The rows of L, from the lower triangle of A."""
    noise = epsilon(type(A[0][0]))
    below: list[list[Scalar]] = []
    diagonal: list[Scalar] = []
    for i, entries in enumerate(A):
        row: list[Scalar] = []
        for entry, earlier, pivot in zip(entries, below, diagonal):
            row.append((entry - dot(row, earlier)) / pivot)
        square = entries[i] - dot(row, row)
        if not square > (i + 1) * noise * abs(entries[i]):
            raise NotPositiveDefinite(
                f"Cholesky needs a positive definite matrix, but column {i} leaves no positive "
                "pivot; solve() takes any invertible matrix"
            )
        below.append(row)
        diagonal.append(sqrt(square))
    return [row + [diagonal[i]] + [0] * (len(A) - i - 1) for i, row in enumerate(below)]


def forward_substitution(L: Rows, b: Iterable[Scalar]) -> list[Scalar]:
    """The x with L x = b, for a lower triangle: xᵢ = (bᵢ − Σₖ Lᵢₖ xₖ) / Lᵢᵢ, from the top down."""
    x: list[Scalar] = []
    for i, (row, entry) in enumerate(zip(L, b)):
        x.append((entry - dot(row[:i], x)) / row[i])
    return x


class CholeskyInverse:
    """Stands for A⁻¹ = L⁻ᵀL⁻¹, and multiplies by two substitutions."""

    def __init__(self, A: Matrix) -> None:
        self.L = cholesky_rows(A.rows)
        self.Lt = list(zip(*self.L))

    def __matmul__(self, b: Vector) -> Vector:
        return Vector.unchecked(back_substitution(self.Lt, forward_substitution(self.L, b)))

    def diagonal(self) -> list[Scalar]:
        """The squared length of each column of L⁻¹, which is zero above the diagonal."""
        n, found = len(self.L), []
        for i in range(n):
            column = forward_substitution([row[i:] for row in self.L[i:]], [1] + [0] * (n - i - 1))
            found.append(dot(column, column))
        return found
