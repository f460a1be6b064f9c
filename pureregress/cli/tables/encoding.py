"""Cells as numbers. A text column becomes an indicator for each of its levels but the first."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...errors import PureRegressError
from ...scalars.aliases import Scalar
from ...scalars.rows import fraction
from . import cells
from .source import Block


class Use:
    """A column that a model uses: where it is, and its levels if it is text."""

    def __init__(self, index: int, name: str, levels: list[str] | None) -> None:
        self.index, self.name, self.levels = index, name, levels

    def terms(self) -> list[str]:
        """The names of the features that it becomes."""
        return (
            [self.name] if self.levels is None else [f"{self.name}[{v}]" for v in self.levels[1:]]
        )


def complete_rows(block: Block, uses: Sequence[Use]) -> tuple[list[list[str]], list[int]]:
    """The used columns, less the rows with a gap in one of them; and which rows those are."""
    everything = list(zip(*block.rows))
    columns = [list(map(str.strip, everything[use.index])) for use in uses]
    gapped = [column for column in columns if not cells.MISSING.isdisjoint(column)]
    if not gapped:
        return columns, list(range(len(block.rows)))
    complete = [i for i, row in enumerate(zip(*gapped)) if cells.MISSING.isdisjoint(row)]
    return [[column[i] for i in complete] for column in columns], complete


def require_known_levels(block: Block, uses: Sequence[Use]) -> None:
    """Refuse a level that the model has not seen."""
    columns, complete = complete_rows(block, uses)
    for use, column in zip(uses, columns):
        unseen = set(column) - set(use.levels) if use.levels else None
        if unseen:
            i = next(i for i, cell in enumerate(column) if cell in unseen)
            raise PureRegressError(
                f"line {block.lines[complete[i]]}, column '{use.name}': the level '{column[i]}' "
                f"was not seen in the fit, which had {', '.join((use.levels or [])[:20])}"
            )


class Encoder:
    """Turns blocks of checked cells into columns of numbers."""

    def __init__(self, uses: Sequence[Use], mark: str, exact: bool) -> None:
        self.uses, self.mark, self.exact = uses, mark, exact

    def encode(self, block: Block) -> tuple[list[list[Scalar]], list[int]]:
        """The columns for the complete rows, and which rows those are."""
        texts, complete = complete_rows(block, self.uses)
        columns: list[list[Any]] = []
        for use, column in zip(self.uses, texts):
            if use.levels is None:
                columns.append(self._numbers(column, use.name))
            else:
                columns += [[int(cell == level) for cell in column] for level in use.levels[1:]]
        return columns, complete

    def _numbers(self, column: list[str], name: str) -> list[Any]:
        text = "\n".join(column)
        if column and (self.mark == "," or "," in text or not text.isascii()):
            text = cells.standard(text, self.mark)
            column = text.split("\n")
        if self.exact:
            return [fraction(cell, f"a cell of '{name}'") for cell in column]
        # Whole numbers stay ints, since a float cannot hold a time in nanoseconds.
        try:
            return list(map(int, column))
        except ValueError:
            return list(map(float, column))
