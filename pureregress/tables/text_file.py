"""The lines of a text file, which can be read as often as needed."""

from __future__ import annotations

import io
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import IO, TextIO
from unicodedata import normalize

from .errors import TableError

SAMPLE_LINES = 300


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
