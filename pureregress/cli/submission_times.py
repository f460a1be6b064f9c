"""When each row of answers was submitted, as forms and Moodle write it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

NO_TIME = ("", "-")  # An attempt that is still open has none, and counts as the earliest.
# What looks like a time, in whatever language.
TIME = re.compile(
    r"\b\d{1,4}([-/.]) ?\d\d?\1 ?\d{2,4}\b"  # 4/3/26
    r"|(?<!\d)20\d\d\D.{0,30}\d:\d\d"  # A year, and then a clock.
    r"|(?:\d\S{0,2} \S{3,12}|\w{3} \d\d?,?) 20\d\d\b"  # 4. März 2026, or Mar 4, 2026
)
CLOCK = re.compile(
    r"[ T](?P<hours>\d\d?):(?P<minutes>\d\d)(?::(?P<seconds>\d\d(?:\.\d+)?))?"
    r"(?i: ?(?P<half>[ap])\.? ?m\.?)? ?(?:Z|[A-Z]{3,5})?"
    r"(?:(?P<sign>[-+])(?P<zone_hours>\d\d?):?(?P<zone_minutes>\d\d)??)?$"
)
WEEKDAY = re.compile(r"(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]* ")
DAYS = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d-%m-%Y", "%m-%d-%Y"]
DAYS += ["%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y"]
DAYS += ["%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y"]

Reading = dict[str, datetime]  # The time in each cell that one format of the day can read.


def holds_times(column: Sequence[str]) -> bool:
    """Whether most of the filled cells look like times, even if they cannot be read."""
    filled = [cell for cell in column if cell not in NO_TIME]
    return 2 * sum(bool(TIME.search(cell)) for cell in filled) > len(filled)


def readings(column: Sequence[str]) -> list[Reading]:
    """The ways to read a column. 3/4/2026 has two, unless a cell such as 3/14/2026 rules one out.

    >>> len(readings(["3/4/2026"])), len(readings(["3/4/2026", "3/14/2026"]))
    (2, 1)
    """
    found = [{cell: time for cell in column if (time := _time(cell, day))} for day in DAYS]
    best = [each for each in found if not any(each.keys() < other.keys() for other in found)]
    return [each | dict.fromkeys(NO_TIME, datetime.min) for each in best]


def may_be_latest(cells: Sequence[str], ways: Sequence[Reading]) -> set[int]:
    """The index of each cell that is the latest in some reading. If none reads them, of all."""
    found: set[int] = set()
    for times in (each for each in ways if each.keys() >= set(cells)):
        latest = max(times[cell] for cell in cells)
        found.update(i for i, cell in enumerate(cells) if times[cell] == latest)
    return found or set(range(len(cells)))


def _time(cell: str, day_format: str) -> datetime | None:
    text = WEEKDAY.sub("", " ".join(cell.replace(",", " ").split()))
    clock = CLOCK.search(text)
    with suppress(ValueError, OverflowError):
        if not clock:
            return datetime.strptime(text, day_format)
        return datetime.strptime(text[: clock.start()], day_format) + _since_midnight(clock)
    return None


def _since_midnight(clock: re.Match[str]) -> timedelta:
    """An offset such as GMT+1 is taken off, since summer time changes it within a table."""
    hours = int(clock["hours"])
    if clock["half"]:
        hours = hours % 12 + 12 * (clock["half"] in "pP")
    time = timedelta(
        hours=hours, minutes=int(clock["minutes"]), seconds=float(clock["seconds"] or 0)
    )
    zone = timedelta(hours=int(clock["zone_hours"] or 0), minutes=int(clock["zone_minutes"] or 0))
    return time + zone if clock["sign"] == "-" else time - zone
