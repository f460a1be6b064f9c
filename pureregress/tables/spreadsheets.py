"""Cells that stay text: read from a spreadsheet's file, or written for a spreadsheet to open."""

from __future__ import annotations

from . import cells
from .delimiters import Dialect, Record, delimiters_to_try, sampled
from .reader import opened


def read_rows(
    path: str, encoding: str = "utf-8", delimiter: str | None = None, column: str = ""
) -> list[Record]:
    """Read every row of a file as text. No row is taken for a comment, a title or a header.

    Args:
        path: The file, or "-" for standard input.
        encoding: The file's text encoding.
        delimiter: A character, "tab" or "space". By default it is the one that makes `column` a
            cell of its own, or else the one that splits the first row into the most cells.
        column: The name of a column that the table should have, in lower case.

    Returns:
        For each row, the line that it starts on and its cells. Blank lines are left out.
    """

    def merit(dialect: Dialect) -> tuple[bool, list[int]]:
        rows = [row for _, row in sampled(dialect, lines)]
        return any(column in map(str.lower, row) for row in rows if column), list(map(len, rows))

    with opened(path, encoding) as file:
        lines = file.sample("")
        choices = delimiters_to_try(delimiter or None, "\t;,|")
        dialect = max((Dialect(each, comment="") for each in choices), key=merit)
        dialect.keeps_empty = True
        return list(dialect.records(file.lines()))


def inert(cell: str) -> str:
    """Put a quote in front of a cell that a spreadsheet would run as a formula.

    >>> inert("=1+1"), inert("-1")
    ("'=1+1", '-1')
    """
    cell = cell.strip().replace("\r\n", "\n").replace("\r", "\n")
    return "'" + cell if cell.startswith(tuple("=+-@")) and not cells.is_number(cell) else cell
