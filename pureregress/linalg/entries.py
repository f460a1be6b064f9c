"""The checks on a matrix's entries, which stand apart from its mathematics."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Callable

from ..arithmetic import epsilon, sqrt
from ..errors import PureRegressError
from ..scalars import Column, Scalar, is_exact, number, sequence, widest

if TYPE_CHECKING:
    Rows = Sequence[Sequence[Scalar]]


def checked_rows(
    rows: Any, line: str = "row", across: str = "column"
) -> tuple[tuple[Scalar, ...], ...]:
    """Rows of equal length, whose entries are finite numbers of one kind."""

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


def working_copy(rows: Rows, roots: bool = False) -> list[list[Scalar]]:
    """Changeable rows in a kind of number that can divide and, if asked, take square roots."""
    columns = [Column(row, lambda j: "after an overflow, an entry") for row in rows]
    kind = widest(column.kind for column in columns)
    if kind is int or (roots and is_exact(kind)):
        kind = float
    # A Decimal may hold more digits than the precision in force. `+` rounds it.
    return [[+value for value in column.to(kind)] for column in columns]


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
