"""Signs that a table holds more than its data: totals, a second table, or a code such as −999.

Fitted as data, these would pull the fit far off. None is ever skipped on a guess. The user is told
where it is, and the flag that leaves it out.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import product

from ..scalars.type_aliases import Scalar
from . import cells
from .column_types import Survey, UsedColumn

KEPT = 8  # In the search for codes, how many different values are kept at each end of a column.
_MAYBE_A_LEVEL = re.compile(r"(?i)(all|mean|average):?")
_NINES = re.compile(r"(-9|99)9*\.9*0?")


def check_totals(survey: Survey) -> None:
    """Refuse a row that is labelled as totals.

    A label such as "Average" may also be a level, so above the last row it gets only a note.
    """
    for profile in survey.profiles:
        for label, line in profile.totals.items():
            if profile.texts[label] > 1:
                continue
            at, advice = (line, label), survey.source.advice_to_skip(line)
            if line == survey.last[0] or not _MAYBE_A_LEVEL.fullmatch(label):
                raise profile.error(at, "looks like a row of totals, which is not data", advice)
            survey.source.note(str(profile.error(at, "may label totals, but is fitted", advice)))


def note_sums(survey: Survey) -> None:
    """Point out an unlabelled last row that holds the sums of the rows above it."""
    last_line, last_row = survey.last
    summed, others = [], 0
    for profile, last in zip(survey.profiles, map(str.strip, last_row)):
        value = cells.read(last, profile.mark).value
        if not math.isclose(profile.sum - value, value, rel_tol=0.02):  # Cells are shown rounded.
            others += value != 0
        elif value not in (0, 1):  # A column of zeros and ones may add up by chance,
            summed.append(f"'{profile.name}'")
    if len(summed) > 1 and survey.rows > (5 if others else 3):  # and so may a few short columns.
        survey.source.note(
            f"line {last_line} holds the sums of the rows above, in {' and '.join(summed[:2])}, "
            f"but is fitted as data. {survey.source.advice_to_skip(last_line)}"
        )


def note_second_table(survey: Survey) -> None:
    """Point out where the header comes again, or where the rows go on after a break."""
    source = survey.source
    signs = {source.dialect.restart: "after a break", survey.repeat: "which repeats the header"}
    for line in sorted(filter(None, signs)):
        above = f"--lines {source.file.first}-{source.end_above(line) or line - 1}"
        source.note(
            f"a second table may start at line {line}, {signs[line]}, but all the rows are read "
            f"as one table. To read only one, pass {above} or --lines {line}-"
        )


class Extremes:
    """The lowest and the highest values of a column, with how often each comes."""

    def __init__(self, name: str) -> None:
        self.name = name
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


def note_codes(columns: list[Extremes], survey: Survey, uses: list[UsedColumn]) -> None:
    """Point out each value that looks like a code for a missing value, and the flag to drop it."""
    found = [(c.name, f"{float(code):.15g}", c.counts[code]) for c in columns for code in c.codes()]
    flag = survey.missing_flag([code for _, code, _ in found], uses)
    for name, code, count in found:
        survey.source.note(
            f"'{name}' holds {code} in {count} of its rows, far from its other values. It is "
            f"fitted as a number: if it means missing, pass {flag}"
        )
