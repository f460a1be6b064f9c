"""A small table of numbers, as a student pastes or types it."""

import io
from typing import NamedTuple

from ..errors import PureRegressError
from . import cells
from .cell_checks import check_cells
from .column_types import UsedColumn, encode
from .decimal_marks import AmbiguousNumberError
from .delimiters import DELIMITERS, SPACES, Dialect, detect
from .reader import Source
from .survey import Survey
from .text_file import TextFile

_SEPARATORS = "".join(DELIMITERS)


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
    except AmbiguousNumberError as error:
        whole, with_decimals = error.retyped
        advice = f"Type {whole} or {with_decimals} in its place, whichever you mean"
        raise PureRegressError(error.cause, advice) from None
    except PureRegressError as error:  # Its advice names flags.
        raise PureRegressError(error.cause) from None


def _read(lines: list[str]) -> Pasted:
    """Split each line by its own delimiter, and then read the cells as those of a file are read."""
    found = Pasted([], [], [], [])
    # A spreadsheet saves an empty row as its delimiters alone.
    written = {n: line for n, line in enumerate(lines, 1) if line.strip().strip(_SEPARATORS)}
    dialects = {n: _dialect([line], line, n) for n, line in written.items()}
    rows = dict(row for n, dialect in dialects.items() for row in dialect.records([lines[n - 1]]))
    header = []
    if _has_header(rows):  # Names may hold spaces, so the row below them helps to split them.
        top = [lines[n - 1] for n in sorted(rows)[:2]]
        header = [name.strip(" ,") for name in _dialect(top, top[0], 1).split(top[0])]
    with_commas = {n: lines[n - 1].strip() for n in rows if dialects[n].delimiter == ","}
    _refuse_one_column(with_commas, any(len(row) == 1 for row in rows.values()))
    if header:
        del rows[min(rows)]
    if not rows:
        return found

    delimiter = ";" if ";" in lines[min(rows) - 1] else "\t"
    text = "\n".join(delimiter.join(rows.get(n, [])) for n in range(1, len(lines) + 1))
    file = TextFile(io.StringIO(text), "the text")
    source = Source(file, {"delimiter": delimiter, "no_header": True}, found.notes.append, {})
    numbered = [str(j + 1) for j in range(len(source.names))]
    source.names = header if len(header) == len(numbered) else numbered
    for line, row in rows.items():  # A typed line that ends early is a slip, and not a gap.
        if line >= source.start and len(row) == 1 and len(numbered) > 1:
            cause = f"line {line} has 1 cell, but the first row has {len(numbered)}"
            raise PureRegressError(cause)
    survey = Survey(source)
    filled = [j for j, profile in enumerate(survey.profiles) if profile.first or any(profile.gaps)]
    uses = [UsedColumn(source.names[j], index=j) for j in filled]
    found.names.extend(use.name for use in uses if source.names == header)
    check_cells(survey, uses)
    for block in source.blocks("reading"):
        columns, complete = encode(block, uses, None, exact=False)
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


def _dialect(sample: list[str], line: str, number: int) -> Dialect:
    """The dialect of a sample of lines, if it splits this line, or else the line's own."""
    for lines in (sample, [line]):
        dialect = detect([Dialect(delimiter, first=number) for delimiter in DELIMITERS], lines)
        if len(dialect.split(line)) > 1:
            return dialect
    return Dialect(SPACES, first=number)


def _refuse_one_column(with_commas: dict[int, str], has_one_cell: bool) -> None:
    """Refuse lines such as 1,234, unless some line shows that commas separate the cells."""
    kinds = cells.NUMBERS if has_one_cell else (cells.THOUSANDS["."], "grouped by commas")
    if with_commas and all(cells.read(line).kind in kinds for line in with_commas.values()):
        number, line = min(with_commas.items())
        raise PureRegressError(
            f"line {number}: '{cells.short(line)}' could be one number or two. If it is two, put "
            "a space after the comma. If it is one, type the row's other number beside it"
        )
