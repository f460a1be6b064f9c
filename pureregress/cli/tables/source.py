"""A table in a file, which can be read again and again, a block of rows at a time."""

from __future__ import annotations

import io
import re
import shutil
import sys
import tempfile
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import IO, Any, NamedTuple
from unicodedata import normalize

from ...errors import PureRegressError
from ..console import note, progress
from . import cells, layout
from .records import SPACES

SAMPLE_LINES, BLOCK_CELLS = 300, 40_000
ENCODING_ADVICE = (
    "pass its encoding, as in --encoding cp1252 or --encoding utf-16. "
    "A workbook must be saved as CSV first"
)


class Block(NamedTuple):
    """Some rows, and the line that each starts on."""

    lines: list[int]
    rows: list[list[str]]


@contextmanager
def opened(options: Namespace, header_unlikely: bool = False) -> Iterator[Source]:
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
        yield Source(text, options, header_unlikely)


class Source:
    """The column `names`, and the rows below them."""

    def __init__(self, file: IO[str], options: Namespace, header_unlikely: bool) -> None:
        self.file, self.encoding = file, options.encoding
        self.label = "the input" if options.file == "-" else options.file
        lines = self._sample()
        self.dialect = layout.detect(lines, _delimiter(options.delimiter))
        records = layout.sampled(self.dialect, lines)
        if not records:
            next(self.dialect.records(self._lines()), None)  # It names an open quote.
            raise PureRegressError(f"{self.label} is empty: it has no rows")
        self.header = not options.no_header and (
            not header_unlikely or layout.is_wordy(records[0][1])
        )
        index = layout.first_row(records, self.header)
        (line, first), below = records[index], [row for _, row in records[index + 1 :]]
        if index:
            title = " ".join(records[0][1]).strip()[:60]
            note(f"skipped what is above line {line}, as a title: {title}")

        self.start = line + self.header  # The first line that may hold data.
        commented = self._commented_names(lines[: line - 1], first) if self.header else None
        if commented:
            note("took the column names from the comment above the data")
            first, self.start = commented, line
        elif not self.header:
            first = [f"c{j + 1}" for j in range(len(first))]
        elif _has_row_names(first, below):
            first = ["", *first]
        self.names = [re.sub(r"^'(.*)'$", r"\1", " ".join(name.split())).strip() for name in first]

    def _lines(self) -> Iterator[str]:
        self.file.seek(0)
        try:
            for line in iter(self.file.readline, ""):
                # One system writes ü as one character and another as two, but it is one level.
                yield line if line.isascii() else normalize("NFC", line.lstrip("\ufeff"))
        except UnicodeError:
            raise PureRegressError(
                f"{self.label} is not {self.encoding} text: {ENCODING_ADVICE}"
            ) from None

    def _sample(self) -> list[str]:
        """The first lines, with enough of them that are neither blank nor comments."""
        lines, wanted = [], SAMPLE_LINES
        for line in self._lines():
            if "\0" in line:
                raise PureRegressError(
                    f"{self.label} is not {self.encoding} text: {ENCODING_ADVICE}"
                )
            lines.append(line)
            wanted -= bool(line.strip()) and not line.startswith("#")
            if not wanted:
                break
        return lines

    def _commented_names(self, above: list[str], first: list[str]) -> list[str] | None:
        """The names in a comment just above numbers, which is where numpy writes them."""
        if (
            above
            and above[-1].startswith("#")
            and 2 * sum(map(cells.is_number, first)) > len(first)
        ):
            names = [name.strip() for name in self.dialect.split(above[-1][1:].strip(" "))]
            if len(names) == len(first) and layout.is_wordy(names):
                return names
        return None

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
        width = len(self.names)
        if any(map(str.strip, row[width:])) or any(self.names[len(row) :]):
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


def _has_row_names(header: list[str], rows: list[list[str]]) -> bool:
    """R and pandas print row labels with no name above them, so the header is one short."""
    if len(header) < 2 or not rows or any(len(row) != len(header) + 1 for row in rows):
        return False
    labels = [row[0] for row in rows]
    counted = any(labels == [str(i + first) for i in range(len(rows))] for first in (0, 1))
    worded = len(set(labels)) == len(labels) and not any(map(cells.is_number, labels))
    return (counted or worded) and any(row[-1] for row in rows)
