"""Splitting lines of text into rows of cells, and finding which delimiter a file uses."""

from __future__ import annotations

import csv
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from statistics import multimode

from ..errors import PureRegressError
from . import cells

Record = tuple[int, list[str]]  # The line that a row starts on, and its cells.

SPACES = " "  # Any run of spaces separates cells.
GAPS = "  "  # Only a run of two or more does.
DELIMITERS = ("\t", ";", ",", "|", SPACES, GAPS)  # Those that are rarer in text come first.
_RUN_TOGETHER = re.compile(r"(?a)[-+\d.,]*\d\.?[\s;|]+[-+.\d][-+\d.,\s;|]*")
_NO_COMMENT = re.compile(r"#[Nn]/[Aa]|#[A-Z/0]+[!?]|#[0-9a-fA-F]{6}")
_NUMBER_OF = re.compile(r'(?i)"?# ?of ')  # In "# of rooms", the # is part of the name.
_GAP = re.compile(r"\s{2,}|\t")
_SPACE = re.compile(r"(?!(?<=\d)[\xa0\u202f]\d{3})\s+")  # Except between a number's thousands.
csv.field_size_limit(50_000_000)  # Characters in a cell. It also stops a quote left open.


class Dialect:
    """How a file separates cells, quotes them and marks comments, from line `first` on."""

    def __init__(self, delimiter: str, comment: str = "#", first: int = 1) -> None:
        self.delimiter = delimiter
        self.comment = comment
        self.first = first
        self.quote = '"'
        self.is_spaced = delimiter in (SPACES, GAPS)
        self.start = sys.maxsize  # Once they are known: the data's first line,
        self.width = 0  # and its number of columns.
        self.keeps_empty = False  # Whether a row of empty cells, within the data, is a row.
        # Given its number and its cells, whether a line with the comment mark is a row after all.
        self.is_row: Callable[[int, list[str]], bool] = lambda line, row: False

    def split(self, line: str) -> list[str]:
        """The cells of one line."""
        return next(self._reader([line]), [])

    def records(self, lines: Iterable[str]) -> Iterator[Record]:
        """Each row, with the line that it starts on. Comments and blank rows are left out."""
        start = number = 0  # The first and the last line of the row that is being read.
        at_end = False

        def without_comments() -> Iterator[str]:
            nonlocal start, number, at_end
            for number, line in enumerate(lines, self.first):
                if line and (start or self.comment not in line or not self._skips(line, number)):
                    is_blank = not start and line.isspace() and self.delimiter not in line
                    start = start or number
                    yield "" if is_blank else line
            at_end = True

        empty: list[Record] = []
        try:
            for row in self._reader(without_comments()):
                if at_end:
                    raise csv.Error("it opens a quote that is never closed")
                if "".join(row).strip() or row == [""]:  # A lone "" is a missing value.
                    yield from empty
                    empty.clear()
                    yield start, row
                elif self.keeps_empty and (row or self.width == 1):
                    empty.append((start, row))
                start = 0
        except csv.Error as error:
            advice = f"If the table ends above it, pass --lines {self.first}-{start - 1}"
            cause = f"line {start} cannot be read, so check its quotes: {error}"
            raise PureRegressError(cause, advice if start > self.first else "") from None

    def names_in(self, comment: str, width: int) -> list[str] | None:
        """The column names in a comment line, if it has that many. The first may be # itself."""
        # Above spaced numbers, names that hold spaces are aligned, or have commas between them.
        dialects = [self, *map(Dialect, [GAPS, ","])] if self.is_spaced else [self]
        line = comment.strip()
        texts = [line] if _NUMBER_OF.match(line) else [line.lstrip(self.comment).strip(" "), line]
        for text, dialect in product(texts, dialects):
            names = [name.strip() for name in dialect.split(text)]
            if len(names) == width and cells.are_words(names):
                return None if dialect.delimiter == SPACES and names[0] == self.comment else names
        return None

    def _reader(self, lines: Iterable[str]) -> Iterator[list[str]]:
        delimiter = self.delimiter
        if delimiter == GAPS:
            delimiter = "\t"
            lines = (_GAP.sub("\t", line.strip()) for line in lines)
        elif delimiter == SPACES:
            lines = (" ".join(s.split() if s.isascii() else _SPACE.split(s.strip())) for s in lines)
        return csv.reader(lines, delimiter=delimiter, quotechar=self.quote, skipinitialspace=True)

    def is_marked(self, line: str) -> bool:
        """Whether a line starts with the comment mark, which a spreadsheet may have quoted."""
        marks = self.comment, f"{self.quote}{self.comment} "
        return bool(self.comment) and line.lstrip().startswith(marks)

    def _skips(self, line: str, number: int) -> bool:
        """Whether a line is a comment. A row may start with # too, as in #N/A or #ff0000."""
        if not self.is_marked(line):
            return False
        row = self.split(line)
        if _NO_COMMENT.fullmatch(row[0].strip()):
            return False
        return not (number >= self.start and self.is_row(number, row))


