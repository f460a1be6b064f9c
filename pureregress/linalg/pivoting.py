"""Which entry of a column becomes the pivot, and when the column has none.

Partial pivoting takes the entry that is largest for its row's scale. But where a column depends
on earlier ones, rounding leaves crumbs in place of zeros, and a crumb must not be a pivot. An entry
is a crumb when it is within rounding error of the terms that cancelled to make it. That test is
the same in any units, for rows and for columns.
"""

from __future__ import annotations

from ..arithmetic import dot, epsilon
from ..errors import PureRegressError
from ..runtime import mul
from ..scalars import Scalar

RULES = ("partial", "hand", "none")


class Past:
    """What went into a row: its first entries, and multiples of the pivot rows. All unsigned."""

    def __init__(self, entries: list[Scalar]) -> None:
        self.entries = [abs(entry) for entry in entries]
        self.scale = max(self.entries)
        self.multiples: list[Scalar] = []


class Pivoting:
    """Chooses each pivot: the largest ("partial"), the first ("hand") or the top one ("none")."""

    def __init__(self, rows: list[list[Scalar]], width: int, rule: str) -> None:
        if rule not in RULES:
            raise PureRegressError(f"pivoting must be one of {RULES}, not " + repr(rule))
        self.rule = rule
        self.epsilon = epsilon(type(rows[0][0]))
        self.pasts = [Past(row[:width]) for row in rows]

    def choose(self, rows: list[list[Scalar]], pivots: list[int], column: int) -> int | None:
        """The row of this column's pivot, which the caller must swap to the top, or None."""
        top, pasts = len(pivots), self.pasts
        candidates = [i for i in range(top, len(rows)) if rows[i][column] != 0]
        if self.rule == "partial":
            candidates.sort(key=lambda i: (-abs(rows[i][column]) / pasts[i].scale, i))
        best = self._first_sound(candidates, rows, pivots, column)
        if best is None:
            return None
        if self.rule == "none" and best != top:
            raise PureRegressError(
                f"the pivot in row {top}, column {column} is zero, so elimination cannot go on "
                "without a swap: use pivoting='hand' or 'partial'"
            )
        for i in range(top, len(rows)):
            if i != best:
                pasts[i].multiples.append(abs(rows[i][column] / rows[best][column]))
        pasts[top], pasts[best] = pasts[best], pasts[top]
        return best

    def _first_sound(
        self, candidates: list[int], rows: list[list[Scalar]], pivots: list[int], column: int
    ) -> int | None:
        """The first candidate that is no crumb."""
        if not candidates or not pivots or not self.epsilon:
            return candidates[0] if candidates else None
        # Each candidate is what its row has left of: this column − Σ shares × pivot columns.
        shares = [abs(row[column]) for row in rows[: len(pivots)]]
        noise = self.epsilon * (len(pivots) + 1)
        first = candidates[0]
        if abs(rows[first][column]) > noise * self.pasts[first].scale * (1 + sum(shares)):
            return first  # It stands above a bound on every term, as it nearly always does.

        inherited: list[Scalar] = []

        def terms(past: Past) -> Scalar:
            own: Scalar = past.entries[column] + dot([past.entries[j] for j in pivots], shares)
            return max([own] + list(map(mul, past.multiples, inherited)))

        for past in self.pasts[: len(pivots)]:
            inherited.append(terms(past))
        sound = (i for i in candidates if abs(rows[i][column]) > noise * terms(self.pasts[i]))
        return next(sound, None)
