"""Checks on the entries and shapes of vectors and matrices, and copies to eliminate in."""

from __future__ import annotations

from collections.abc import Sequence, Sized
from typing import Any, Callable

from ..errors import PureRegressError
from .arithmetic import all_finite, epsilon, sqrt
from .number_types import Column, dividing_kind, is_fraction, number, sequence, widest
from .type_aliases import Rows, Scalar, Tuples

SMALL_IDENTITIES: dict[int, Tuples] = {}


def _are_plain(rows: object) -> bool:
    """Whether the rows are the usual: lists of one length, all of finite floats or all of ints."""
    if type(rows) is not list or not rows or type(rows[0]) is not list or not rows[0]:
        return False
    width = len(rows[0])
    kind = type(rows[0][0])
    for row in rows:
        if kind not in (int, float) or type(row) is not list or len(row) != width:
            return False
        for value in row:
            if type(value) is not kind or value - value:
                return False
    return True


def checked_rows(rows: Any, line: str = "row", across: str = "column") -> Tuples:
    """Rows of equal length, whose entries are finite numbers of one kind."""
    if _are_plain(rows):
        return tuple(map(tuple, rows))

    def where(i: int) -> Callable[[int], str]:
        return lambda j: f"the entry at {line} {i}, {across} {j}"

    given = enumerate(sequence(rows, "a matrix"))
    lines = [Column(sequence(row, f"{line} {i}"), where(i)) for i, row in given]
    for i, each in enumerate(lines):
        if len(each.values) != len(lines[0].values):
            raise PureRegressError(
                f"ragged {line}s: {line} {i} has length {len(each.values)}, "
                f"but {line} 0 has length {len(lines[0].values)}"
            )
    if not lines or not lines[0].values:
        raise PureRegressError("the matrix is empty: it needs at least one row and one column")
    kind = widest(each.kind for each in lines)
    return tuple(each.to(kind) for each in lines)


def fraction(value: object, what: str) -> Any:
    """A number or its text as a Fraction. A float is read as it prints."""
    from fractions import Fraction

    if not isinstance(value, str):
        value = number(value, what)
        return Fraction(repr(value) if isinstance(value, float) else value)
    try:
        if len(value.lower().partition("e")[2].strip(" +-")) <= 3:  # 1e999999999 would never end.
            return Fraction(value.replace("−", "-"))
    except (ValueError, ZeroDivisionError):
        pass
    raise PureRegressError(f"{what} is '{value[:40]}', which is not a number such as 2, 0.5 or 1/3")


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
    """Copy the rows into lists, in a type that can divide and, if asked, take square roots."""
    kind = dividing_kind(rows[0])
    if kind is float and not all(map(all_finite, rows)):
        raise PureRegressError("after an overflow, an entry is infinite or NaN: rescale")
    if kind is not float and not is_fraction(kind):
        return [[+kind(value) for value in row] for row in rows]  # `+` rounds to the precision.
    try:
        return [list(map(float if roots else kind, row)) for row in rows]
    except OverflowError:
        raise PureRegressError("a number is too large for a float: rescale, or use Fractions")


def require_square(rows: Sequence[Sized], purpose: str, advice: str = "") -> None:
    """Refuse a matrix that is not square."""
    if len(rows) != len(rows[0]):
        raise PureRegressError(
            f"{purpose} needs a square matrix, but the shape is ({len(rows)}, {len(rows[0])})",
            advice,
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
