"""The determinant of whole numbers, which is a whole number, with no rounding on the way."""

from __future__ import annotations

from ..scalars.arithmetic import WHOLE_FLOATS
from ..scalars.type_aliases import Rows


def are_whole(A: Rows) -> bool:
    """Whether every entry is an int, or a float that holds one exactly."""
    return all(
        type(a) is int or (type(a) is float and abs(a) < WHOLE_FLOATS and a == int(a))
        for row in A
        for a in row
    )


def whole_determinant(A: Rows) -> int:
    """Bareiss's elimination. Each entry stays a determinant of part of A, so each `//` is exact.

    >>> whole_determinant([[8, 5, 8], [9, 9, 6], [8, 8, 6]])
    18
    """
    rows, sign, last = [list(map(int, row)) for row in A], 1, 1
    while rows:
        i = next((i for i, row in enumerate(rows) if row[0]), None)
        if i is None:
            return 0
        pivot, *top = rows.pop(i)
        rows = [[(a * pivot - row[0] * t) // last for a, t in zip(row[1:], top)] for row in rows]
        sign, last = sign * (-1) ** i, pivot
    return sign * last
