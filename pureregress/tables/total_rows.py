"""A row that sums up the others, which would pull a fit far off if it were taken for data."""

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
    """Point out a last row that only adds up, since it may be data."""
    last_line, last_row = survey.last
    summed, others = [], 0
    for profile, last in zip(survey.profiles, map(str.strip, last_row)):
        value = cells.read(last, profile.mark).value
        if not math.isclose(profile.sum - value, value, rel_tol=0.02):  # Cells are shown rounded.
            others += value != 0
        elif value not in (0, 1):  # A column of indicators adds up by chance,
            summed.append(f"'{profile.name}'")
    if len(summed) > 1 and survey.rows > (5 if others else 3):  # and so do a few short ones.
        survey.source.note(
            f"line {last_line} holds the sums of the rows above, in {' and '.join(summed[:2])}. "
            f"Is it a row of totals? {survey.source.advice_to_skip(last_line)}"
        )
