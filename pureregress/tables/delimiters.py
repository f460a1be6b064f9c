"""Splitting lines of text into rows of cells, and finding which delimiter a file uses."""

from __future__ import annotations

import csv
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import product
from statistics import multimode

from . import cells
from .errors import TableError

Record = tuple[int, list[str]]  # The line that a row starts on, and its cells.

SPACES, GAPS = " ", "  "  # Any run of spaces separates cells, or only a run of two or more.
DELIMITERS = ("\t", ";", ",", "|", SPACES, GAPS)  # Those that are rarer in text come first.
_RUN_TOGETHER = re.compile(r"(?a)[-+\d.,]*\d\.?[\s;|]+[-+.\d][-+\d.,\s;|]*")
_NO_COMMENT = re.compile(r"#[Nn]/[Aa]|#[A-Z/0]+[!?]|#[0-9a-fA-F]{6}")
_GAP = re.compile(r"\s{2,}|\t")
_SPACE = re.compile(r"(?!(?<=\d)[\xa0\u202f]\d{3})\s+")  # Except between a number's thousands.
csv.field_size_limit(50_000_000)  # Characters in a cell. It also stops a quote left open.


class Dialect:
    """How a file separates cells, quotes them and marks comments, from line `first` on."""

    def __init__(self, delimiter: str, comment: str = "#", first: int = 1) -> None:
        self.delimiter, self.quote, self.comment, self.first = delimiter, '"', comment, first
        self.is_spaced = delimiter in (SPACES, GAPS)
        self.body = sys.maxsize, 0  # Once they are known: the data's first line, and its width.
        self.keeps_empty = False  # Whether a row of empty cells, within the data, is a row.
        self.is_row: Callable[[list[str]], bool] = lambda _: False  # Tells rows from comments.
        self.commented_rows = 0  # How many comments, in the latest pass, were as wide as the data.
        self.heading = 0  # The line of the latest comment that could name the columns.
        self.restart = 0  # The first line where the data go on after a break.

    def split(self, line: str) -> list[str]:
        """The cells of one line."""
        return next(self._reader([line]), [])

    def records(self, lines: Iterable[str]) -> Iterator[Record]:
        """Each row, with the line that it starts on. Comments and blank rows are left out."""
        self.commented_rows = self.heading = 0
        start = number = 0  # The first and the last line of the row that is being read.
        end, at_end = 0, False  # `end` is the last line of the row before it.

        def without_comments() -> Iterator[str]:
            nonlocal start, number, at_end
            for number, line in enumerate(lines, self.first):
                if start or self.comment not in line or not self._is_comment(line, number):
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
                    if start > end + 1 and end >= self.body[0] and not self.restart:
                        self.restart = self._restart(end + len(empty), start)
                    end = number
                    yield from empty
                    empty.clear()
                    yield start, row
                elif self.keeps_empty and (row or self.body[1] == 1):
                    empty.append((start, row))
                start = 0
        except csv.Error as error:
            advice = f"If the table ends above it, pass --lines {self.first}-{start - 1}"
            cause = f"line {start} cannot be read, so check its quotes: {error}"
            raise TableError(cause, advice if start > self.first else "") from None

    def _restart(self, end: int, start: int) -> int:
        """Where a new table starts, if a heading or two skipped lines lie between two rows."""
        return self.heading if self.heading > end else start if start > end + 2 else 0

    def names_in(self, comment: str, width: int) -> list[str] | None:
        """The column names in a comment line, if it has that many. The first may be # itself."""
        # Above spaced numbers, names that hold spaces are aligned, or have commas between them.
        dialects = [self, *map(Dialect, [GAPS, ","])] if self.is_spaced else [self]
        texts = comment.strip().lstrip(self.comment).strip(" "), comment
        for text, dialect in product(texts, dialects):
            names = [name.strip() for name in dialect.split(text)]
            is_name = text != comment or (names[:1] == [self.comment] and not self.is_spaced)
            if len(names) == width and cells.are_words(names) and is_name:
                return names
        return None

    def _reader(self, lines: Iterable[str]) -> Iterator[list[str]]:
        delimiter = self.delimiter
        if delimiter == GAPS:
            delimiter, lines = "\t", (_GAP.sub("\t", line.strip()) for line in lines)
        elif delimiter == SPACES:
            lines = (" ".join(s.split() if s.isascii() else _SPACE.split(s.strip())) for s in lines)
        return csv.reader(lines, delimiter=delimiter, quotechar=self.quote, skipinitialspace=True)

    def _is_comment(self, line: str, number: int) -> bool:
        """Whether a line is a comment. A row may start with # too, as in #N/A or #ff0000."""
        marks = self.comment, f"{self.quote}{self.comment} "
        if not self.comment or not line.lstrip().startswith(marks):
            return False
        row = self.split(line)
        if _NO_COMMENT.fullmatch(row[0].strip()):
            return False
        first_line, width = self.body
        if number >= first_line and len(row) == width:
            if self.is_row(row):
                return False
            self.commented_rows += 1
        if number >= first_line and self.names_in(line, width):
            self.heading = number
        return True


