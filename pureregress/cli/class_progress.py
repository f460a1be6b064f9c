"""The progress of work on a whole class."""

from __future__ import annotations

import sys
import time
from collections.abc import Collection, Iterator

from ..progress import note, progress
from ..scalars.type_aliases import Kind

MANY = 50  # Papers or rows that take long enough to deserve a line in a log.
SECONDS = 5  # A log also gets a line after this long without one.


def tell(text: str, is_milestone: bool) -> None:
    """A terminal always shows the progress. A log gets a line of it now and then."""
    progress.text = text
    if is_milestone and not sys.stderr.isatty():
        note(text, "progress")


def counted(items: Collection[Kind], doing: str) -> Iterator[Kind]:
    """Yield the items, and tell which is being worked on, as in "marking row 50 of 120"."""
    last_line = time.monotonic()
    for k, item in enumerate(items, 1):
        is_milestone = k % MANY == 0 or time.monotonic() - last_line > SECONDS
        tell(f"{doing} {k} of {len(items)}", is_milestone)
        if is_milestone:
            last_line = time.monotonic()
        yield item
