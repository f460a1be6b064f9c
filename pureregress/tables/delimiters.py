"""Lines of text as rows of cells, less the comments and the blank rows."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from ..errors import PureRegressError
from . import cells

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


# From the first lines of a file: its delimiter and its quotes.


Record = tuple[int, list[str]]

DELIMITERS = ("\t", ";", ",", "|", SPACES, GAPS)  # The rarer in text, the earlier.
_RUN_TOGETHER = re.compile(r"(?a)[-+\d.,]*\d\.?[\s;|]+[-+.\d][-+\d.,\s;|]*")


def sampled(dialect: Dialect, lines: list[str]) -> list[Record]:
    """The rows in the first lines of a file, which may end within a quoted cell."""
    found: list[Record] = []
    with suppress(PureRegressError):
        for number, row in dialect.records(lines):
            found.append((number, [cell.strip() for cell in row]))
    return found


def detect(lines: list[str], delimiter: str | None, commas_likely: bool, header: bool) -> Dialect:
    """The delimiter that parts most rows alike, yields numbers, and leaves none run together."""
    if delimiter:
        return _with_quotes(delimiter, lines)

    def merit(dialect: Dialect) -> tuple[bool, bool, bool, int]:
        alike = [row for row in _alike(dialect, lines) if len(row) > 1]
        values = [cell for row in alike[-20:] for cell in row]
        numbers = any(map(cells.is_number, values))
        run_together = sum(bool(_RUN_TOGETHER.fullmatch(cell)) for cell in values)
        rank = len(alike) if dialect.is_spaced else len(lines) * bool(alike)
        return numbers, numbers and 2 * run_together < len(alike[-20:]), bool(alike), rank

    best = max((_with_quotes(each, lines) for each in DELIMITERS), key=merit)
    numbers, _, parts, _ = merit(best)
    alone = not parts or (best.is_spaced and not numbers)
    if not alone and best.delimiter == "," and (header or commas_likely):
        alone = _is_one_column([row for _, row in sampled(best, lines)], commas_likely)
    return _with_quotes(";", lines) if alone else best


def _with_quotes(delimiter: str, lines: list[str]) -> Dialect:
    """An apostrophe is a quote only if a pair encloses a whole cell, and the rows stay alike."""
    text = "".join(line for line in lines if not line.startswith("#"))
    edge = r"\s" if delimiter in (SPACES, GAPS) else re.escape(delimiter)
    cell = rf"(?m)(^ *|{edge} ?)'(?=[^'\r\n]*[,; ])[^'\r\n]*' *({edge}|\r|$)"
    if '"' in text or not re.search(cell, text):
        return Dialect(delimiter)
    return max(Dialect(delimiter, "'"), Dialect(delimiter), key=lambda d: len(_alike(d, lines)))


def _alike(dialect: Dialect, lines: list[str]) -> list[list[str]]:
    """The rows of the usual width."""
    rows = [row for _, row in sampled(dialect, lines)]
    width = usual(map(len, rows))
    return [row for row in rows if len(row) == width]


def _is_one_column(rows: list[list[str]], commas_likely: bool) -> bool:
    """Whether rows such as 1,5 are single numbers, under one name or with that mark expected."""
    named = len(rows[0]) == 1 and cells.are_words(rows[0])
    pairs = [",".join(row) for row in rows[named:] if len(row) > 1]
    return (named or commas_likely) and all(map(cells.is_number, pairs))


def usual(widths: Iterable[int]) -> int:
    """The commonest width in the later half of the rows, which is below any title."""
    found = list(widths)
    counts = Counter(found[len(found) // 2 :])
    return max(counts, key=lambda width: (counts[width], width), default=0)
