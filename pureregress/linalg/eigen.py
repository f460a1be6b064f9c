"""A = V diag(λ) Vᵀ for a symmetric A, by Jacobi's method.

A rotation in the plane of axes p and q can make the entry Aₚq zero. It disturbs the zeros made
before, but the off-diagonal entries shrink with every rotation, and soon only λ is left.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Callable, overload

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.arithmetic import epsilon, norm
from ..scalars.matrix_checks import require_symmetric, working_copy
from ..scalars.type_aliases import Decimal, Fraction, Scalar

SWEEPS = 100  # Convergence is quadratic: ten sweeps are nearly always enough.


@overload
def eigh(A: Iterable[Iterable[float | Fraction]]) -> tuple[Vector[float], Matrix[float]]: ...
@overload
def eigh(A: Iterable[Iterable[Decimal | int]]) -> tuple[Vector[Decimal], Matrix[Decimal]]: ...
def eigh(A: Iterable[Iterable[Any]]) -> tuple[Vector, Matrix]:
    """Find the eigenvalues and eigenvectors of a symmetric matrix.

    Args:
        A: A symmetric matrix: a Matrix, lists or an array.

    Returns:
        A Vector of the eigenvalues in ascending order, and a Matrix whose columns are the
        eigenvectors, each of length 1.

    Raises:
        PureRegressError: If A is not symmetric.

    >>> values, vectors = eigh(Matrix([[2, 1], [1, 2]]))
    >>> print(values)
    [1  3]
    """
    rows = working_copy(Matrix(A).rows, roots=True)
    require_symmetric(rows, "eigh")
    n = len(rows)
    noise = epsilon(type(rows[0][0]))
    vectors = Matrix.identity(n).tolist()

    def rotate_pair(p: int, q: int) -> bool:
        if abs(rows[p][q]) <= noise * min(abs(rows[p][p]), abs(rows[q][q])):
            return False
        c, s = rotation(rows[p][p], rows[q][q], rows[p][q])
        rotate(vectors, p, q, c, s)
        rotate(rows, p, q, c, s)
        for row in rows:
            row[p], row[q] = c * row[p] - s * row[q], s * row[p] + c * row[q]
        rows[p][q] = rows[q][p] = 0 * c
        return True

    sweep(n, rotate_pair)
    order = sorted(range(n), key=lambda i: (rows[i][i], i))
    return Vector(rows[i][i] for i in order), Matrix.from_columns(vectors[i] for i in order)


def sweep(n: int, rotate_pair: Callable[[int, int], bool]) -> None:
    """Visit every pair of axes, again and again, until none needs a rotation."""
    for _ in range(SWEEPS):
        rotations = sum(rotate_pair(p, q) for q in range(n) for p in range(q))
        if rotations == 0:
            return
    raise PureRegressError(f"Jacobi's method did not converge in {SWEEPS} sweeps")


def rotation(a: Scalar, d: Scalar, b: Scalar) -> tuple[Scalar, Scalar]:
    """The cosine and sine of the smaller angle that makes [[a, b], [b, d]] diagonal."""
    gap = d / 2 - a / 2
    radius = norm([gap, b])
    tangent = b / (gap + radius if gap >= 0 else gap - radius)
    cosine = 1 / norm([tangent, 1])
    return cosine, tangent * cosine


def rotate(rows: list[list[Scalar]], p: int, q: int, c: Scalar, s: Scalar) -> None:
    """Turn rows p and q through the angle with this cosine and sine."""
    pairs = list(zip(rows[p], rows[q]))
    rows[p], rows[q] = [c * a - s * b for a, b in pairs], [s * a + c * b for a, b in pairs]
