"""Text on its way out: results for a terminal or a file, and notes for standard error."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event, Thread
from typing import TextIO


def printable(text: str) -> str:
    r"""One line, in which a control character is spelled out and cannot act.

    >>> print(printable("a\nb"))
    a\nb
    """
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in text)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A table with its first column to the left, and the others to the right.

    >>> print(aligned([["a", "1"], ["bcd", "234"]]))
    a      1
    bcd  234
    """
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    )


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Write the text as UTF-8. If that fails, an earlier file at `path` is left whole."""
    with replacing(path) as file:
        file.write(text)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """Open a temporary file beside `path`, and rename it to `path` once it is fully written."""
    if os.path.exists(path) and not os.path.isfile(path):  # A device or a pipe has no earlier text.
        with open(path, "w", encoding="utf-8") as file:
            yield file
        return
    target = os.path.realpath(path)
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        if os.path.exists(target):  # A rename would replace a read-only file.
            open(target, "ab").close()
        with open(draft, "x", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        if error.filename not in (None, draft, target):  # The caller failed on another file.
            raise
        raise type(error)(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)


# Notes and progress go to standard error, so that they stay out of the results.


PATIENCE = 1.0  # Seconds before work counts as long.
WIDTH = 79  # The most that a line of progress takes, so that it does not wrap.
CLEAR = "\r" + " " * WIDTH + "\r"  # An old console would print an escape code as it stands.


class Progress:
    """What is being done now. Setting `text` costs nothing."""

    text = "working"


progress = Progress()


def note(message: str, label: str = "note") -> None:
    """One line on standard error. If nobody reads that, the work goes on."""
    start = CLEAR if sys.stderr.isatty() else ""
    try:
        print(f"{start}{label}: {printable(message)}", file=sys.stderr)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Send the rest of a broken stream nowhere, or Python would complain of it as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def showing_progress(wanted: bool = True) -> Iterator[None]:
    """On a terminal, keep a line that tells of long work, and clear it at the end."""
    done, started = Event(), time.monotonic()

    def show() -> None:
        while not done.wait(PATIENCE):
            seconds = time.monotonic() - started
            line = printable(f"{progress.text} ({seconds:.0f} s)")[:WIDTH]
            print(CLEAR + line, end="", file=sys.stderr, flush=True)
        print(CLEAR, end="", file=sys.stderr, flush=True)

    thread = Thread(target=show, daemon=True)
    if wanted and sys.stderr.isatty():
        thread.start()
    try:
        yield
    finally:
        done.set()
        if thread.is_alive():
            thread.join()
