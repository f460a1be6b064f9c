"""Why a column is no feature unless the user names it: it holds labels, dates, or mostly gaps."""

from __future__ import annotations

import re

from . import cells, dates
from .survey import Survey

EMPTY = "empty"
LABELS = "row labels"
ROW_NUMBERS = "row numbers"
DATES = "dates"
SPARSE = "mostly empty"
REMARKS = "probably remarks"
TEXT_LABELS = "text labels"

UNNAMED = re.compile(r"#?|Unnamed: \d+")  # The last is how pandas saves no name.
# What exporters call row labels, and the names that mean so only over numbers that count rows.
_LABELS = re.compile(r"(?i)row[._ ]?names?|Unnamed: [\d.]+|\.\.\.1|__index_level_0__")
_COUNTER = re.compile(
    r"(?i:index|idx|level_0|(.*[._ ])?id|obs|record|s/n"
    r"|((s|sl|sr|serial|roll)[._ ]*)?(no|nr)\.?|(serial|roll)[._ ]?number"
    r"|row[._ ]?(id|nr|no|num|number)?)|.*[a-z]I[Dd]"
)
# These may name a true feature. But a last column that counts 1, 2, 3... under one is no target.
_LAST_COUNTER = re.compile(
    r"(?i)i|n|(.*[._ ])?(#|no|nr|num|number)\.?|line|item|case|run|trial|sample|subject|serial"
    r"|seq|observation"
)
_ADDRESS = re.compile(r"\d\S* (\D+ \D+|[A-Z]\D{5,})")


def role(survey: Survey, j: int) -> str:
    """Why column j is left out unless the user names it, or "" if it is a feature."""
    profile = survey.profiles[j]
    numbers = profile.count(cells.NUMBERS)
    is_text = profile.counts["text"] >= max(numbers, 1)
    gaps = profile.gaps_among_words() if is_text else profile.gaps
    texts = profile.texts + (profile.gaps - gaps)
    empty = sum(gaps.values())
    if not profile.first:
        return EMPTY
    if UNNAMED.fullmatch(profile.name) or _LABELS.fullmatch(profile.name):
        return LABELS
    if _COUNTER.fullmatch(profile.name) and _counts_rows(survey.top_cells(j), survey.rows):
        return ROW_NUMBERS
    if j == len(survey.profiles) - 1 and _LAST_COUNTER.fullmatch(profile.name):
        column = survey.top_cells(j)
        if any(column == [str(first + i) for i in range(len(column))] for first in (0, 1)):
            return ROW_NUMBERS
    if 2 * empty > survey.rows or (is_text and empty and len(texts) == 1):
        return REMARKS if is_text else SPARSE
    if holds_dates(survey, j):
        return DATES
    # Amounts such as "12 kg" share a unit, but addresses such as "12 High St" have many names.
    streets = {found[1] for found in map(_ADDRESS.match, map(cells.short, texts)) if found}
    mostly = profile.counts["text"] > max(numbers + profile.counts["not quite a number"], 1)
    if (mostly or (len(streets) > 1 and not numbers)) and len(texts) > 0.75 * sum(texts.values()):
        return TEXT_LABELS
    return ""


def holds_dates(survey: Survey, j: int) -> bool:
    """Whether most cells of column j look like dates, or its first are in the user's format."""
    profile = survey.profiles[j]
    date_format = survey.source.date_format
    if date_format and dates.all_match(survey.top_cells(j), date_format):
        return True
    return 2 * profile.counts["date"] > profile.count(profile.counts)


def _counts_rows(column: list[str], rows: int) -> bool:
    """Whether the cells are different whole numbers that are consecutive or start low."""
    digits = (cell.lstrip("#") for cell in column)
    seen = {cells.read(cell).value for cell in digits if cell.isdecimal()}
    if not seen or len(seen) != len(column):
        return False
    return min(seen) <= rows / 2 or max(seen) - min(seen) < len(seen)
