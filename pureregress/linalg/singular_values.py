"""A = U diag(s) Vᵀ by one-sided Jacobi.

Rotate pairs of columns until all are at right angles: A V = W. The lengths of W's columns are s,
and their directions are U. This is Jacobi's method on AᵀA, without ever forming it.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, overload

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..scalars.argument_checks import flag
from ..scalars.arithmetic import TINY, dot, epsilon, norm
from ..scalars.long_floats import rounded_to
from ..scalars.matrix_checks import working_copy
from ..scalars.type_aliases import Decimal, Fraction, Rows, Scalar
from .eigen import rotate, rotation, sweep
from .householder import qr


@overload
def svd(
    A: Iterable[Iterable[float | Fraction]], full_matrices: bool = False
) -> tuple[Matrix[float], Vector[float], Matrix[float]]: ...
@overload
def svd(
    A: Iterable[Iterable[Decimal | int]], full_matrices: bool = False
) -> tuple[Matrix[Decimal], Vector[Decimal], Matrix[Decimal]]: ...
def svd(A: Iterable[Iterable[Any]], full_matrices: bool = False) -> tuple[Matrix, Vector, Matrix]:
    """Find the singular value decomposition A = U diag(s) Vᵀ.

    Args:
        A: A matrix with m rows and n columns: a Matrix, lists or an array.
        full_matrices: Whether to make U and V square. Otherwise each has min(m, n) columns.
            numpy's default is the other one, True. So to find the null vector of a wide matrix as
            the last row of Vᵀ, as for a homography, pass True.

    Returns:
        U, a Vector s of the min(m, n) singular values in descending order, and Vᵀ. The columns
        of U are perpendicular and of length 1, and so are those of V.

    >>> U, s, Vt = svd(Matrix([[0, 2], [3, 0], [0, 0]]))
    >>> s, U.shape, svd([[1, 2, 3]], full_matrices=True)[2].shape
    (Vector([3.0, 2.0]), (3, 2), (3, 3))
    """
    rows = working_copy(Matrix(A).rows, roots=True)
    m, n = len(rows), len(rows[0])
    if m < n:
        U, s, Vt = svd(Matrix(rows).T, full_matrices)
        return Vt.T, s, U.T
    rotated = Rotated(rows, type(rows[0][0]))
    zeros = [[0] * m] * (m - n) * flag(full_matrices, "full_matrices")
    # QR gives the directions, and supplies a perpendicular one for each column of length 0.
    Q, R = qr(Matrix.from_columns(rotated.W + zeros))
    U = Matrix.from_columns(-q if R[j, j] < 0 else q for j, q in enumerate(Q.T))
    return U, Vector(rotated.s), Matrix(rotated.V)


class Rotated:
    """The columns of W and V for A V = W, in this kind of number, with the longest first.

    `s` holds their lengths, and `error` is about the largest error of one. A wide A is transposed.
    """

    def __init__(self, A: Rows, kind: type) -> None:
        self.is_wide = len(A) < len(A[0])
        W = [[rounded_to(kind, a) for a in column] for column in (A if self.is_wide else zip(*A))]
        V = [[kind(int(i == j)) for i in range(len(W))] for j in range(len(W))]
        _rotate_to_right_angles(W, V)
        lengths = list(map(norm, W))
        order = sorted(range(len(W)), key=lambda j: (-lengths[j], j))
        self.W = [W[j] for j in order]
        self.V = [V[j] for j in order]
        self.s = [lengths[j] for j in order]
        self.error = 4 * len(W) * epsilon(kind) * self.s[0] + (TINY if kind is float else 0)

    def scaled_vectors(self, count: int) -> tuple[Rows, Rows]:
        """The rows of P and Q, for Q Pᵀ = V diag(1/s) Uᵀ with the `count` largest values of s."""
        W = self.W[:count]
        V = self.V[:count]
        s = self.s
        U_over_s = [[w[i] / s[k] / s[k] for k, w in enumerate(W)] for i in range(len(self.W[0]))]
        V_rows = [[v[i] for v in V] for i in range(len(self.V))]
        return (V_rows, U_over_s) if self.is_wide else (U_over_s, V_rows)


def _rotate_to_right_angles(W: list[list[Scalar]], V: list[list[Scalar]]) -> None:
    """Rotate pairs of W's columns, in place, and do the same to V's."""
    noise = epsilon(type(W[0][0]))
    negligible = [noise * noise * norm(column) for column in W]

    def rotate_pair(p: int, q: int) -> bool:
        a, d = norm(W[p]), norm(W[q])
        if a <= negligible[p] or d <= negligible[q]:  # It is only rounding error.
            return False
        cosine = dot([x / a for x in W[p]], [x / d for x in W[q]])
        if abs(cosine) <= 2 * noise:
            return False
        # The pair's Gram matrix is [[a², ad cos], [ad cos, d²]]. Divided, it cannot overflow.
        a, d = a / max(a, d), d / max(a, d)
        c, s = rotation(a * a, d * d, a * d * cosine)
        rotate(W, p, q, c, s)
        rotate(V, p, q, c, s)
        return s != 0

    sweep(len(W), rotate_pair)
