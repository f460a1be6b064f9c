"""Cells that stay text: read from a spreadsheet's file, or written for a spreadsheet to open."""

from __future__ import annotations

import re

from . import cells
from .delimiters import Dialect, Record, delimiters_to_try, detect
from .text_file import opened

# The place before a formula's first sign. A spreadsheet may skip spaces and quotes to reach it.
_FORMULA_START = re.compile(r'(^|[;\t\n])(?=([^\S\t\n]|")*[-=+@＝＋－＠])')


def read_rows(
    path: str, encoding: str = "utf-8", delimiter: str | None = None, column: str = ""
) -> list[Record]:
    """Read every row of a file as text. No row is taken for a comment, a title or a header.

    Args:
        path: The file, or "-" for standard input.
        encoding: The file's text encoding.
        delimiter: A character, "tab" or "space". By default it is detected.
        column: The name of a column that the table should have, which helps to detect it.

    Returns:
        For each row, the line that it starts on and its cells. Blank lines are left out.
    """
    with opened(path, encoding) as file:
        choices = [Dialect(d, comment="") for d in delimiters_to_try(delimiter or None, "\t;,|")]
        dialect = detect(choices, file.sample(""), [column] if column else [])
        dialect.keeps_empty = True
        return list(dialect.records(file.lines()))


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
