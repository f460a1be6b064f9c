"""Signs that the data end before the file does: a row of totals, or a second table.

Fitted as data, such rows would pull the fit far off. None is ever skipped on a guess. The user is
told the line, and the flag that leaves it out.
"""

from __future__ import annotations

import math
import re

from . import cells
from .column_types import Survey

_SUMMARY = re.compile(r"(?i)(all|mean|average):?")  # These count only in the last row of numbers.


def refuse_totals(survey: Survey) -> None:
    """Refuse a row that is labelled as totals."""
    last_line, last_row = survey.last
    for profile, last in zip(survey.profiles, map(str.strip, last_row)):
        found = (last_line, last) if _SUMMARY.fullmatch(last) else profile.total
        if found and profile.texts[found[1]] <= 1:
            why = "looks like a row of totals, which would be fitted as data"
            raise profile.error(found, why, survey.source.advice_to_skip(found[0]))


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