def sampled(dialect: Dialect, lines: list[str]) -> list[Record]:
    """The rows in the first lines of a file, which may end within a quoted cell."""
    found: list[Record] = []
    with suppress(TableError):
        for number, row in dialect.records(lines):
            found.append((number, [cell.strip() for cell in row]))
    return found


def delimiters_to_try(given: str | None, usual: Iterable[str] = DELIMITERS) -> Iterable[str]:
    """The delimiter that the user named, or else the usual ones."""
    if given is None:
        return usual
    delimiter = {"tab": "\t", "\\t": "\t", "space": SPACES}.get(given, given)
    if len(delimiter) != 1 or delimiter in "\r\n\"'":
        raise TableError(f"--delimiter must be one character, tab or space, not '{given}'")
    return [delimiter]


def detect(dialects: list[Dialect], lines: list[str], commas_likely: bool, header: bool) -> Dialect:
    """Choose the dialect that splits the most rows into equally many cells, with numbers."""

    def merit(dialect: Dialect) -> tuple[bool, bool, bool, int]:
        alike = [row for row in _alike(dialect, lines) if len(row) > 1]
        values = [cell for row in alike[-20:] for cell in row]
        numbers = any(map(cells.is_number, values))
        run_together = sum(bool(_RUN_TOGETHER.fullmatch(cell)) for cell in values)
        rank = len(alike) if dialect.is_spaced else len(lines) * bool(alike)
        return numbers, numbers and 2 * run_together < len(alike[-20:]), bool(alike), rank

    found = {dialect.delimiter: _with_quotes(dialect, lines) for dialect in dialects}
    best = max(found.values(), key=merit)
    numbers, _, parts, _ = merit(best)
    alone = not parts or (best.is_spaced and not numbers)
    if not alone and best.delimiter == "," and (header or commas_likely):
        alone = _is_one_column([row for _, row in sampled(best, lines)], commas_likely)
    return found.get(";", best) if alone else best  # A semicolon leaves a lone column whole.


def _with_quotes(dialect: Dialect, lines: list[str]) -> Dialect:
    """Make ' the quote if a pair encloses a whole cell, and as many rows keep the usual width."""
    text = "".join(line for line in lines if not line.startswith(dialect.comment or "#"))
    edge = r"\s" if dialect.is_spaced else re.escape(dialect.delimiter)
    cell = rf"(?m)(^ *|{edge} ?)'(?=[^'\r\n]*[,; ])[^'\r\n]*' *({edge}|\r|$)"
    if '"' in text or not re.search(cell, text):
        return dialect
    other = Dialect(dialect.delimiter, dialect.comment, dialect.first)
    other.quote = "'"
    return max(other, dialect, key=lambda d: len(_alike(d, lines)))


def _alike(dialect: Dialect, lines: list[str]) -> list[list[str]]:
    """The rows of the usual width."""
    rows = [row for _, row in sampled(dialect, lines)]
    width = usual([len(row) for row in rows])
    return [row for row in rows if len(row) == width]


def _is_one_column(rows: list[list[str]], commas_likely: bool) -> bool:
    """Whether rows such as 1,5 are one number each: they have one name, or a decimal comma."""
    named = len(rows[0]) == 1 and cells.are_words(rows[0])
    pairs = [",".join(row) for row in rows[named:] if len(row) > 1]
    return (named or commas_likely) and all(map(cells.is_number, pairs))


def usual(widths: list[int]) -> int:
    """The commonest width in the later half of the rows, which is below any title."""
    return max(multimode(widths[len(widths) // 2 :]), default=0)
