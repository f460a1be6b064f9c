"""Which entry of a column becomes the pivot, and when the column has none.

Partial pivoting takes the entry that is largest for its row's scale. But where a column depends
on earlier ones, rounding leaves crumbs in place of zeros, and a crumb must not be a pivot.

The entries above a column's candidates are its shares of the pivot columns, and a candidate is
what its row had left: a − Σ shareₖ × aₖ, in that row's first entries. So its rounding error is
about ε (|a| + Σ |shareₖ aₖ|), or that of a pivot row times the multiple that it took of that row.
An entry within this error is a crumb. The test is the same in any units, for rows and columns.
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

    def terms(
        self, column: int, pivots: list[int], shares: list[Scalar], above: list[Scalar]
    ) -> Scalar:
        """The size of what cancelled in this column. `above` holds that for the pivot rows."""
        own: Scalar = self.entries[column] + dot([self.entries[j] for j in pivots], shares)
        return max([own] + list(map(mul, self.multiples, above)))


class Pivoting:
    """Chooses each pivot: the largest ("partial"), the first ("hand") or the top one ("none").

    If the `independent` columns are known, they alone have pivots, and nothing is a crumb.
    """

    def __init__(
        self, rows: list[list[Scalar]], width: int, rule: str, independent: list[int] | None
    ) -> None:
        if rule not in RULES:
            raise PureRegressError(f"pivoting must be one of {RULES}, not " + repr(rule))
        self.rows, self.rule, self.independent = rows, rule, independent
        self.epsilon = epsilon(type(rows[0][0]))
        self.pasts = [Past(row[:width]) for row in rows]

    def choose(self, pivots: list[int], column: int) -> int | None:
        """The row of this column's pivot, or None."""
        rows, top = self.rows, len(pivots)
        candidates = [i for i in range(top, len(rows)) if rows[i][column] != 0]
        if self.rule == "partial":
            candidates.sort(key=lambda i: (-abs(rows[i][column]) / self.pasts[i].scale, i))
        best = self._first_sound(candidates, pivots, column) if candidates else None
        if self.rule == "none" and best not in (None, top):
            raise PureRegressError(
                f"the pivot in row {top}, column {column} (counting from 0) is zero, so "
                "elimination cannot go on without a swap: use pivoting='hand' or 'partial'"
            )
        return best

    def record(self, best: int, top: int, column: int) -> None:
        """Note that row `best` is about to move to `top`, and be subtracted from those below."""
        rows, pasts = self.rows, self.pasts
        for i in range(top, len(rows)):
            if i != best:
                pasts[i].multiples.append(abs(rows[i][column] / rows[best][column]))
        pasts[top], pasts[best] = pasts[best], pasts[top]

    def _first_sound(self, candidates: list[int], pivots: list[int], column: int) -> int | None:
        """The first candidate that is no crumb."""
        rows, pasts, first = self.rows, self.pasts, candidates[0]
        if self.independent is not None:
            return first if column in self.independent else None
        if not pivots or not self.epsilon:  # Nothing has been rounded.
            return first
        shares = [abs(row[column]) for row in rows[: len(pivots)]]
        noise = self.epsilon * (len(pivots) + 1)
        if abs(rows[first][column]) > noise * pasts[first].scale * (1 + sum(shares)):
            return first  # It stands above a bound on every term, as it nearly always does.
        above: list[Scalar] = []
        for past in pasts[: len(pivots)]:
            above.append(past.terms(column, pivots, shares, above))
        for i in candidates:
            if abs(rows[i][column]) > noise * pasts[i].terms(column, pivots, shares, above):
                return i
        return None
