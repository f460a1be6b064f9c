"""A table in a file, which can be read again and again, a block of rows at a time."""

from __future__ import annotations

import io
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import IO, Any, NamedTuple
from unicodedata import normalize

from ..console import progress
from ..errors import PureRegressError
from . import cells, delimiters
from .column_names import listed
from .delimiters import SPACES
from .header import find_header

SAMPLE_LINES, BLOCK_CELLS = 300, 40_000


class Block(NamedTuple):
    """Some rows, and the line that each starts on."""

    lines: list[int]
    rows: list[list[str]]


@contextmanager
def opened(options: Namespace, like: dict[str, Any] | None = None) -> Iterator[Source]:
    """The table that the flags name. A pipe is copied to a temporary file, to be read twice."""
    with ExitStack() as stack:
        raw: IO[bytes] = (
            sys.stdin.buffer
            if options.file == "-"
            else stack.enter_context(open(options.file, "rb"))
        )
        if options.file == "-" or not raw.seekable():
            pipe, raw = raw, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, raw)
        try:
            text = io.TextIOWrapper(raw, encoding=options.encoding, newline="")
        except LookupError:
            raise PureRegressError(f"--encoding {options.encoding} is no text encoding") from None
        yield Source(text, options, like or {})


class Source:
    """The column `names`, and the rows below them. `like` tells of a model's training table."""

    def __init__(self, file: IO[str], options: Namespace, like: dict[str, Any]) -> None:
        self.file, self.encoding, self.like = file, options.encoding, like
        self.label = "the input" if options.file == "-" else options.file
        given = like.get("missing") if options.missing is None else listed(options.missing)
        self.missing = cells.Missing(given)
        lines = self._sample()
        # Among many columns, a decimal comma says nothing of the delimiter.
        commas = len(like.get("columns", "")) == 1 and (options.decimal or like["decimal"]) == ","
        delimiter = _delimiter(options.delimiter)
        self.dialect = delimiters.detect(lines, delimiter, commas, not options.no_header)
        records = delimiters.sampled(self.dialect, lines)
        if not records:
            next(self.dialect.records(self._lines()), None)  # It names an open quote.
            raise PureRegressError(f"{self.label} is empty: it has no rows")
        likely = like.get("header", True) or cells.are_words(records[0][1])
        self.header = likely and not options.no_header
        self.names, self.start = find_header(
            records, lines, self.dialect, self.header, self.missing
        )
        self.dialect.body = self.start, len(self.names)
        self.commas_likely = self.dialect.delimiter == ";" and len(self.names) > 1

    def _lines(self) -> Iterator[str]:
        self.file.seek(0)
        try:
            for line in iter(self.file.readline, ""):
                # One system writes ü as one character and another as two, but it is one level.
                yield line if line.isascii() else normalize("NFC", line.lstrip("\ufeff"))
        except UnicodeError:
            raise self._not_text() from None

    def _not_text(self) -> PureRegressError:
        return PureRegressError(
            f"{self.label} is not {self.encoding} text: pass its encoding, as in --encoding cp1252 "
            "or --encoding utf-16. A workbook must be saved as CSV first"
        )

    def _sample(self) -> list[str]:
        """The first lines, with enough of them that are neither blank nor comments."""
        lines, wanted = [], SAMPLE_LINES
        for line in self._lines():
            if "\0" in line:
                raise self._not_text()
            lines.append(line)
            wanted -= bool(line.strip()) and not line.startswith("#")
            if not wanted:
                break
        return lines

    def blocks(self, doing: str) -> Iterator[Block]:
        """All the rows of data, each as wide as the header."""
        width, done = len(self.names), 0
        records = (
            record for record in self.dialect.records(self._lines()) if record[0] >= self.start
        )
        while found := list(islice(records, max(BLOCK_CELLS // width, 100))):
            progress.text = f"{doing}: {done:,} rows"
            done += len(found)
            rows = [row if len(row) == width else self._fitted(row, line) for line, row in found]
            yield Block([line for line, _ in found], rows)

    def _fitted(self, row: list[str], line: int) -> list[str]:
        """A row of another width. Only empty cells, or columns with no name, may be in excess."""
        width, is_short = len(self.names), any(self.names[len(row) :]) and any(map(str.strip, row))
        if is_short or any(map(str.strip, row[width:])):
            header = "the header" if self.header else "the first row"
            message = f"line {line} has {len(row)} cells, but {header} has {width}: {str(row)[:80]}"
            if self.dialect.delimiter == "," and len(row) > width:
                message += ". A comma within a number or a text needs quotes"
            raise PureRegressError(message)
        return (row + [""] * width)[:width]


def _delimiter(given: Any) -> str | None:
    delimiter: str | None = {"tab": "\t", "\\t": "\t", "space": SPACES}.get(given, given)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in "\r\n\"'"):
        raise PureRegressError(f"--delimiter must be one character, tab or space, not '{given}'")
    return delimiter
