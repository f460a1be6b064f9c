"""Numbers such as −999 and dates such as 9999-12-31, which may be codes for a missing value.

Fitted as a number, a code pulls the fit far off. But an outlier may be real, so a value is doubted
only if it both lies apart from the rest of its column and looks like a code or repeats like one.
"""

from __future__ import annotations

import re
from collections import Counter
from datetime import date, timedelta
from itertools import product

from ..errors import PureRegressError
from . import cells, dates
from .column_types import UsedColumn
from .survey import KEPT, Survey

# Nines, repeated sevens or eights, the ends of 16-bit and 32-bit integers, and huge fill values.
_LIKE_A_CODE = re.compile(
    r"-?(99+(\.9+)?|99+[78]|777+|888+|999\.25|3276[78]|65535|214748364[78]|4294967295"
    r"|(1|9\.9\d*)e\+[23]\d|(1\.7|3\.4)\d*e\+30?8)|-9(\.9+)?|-0\.99+|-[678]999"
)
# For a missing date, programs write the day that they count from, the day before, or a distant day.
_LIKE_NO_DATE = re.compile(
    r"(0001|1753|1900|1970)-01-01|1899-12-3[01]|1969-12-31|[2-9]\d99-.*|4712-.*"
)


def refuse_codes(survey: Survey, uses: list[UsedColumn]) -> None:
    """Refuse a used column that may hold a code, unless the user has said what is missing."""
    if found := possible_codes(survey, uses):
        name, code, count = found[0]
        columns = [use.index for use in uses]
        dropping = survey.missing_flag([code for _, code, _ in found], columns)
        raise PureRegressError(
            f"'{cells.short(name)}' holds {code} in {count} of its rows, far from its other values",
            f"To say what it is, pass {dropping} if it means missing, or "
            f"{survey.missing_flag([], columns)} if it is a true value",
        )


def possible_codes(survey: Survey, uses: list[UsedColumn]) -> list[tuple[str, str, int]]:
    """The column, the spelling and the count of each value that is in doubt."""
    if survey.source.missing.given is not None:
        return []
    found = []
    for use in uses:
        if use.is_numeric:
            counts = survey.profiles[use.index].extremes
            found += [(use.name, _written(v), counts[v]) for v in codes(counts, use.span)]
        elif use.is_date:
            found += [(use.name, cell, count) for cell, count in _date_codes(survey, use).items()]
    return found


def _date_codes(survey: Survey, use: UsedColumn) -> Counter[str]:
    """The dates that look like a code and lie apart from the others, with their counts."""
    suspects: dict[str, date] = {}
    counts: Counter[str] = Counter()
    first = date.max
    last = date.min
    for block in survey.source.blocks("checking dates"):
        for cell in (row[use.index].strip() for row in block.rows):
            if time := dates.parse(cell, survey.source.date_format):
                day = time.date()
                if _LIKE_NO_DATE.fullmatch(day.isoformat()):
                    suspects[cell] = day
                    counts[cell] += 1
                else:
                    first = min(first, day)
                    last = max(last, day)
    for cell, day in suspects.items():
        gap = max(first - day, day - last)
        is_apart = first < last and gap > max(last - first, timedelta(days=365))
        if not is_apart and day.year not in (1, 9999):
            del counts[cell]
    return counts


def codes(extremes: Counter[float], known: list[float]) -> list[float]:
    """The values that may be codes. Two at each end are tried, as one may hide another.

    Args:
        extremes: The lowest and the highest values of a column, with how often each occurs.
        known: The ends of a range of values that are known to be true, or an empty list.

    >>> codes(Counter([2.1, 3.9, -999, 8.2]), []), codes(Counter([210, 390, 999, 820]), [])
    ([-999], [])
    """
    ends = sorted({*extremes, *known})
    for low, high in product((2, 1, 0), repeat=2):
        rest = ends[low : len(ends) - high]
        outer = ends[:low] + ends[len(ends) - high :]
        if rest and all(v not in known and _is_code(v, extremes[v], rest) for v in outer):
            return outer
    return []


def _is_code(value: float, count: int, rest: list[float]) -> bool:
    """Whether a value that occurs `count` times is out of place beside the others."""
    gap = max(rest[0] - value, value - rest[-1])
    spread = rest[-1] - rest[0]
    like_a_code = bool(_LIKE_A_CODE.fullmatch(_written(value)))
    if value <= -99 and rest[0] >= 0:  # It is the only negative value.
        return like_a_code or (count > 1 and len(rest) > 4)
    if like_a_code and (count > 1 or abs(value) >= 99):
        # A true 999 has neighbours of its own size.
        is_large = abs(value) > 2 * max(-rest[0], rest[-1]) or value < 0 <= rest[0]
        is_apart = gap > spread * (1 if count > 1 or value < 0 else 4)
        return (len(rest) > 1 or abs(value) > 999) and is_large and is_apart
    # Among many different values, true outliers are seldom all equal. They are mostly high.
    return count > 2 and len(rest) > KEPT and gap > spread * (2 if value < 0 else 6)


def _written(value: float) -> str:
    return repr(float(value)).removesuffix(".0")
