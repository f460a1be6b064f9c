"""Notes and progress. They go to standard error, so that they stay out of the results."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import TextIO

from .text_output import printable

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
    done = Event()
    started = time.monotonic()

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
