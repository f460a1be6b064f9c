"""Lines of text as rows of cells, less the comments and the blank rows."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator

from ...errors import PureRegressError
from . import cells

SPACES, GAPS = " ", "  "  # Any run of spaces parts the cells, or only a run of two or more.
_GAP = re.compile(r"\s{2,}|\t")


class Dialect:
    """How a file parts its cells."""

    def __init__(self, delimiter: str, quote: str = '"') -> None:
        self.delimiter, self.quote = delimiter, quote
        self.is_spaced = delimiter in (SPACES, GAPS)
        self.silenced = 0  # How many comments, in the last reading, looked like rows of data.

    def split(self, line: str) -> list[str]:
        """The cells of one line."""
        return next(self._reader([line]), [])

    def records(self, lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
        """Each row, with the number of the line that it starts on."""
        start, ended, self.silenced = 0, False, 0

        def without_comments() -> Iterator[str]:
            nonlocal start, ended
            for number, line in enumerate(lines, 1):
                if start or "#" not in line or not self._is_comment(line):
                    start = start or number
                    yield line
            ended = True

        try:
            for row in self._reader(without_comments()):
                if ended:
                    raise PureRegressError(f"line {start} opens a quote that is never closed")
                if "".join(row).strip() or row == [""]:  # A lone "" is a missing value.
                    yield start, row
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
            lines = (" ".join(line.split()) for line in lines)
        else:
            lines = (line if line.strip() else "" for line in lines)
        return csv.reader(lines, delimiter=delimiter, quotechar=self.quote, skipinitialspace=True)

    def _is_comment(self, line: str) -> bool:
        """A row may start with # too: with a spreadsheet's #N/A, or with a label such as #ff0."""
        if not line.lstrip().startswith(("#", self.quote + "# ")):
            return False
        first, *rest = self.split(line)
        if not rest or 2 * sum(map(cells.is_number, rest)) < len(rest):
            return True
        if re.fullmatch(r"#[A-Z/0]+[!?]?|#[0-9a-fA-F]{6}", first.strip()):
            return False
        self.silenced += 1
        return True
