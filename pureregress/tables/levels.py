"""The levels of a text column: its different values, each of which may have several spellings."""

from __future__ import annotations

import re

from . import cells


def same_levels(spellings: list[str], mark: str, any_case: bool) -> dict[str, str]:
    """For each spelling of a level, the first one that means the same.

    Args:
        spellings: The different cells.
        mark: The decimal mark, for those that are numbers.
        any_case: Whether words that differ only in letter case or spacing are one level.

    >>> same_levels(["4.5", "4.50"], ".", False), same_levels(["clay", "Clay"], ".", True)
    ({'4.5': '4.5', '4.50': '4.5'}, {'clay': 'clay', 'Clay': 'clay'})
    """
    labels = {s for s in spellings if not cells.is_number(s)}
    if labels:  # Beside A1, 1E1 and 01 are labels too.
        labels.update(s for s in spellings if re.search(r"^0\d|[eE]\d", s))
    labels |= _counted(set(spellings))

    def meaning(spelling: str) -> object:
        if spelling not in labels:
            return cells.read(spelling, mark)[1:]
        return cells.folded(spelling) if any_case else spelling

    first: dict[object, str] = {}
    return {spelling: first.setdefault(meaning(spelling), spelling) for spelling in spellings}


def _counted(spellings: set[str]) -> set[str]:
    """The spellings that are versions or the like, where 3.10 follows 3.9 and is not 3.1.

    The digits after the mark are taken for a count if they are 10 or 20, or are next to another
    spelling's, as 50 is to 49.
    """
    tails = {s: found[1] for s in spellings if (found := re.fullmatch(r"\d+[.,](\d\d\d?)", s))}
    reached = {10, 20} | {int(tail) + step for tail in tails.values() for step in (-1, 1)}
    counted = {s for s, tail in tails.items() if int(tail) in reached}
    twins = {s for s in tails if s.endswith("0") and s.rstrip("0") in spellings}
    # No count explains 4.00, or a lone 4.50 beside 4.5. Then the column's zeros are only padding.
    is_padded = twins - counted or any(tail.startswith("0") for tail in tails.values())
    return set() if is_padded else counted
