"""A = U diag(s) Vᵀ by one-sided Jacobi, and the pseudo-inverse and condition number from it.

Rotate pairs of columns until all are at right angles: A V = W. The lengths of W's columns are s,
and their directions are U. This is Jacobi's method on AᵀA, without ever forming it.
"""

from __future__ import annotations

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PrecisionWarning, warn
from ..scalars.argument_checks import not_negative
from ..scalars.arithmetic import TOLERABLE_ERROR, dot, epsilon, norm
from ..scalars.matrix_checks import working_copy
from ..scalars.type_aliases import Number, Scalar
from .eigen import rotate, rotation, sweep
from .householder import qr


def svd(A: Matrix) -> tuple[Matrix, Vector, Matrix]:
    """Find the singular value decomposition A = U diag(s) Vᵀ.

    Args:
        A: A matrix with m rows and n columns.

    Returns:
        U, a Vector s of the min(m, n) singular values in descending order, and Vᵀ. The columns
        of U are perpendicular and of length 1, and so are those of V.

    >>> U, s, Vt = svd(Matrix([[0, 2], [3, 0], [0, 0]]))
    >>> s
    Vector([3.0, 2.0])
    """
    A = Matrix(A)
    m, n = A.shape
    if m < n:
        U, s, Vt = svd(A.T)
        return Vt.T, s, U.T
    W = working_copy(A.T.rows, roots=True)
    V = Matrix.identity(n).tolist()
    noise = epsilon(type(W[0][0]))
    peaks = [norm(column) for column in W]

    def rotate_pair(p: int, q: int) -> bool:
        a, d = norm(W[p]), norm(W[q])
        if a <= noise**2 * peaks[p] or d <= noise**2 * peaks[q]:  # It is only rounding error.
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

    sweep(n, rotate_pair)
    order = sorted(range(n), key=lambda j: (-norm(W[j]), j))
    # QR gives the directions, and supplies a perpendicular one for each column of length 0.
    Q, R = qr(Matrix.from_columns(W[j] for j in order))
    U = Q @ Matrix.diagonal([-1 if R[j, j] < 0 else 1 for j in range(n)])
    return U, Vector(norm(W[j]) for j in order), Matrix(V[j] for j in order)


def pinv(A: Matrix, rcond: Number | None = None) -> Matrix:
    """Find the pseudo-inverse V diag(1/s) Uᵀ, which turns b into the least-squares x of A x = b.

    Args:
        A: A matrix of any shape.
        rcond: Singular values up to this share of the largest count as 0. By default, as many are
            kept as `A.rank()` counts.

    Returns:
        A Matrix with the shape of Aᵀ.

    >>> print(pinv(Matrix([[1, 1], [1, 1]])))
    [0.25  0.25]
    [0.25  0.25]
    """
    A = Matrix(A)
    U, s, Vt = svd(A)
    if rcond is None:
        rank = A.rank()
    else:
        rank = sum(value > type(value)(not_negative(rcond, "rcond")) * s[0] for value in s)
    inverses = [1 / value if k < rank and value else 0 for k, value in enumerate(s)]
    X = Vt.T @ Matrix.diagonal(inverses) @ U.T
    # Jacobi's error does not depend on the columns' units, so leave them out of the estimate.
    pairs = zip(A.T, X) if len(A) >= len(X) else zip(A, X.T)
    error = float(epsilon(type(s[0]))) * sum(float(a.norm()) * float(x.norm()) for a, x in pairs)
    if not error < TOLERABLE_ERROR or not all(s[:rank]):
        message = "pinv may have lost most of its precision, as the matrix is nearly of lower rank"
        warn(message + ": pass an rcond to drop its smallest singular values", PrecisionWarning)
    return X


def cond(A: Matrix) -> Scalar:
    """Find the condition number, which is the largest singular value over the smallest.

    Args:
        A: A matrix of any shape.

    Returns:
        A number from 1 up. It is infinite if the rank is not full.

    >>> cond(Matrix([[100, 0], [0, 2]]))
    50.0
    """
    A = Matrix(A)
    s = svd(A)[1]
    if A.rank() < len(s):
        return float("inf")
    if s[-1] <= 100 * epsilon(type(s[0])) * s[0]:
        message = "the smallest singular value may be mostly rounding, so the condition number is "
        warn(message + "only known to be huge. Decimals can have more digits.", PrecisionWarning)
    return s[0] / s[-1] if s[-1] else float("inf")
