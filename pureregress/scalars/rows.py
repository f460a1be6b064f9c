"""The checks on the entries of vectors and matrices, which stand apart from their mathematics."""

from __future__ import annotations

from typing import Any, Callable

from ..errors import PureRegressError
from .aliases import Rows, Scalar, Tuples
from .kinds import (
    INT_OR_FLOAT,
    Column,
    is_sequence,
    number,
    sequence,
    widest,
)


def scalar(value: Any) -> Scalar:
    """The other side of `*` or `/`, which must be one number."""
    if type(value) is float or type(value) is int:
        return value
    if is_sequence(value):
        raise PureRegressError("* and / take a scalar; the product of vectors or matrices is @")
    return number(value, "the scalar")


def checked_entries(values: Any) -> tuple[Scalar, ...]:
    """Finite numbers of one kind."""
    column = Column(sequence(values, "a Vector's entries"), lambda i: f"entry {i}")
    return column.to(column.kind)


def right_side(b: Any) -> Tuples:
    """A flat right side, as one column."""
    values = sequence(b, "the right side")
    if values and is_sequence(values[0]):
        raise PureRegressError("the right side has rows: pass it as a Matrix")
    return [(value,) for value in checked_entries(values)]


def _are_plain(rows: Any) -> bool:
    """Whether the rows are the usual: lists of one length, all of finite floats or all of ints."""
    if type(rows) is not list or not rows or type(rows[0]) is not list or not rows[0]:
        return False
    width, kind = len(rows[0]), type(rows[0][0])
    for row in rows:
        if kind not in INT_OR_FLOAT or type(row) is not list or len(row) != width:
            return False
        for value in row:
            if type(value) is not kind or value - value:
                return False
    return True


def checked_rows(
    rows: Any, line: str = "row", across: str = "column"
) -> tuple[tuple[Scalar, ...], ...]:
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


def fraction_rows(rows: Any) -> Rows:
    """Checked rows of Fractions, from numbers or from text such as "1/3"."""
    return checked_rows(
        [fraction(value, f"the entry at row {i}, column {j}") for j, value in enumerate(row)]
        for i, row in enumerate(sequence(row, "a row") for row in sequence(rows, "a matrix"))
    )


def fraction(value: Any, what: str) -> Any:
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
