"""Which spellings in a column of categories are one level: 4 and 4.0, but not 3.1 and 3.10."""

from __future__ import annotations

import re

from . import cells


def same_levels(spellings: list[str], mark: str) -> dict[str, str]:
    """For each spelling, the first that means the same.

    >>> same_levels(["4.5", "4.50"], "."), same_levels(["3.1", "3.10"], ".")
    ({'4.5': '4.5', '4.50': '4.5'}, {'3.1': '3.1', '3.10': '3.10'})
    """
    labels = {s for s in spellings if not cells.is_number(s)}
    if labels:  # Beside A1, 1E1 and 01 are labels too.
        labels.update(s for s in spellings if re.search(r"^0\d|[eE]\d", s))
    labels |= _counted(set(spellings))
    first: dict[object, str] = {}
    return {
        s: first.setdefault(s if s in labels else cells.read(s, mark)[1:], s) for s in spellings
    }


def _counted(spellings: set[str]) -> set[str]:
    """Versions, months and the like, whose tails count: to 10 or 20, or to 50 by way of 49."""
    tails = {s: found[1] for s in spellings if (found := re.fullmatch(r"\d+[.,](\d\d\d?)", s))}
    reached = {10, 20} | {int(tail) + step for tail in tails.values() for step in (-1, 1)}
    counted = {s for s, tail in tails.items() if int(tail) in reached}
    twins = {s for s in tails if s.endswith("0") and s.rstrip("0") in spellings}
    # No count explains 4.00, or a lone 4.50 beside 4.5. Then the column's zeros are only padding.
    is_padded = twins - counted or any(tail.startswith("0") for tail in tails.values())
    return set() if is_padded else counted