def sampled(dialect: Dialect, lines: list[str]) -> list[Record]:
    """The rows in the first lines of a file, which may end within a quoted cell."""
    found: list[Record] = []
    with suppress(PureRegressError):
        for number, row in dialect.records(lines):
            found.append((number, [cell.strip() for cell in row]))
    return found


def delimiters_to_try(given: str | None, usual: Iterable[str] = DELIMITERS) -> Iterable[str]:
    """The delimiter that the user named, or else the usual ones."""
    if given is None:
        return usual
    delimiter = {"tab": "\t", "\\t": "\t", "space": SPACES}.get(given, given)
    if len(delimiter) != 1 or delimiter in "\r\n\"'":
        raise PureRegressError(f"--delimiter must be one character, tab or space, not '{given}'")
    return [delimiter]


def detect(dialects: list[Dialect], lines: list[str], names: Sequence[str] = ()) -> Dialect:
    """Choose the dialect that splits the most rows into equally many cells, with numbers.

    Args:
        dialects: Those to choose from. Of two that do equally well, the earlier is chosen.
        lines: The first lines of the table.
        names: Columns that the table should have. A dialect that finds them comes before all else.
    """

    def merit(dialect: Dialect) -> tuple[bool, bool, bool, int, int]:
        rows = [row for _, row in sampled(dialect, lines)]
        width = usual(list(map(filled, rows)))
        wide = (i for i, row in enumerate(rows) if wanted and len(row) >= width)
        header = next((i for i in wide if wanted <= set(map(cells.folded, rows[i]))), -1)
        alike = [row for row in _alike(rows) if len(row) > 1]
        values = [cell for row in alike[-20:] for cell in row[:100]]
        not_numbers = [cell for cell in values if not cells.is_number(cell)]
        with_units = sum(bool(cells.WITH_UNIT.fullmatch(cell)) for cell in not_numbers)
        numbers = len(not_numbers) < len(values) or 2 * with_units > len(values)
        run_together = sum(bool(_RUN_TOGETHER.fullmatch(cell)) for cell in not_numbers)
        rank = len(alike) * numbers if dialect.is_spaced else len(lines) * bool(alike)
        is_clean = numbers and 2 * run_together < len(alike[-20:])
        return header >= 0, numbers, is_clean, rank, -header

    wanted = set(map(cells.folded, names))
    return max((_with_quotes(dialect, lines) for dialect in dialects), key=merit)


def _with_quotes(dialect: Dialect, lines: list[str]) -> Dialect:
    """Make ' the quote if a pair encloses a whole cell, and as many rows keep the usual width."""
    text = "".join(line for line in lines if not line.startswith(dialect.comment or "#"))
    edge = r"\s" if dialect.is_spaced else re.escape(dialect.delimiter)
    cell = rf"(?m)(^ *|{edge} ?)'(?=[^'\r\n]*[,; ])[^'\r\n]*' *({edge}|\r|$)"
    if '"' in text or "'" not in text or not re.search(cell, text):
        return dialect
    other = Dialect(dialect.delimiter, dialect.comment, dialect.first)
    other.quote = "'"
    return max(other, dialect, key=lambda d: len(_alike([r for _, r in sampled(d, lines)])))


def _alike(rows: list[list[str]]) -> list[list[str]]:
    """The rows of the usual width."""
    width = usual([len(row) for row in rows])
    return [row for row in rows if len(row) == width]


def filled(row: list[str]) -> int:
    """The width of a row, less its empty cells at the end."""
    return next((j for j in range(len(row), 0, -1) if row[j - 1]), 0)


def usual(widths: list[int]) -> int:
    """The commonest width in the later half of the rows, which is below any title."""
    return max(multimode(widths[len(widths) // 2 :]), default=0)
