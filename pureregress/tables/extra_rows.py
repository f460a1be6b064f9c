"""Rows that may be no part of a table's data: totals, another table, or lines that start with #.

Whether they are fitted changes the answer, so the user must say, with --lines or --comment.
"""

from __future__ import annotations

import math
import re
from itertools import groupby

from ..errors import PureRegressError
from . import cells
from .column_types import UsedColumn
from .delimiters import Record, filled
from .reader import Source
from .survey import Profile, Survey, cell_error
from .text_file import END

_TOTAL = re.compile(r"(?i)((grand |sub-?)?tota(l|ls|le|al)|sum|summe|gesamt):?")
_TOTAL_OR_LEVEL = re.compile(r"(?i)(all|overall|mean|average):?")


def refuse_marked_row(source: Source, line: int, row: list[str]) -> bool:
    """Refuse a comment that could be a row with a label such as #16. Any other is no row."""
    shape = source.shape
    numbers = [row[j].strip() for j in shape.numeric if 0 < j < len(row)]
    is_label = 0 not in shape.numeric or bool(re.fullmatch(r"\s*#\S+\s*", row[0]))
    fits = len(row) <= len(source.names) and any(map(cells.is_number, row[1:]))
    if fits and is_label and not any(map(shape.is_word, numbers)):
        raise PureRegressError(
            f"line {line} could be a comment, or a row with the label '{cells.short(row[0])}'",
            "To say which, pass --comment= if such lines are rows, or --comment '#' if not",
        )
    return False


def refuse_second_table(survey: Survey) -> None:
    """Refuse a file that may hold another table, above the one that was found or within it."""
    source = survey.source
    if source.file.is_chosen:
        return
    flag = source.file.flag
    if end := _end_of_table(source.above):
        raise PureRegressError(
            f"a table ends at line {end}, and another follows it",
            f"To read one of them, pass {flag((1, end))} or {flag((end + 1, END))}",
        )
    if line := survey.repeated_header:
        why = "which repeats the header"
        both = flag((1, line - 1), (line + 1, END))
    elif line := _after_break(source) if survey.has_breaks else 0:
        why = "after a break"
        both = flag((1, END))
    else:
        return
    above = flag((1, source.end_above(line) or line - 1))
    raise PureRegressError(
        f"a second table may start at line {line}, {why}",
        f"To say what to read, pass {above} or {flag((line, END))} for one table, "
        f"or {both} for all the rows",
    )


def _end_of_table(records: list[Record]) -> int:
    """The last line of a table among the rows of a title, or 0 if there is none.

    A table has two rows or more, with values in the same places. Unlike an instrument's settings,
    it starts with a row of names, or else its rows start with a value.
    """
    end = i = 0
    for places, group in groupby(
        records, lambda r: [j for j, c in enumerate(r[1]) if _is_value(c)]
    ):
        rows = list(group)
        if places and len(rows) > 1:
            has_names = i > 0 and _starts_table(records[:i], filled(rows[0][1]))
            if (has_names and rows[0][0] == records[i - 1][0] + 1) or places[:2] == [0, 1]:
                end = rows[-1][0]
        i += len(rows)
    return end


def _starts_table(records: list[Record], width: int) -> bool:
    """Whether the last of these rows is `width` names, with at most a title directly above it."""
    line, names = records[-1]
    is_first = all(filled(row) == 1 for n, row in records if n == line - 1)
    return is_first and filled(names) == width > 1 and cells.are_words(names)


def _is_value(cell: str) -> bool:
    return cells.is_number(cell) or cells.read(cell).kind == "date"


def _after_break(source: Source) -> int:
    """The line where the rows go on after two blank lines, or under new names, or else 0."""
    dialect = source.dialect
    blanks = heading = 0
    has_rows = False
    for number, line in enumerate(source.file.lines(), source.file.first):
        if number < source.start:
            continue
        if not line.strip():
            blanks += dialect.delimiter not in line or dialect.is_spaced
        elif dialect.is_marked(line):
            if (blanks or source.names_in_comment) and dialect.names_in(line, dialect.width):
                heading = number
        else:
            has_years = blanks and dialect.width > 2 and cells.could_be_years(dialect.split(line))
            if has_rows and (heading or has_years or (blanks > 1 and dialect.width > 1)):
                return heading or number
            blanks = heading = 0
            has_rows = True
    return 0


