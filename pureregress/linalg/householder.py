"""A = Q R by Householder reflections.

A reflection I − 2vvᵀ, with v of length 1, can turn any column onto the first axis. One for each
column leaves the triangle R. Reflections keep lengths, so they do not magnify rounding errors.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, overload

from ..core.matrix import Matrix
from ..errors import PureRegressError
from ..scalars.arithmetic import all_finite, dot, norm
from ..scalars.matrix_checks import working_copy
from ..scalars.type_aliases import Decimal, Fraction, Scalar


@overload
def qr(A: Iterable[Iterable[float | Fraction]]) -> tuple[Matrix[float], Matrix[float]]: ...
@overload
def qr(A: Iterable[Iterable[Decimal | int]]) -> tuple[Matrix[Decimal], Matrix[Decimal]]: ...
def qr(A: Iterable[Iterable[Any]]) -> tuple[Matrix, Matrix]:
    """Factor a matrix as A = QR, by Householder reflections.

    Args:
        A: A matrix with m rows and n columns: a Matrix, lists or an array.

    Returns:
        Q, which has min(m, n) perpendicular columns of length 1, and the upper triangular R.

    >>> Q, R = qr(Matrix([[3, 5], [4, 0]]))
    >>> print(R)
    [-5  -3]
    [ 0  -4]
    """
    columns = working_copy(Matrix(A).T.rows, roots=True)
    m = len(columns[0])
    kind = type(columns[0][0])
    steps = min(m, len(columns))
    mirrors = []
    for k in range(steps):
        mirrors.append(_mirror(columns[k][k:]))
        for column in columns[k:]:
            column[k:] = _reflect(column[k:], mirrors[k])
        columns[k][k + 1 :] = [kind(0)] * (m - k - 1)

    Q = [[kind(i == j) for i in range(m)] for j in range(steps)]
    for k in reversed(range(steps)):
        for column in Q[k:]:
            column[k:] = _reflect(column[k:], mirrors[k])
    return Matrix.from_columns(Q), Matrix.from_columns(column[:steps] for column in columns)


def _mirror(x: list[Scalar]) -> list[Scalar]:
    """Return the v whose reflection turns x onto the first axis, or zeros if x is on it."""
    if not any(x[1:]):
        return [0] * len(x)
    # Of the axis's two ends, the one farther from x makes this an addition, which cannot cancel.
    v = [x[0] + norm(x) if x[0] >= 0 else x[0] - norm(x)] + x[1:]
    length = norm(v)
    if not all_finite([length]):
        raise PureRegressError("a column's length overflows a float: rescale")
    return [entry / length for entry in v]


def _reflect(x: list[Scalar], v: list[Scalar]) -> list[Scalar]:
    """Reflect x, which gives x − 2 (v·x) v."""
    twice = 2 * dot(v, x)
    return [a - twice * b for a, b in zip(x, v)]
