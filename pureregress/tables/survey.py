"""What each column of a table holds. It is learned in one pass, and in bounded memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from .. import limits
from ..errors import PureRegressError
from . import cells
from .delimiters import Record
from .reader import Source
from .total_labels import TOTAL

KEPT = 8  # How many different values are kept at each end of a column.
TOP_ROWS = 200  # How many of the first rows are kept,
BOTTOM_ROWS = 6  # and how many of the last.

Place = tuple[int, str]  # The line and the text of a cell.


def cell_error(name: str, at: Place, why: str, *advice: str) -> PureRegressError:
    """The error for a cell of the column with this name."""
    cause = f"line {at[0]}, column '{cells.short(name)}': '{cells.short(at[1])}' {why}"
    return PureRegressError(cause, ". ".join(filter(None, advice)))


class Profile:
    """What one column holds. A gap is a cell that stands for a missing value.

    Attributes:
        mark: The decimal mark, once it is known.
        counts: How many cells there are of each kind (see `cells.PATTERNS`).
        first: The first cell of each kind.
        signs: The first number with each currency or percent sign.
        texts: How often each cell that is not a number occurs, up to the limit on features.
        gaps: How often each gap occurs.
        has_totals: Whether a cell is a label such as "Total".
        sum: The sum of the numbers.
        extremes: The lowest and the highest numbers, with how often each occurs.
    """

    def __init__(self, name: str, mark: str | None, missing: cells.Missing) -> None:
        self.name = name
        self.mark = mark
        self.missing = missing
        self.counts: Counter[str] = Counter()
        self.first: dict[str, Place] = {}
        self.signs: dict[str, Place] = {}  # A number with none, unless it is 0, is under "".
        self.texts: Counter[str] = Counter()
        self.gaps: Counter[str] = Counter()
        self.has_totals = False
        self.sum = 0.0
        self.extremes: Counter[float] = Counter()

    def add(self, lines: Sequence[int], column: Sequence[str]) -> None:
        """Take in a block of cells."""
        values = self._add_plain(column)
        if values is None:
            read = map(self._add_cell, lines, map(str.strip, column))
            values = [float(value) for value in read if value is not None]
        self.sum += sum(values)
        ends = sorted(self.extremes)
        if len(ends) == 2 * KEPT:
            low, high = ends[KEPT - 1 : KEPT + 1]
            values = [value for value in values if value <= low or value >= high]
        self.extremes.update(values)
        for value in sorted(self.extremes)[KEPT:-KEPT]:
            del self.extremes[value]

    def _add_plain(self, column: Sequence[str]) -> list[float] | None:
        """The quick way, for more plain numbers of a kind that was seen already."""
        kind = next((kind for kind in ("point", "comma", "whole") if kind in self.first), "")
        if not kind or (self.signs and "" not in self.signs):
            return None
        rest = [cell for cell in column if cell.strip() not in self.gaps] if self.gaps else column
        values = cells.plain_values(rest, kind)
        if values is None or (self.missing.codes and not self.missing.codes.isdisjoint(values)):
            return None
        self.counts[kind] += len(rest)
        self.gaps.update([c for c in map(str.strip, column) if c in self.gaps] if self.gaps else [])
        return values

    def _add_cell(self, line: int, cell: str) -> float | None:
        """Count one cell, and return its value if it is a number."""
        kind, value, sign = cells.read(cell, self.mark)
        is_number = kind in cells.NUMBERS
        if value in self.missing.codes if is_number else self.missing.holds(cell):
            self.gaps[cell] += 1
            return None
        self.first.setdefault(kind, (line, cell))
        if kind == "failed formula":  # It is a gap among words, but an error among numbers.
            self.gaps[cell] += 1
            return None
        self.counts[kind] += 1
        if sign or value:
            self.signs.setdefault(sign, (line, cell))
        if not is_number and (len(self.texts) <= limits.MAX_FEATURES + 1 or cell in self.texts):
            self.texts[cell] += 1
        if not is_number and TOTAL.fullmatch(cell):
            self.has_totals = True
        return value if is_number else None

    def count(self, kinds: Iterable[str]) -> int:
        """How many cells are of these kinds."""
        return sum(self.counts[kind] for kind in kinds)

    def earliest(self, kinds: Iterable[str]) -> Place | None:
        """The first cell that is of one of these kinds."""
        return min((self.first[kind] for kind in kinds if kind in self.first), default=None)

    def is_text(self) -> bool:
        """Whether it holds words, and no plain numbers. "4wd" among "fwd" and "rwd" is a word."""
        return "" not in self.signs and 2 * self.counts["text"] > self.count(self.counts)

    def gaps_among_words(self) -> Counter[str]:
        """The cells that mean missing even in a column of text, where - or N/A may be a level."""
        if self.missing.given is not None:
            return self.gaps
        failed = {cell for cell in self.gaps if cells.read(cell).kind == "failed formula"}
        return Counter({c: n for c, n in self.gaps.items() if c in cells.MISSING or c in failed})


class Survey:
    """A profile of each column of a table.

    Attributes:
        rows: The number of rows.
        top: The first rows.
        bottom: The last rows that have a number.
        has_breaks: Whether other lines, such as blank ones, lie between the rows.
        repeated_headers: The lines that are the header again, or start with its first word.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.read({})

    def read(self, marks: dict[int, str]) -> None:
        """Go through the rows, given the decimal mark of each column where that is known."""
        source = self.source
        names = source.names
        self.profiles = [Profile(n, marks.get(j), source.missing) for j, n in enumerate(names)]
        self.rows = 0
        self.top: list[Record] = []
        self.bottom: list[Record] = []
        self.has_breaks = False
        self.repeated_headers: list[int] = []
        is_word = cells.are_words(names[:1])
        for block in source.blocks("reading"):
            records = list(zip(block.lines, block.rows))
            self.top = self.top or records[:TOP_ROWS]
            self.rows += len(records)
            self.has_breaks = records[-1][0] - self.top[0][0] >= self.rows
            numbered = (r for r in reversed(records) if any(map(cells.is_number, r[1])))
            self.bottom += reversed(list(islice(numbered, BOTTOM_ROWS)))
            del self.bottom[:-BOTTOM_ROWS]
            for line, row in records if source.header else []:
                if row[0].strip() == names[0] and (is_word or list(map(str.strip, row)) == names):
                    self.repeated_headers.append(line)
            for profile, column in zip(self.profiles, zip(*block.rows)):
                profile.add(block.lines, column)

    def top_cells(self, j: int) -> list[str]:
        """The first cells of column j, less its gaps."""
        column = (row[j].strip() for _, row in self.top)
        return [cell for cell in column if cell not in self.profiles[j].gaps]

    def missing_flag(self, marks: Iterable[str], columns: Iterable[int]) -> str:
        """The flag that adds these marks. It replaces the usual ones, so it names those in use."""
        used = [self.profiles[j] for j in columns]
        in_use = [cell for p in used for cell in (p.gaps_among_words() if p.is_text() else p.gaps)]
        is_usual = self.source.missing.given is None
        return self.source.missing_flag([*marks, *(in_use if is_usual else [])])
