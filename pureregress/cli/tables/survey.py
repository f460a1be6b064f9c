"""One pass over a table, in bounded memory, to learn what each column holds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ... import limits
from ...errors import PureRegressError
from ..console import note
from . import cells
from .source import Source

_TOTAL = re.compile(r"(?i)((grand |sub-?)?tota(l|ls|le|al)|sum|summe|gesamt):?")
_FAULTS = {
    "text": "is not a number, though others in its column are. Correct it, write NA for a "
    "missing value, or pass --categorical for a column of categories",
    "not quite a number": "is not a plain finite number. Remove any unit, sign or thousands "
    "separator, or pass --categorical for a column of categories",
    "date": "is a date or a time. Turn it into a number, such as days, or leave the column out "
    "with --features",
}


class Profile:
    """The kinds of cell in one column, with the first of each, its texts and its sum."""

    def __init__(self, name: str, mark: str | None) -> None:
        self.name, self.mark = name, mark
        self.sum = 0.0
        self.counts: Counter[str] = Counter()
        self.first: dict[str, tuple[int, str]] = {}
        self.texts: Counter[str] = Counter()
        self.total: tuple[int, str] | None = None  # A cell that says "Total".
        self.first_line = 0

    def add(self, lines: Sequence[int], column: Sequence[str]) -> None:
        """Take in a block of cells."""
        self.first_line = self.first_line or lines[0]
        # Past one clear decimal point, or with none, more plain numbers tell nothing new.
        settled = "point" in self.first or ("whole" in self.first and "." not in "".join(column))
        plain_sum = cells.plain_sum(column) if settled else None
        if plain_sum is not None:
            self.sum += plain_sum
            self.counts["point" if "point" in self.first else "whole"] += len(column)
            return
        for line, cell in zip(lines, map(str.strip, column)):
            kind = cells.kind(cell)
            self.counts[kind] += 1
            self.sum += cells.amount(cell, self.mark)
            self.first.setdefault(kind, (line, cell))
            if kind == "text" and _TOTAL.fullmatch(cell):
                self.total = line, cell
            is_words = kind != "missing" and kind not in cells.NUMBERS
            if is_words and (len(self.texts) <= limits.MAX_FEATURES + 1 or cell in self.texts):
                self.texts[cell] += 1

    def count(self, kinds: Iterable[str]) -> int:
        """How many cells are of these kinds."""
        return sum(self.counts[kind] for kind in kinds)

    def is_empty(self) -> bool:
        return set(self.first) <= {"missing"}

    def is_text(self) -> bool:
        """Whether it holds words, and no numbers. "4wd" among "fwd" and "rwd" is a word."""
        others = self.count(["date", "not quite a number"])
        return not self.count(cells.NUMBERS) and self.counts["text"] > others

    def is_labels(self) -> bool:
        """Whether it holds words or dates that differ in every row."""
        words = self.count(["text", "date"])
        mostly = words > self.count([*cells.NUMBERS, "not quite a number"])
        return mostly and words > 1 and max(self.texts.values()) == 1

    def refuse(self, kinds: Iterable[str], why: str = "") -> None:
        """Raise an error for the first cell of one of these kinds, if there is one."""
        found = [(self.first[kind], kind) for kind in kinds if kind in self.first]
        if not found:
            return
        (line, cell), kind = min(found)
        why = why or _FAULTS[kind]
        if line == self.first_line and self.counts[kind] < self.count(cells.NUMBERS):
            why += ". If this line holds units, or the one above is a title, start that line with #"
        raise PureRegressError(f"line {line}, column '{self.name}': '{cell[:60]}' {why}")


class Survey:
    """A profile of each column, and the count of `rows`. `mark` is a named decimal mark."""

    def __init__(self, source: Source, mark: str | None) -> None:
        self.mark = mark
        self.profiles, self.rows = [Profile(name, mark) for name in source.names], 0
        self.last: tuple[int, list[str]] = (0, [])  # The last line with a number, and its cells.
        self.commas_likely = source.commas_likely
        for block in source.blocks("reading"):
            self.rows += len(block.rows)
            backwards = zip(reversed(block.lines), reversed(block.rows))
            self.last = next((r for r in backwards if any(map(cells.is_number, r[1]))), self.last)
            for profile, column in zip(self.profiles, zip(*block.rows)):
                profile.add(block.lines, column)
        numeric = [p.name for p in self.profiles if p.count(cells.NUMBERS)] or source.names
        if source.header and all(cells.is_number(n) or n in cells.MISSING for n in numeric):
            note("the first row looks like data, but is taken as the header: see --no-header")
        if source.dialect.silenced:
            note(f"skipped {source.dialect.silenced} rows that start with #, as comments")

    def decimal_mark(self, used: list[int]) -> str:
        """The decimal mark of the numbers in these columns, if it is beyond doubt."""
        profiles = [self.profiles[j] for j in used]
        for profile in profiles:
            profile.refuse(_FAULTS)
        numeric = [p for p in self.profiles if p.count(cells.NUMBERS) > p.counts["text"]]
        commas = sum(p.counts["comma"] for p in numeric)
        points = sum(p.counts["point"] for p in profiles)
        mark = self.mark or ("," if commas > points else ".")
        if self.mark:
            allowed, why = cells.READABLE[mark], f"is not a number with the decimal mark '{mark}'"
        else:
            allowed = cells.UNGROUPED[mark]
            if self.commas_likely and not any(p.counts["point"] for p in numeric):
                allowed -= {"point or thousands"}  # Where commas are decimal, 1.250 is 1250.
            why = "is ambiguous: name the decimal mark, with --decimal . or --decimal ,"
        for profile in profiles:
            profile.refuse(cells.NUMBERS - allowed, why)
        return mark
