"""Reading a table from a file: first its lines, and then its column names and its rows.

The rows are read a block at a time, as often as needed, so the file may be larger than memory.
"""

from __future__ import annotations

import io
import re
import shutil
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import dropwhile, islice
from shlex import quote
from typing import IO, Any, NamedTuple, TextIO
from unicodedata import normalize

from ..progress import progress
from . import cells
from .delimiters import Dialect, delimiters_to_try, detect, sampled
from .errors import TableError
from .header import find_header

Settings = dict[str, Any]
SAMPLE_LINES = 300  # The delimiter and the header are found from this many lines.
BLOCK_CELLS = 40_000
# What other programs start a comment with. It only shapes advice, and never skips a line.
_COMMENT_MARK = re.compile(r"\s*(//|[#%!*@]|;(?![^;]*;))\1*")


@contextmanager
def opened(path: str, encoding: str, lines: str | None = None) -> Iterator[TextFile]:
    """Open a file, or standard input for "-". A pipe is copied, so that it can be read twice."""
    with ExitStack() as stack:
        raw: IO[bytes] = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        if path == "-" or not raw.seekable():
            pipe, raw = raw, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, raw)
        try:
            text = io.TextIOWrapper(raw, encoding=encoding, newline="")
        except LookupError:
            raise TableError(f"--encoding {encoding} is not a known text encoding") from None
        yield TextFile(text, "the input" if path == "-" else path, lines)


class TextFile:
    """The lines of a file from `first` to `last`, counted from 1. Messages call it `label`."""

    def __init__(self, file: TextIO, label: str, lines: str | None = None) -> None:
        self.file, self.label = file, label if lines is None else f"{label} (lines {lines})"
        ends = re.fullmatch(r"(\d{0,15})-(\d{0,15})", "-" if lines is None else lines)
        self.first, self.last = (int(ends[1] or 1), int(ends[2] or sys.maxsize)) if ends else (0, 0)
        if not 1 <= self.first <= self.last:
            raise TableError(f"--lines takes a range such as 3-20, 61- or -124, not '{lines}'")

    def lines(self, last: int | None = None) -> Iterator[str]:
        """Read the lines from the start, stopping early at line `last` if that is given."""
        self.file.seek(0)
        wanted = islice(self.file, self.first - 1, last or self.last)
        try:
            for number, line in enumerate(wanted, self.first):
                if "\0" in line:
                    raise self._nul_error(number)
                # Some systems write ü as one character, and others as two. Make them equal.
                yield line if line.isascii() else normalize("NFC", line.lstrip("\ufeff"))
        except UnicodeError:
            raise TableError(
                f"{self.label} is not {self.file.encoding} text: pass its encoding, as in "
                "--encoding cp1252 or --encoding utf-16. A workbook must be saved as CSV first"
            ) from None

    def sample(self, comment: str) -> list[str]:
        """The first lines, with enough of them that are neither blank nor comments."""
        lines, wanted = [], SAMPLE_LINES
        for line in self.lines():
            lines.append(line)
            wanted -= bool(line.strip()) and not (comment and line.startswith(comment))
            if not wanted:
                break
        return lines

    def _nul_error(self, line: int) -> TableError:
        advice = f"Delete them, or pass --lines {self.first}-{line - 1} to read what is above"
        if line == self.first:  # UTF-16 has such bytes in every line.
            advice = "UTF-16 has them too: for that, pass --encoding utf-16-le. A workbook must "
            advice += f"be saved as CSV first. To skip the line, pass --lines {line + 1}-"
        return TableError(f"line {line} holds NUL (zero) bytes, as a power cut can leave", advice)


class Block(NamedTuple):
    """Some rows, with the line that each starts on. `written` keeps their footnote marks."""

    lines: list[int]
    rows: list[list[str]]
    written: list[list[str]]


