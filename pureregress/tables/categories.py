"""Turning cells into numbers, and categories into indicators.

The different values of a text column are its levels. Each level but the first becomes an
indicator: a feature that is 1 in the rows with that level, and 0 in the others.
"""

from __future__ import annotations

import re

from ..scalars.matrix_checks import fraction
from ..scalars.type_aliases import Scalar
from . import cells
from .errors import TableError
from .reader import Block

Columns = list[list[Scalar]]


class UsedColumn:
    """A column that a model uses: where it is, and its levels if it is text."""

    def __init__(self, index: int, name: str, levels: list[str] | None) -> None:
        self.index, self.name, self.levels = index, name, levels
        self.sign = ""  # Of a currency, or of percent.
        self.every_level = False  # With no intercept, the first level needs an indicator too.
        self.spellings: dict[str, str] = {}  # During a fit, the level that each cell stands for.
        self.gaps: dict[str, int] = {}  # The cells that mean missing, and how often each comes.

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
    block: Block, uses: list[UsedColumn], mark: str, exact: bool
) -> tuple[Columns, list[int]]:
    """The complete rows of a checked block as columns of numbers, and the indices of those rows."""
    texts, complete = complete_rows(block, uses)
    columns: Columns = []
    for use, column in zip(uses, texts):
        if use.levels is None:
            columns.append(_numbers(column, use, mark, exact))
        else:
            columns += _indicators(column, use, mark, [block.lines[i] for i in complete])
    return columns, complete


def _indicators(column: list[str], use: UsedColumn, mark: str, lines: list[int]) -> Columns:
    """A column of zeros and ones for each level that has an indicator."""
    levels = use.levels or []
    same = use.spellings or same_levels([*levels, *set(column)], mark)
    same = {**same, **dict(zip(levels, levels))}  # An older model may have both 4 and 4.0.
    indicators: dict[str, list[Scalar]] = {level: [0] * len(column) for level in levels}
    for i, cell in enumerate(column):
        if same[cell] not in indicators:
            raise TableError(
                f"line {lines[i]}, column '{use.name}': the level '{cell}' was not seen in "
                f"the fit, which had {', '.join(levels[:20])}",
                "To leave the prediction of such rows empty, list the level in --missing",
            )
        indicators[same[cell]][i] = 1
    return [indicators[level] for level in use.indicated()]


def _numbers(column: list[str], use: UsedColumn, mark: str, exact: bool) -> list[Scalar]:
    """A column of checked cells as numbers."""
    if use.sign:
        column = [cells.without_sign(cell)[0] for cell in column]
    text = "\n".join(column)
    if column and (mark == "," or "," in text or not text.isascii()):
        text = cells.standard(text, mark)
        column = text.split("\n")
    if exact:
        return [fraction(cell, f"a cell of '{use.name}'") for cell in column]
    # Whole numbers stay ints, since a float cannot hold a time in nanoseconds.
    try:
        return list(map(int, column))
    except ValueError:
        return list(map(float, column))


def same_levels(spellings: list[str], mark: str) -> dict[str, str]:
    """For each spelling of a level, the first one that means the same.

    >>> same_levels(["4.5", "4.50"], "."), same_levels(["3.1", "3.10"], ".")
    ({'4.5': '4.5', '4.50': '4.5'}, {'3.1': '3.1', '3.10': '3.10'})
    """
    labels = {s for s in spellings if not cells.is_number(s)}
    if labels:  # Beside A1, 1E1 and 01 are labels too.
        labels.update(s for s in spellings if re.search(r"^0\d|[eE]\d", s))
    labels |= _counted(set(spellings))
    first: dict[object, str] = {}
    return {
        s: first.setdefault(s if s in labels else cells.read(s, mark)[1:], s) for s in spellings
    }


def _counted(spellings: set[str]) -> set[str]:
    """The spellings that are versions or the like, where 3.10 follows 3.9 and is not 3.1.

    The digits after the mark are taken for a count if they are 10 or 20, or are next to another
    spelling's, as 50 is to 49.
    """
    tails = {s: found[1] for s in spellings if (found := re.fullmatch(r"\d+[.,](\d\d\d?)", s))}
    reached = {10, 20} | {int(tail) + step for tail in tails.values() for step in (-1, 1)}
    counted = {s for s, tail in tails.items() if int(tail) in reached}
    twins = {s for s in tails if s.endswith("0") and s.rstrip("0") in spellings}
    # No count explains 4.00, or a lone 4.50 beside 4.5. Then the column's zeros are only padding.
    is_padded = twins - counted or any(tail.startswith("0") for tail in tails.values())
    return set() if is_padded else counted