def refuse_totals(survey: Survey, uses: list[UsedColumn]) -> None:
    """Refuse a row that is labelled as totals, or a first or last row that holds the sums."""
    if survey.source.file.is_chosen or survey.rows < 2:
        return
    known = {level for use in uses for level in use.levels or []}
    ends = [survey.top[0], survey.last]
    profiles = survey.profiles
    for j, profile in enumerate(profiles):
        for label in profile.texts:
            if label in known or not (_TOTAL.fullmatch(label) or _TOTAL_OR_LEVEL.fullmatch(label)):
                continue
            line, sums = _labelled_rows(survey, j, label)
            if profile.texts[label] > 1:  # Subtotals, if they add up to the other rows.
                is_total = bool(_TOTAL.fullmatch(label)) and any(map(_is_sum, profiles, sums))
            elif _TOTAL.fullmatch(label) or max(profile.texts.values()) == 1:
                is_total = True
            elif label.lower() == "average":  # Among levels that repeat, it may be a rare one.
                is_total = any(map(_is_mean, profiles, sums))
            else:
                is_total = line in dict(ends)
            if is_total:
                why = "looks like the label of a row of totals"
                raise cell_error(profile.name, (line, label), why, _advice(survey, line))
    for line, row in ends:
        if summed := _summed_columns(survey, row, uses):
            cause = f"line {line} holds the sums of the other rows, in {cells.listing(summed[:2])}"
            raise PureRegressError(cause, _advice(survey, line))


def _labelled_rows(survey: Survey, j: int, label: str) -> tuple[int, list[float]]:
    """The first line with this label in column j, and the sums of the rows that have it."""
    first = 0
    sums = [0.0] * len(survey.profiles)
    for block in survey.source.blocks("looking for totals"):
        for line, row in zip(block.lines, block.rows):
            if row[j].strip() == label:
                first = first or line
                sums = [s + _value(p, cell) for s, p, cell in zip(sums, survey.profiles, row)]
    return first, sums


def _value(profile: Profile, cell: str) -> float:
    return 0 if cell.strip() in profile.gaps else cells.read(cell.strip(), profile.mark).value


def _is_sum(profile: Profile, value: float) -> bool:
    """Whether a value is the sum of the rest of its column. Zeros and ones add up by chance."""
    others = [abs(other) for other in profile.extremes if other != value]
    # Cells are shown rounded. But in 1, 2, 4, 8..., each value is nearly the sum of those before.
    doubles = math.isclose(abs(value), 2 * max(others, default=0), rel_tol=0.1)
    tolerance = 1e-9 if doubles else 0.01
    is_new = value not in (0, 1) and profile.extremes[value] < 2
    return is_new and math.isclose(profile.sum - value, value, rel_tol=tolerance)


def _is_mean(profile: Profile, value: float) -> bool:
    """Whether a value is the mean of its column, to within a hundredth of the column's range."""
    if len(profile.extremes) < 3:
        return False
    mean = profile.sum / profile.count(cells.NUMBERS)
    return abs(value - mean) < 0.01 * (max(profile.extremes) - min(profile.extremes))


def _summed_columns(survey: Survey, row: list[str], uses: list[UsedColumn]) -> list[str]:
    """The names of the columns that this row sums, if that is too many to be chance."""
    if not row or any(row[use.index].strip() in survey.profiles[use.index].gaps for use in uses):
        return []  # It would not be fitted anyway.
    values = list(map(_value, survey.profiles, row))
    summed = [p.name for p, value in zip(survey.profiles, values) if _is_sum(p, value)]
    others = sum(value not in (0, 1) for value in values) - len(summed)
    lacks_label = not row[0].strip() and survey.profiles[0].gaps[""] == 1
    return summed if len(summed) + lacks_label > 1 and survey.rows > (4 if others else 3) else []


def _advice(survey: Survey, line: int) -> str:
    """The flags that leave out a row of totals, and that keep it."""
    source = survey.source
    parts = [(1, line - 1), (line + 1, END)]
    if line >= survey.last[0] and line > survey.top[0][0]:
        parts = [(1, source.end_above(line) or line - 1)]
    return (
        f"To say what it is, pass {source.file.flag(*parts)} to leave it out, "
        f"or {source.file.flag((1, END))} if it is data"
    )
