"""Dates and times as numbers: the days since the start of 1970."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from itertools import product
from shlex import quote

# The spellings that advice can offer. None of them is ever used without being asked for.
_ORDERS = "dmY mdY Ymd dmy mdy dbY dby bdY dBY BdY Ym mY bY BY"
_DAYS = [mark.join("%" + code for code in order) for order in _ORDERS.split() for mark in "/.- "]
_DAYS += ["%b %d, %Y", "%B %d, %Y", ""]
_TIMES = ["", "%H:%M", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M %p", "%I:%M:%S %p"]


def parse(cell: str, date_format: str | None) -> datetime | None:
    """The time that a cell spells in this format or in ISO 8601, or else None."""
    if date_format and (time := _in_format(cell, date_format)):
        return time
    with suppress(ValueError):  # Before Python 3.11, it does not know Z for UTC.
        return datetime.fromisoformat(cell.replace("Z", "+00:00"))
    return None


def all_match(column: Sequence[str], date_format: str) -> bool:
    """Whether there are cells, and each is a time in this format."""
    return bool(column) and all(_in_format(cell, date_format) for cell in column)


def are_compact(column: Sequence[str]) -> bool:
    """Whether the cells are numbers that could all be dates, as 20250131 could."""
    is_recent = all(re.fullmatch(r"(1[89]|20)\d{6}", cell) for cell in column)
    return is_recent and all_match(column, "%Y%m%d")


def _in_format(cell: str, date_format: str) -> datetime | None:
    if not re.search("%[YyGcx]", date_format):  # With no year, count from 1970 and not from 1900.
        cell = "1970 " + cell
        date_format = "%Y " + date_format
    with suppress(ValueError, re.error):
        return datetime.strptime(cell, date_format)
    return None


def days_since_1970(time: datetime) -> Fraction:
    """The exact number of days. A time that has a time zone is counted in UTC.

    >>> days_since_1970(datetime(1970, 1, 3, 12))
    Fraction(5, 2)
    """
    start = datetime(1970, 1, 1, tzinfo=timezone.utc if time.tzinfo else None)
    tick = timedelta(microseconds=1)
    return Fraction((time - start) // tick, timedelta(days=1) // tick)


def format_advice(column: Sequence[str]) -> str:
    """The flag for each common format that reads all of these cells.

    >>> format_advice(["03/04/2025"])
    'To read it, pass --date-format %d/%m/%Y or --date-format %m/%d/%Y'
    """
    formats = (f"{day} {time}".strip() for day, time in product(_DAYS, _TIMES))
    flags = [f"--date-format {quote(f)}" for f in formats if f and all_match(column, f)]
    if not flags:
        return "Give its spelling with --date-format, in the codes of Python's strptime"
    return "To read it, pass " + " or ".join(flags[:2])
