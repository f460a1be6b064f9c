"""Cells that stay text: read from a spreadsheet's file, or written for a spreadsheet to open."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable

from ..errors import PureRegressError
from . import cells
from .delimiters import Dialect, Record, delimiters_to_try, detect, sampled
from .text_file import opened

# The place before a formula's first sign. A spreadsheet may skip spaces and quotes to reach it.
_FORMULA_START = re.compile(r'(^|[;\t\n])(?=([^\S\t\n]|")*[-=+@＝＋－＠])')


def read_rows(
    path: str,
    encoding: str = "utf-8",
    delimiter: str | None = None,
    is_header: Callable[[list[str]], bool] = lambda row: False,
) -> list[Record]:
    """Read every row of a file as text. No row is taken for a comment, a title or a header.

    Args:
        path: The file, or "-" for standard input.
        encoding: The file's text encoding.
        delimiter: A character, "tab" or "space". By default it is detected.
        is_header: Tells the header by its cells. The delimiter that finds one soonest is preferred.

    Returns:
        For each row, the line that it starts on and its cells. Blank lines are left out.
    """
    try:
        with opened(path, encoding) as file:
            delimiters = delimiters_to_try(delimiter or None, "\t;,|")
            choices = [Dialect(each, comment="") for each in delimiters]
            dialect = _detect(choices, file.sample(""), is_header)
            lines = list(file.lines())
        dialect.keeps_empty = True
        records = list(dialect.records(lines))
    except PureRegressError as error:  # Every row is needed here, so there is no --lines to advise.
        advice = [sentence for sentence in error.advice.split(". ") if "--lines" not in sentence]
        raise PureRegressError(error.cause, ". ".join(advice)) from None
    for record in records:
        _refuse_stray_quote(record, lines, dialect)
    return records


def _detect(
    choices: list[Dialect], lines: list[str], is_header: Callable[[list[str]], bool]
) -> Dialect:
    """Answers are full of commas and semicolons, so the header tells more than the rows do."""
    header_lines = [
        next((line for line, row in sampled(dialect, lines) if is_header(row)), len(lines) + 1)
        for dialect in choices
    ]
    return detect([d for d, line in zip(choices, header_lines) if line == min(header_lines)], lines)


def _refuse_stray_quote(record: Record, lines: list[str], dialect: Dialect) -> None:
    """A quote that is left open takes in the rows below, and ends in the middle of a later cell."""
    start, row = record
    end = start + len(re.findall(r"\r\n?|\n", ",".join(row)))
    if end == start:
        return
    text = [line.rstrip() + "\n" for line in lines[start - 1 : end]]
    try:
        list(
            csv.reader(
                text,
                delimiter=dialect.delimiter,
                quotechar=dialect.quote,
                skipinitialspace=True,
                strict=True,
            )
        )
    except csv.Error:
        raise PureRegressError(
            f"line {start} has a stray quote, which joins it to line {end}",
            "Remove that quote, or close it at the end of its cell",
        ) from None


def inert(cell: str) -> str:
    """Put a quote in front of anything in a cell that a spreadsheet would run as a formula.

    A spreadsheet may split our rows at semicolons or tabs, and then it also ends a row at a line
    break within a cell. So a formula may start after any of those.

    >>> inert("=1+1"), inert("-1"), inert("x;=1+1;")
    ("'=1+1", '-1', "x;'=1+1;")
    """
    cell = cell.strip().replace("\r\n", "\n").replace("\r", "\n")
    if not _FORMULA_START.search(cell) or cells.is_number(cell):
        return cell
    return _FORMULA_START.sub(r"\g<0>'", cell)
