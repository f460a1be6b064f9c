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
from .survey import Profile, Survey
from .text_file import END
from .total_labels import STATISTIC

# How far, as a fraction, a total may be from the sum of its column. Cells are often shown rounded.
_ROUNDED = 0.01
_EXACT = 1e-9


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
    flag = source.lines_flag
    if end := _end_of_table(source.above):
        raise PureRegressError(
            f"a table ends at line {end}, and another follows it",
            f"To read one of them, pass {flag(1, end)} or {flag(end + 1, END)}",
        )
    headers = survey.repeated_headers
    if headers:
        line = headers[0]
        why = "which repeats the header"
    elif line := _after_break(source) if survey.has_breaks else 0:
        why = "after a break"
    else:
        return
    sums = _rows_of_sums(survey, [])
    first = flag(1, source.end_above(line) or line - 1)
    second = flag(line, headers[1] - 1 if headers[1:] else END, without=sums)
    raise PureRegressError(
        f"a second table may start at line {line}, {why}",
        f"To say what to read, pass {first} or {second} for one table, "
        f"or {flag(1, END, without=[*headers, *sums])} for all the rows",
    )


def _end_of_table(records: list[Record]) -> int:
    """The last line of a table among the rows of a title, or 0 if there is none.

    Unlike an instrument's settings, a table shows two of three signs: a row of names, several rows
    with values in the same places, and rows that start with two values.
    """
    end = i = 0
    for places, group in groupby(
        records, lambda r: [j for j, c in enumerate(r[1]) if _is_value(c)]
    ):
        rows = list(group)
        has_names = i > 0 and _starts_table(records[:i], filled(rows[0][1]))
        is_named = has_names and rows[0][0] == records[i - 1][0] + 1
        starts_with_values = places[:2] == [0, 1]
        if places and is_named + starts_with_values + (len(rows) > 1) >= 2:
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
    """The line where the rows go on after two blank lines, or under a new heading, or else 0."""
    dialect = source.dialect
    blanks = heading = 0
    has_rows = is_apart = False
    for number, line in enumerate(source.file.lines(), source.file.first):
        if number < source.start:
            continue
        if not line.replace(dialect.delimiter, "").strip():
            is_apart = True
            # A row of empty cells may be a row of missing values, so it is no blank line.
            blanks += dialect.delimiter not in line or dialect.is_spaced
        elif _is_heading(source, line, is_apart):
            heading = heading or number
        elif not dialect.is_marked(line):
            if has_rows and (heading or (blanks > 1 and dialect.width > 1)):
                return heading or number
            blanks = heading = 0
            has_rows = True
            is_apart = False
    return 0


def _is_heading(source: Source, line: str, is_apart: bool) -> bool:
    """Whether a comment, or a line below a blank one, may be the title or the names of a table."""
    dialect = source.dialect
    if dialect.is_marked(line):
        return (is_apart or source.names_in_comment) and bool(dialect.names_in(line, dialect.width))
    if not is_apart:
        return False
    row = [cell.strip() for cell in dialect.split(line)]
    if dialect.width > 2 and cells.could_be_years(row):
        return True
    return filled(row) == 1 < dialect.width and source.shape.is_word(row[0])


def refuse_totals(survey: Survey, uses: list[UsedColumn]) -> None:
    """Refuse a row that is labelled as totals, or one at the top or the end that holds the sums."""
    source = survey.source
    if source.file.is_chosen or survey.rows < 2:
        return
    causes = _rows_of_sums(survey, uses)
    if _may_have_labels(survey):
        known = {level for use in uses for level in use.levels or []}
        for line, label in source.totals().items():
            if line >= source.start and label not in known:
                causes[line] = f"has the label '{cells.short(label)}', as a row of totals does"
    if causes:
        line = min(causes)
        last = survey.bottom[-1][0] if survey.bottom else END
        end = last if last in causes else END  # Only notes follow a last row of totals.
        rows = "it" if len(causes) == 1 else f"the {len(causes)} such rows"
        raise PureRegressError(
            f"line {line} {causes[line]}",
            f"To say what it is, pass {source.lines_flag(1, end, without=causes)} "
            f"to leave {rows} out, or {source.file.flag((1, END))} if it is data",
        )


def _may_have_labels(survey: Survey) -> bool:
    """Whether it is worth reading the file again to look for them. A level such as N repeats."""
    return any(profile.has_totals for profile in survey.profiles) or any(
        STATISTIC.fullmatch(cell) and profile.texts[cell] < 2
        for _, row in survey.bottom
        for profile, cell in zip(survey.profiles, map(str.strip, row))
    )


def _rows_of_sums(survey: Survey, uses: list[UsedColumn]) -> dict[int, str]:
    """The lines of the sums, and of any rows beside them such as the means, with the reasons."""

    def sums_among(block: list[Record]) -> dict[int, str]:
        for line, row in block:
            beside = [other for n, other in block if n != line]
            is_fitted = all(row[u.index].strip() not in survey.profiles[u.index].gaps for u in uses)
            if is_fitted and (summed := _summed_columns(survey, row, beside)):
                cause = f"holds the sums of the other rows, in {cells.listing(summed[:2])}"
                return {n: cause if n == line else "is beside a row of sums" for n, _ in block}
        return {}

    closing = (sums_among(survey.bottom[-size:]) for size in range(1, len(survey.bottom) + 1))
    return sums_among(survey.top[:1]) | next(filter(None, closing), {})


def _value(profile: Profile, cell: str) -> float:
    return 0 if cell.strip() in profile.gaps else cells.read(cell.strip(), profile.mark).value


def _is_sum(profile: Profile, values: list[float], tolerance: float, terms: int) -> bool:
    """Whether values[0] is the sum of the rest of its column, which has `terms` numbers or more.

    The other `values` are left out of that sum.
    """
    value, *beside = values
    others = [abs(other) for other in profile.extremes if other != value]
    if math.isclose(abs(value), 2 * max(others, default=0), rel_tol=0.1):
        tolerance = _EXACT  # In 1, 2, 4, 8..., each value is nearly the sum of those before.
    is_new = value not in (0, 1) and profile.extremes[value] < 2  # Indicators add up by chance.
    stands_out = all(abs(other) < abs(value) for other in beside)
    has_terms = profile.count(cells.NUMBERS) - profile.extremes[0] - len(beside) > terms
    is_close = math.isclose(profile.sum - sum(values), value, rel_tol=tolerance)
    return is_new and stands_out and has_terms and is_close


def _summed_columns(survey: Survey, row: list[str], beside: list[list[str]]) -> list[str]:
    """The names of the columns that a row sums, if that is too many to be chance.

    The rows `beside` it are left out of the sums. With such rows, it must sum every column.
    """
    columns = [
        (profile, [_value(profile, cell) for cell in column])
        for profile, column in zip(survey.profiles, zip(row, *beside))
    ]
    summed = [p.name for p, values in columns if _is_sum(p, values, _ROUNDED, terms=3)]
    others = sum(values[0] not in (0, 1) for _, values in columns) - len(summed)
    lacks_label = not row[0].strip() and survey.profiles[0].gaps[""] <= 1 + len(beside)
    if len(summed) + lacks_label > 1 and (not others or (survey.rows > 4 and not beside)):
        return summed
    if beside:
        return []
    return [p.name for p, values in columns if _is_sum(p, values, _EXACT, terms=5)]
