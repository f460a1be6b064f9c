"""Rows made ready for an elimination or a factorisation, and the shapes that those need."""

from __future__ import annotations

from ..errors import PureRegressError
from .aliases import Rows, Scalar, Tuples
from .arithmetic import all_finite, epsilon, sqrt
from .kinds import dividing_kind, is_fraction

SMALL_IDENTITIES: dict[int, Tuples] = {}


def identity_rows(n: int, kind: type = int) -> Tuples:
    """The rows of I. A small one in floats is kept, since making it slows a small inverse."""
    if kind is float and n in SMALL_IDENTITIES:
        return SMALL_IDENTITIES[n]
    zero, one = (kind(0),), (kind(1),)
    rows = [zero * i + one + zero * (n - i - 1) for i in range(n)]
    return SMALL_IDENTITIES.setdefault(n, rows) if kind is float and n < 6 else rows


def side_by_side(A: Rows, B: Rows) -> Rows:
    """The augmented matrix [A | B]."""
    if len(A) != len(B):
        raise PureRegressError(f"the matrix has {len(A)} rows, but the right side has {len(B)}")
    return [tuple(a) + tuple(b) for a, b in zip(A, B)]


def working_copy(rows: Rows, roots: bool = False) -> list[list[Scalar]]:
    """Changeable rows in a kind of number that can divide and, if asked, take square roots."""
    kind = dividing_kind(rows[0])
    if kind is float and not all(map(all_finite, rows)):
        raise PureRegressError("after an overflow, an entry is infinite or NaN: rescale")
    if kind is not float and not is_fraction(kind):
        return [[+kind(value) for value in row] for row in rows]  # `+` rounds to the precision.
    try:
        return [list(map(float if roots else kind, row)) for row in rows]
    except OverflowError:
        raise PureRegressError("a number is too large for a float: rescale, or use Fractions")


def require_square(rows: Rows, purpose: str) -> None:
    """Refuse a matrix that is not square."""
    if len(rows) != len(rows[0]):
        raise PureRegressError(
            f"{purpose} needs a square matrix, but the shape is ({len(rows)}, {len(rows[0])})"
        )


def require_symmetric(rows: list[list[Scalar]], purpose: str) -> None:
    """Refuse a matrix that differs from its transpose by more than rounding."""
    require_square(rows, purpose)
    slack = sqrt(epsilon(type(rows[0][0])))
    for i, column in enumerate(zip(*rows)):
        if tuple(rows[i]) != column:
            scale = max(map(abs, column))
            for j, (a, b) in enumerate(zip(rows[i], column)):
                if a != b and abs(a - b) > (slack and slack * scale):
                    raise PureRegressError(
                        f"{purpose} needs a symmetric matrix, but entry ({i}, {j}) is {a} "
                        f"and entry ({j}, {i}) is {b}"
                    )
