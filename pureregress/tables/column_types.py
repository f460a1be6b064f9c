"""The three types of column that a model uses, and how their cells become numbers.

A number is itself, and a date is the days since 1970. The different values of a text column are its
levels. Each level but the first becomes an indicator: a feature that is 1 in the rows with that
level, and 0 in the others.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..errors import PureRegressError
from ..scalars.matrix_checks import fraction
from ..scalars.type_aliases import Scalar
from . import cells, dates
from .levels import same_levels
from .reader import Block
from .survey import cell_error

Columns = list[list[Scalar]]


@dataclass(eq=False)
class UsedColumn:
    """A column that a model uses. A saved model remembers all but the last three attributes."""

    name: str
    levels: list[str] | None = None  # Only a column of text has them.
    every_level: bool = False  # With no intercept, the first level needs an indicator too.
    any_case: bool = False  # Whether "clay" and "Clay" are one level.
    is_date: bool = False
    has_zone: bool | None = None  # Whether its times have a time zone, once one has been read.
    sign: str = ""  # The currency or percent sign that its numbers have, if any.
    unit: str = ""  # The letters that follow most of its numbers, if --strip removed some.
    decimal: str = "."  # Its decimal mark.
    settled: str = ""  # The marks whose meaning before three digits, as in 2,500, is known.
    span: list[float] = field(default_factory=list)  # Its lowest and highest number in the fit.
    index: int = 0  # Its place in the table.
    spellings: dict[str, str] = field(default_factory=dict)  # In a fit, the level of each cell.
    gaps: dict[str, int] = field(default_factory=dict)  # How often each missing mark occurs.

    @property
    def is_numeric(self) -> bool:
        """Whether its cells are numbers."""
        return self.levels is None and not self.is_date

    def saved(self) -> dict[str, Any]:
        """What `predict` needs, to read the column as the fit did."""
        return {k: v for k, v in vars(self).items() if k not in ("index", "spellings", "gaps")}

    def indicated(self) -> list[str]:
        """The levels that have an indicator."""
        return (self.levels or [])[0 if self.every_level else 1 :]

    def terms(self) -> list[str]:
        """The names of the features that it becomes."""
        if self.levels is None:
            return [self.name]
        return [f"{self.name}[{level}]" for level in self.indicated()]


def complete_rows(block: Block, uses: list[UsedColumn]) -> tuple[list[list[str]], list[int]]:
    """The used columns without the rows that have a missing value, and the kept rows' indices."""
    everything = list(zip(*block.rows))
    columns = [list(map(str.strip, everything[use.index])) for use in uses]
    gapped: set[int] = set()
    for use, column in zip(uses, columns):
        if use.gaps:
            gapped.update(i for i, cell in enumerate(column) if cell in use.gaps)
    complete = [i for i in range(len(block.rows)) if i not in gapped]
    return [[column[i] for i in complete] for column in columns] if gapped else columns, complete


def encode(
    block: Block, uses: list[UsedColumn], date_format: str | None, exact: bool
) -> tuple[Columns, list[int]]:
    """The complete rows of a checked block as columns of numbers, and the indices of those rows."""
    texts, complete = complete_rows(block, uses)
    lines = [block.lines[i] for i in complete]
    columns: Columns = []
    for use, column in zip(uses, texts):
        if use.is_numeric:
            columns.append(_numbers(column, use, exact))
        elif use.is_date:
            columns.append(_days(column, use, lines, date_format, exact))
        else:
            columns += _indicators(column, use, lines)
    return columns, complete


def _numbers(column: list[str], use: UsedColumn, exact: bool) -> list[Scalar]:
    """A column of checked cells as numbers."""
    if use.sign:
        column = [cells.without_sign(cell)[0] for cell in column]
    text = "\n".join(column)
    if column and (use.decimal == "," or "," in text or " " in text or not text.isascii()):
        column = cells.standard(text, use.decimal).split("\n")
    if exact:
        return [fraction(cell, f"a cell of '{cells.short(use.name)}'") for cell in column]
    # Whole numbers stay ints, since a float cannot hold a time in nanoseconds.
    try:
        return list(map(int, column))
    except ValueError:
        return list(map(float, column))


def _days(
    column: list[str], use: UsedColumn, lines: list[int], date_format: str | None, exact: bool
) -> list[Scalar]:
    """A column of dates or times as days since 1970."""
    values: list[Scalar] = []
    for line, cell in zip(lines, column):
        time = dates.parse(cell, date_format)
        if time is None:
            written = [other for other in column if cells.read(other).kind == "date"]
            what = "is a date or a time, but not one" if cell in written else "is not a date"
            known = f"the format {date_format}" if date_format else "ISO 8601, such as 2025-12-31"
            advice = [dates.format_advice(written or [cell])]
            if any(dates.parse(other, date_format) for other in column):
                advice.append("If it means a missing value, list it in --missing")
            elif date_format:
                advice.append("Leave out, with --features, any column that needs another format")
            raise cell_error(use.name, (line, cell), f"{what} in {known}", *advice)
        if use.has_zone is None:
            use.has_zone = time.tzinfo is not None
        if use.has_zone != (time.tzinfo is not None):
            has = "has no time zone, but" if use.has_zone else "has a time zone, but none of"
            why = f"{has} the times before it had one"
            raise cell_error(use.name, (line, cell), why, "Give a zone to all of them, or to none")
        days: Any = dates.days_since_1970(time)
        values.append(days if exact else float(days))
    return values


def _indicators(column: list[str], use: UsedColumn, lines: list[int]) -> Columns:
    """A column of zeros and ones for each level that has an indicator."""
    levels = use.levels or []
    same = use.spellings or same_levels([*levels, *set(column)], use.decimal, use.any_case)
    indicators: dict[str, list[Scalar]] = {level: [0] * len(column) for level in levels}
    for i, cell in enumerate(column):
        level = cell if cell in indicators else same[cell]
        if level not in indicators:
            raise PureRegressError(
                f"line {lines[i]}, column '{cells.short(use.name)}': the level "
                f"'{cells.short(cell)}' was not seen in the fit, which had {cells.listing(levels)}",
                "To leave the prediction of such rows empty, list the level in --missing",
            )
        indicators[level][i] = 1
    return [indicators[level] for level in use.indicated()]
