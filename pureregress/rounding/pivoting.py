"""Which entry of a column becomes the pivot, and when the column has none.

Partial pivoting takes the entry that is largest for its row's scale. But where a column depends
on earlier ones, rounding leaves crumbs in place of zeros, and a crumb must not be a pivot.

The entries above a column's candidates are its shares of the pivot columns, and a candidate is
what its row had left: a − Σ shareₖ × aₖ, in that row's first entries. So its rounding error is
about ε (|a| + Σ |shareₖ aₖ|), or that of a pivot row times the multiple that it took of that row.
An entry within this error is a crumb. The test is the same in any units, for rows and columns.

The entries may have been noisy before we saw them: 0.96 − 1 is out by 4 of its own epsilons. For
the rank, a crumb may therefore be 8 times that error, and a pivot is in doubt up to 1,000 times.
"""

from __future__ import annotations

from ..errors import PrecisionWarning, PureRegressError, warn
from ..scalars.arithmetic import dot, epsilon
from ..scalars.integer_ratios import as_integers
from ..scalars.number_types import Column, is_fraction
from ..scalars.portability import mul
from ..scalars.type_aliases import Rows, Scalar
from .lost_digits import USE_FRACTIONS

RULES = ("partial", "largest", "hand", "none")
WIDE_MARGIN, DOUBTFUL = 8, 1000


class RowHistory:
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


class CarefulPivoting:
    """A rule that picks the entry that is largest for its row's scale ("partial"), the "largest"
    as it stands, the first ("hand") or the top one ("none").

    It passes over crumbs, and sweeps them to 0 where there is nothing else. It must be told if the
    elimination clears `below_only`.
    """

    def __init__(
        self, rows: list[list[Scalar]], width: int, rule: str = "partial", below_only: bool = False
    ) -> None:
        if rule not in RULES:
            raise PureRegressError(f"pivoting must be one of {RULES}, not " + repr(rule))
        self.rows, self.rule, self.below_only = rows, rule, below_only
        self.pivots: list[int] = []  # The column of each row's pivot, so far.
        self.margin = 1  # How many times its rounding error a crumb may be.
        self.doubtful: list[int] = []  # The columns whose pivots may be crumbs all the same.
        self.epsilon = epsilon(type(rows[0][0]))
        self.histories = [RowHistory(row[:width]) for row in rows]
        # With the few digits of a hand calculation, no test can tell a crumb. Remainders can.
        by_hand = not isinstance(rows[0][0], float) and self.epsilon >= 1e-6
        self.independent = independent_columns(rows, width) if by_hand else None

    def __call__(self, top: int, column: int) -> int | None:
        """The row of this column's pivot, or None."""
        rows = self.rows
        candidates = [i for i in range(top, len(rows)) if rows[i][column] != 0]
        if self.rule == "partial":
            candidates.sort(key=lambda i: (-abs(rows[i][column]) / self.histories[i].scale, i))
        elif self.rule == "largest":
            candidates.sort(key=lambda i: (-abs(rows[i][column]), i))
        best = self._first_sound(candidates, column) if candidates else None
        if self.rule == "none" and best not in (None, top):
            raise PureRegressError(
                f"the pivot in row {top}, column {column} (counting from 0) is zero, so "
                "elimination cannot go on without a swap: use pivoting='hand' or 'partial'"
            )
        if best is None:
            for i in candidates:
                rows[i][column] -= rows[i][column]
        else:
            self._record(best, top, column)
        return best

    def _record(self, best: int, top: int, column: int) -> None:
        """Note that row `best` is about to move to `top`, and be subtracted from those below."""
        rows, histories = self.rows, self.histories
        for i in range(top, len(rows)):
            if i != best:
                histories[i].multiples.append(abs(rows[i][column] / rows[best][column]))
        histories[top], histories[best] = histories[best], histories[top]
        self.pivots.append(column)

    def _shares(self, column: int) -> list[Scalar]:
        """The column's recipe from the pivot columns. Clearing above the pivots writes it there."""
        rows, pivots = self.rows, self.pivots
        shares = [row[column] for row in rows[: len(pivots)]]
        for k in reversed(range(len(pivots) if self.below_only else 0)):
            later = dot([rows[k][j] for j in pivots[k + 1 :]], shares[k + 1 :])
            shares[k] = (shares[k] - later) / rows[k][pivots[k]]
        return shares

    def _first_sound(self, candidates: list[int], column: int) -> int | None:
        """The first candidate that is no crumb."""
        rows, histories, pivots, first = self.rows, self.histories, self.pivots, candidates[0]
        if self.independent is not None:
            return first if column in self.independent else None
        if not pivots or not self.epsilon:  # Nothing has been rounded.
            return first
        shares = list(map(abs, self._shares(column)))
        noise = self.epsilon * (len(pivots) + 1)
        if abs(rows[first][column]) > DOUBTFUL * noise * histories[first].scale * (1 + sum(shares)):
            return first  # It stands above a bound on every term, as it nearly always does.
        above: list[Scalar] = []
        for history in histories[: len(pivots)]:
            above.append(history.terms(column, pivots, shares, above))
        for i in candidates:
            error = noise * histories[i].terms(column, pivots, shares, above)
            if abs(rows[i][column]) > self.margin * error:
                self.doubtful += [column] * (abs(rows[i][column]) < DOUBTFUL * error)
                return i
        return None


def pivoting_for_rank(A: Rows, rows: list[list[Scalar]]) -> CarefulPivoting:
    """The rule for a working copy of A, when what matters is which columns are dependent."""
    pivoting = CarefulPivoting(rows, len(A[0]))
    pivoting.margin = WIDE_MARGIN if isinstance(A[0][0], float) else 1
    return pivoting


# Whether rounding has hidden a pivot of a matrix whose entries are exact.
#
# Floats cannot tell [[10⁹ + 1, 10⁹], [10⁹, 10⁹ − 1]] from a singular matrix. Remainders after
# division by a prime never round and never grow, and rows that are independent in remainders are
# independent in fact.


PRIME = 1_000_003_651


def has_lost_pivot(A: Rows, reduced: Rows, pivots: list[int], width: int) -> bool:
    """Whether the first `width` columns of A have more than the `pivots` that were found."""
    found, given = len(pivots), type(A[0][0])
    rounded = (given is int or is_fraction(given)) and not is_fraction(type(reduced[0][0]))
    return rounded and found < min(len(A), width) and found < len(independent_columns(A, width))


def warn_of_lost_pivot(A: Rows, reduced: Rows, pivots: list[int], width: int) -> None:
    """Warn if they have."""
    if has_lost_pivot(A, reduced, pivots, width):
        message = "rounding made independent columns look dependent, so the result is wrong. "
        warn(message + USE_FRACTIONS, PrecisionWarning)


def independent_columns(A: Rows, width: int) -> list[int]:
    """The pivot columns in remainders: never more than the true ones, and nearly never fewer."""
    rows = [[a % PRIME for a in as_integers(Column(row[:width])).numerators] for row in A]
    found = []
    for j in range(width):
        top = next((row for row in rows if row[j]), None)
        if top:
            found.append(j)
            rows = [[(a * top[j] - row[j] * t) % PRIME for a, t in zip(row, top)] for row in rows]
    return found
