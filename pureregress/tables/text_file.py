"""The lines of a text file, which can be read as often as needed."""

from __future__ import annotations

import io
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import IO, TextIO
from unicodedata import normalize

from .. import limits
from ..errors import PureRegressError

END = sys.maxsize  # The last line of a range that runs to the end of the file.
SAMPLE_LINES = 300  # The delimiter and the header are found from this many lines,
SAMPLE_CHARACTERS = 300_000  # or from fewer, if they are long.


@contextmanager
def opened(path: str, encoding: str, lines: str | None = None) -> Iterator[TextFile]:
    """Open a file, or standard input for "-". A pipe is copied, so that it can be read twice."""
    with ExitStack() as stack:
        raw: IO[bytes] = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        if path == "-" or not raw.seekable():
            pipe = raw
            raw = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, raw)
        try:
            text = io.TextIOWrapper(raw, encoding=encoding, newline="")
        except LookupError:
            raise PureRegressError(f"--encoding {encoding} is not a known text encoding") from None
        yield TextFile(text, "the input" if path == "-" else path, lines)


class TextFile:
    """The chosen lines of a file, counted from 1.

    Args:
        file: The open file.
        label: What messages call it.
        lines: The ranges to read, as in "1-1,3-". By default, all the lines.
    """

    def __init__(self, file: TextIO, label: str, lines: str | None = None) -> None:
        self.file = file
        self.label = label if lines is None else f"{label} (lines {lines})"
        self.is_chosen = lines is not None  # Whether the user has said where the table is.
        self.ranges = [(1, END)] if lines is None else _ranges(lines)
        self.first = self.ranges[0][0]

    def lines(self, last: int = END) -> Iterator[str]:
        """The lines from `first` up to `last`. One that lies between two ranges comes as ""."""
        self.file.seek(0)
        longest = limits.MAX_LINE_LENGTH
        every_line = iter(partial(self.file.readline, longest + len("\r\n")), "")
        ranges = iter(self.ranges)
        start, end = next(ranges)
        try:
            for number, line in enumerate(islice(every_line, min(last, self.ranges[-1][1])), 1):
                if len(line) > longest:
                    what = f"or more characters in line {number}"
                    limits.enforce("MAX_LINE_LENGTH", len(line.rstrip("\r\n")), what)
                if number > end:
                    start, end = next(ranges)
                if number >= start:
                    if "\0" in line:
                        raise self._nul_error(number)
                    # Some systems write ü as one character, and others as two. Make them equal.
                    yield line if line.isascii() else normalize("NFC", line.lstrip("\ufeff"))
                elif number > self.first:
                    yield ""
        except UnicodeError:
            raise PureRegressError(
                f"{self.label} is not {self.file.encoding} text",
                "Pass its encoding: --encoding utf-16 for Excel's Unicode text, or "
                "--encoding cp1252 for its plain CSV. A workbook must be saved as CSV first",
            ) from None

    def sample(self, comment: str) -> list[str]:
        """The first lines, with enough of them that are neither blank nor comments."""
        lines = []
        rows = characters = 0
        for line in self.lines():
            lines.append(line)
            if line.strip() and not (comment and line.startswith(comment)):
                rows += 1
                characters += len(line)
            if rows == SAMPLE_LINES or (rows > 3 and characters > SAMPLE_CHARACTERS):
                break
        return lines

    def flag(self, *parts: tuple[int, int]) -> str:
        """The flag that reads just these parts of the chosen lines.

        >>> TextFile(io.StringIO(), "a file", "2-").flag((1, 4), (6, END))
        '--lines 2-4,6-'
        """
        shared = [(max(a, c), min(b, d)) for a, b in parts for c, d in self.ranges]
        return "--lines " + ",".join(f"{a}-{'' if b == END else b}" for a, b in shared if a <= b)

    def _nul_error(self, line: int) -> PureRegressError:
        advice = f"Delete them, or pass {self.flag((1, line - 1))} to read what is above"
        if line == self.first:  # UTF-16 has such bytes in every line.
            advice = "UTF-16 has them too: for that, pass --encoding utf-16-le. A workbook must "
            advice += f"be saved as CSV first. To skip the line, pass --lines {line + 1}-"
        cause = f"line {line} holds NUL (zero) bytes, as a power cut can leave"
        return PureRegressError(cause, advice)


def _ranges(text: str) -> list[tuple[int, int]]:
    """The first and the last line of each range in a text such as "1-1,3-"."""
    ranges: list[tuple[int, int]] = []
    for part in text.split(","):
        ends = re.fullmatch(r"(\d{0,15})-(\d{0,15})", part.strip())
        first, last = (int(ends[1] or 1), int(ends[2] or END)) if ends else (0, 0)
        if not (ranges[-1][1] if ranges else 0) < first <= last:
            raise PureRegressError(
                "--lines takes a range such as 3-20, 61- or -124, or several in order, "
                f"such as 1-1,3-, not '{text}'"
            )
        ranges.append((first, last))
    return ranges
