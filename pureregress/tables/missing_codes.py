"""A code such as −999 for a missing value, which would pull a fit far off as a reading."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from .column_selection import Selection

KEPT = 8  # Different values, at each end of a column.
_NINES = re.compile(r"(-9|99)9*\.9*0?")


class Extremes:
    """The lowest and the highest values of a column, with how often each comes."""

    def __init__(self) -> None:
        self.counts: Counter[Any] = Counter()

    def add(self, values: Sequence[Any]) -> None:
        """Take in a block of values."""
        ends = sorted(self.counts)
        if len(ends) == 2 * KEPT:
            low, high = ends[KEPT - 1], ends[KEPT]
            values = [value for value in values if value <= low or value >= high]
        self.counts.update(values)
        for value in sorted(self.counts)[KEPT:-KEPT]:
            del self.counts[value]

    def codes(self) -> list[Any]:
        """The values that look like codes. Two at each end are tried, as one may hide another."""
        ends = sorted(self.counts)
        for low, high in product((2, 1, 0), repeat=2):
            rest, outer = ends[low : -high or None], ends[:low] + ends[len(ends) - high :]
            if len(rest) > 1 and all(self._is_code(value, rest) for value in outer):
                return outer
        return []

    def _is_code(self, value: Any, rest: list[Any]) -> bool:
        """Whether a value repeats far from the rest. Nines, or a lone negative, need less proof."""
        gap, spread = max(rest[0] - value, value - rest[-1]), rest[-1] - rest[0]
        repeats = self.counts[value] > 1
        if _NINES.fullmatch(str(float(value))) and gap > spread:
            return repeats or value <= -99
        if value <= -99 and rest[0] >= 0:
            return repeats
        # Doses of 1, 10, 100 and so on are few and all repeat, and real tails are mostly high.
        varied = len(rest) > KEPT or (len(rest) > 4 and min(self.counts.values()) == 1)
        return repeats and varied and bool(gap > spread * (2 if value < 0 else 6))


def note_codes(extremes: list[Extremes], selection: Selection) -> None:
    """Given the extremes of each term and of the target, name the flag that drops their codes."""
    found = [
        (name, f"{float(code):.15g}", each.counts[code])
        for name, each in zip([*selection.terms, selection.target.name], extremes)
        for code in each.codes()
    ]
    flag = selection.survey.missing_flag([code for _, code, _ in found], selection.uses)
    for name, code, count in found:
        selection.source.note(
            f"'{name}' holds {code} in {count} of its rows, far from its other values. It is "
            f"fitted as a number: if it means missing, pass {flag}"
        )
