"""Pointing out a code such as −999 for a missing value, which would pull a fit far off."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from ..scalars.type_aliases import Scalar
from .column_selection import Selection

KEPT = 8  # How many different values are kept at each end of a column.
_NINES = re.compile(r"(-9|99)9*\.9*0?")


class Extremes:
    """The lowest and the highest values of a column, with how often each comes."""

    def __init__(self) -> None:
        self.counts: Counter[Scalar] = Counter()

    def add(self, values: Sequence[Scalar]) -> None:
        """Take in a block of values."""
        ends = sorted(self.counts)
        if len(ends) == 2 * KEPT:
            low, high = ends[KEPT - 1], ends[KEPT]
            values = [value for value in values if value <= low or value >= high]
        self.counts.update(values)
        for value in sorted(self.counts)[KEPT:-KEPT]:
            del self.counts[value]

    def codes(self) -> list[Scalar]:
        """The values that look like codes. Two at each end are tried, as one may hide another."""
        ends = sorted(self.counts)
        for low, high in product((2, 1, 0), repeat=2):
            rest, outer = ends[low : -high or None], ends[:low] + ends[len(ends) - high :]
            if len(rest) > 1 and all(self._is_code(value, rest) for value in outer):
                return outer
        return []

    def _is_code(self, value: Scalar, rest: list[Scalar]) -> bool:
        """Whether a value repeats far from the rest. Nines and negative values may be nearer."""
        gap, spread = max(rest[0] - value, value - rest[-1]), rest[-1] - rest[0]
        repeats = self.counts[value] > 1
        if _NINES.fullmatch(str(float(value))) and gap > spread:
            return repeats or value <= -99
        if value <= -99 and rest[0] >= 0:
            return repeats
        # Doses such as 1, 10 and 100 are few and all repeat, so they are not codes. True
        # outliers are mostly high, so a high value must lie further out than a low one.
        varied = len(rest) > KEPT or (len(rest) > 4 and min(self.counts.values()) == 1)
        return repeats and varied and bool(gap > spread * (2 if value < 0 else 6))


def note_codes(extremes: dict[int, Extremes], selection: Selection) -> None:
    """Name the flag that drops any codes. `extremes` is by place among the terms and target."""
    names = [*selection.terms, selection.target.name]
    found = [
        (names[j], f"{float(code):.15g}", each.counts[code])
        for j, each in extremes.items()
        for code in each.codes()
    ]
    flag = selection.survey.missing_flag([code for _, code, _ in found], selection.uses)
    for name, code, count in found:
        selection.source.note(
            f"'{name}' holds {code} in {count} of its rows, far from its other values. It is "
            f"fitted as a number: if it means missing, pass {flag}"
        )
