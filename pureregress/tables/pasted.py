"""A small table of numbers, as a student pastes or types it."""

import io
import re
from typing import NamedTuple

from . import cells
from .column_types import Survey, UsedColumn, encode
from .delimiters import GAPS, SPACES, Dialect
from .errors import TableError
from .reader import Source, TextFile


class Pasted(NamedTuple):
    """The column names if there are any, the rows, the line of each row, and notes for the user."""

    names: list[str]
    rows: list[list[float]]
    lines: list[int]
    notes: list[str]


def read_pasted(text: str) -> Pasted:
    r"""Read columns of numbers, with or without a header. A row with a missing value is dropped.

    Typed lines often follow pasted ones, so each line may have a delimiter of its own.

    Raises:
        PureRegressError: A line cannot be read. The message names it, and no command-line flag.

    >>> read_pasted("Year\tSite 1\n2001\t4.5\n\n2002, 5")
    Pasted(names=['Year', 'Site 1'], rows=[[2001.0, 4.5], [2002.0, 5.0]], lines=[2, 4], notes=[])
    """
    try:
        return _read(list(TextFile(io.StringIO(text, newline=""), "the text").lines()))
    except TableError as error:
        raise TableError(error.cause) from None


def _read(lines: list[str]) -> Pasted:
    """Split each line by its own delimiter, and then read the cells as those of a file are read."""
    found = Pasted([], [], [], [])
    rows = dict(row for n, line in enumerate(lines, 1) for row in _dialect(line, n).records([line]))
    _refuse_one_column({n: lines[n - 1].strip() for n in rows})
    header = [cell.strip() for cell in rows.pop(min(rows))] if _has_header(rows) else []
    if not rows:
        return found

    delimiter = ";" if ";" in lines[min(rows) - 1] else "\t"
    text = "\n".join(delimiter.join(rows.get(n, [])) for n in range(1, len(lines) + 1))
    file = TextFile(io.StringIO(text), "the text")
    source = Source(file, {"delimiter": delimiter, "no_header": True}, found.notes.append, {})
    numbered = [str(j + 1) for j in range(len(source.names))]
    source.names = header if len(header) == len(numbered) else numbered
    survey = Survey(source)
    filled = [j for j, profile in enumerate(survey.profiles) if profile.first or any(profile.gaps)]
    uses = [UsedColumn(j, source.names[j], None) for j in filled]
    found.names.extend(use.name for use in uses if source.names == header)
    mark = survey.settle(uses)
    for block in source.blocks("reading"):
        columns, complete = encode(block, uses, mark, exact=False)
        found.rows.extend(list(map(float, row)) for row in zip(*columns))
        found.lines.extend(block.lines[i] for i in complete if columns)
    dropped = sorted(line for line in set(rows) - set(found.lines) if line >= source.start)
    found.notes.extend(f"dropped line {line}, which has a missing value" for line in dropped)
    return found


def _has_header(rows: dict[int, list[str]]) -> bool:
    """Whether the first row starts with a word, or has words and no number."""
    top = [cell.strip() for cell in rows[min(rows)]] if rows else [""]
    is_word = cells.read(top[0]).kind == "text" and not cells.NO_NUMBER.fullmatch(top[0])
    return is_word or cells.are_words(top)


def _dialect(line: str, number: int) -> Dialect:
    """How one line separates its cells. In `1,5 2,5`, the commas are decimal marks."""
    spaced = all(cells.is_number(c) or cells.NO_NUMBER.fullmatch(c) for c in line.split())
    marks = "\t;" if spaced and re.search(r"\S +[^\s,]", line) else "\t;,"
    spaces = GAPS if GAPS in line.strip() and cells.are_words(line.split()[:1]) else SPACES
    return Dialect(next((mark for mark in marks if mark in line), spaces), first=number)


def _refuse_one_column(lines: dict[int, str]) -> None:
    """Refuse lines such as 1,234, unless some line shows that commas separate the cells."""
    with_commas = [(n, line) for n, line in lines.items() if _dialect(line, n).delimiter == ","]
    has_one_cell = any(not re.search(r"[\s,;]", line) for line in lines.values())
    kinds = cells.NUMBERS if has_one_cell else (cells.THOUSANDS["."], "grouped by commas")
    if with_commas and all(cells.read(line).kind in kinds for _, line in with_commas):
        number, line = with_commas[0]
        advice = "If it is two, put a space after the comma"
        raise TableError(f"line {number}: '{line}' could be one number or two. {advice}")
