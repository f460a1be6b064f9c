"""Triangular factors, A = P L U and A = L Lᵀ, and the substitutions that solve with them."""

from __future__ import annotations

from ..arithmetic import dot, epsilon, sqrt
from ..errors import PureRegressError
from ..scalars import Scalar
from .entries import require_symmetric, working_copy
from .matrix import Matrix
from .vector import Vector


class NotPositiveDefinite(PureRegressError):
    """The matrix has no Cholesky factor."""


def lu(A: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """P, L and U with A = P L U: elimination below the pivots, with the multipliers kept in L.

    The pivot is the largest entry, unscaled, so that no multiplier exceeds 1.

    >>> P, L, U = lu(Matrix([[0, 1], [2, 4]]))
    >>> P.tolist(), U.tolist()
    ([[0, 1], [1, 0]], [[2.0, 4.0], [0.0, 1.0]])
    """
    U = working_copy(Matrix(A)._rows)
    m, steps = len(U), min(len(U), len(U[0]))
    L: list[list[Scalar]] = [[] for _ in U]
    P = Matrix.identity(m).tolist()
    for k in range(steps):
        sizes = [abs(row[k]) for row in U[k:]]
        best = k + sizes.index(max(sizes))
        for rows in (P, L, U):
            rows[k], rows[best] = rows[best], rows[k]
        for i in range(k + 1, m):
            multiplier = U[i][k] / U[k][k] if U[k][k] else 0
            L[i].append(multiplier)
            U[i] = [0] * (k + 1) + [a - multiplier * b for a, b in zip(U[i], U[k])][k + 1 :]
        L[k] += [type(U[0][0])(1)] + [0] * (steps - k - 1)
    return Matrix(P).T, Matrix(L), Matrix(U[:steps])


def cholesky(A: Matrix) -> Matrix:
    """The lower triangular L with A = L Lᵀ, for a symmetric positive definite A.

    Lᵢⱼ = (Aᵢⱼ − Σₖ LᵢₖLⱼₖ) / Lⱼⱼ below the diagonal, and Lᵢᵢ = √(Aᵢᵢ − Σₖ Lᵢₖ²) on it.

    >>> print(cholesky(Matrix([[4, 2], [2, 10]])))
    [2  0]
    [1  3]
    """
    rows = working_copy(Matrix(A)._rows)
    require_symmetric(rows, "Cholesky")
    return Matrix(cholesky_rows(rows))


def cholesky_rows(A: list[list[Scalar]]) -> list[list[Scalar]]:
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


def solve_lower(L: Matrix, b: Vector) -> Vector:
    """Forward substitution: xᵢ = (bᵢ − Σₖ Lᵢₖ xₖ) / Lᵢᵢ, from the top down."""
    x: list[Scalar] = []
    for i, row in enumerate(L._rows):
        x.append((b[i] - dot(row[:i], x)) / row[i])
    return Vector._of(x)


def solve_upper(U: Matrix, b: Vector) -> Vector:
    """Back substitution: the same, from the bottom up."""
    x: list[Scalar] = []
    for i in reversed(range(len(U))):
        row = U._rows[i]
        x.insert(0, (b[i] - dot(row[i + 1 :], x)) / row[i])
    return Vector._of(x)