class Source:
    """The column `names` of a table, and the rows from line `start` on.

    Args:
        file: The table's lines.
        flags: What the user says about it, by the name of each flag. The rest is found from the
            first lines.
        note: The function that shows a remark to the user, such as that a title was skipped.
        saved: What a saved model remembers of the table that it was fitted to.
    """

    def __init__(
        self, file: TextFile, flags: Settings, note: Callable[[str], None], saved: Settings
    ) -> None:
        flags = {name: value for name, value in flags.items() if value is not None}
        self.file, self.note, self.saved, self.decimal = file, note, saved, flags.get("decimal")
        given = cells.listed(flags["missing"]) if "missing" in flags else saved.get("missing")
        self.missing = cells.Missing(given)
        comment = str(flags.get("comment", saved.get("comment", "#")))
        self.strip = str(flags.get("strip", saved.get("strip", "")))
        if re.search(r"[-−.,\d]", self.strip):
            raise TableError(f"--strip {self.strip} would remove a digit, a sign or a decimal mark")

        lines = file.sample(comment)
        # Among many columns, a decimal comma says nothing of the delimiter.
        commas = len(saved.get("columns", "")) == 1 and (self.decimal or saved["decimal"]) == ","
        tried = [Dialect(d, comment, file.first) for d in delimiters_to_try(flags.get("delimiter"))]
        self.dialect = detect(tried, lines, commas, not flags.get("no_header"))
        records = [(n, self._unmarked(row)) for n, row in sampled(self.dialect, lines)]
        if not records:
            next(self.dialect.records(file.lines()), None)  # This fails if a quote is left open.
            raise TableError(f"{file.label} is empty: it has no rows")
        likely = saved.get("header", True) or cells.are_words(records[0][1])
        self.header = likely and not flags.get("no_header")
        self.names, self.start = find_header(
            records, lines, self.dialect, self.header, self.missing, note
        )
        self.dialect.body = self.start, len(self.names)
        # The first row below a blank line, where a long footer may start.
        self.below_gap = next((b for (a, _), (b, _) in zip(records, records[1:]) if b > a + 1), 0)
        self.commas_likely = self.dialect.delimiter == ";" and len(self.names) > 1
        if self.header:
            self._check_for_comments(lines[: self.start - file.first])

    def _check_for_comments(self, above_data: list[str]) -> None:
        """Point out a title or a header that looks like another program's comment."""
        advice = list(filter(None, map(self._comment_advice, above_data)))
        if advice and self.dialect.is_spaced and _COMMENT_MARK.fullmatch(self.names[0]):
            raise TableError(f"the header '{' '.join(self.names)}' looks like a comment", advice[0])
        if len(advice) > bool(_COMMENT_MARK.match(self.names[0])):  # "% fat" alone is a name.
            self.note(f"a line above the data looks like a comment. {advice[0]}")

    def _unmarked(self, row: list[str]) -> list[str]:
        """The row without the footnote marks on its numbers. Text keeps its marks."""
        bare = [cell.strip().strip(self.strip + " ") for cell in row]
        return [new if new != old and cells.is_number(new) else old for new, old in zip(bare, row)]

    def blocks(self, doing: str) -> Iterator[Block]:
        """All the rows of data, each as wide as the header. `doing` is shown as the progress."""
        width, done = len(self.names), 0
        records = dropwhile(lambda r: r[0] < self.start, self.dialect.records(self.file.lines()))
        while found := list(islice(records, max(BLOCK_CELLS // width, 100))):
            progress.text = f"{doing}: {done:,} rows"
            done += len(found)
            rows = [row if len(row) == width else self._resized(row, line) for line, row in found]
            unmarked = list(map(self._unmarked, rows)) if self.strip else rows
            yield Block([line for line, _ in found], unmarked, rows)

    def _resized(self, row: list[str], line: int) -> list[str]:
        """Pad or cut a row of another width, unless that loses a cell or a named column."""
        width, is_short = len(self.names), any(self.names[len(row) :]) and any(map(str.strip, row))
        if is_short or any(map(str.strip, row[width:])):
            header = "the header" if self.header else "the first row"
            count = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            cause = f"line {line} has {count}, but {header} has {width}: {str(row)[:80]}"
            if self.dialect.delimiter == "," and len(row) > width:
                cause += ". A comma within a number or a text needs quotes"
            raise TableError(cause, self.advice_to_skip(line))
        return (row + [""] * width)[:width]

    def repeated_header(self, block: Block) -> int:
        """The line of the first row that is the header again, or starts with its first word."""
        names, is_word = self.names, cells.are_words(self.names[:1])
        alike = ((n, row) for n, row in zip(block.lines, block.rows) if row[0].strip() == names[0])
        return next((n for n, row in alike if is_word or list(map(str.strip, row)) == names), 0)

    def end_above(self, line: int) -> int:
        """The last line of the row of data above this line, or 0 if there is none."""
        above = deque(self.dialect.records(self.file.lines(line - 1)) if line > 1 else [], maxlen=1)
        return sum(n + "".join(row).count("\n") for n, row in above if n >= self.start)

    def advice_to_skip(self, line: int) -> str:
        """The flag that leaves out a line which may be no part of the table."""
        end, text = self.end_above(line), deque(self.file.lines(line), maxlen=1)[0]
        advice = f"If the table ends at line {end}, pass --lines {self.file.first}-{end}"
        if not end:
            advice = f"If this line holds the names, below a title, pass --lines {line}-"
            advice = advice if cells.could_be_names(self.dialect.split(text)) else ""
        return self._comment_advice(text) or advice

    def _comment_advice(self, line: str) -> str:
        found = _COMMENT_MARK.match(line)
        if not found or found[1] in (self.dialect.comment, self.dialect.delimiter):
            return ""
        return f"If {found[1]} starts a comment, pass --comment {quote(found[1])}"
