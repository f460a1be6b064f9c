"""Lines of text as rows of cells, less the comments and the blank rows."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator

from ...errors import PureRegressError

SPACES, GAPS = " ", "  "  # Any run of spaces parts the cells, or only a run of two or more.
_NO_COMMENT = re.compile(r"#[Nn]/[Aa]|#[A-Z/0]+[!?]|#[0-9a-fA-F]{6}")
_GAP = re.compile(r"\s{2,}|\t")
_SPACE = re.compile(r"(?!(?<=\d)[\xa0\u202f]\d{3})\s+")  # Not one that parts a number's thousands.
csv.field_size_limit(50_000_000)  # Characters in a cell. It also stops a quote left open.


class Dialect:
    """How a file parts its cells."""

    def __init__(self, delimiter: str, quote: str = '"') -> None:
        self.delimiter, self.quote = delimiter, quote
        self.is_spaced = delimiter in (SPACES, GAPS)
        self.body = 0, 0  # Once they are known: the data's first line, and its width.
        self.keeps_empty = False  # Whether a row of empty cells, within the data, is a row.
        self.is_row: Callable[[list[str]], bool] = lambda _: False  # Though it starts with #.
        self.silenced = 0  # How many comments, in the last reading, were as wide as the data.

    def split(self, line: str) -> list[str]:
        """The cells of one line."""
        return next(self._reader([line]), [])

    def records(self, lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
        """Each row, with the number of the line that it starts on."""
        start, ended, self.silenced = 0, False, 0

        def without_comments() -> Iterator[str]:
            nonlocal start, ended
            for number, line in enumerate(lines, 1):
                if start or "#" not in line or not self._is_comment(line, number):
                    is_blank = not start and line.isspace() and self.delimiter not in line
                    start = start or number
                    yield "" if is_blank else line
            ended = True

        empty: list[tuple[int, list[str]]] = []
        try:
            for row in self._reader(without_comments()):
                if ended:
                    raise PureRegressError(f"line {start} opens a quote that is never closed")
                if "".join(row).strip() or row == [""]:  # A lone "" is a missing value.
                    if empty:
                        yield from empty
                        empty = []
                    yield start, row
                elif self.keeps_empty and (row or self.body[1] == 1):
                    empty.append((start, row))
                start = 0
        except csv.Error as error:
            raise PureRegressError(
                f"line {start} cannot be read (an open quote?): {error}"
            ) from None

    def _reader(self, lines: Iterable[str]) -> Iterator[list[str]]:
        delimiter = self.delimiter
        if delimiter == GAPS:
            delimiter, lines = "\t", (_GAP.sub("\t", line.strip()) for line in lines)
        elif delimiter == SPACES:
            lines = (" ".join(s.split() if s.isascii() else _SPACE.split(s.strip())) for s in lines)
        return csv.reader(lines, delimiter=delimiter, quotechar=self.quote, skipinitialspace=True)

    def _is_comment(self, line: str, number: int) -> bool:
        """A row may start with # too: with a spreadsheet's #N/A, or with a colour's code."""
        if not line.lstrip().startswith(("#", self.quote + "# ")):
            return False
        row = self.split(line)
        if _NO_COMMENT.fullmatch(row[0].strip()):
            return False
        first_line, width = self.body
        if number >= first_line and len(row) == width:
            if self.is_row(row):
                return False
            self.silenced += 1
        return True
