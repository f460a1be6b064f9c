"""Which entry of a column becomes the pivot, and when the column has none.

Dividing by a small pivot makes a row huge, and subtracting that row drowns the others. So partial
pivoting takes the entry that is largest for its row's scale.

Where a column depends on earlier ones, rounding leaves tiny numbers in place of zeros, and these
must not be pivots. What elimination leaves of an entry is

    Σ lᵢ aᵢⱼ wⱼ

where the aᵢⱼ are the entries that we began with, l combines the rows, and w the columns. Take
[[1, 2], [3, 6]]. Its second row less 3 times the first gives l = (−3, 1), and its second column
less 2 times the first gives w = (−2, 1). What is left is 6 − 6 − 6 + 6.

Each aᵢⱼ may have been rounded by a share ε before we saw it. So the result is uncertain by
ε Σ |lᵢ aᵢⱼ wⱼ|, which we call its noise. An entry within its noise counts as 0. This test is the
same in any units.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import PureRegressError
from ..scalars.arithmetic import SURE, TINY, WHOLE_FLOATS, dot, epsilon
from ..scalars.long_floats import more_digits_unless, rounded_to
from ..scalars.type_aliases import Rows, Scalar
from .modular import cleared, remainders

RULES = ("partial", "largest", "hand", "none")
# Entries may have more than one rounding: in floats, 0.96 − 1 is out by 4 of its own epsilons.
RANK_MARGIN = 8  # So for a rank, an entry counts as 0 up to this many times its noise.
DOUBTFUL_MARGIN = 1000  # A pivot within this many times its noise deserves a warning.


class PartialPivoting:
    """The usual rule: the pivot is the entry that is largest for its row's scale.

    A row's scale is the size of its largest entry at the start. `growth` is the most that a pivot
    row's entries have added up to, as a multiple of that scale.
    """

    def __init__(self, rows: Rows, width: int) -> None:
        self.rows = rows
        self.width = width
        self.given_scales = [max(map(abs, row[:width])) or 1 for row in rows]
        self.scales = self.given_scales[:]  # These are swapped along with the rows.
        self.growth: Scalar = 1
        self.is_singular = False

    def choose(self, top: int, column: int) -> int | None:
        """Return the row of this column's pivot, or None if there are only zeros from `top` on."""
        rows = self.rows
        scales = self.scales
        best = None
        largest: Scalar = 0
        for i in range(top, len(rows)):
            size = abs(rows[i][column]) / scales[i]
            if size > largest:
                best, largest = i, size
        if best is None:
            self.is_singular = True
            return None
        scales[top], scales[best] = scales[best], scales[top]
        growth = sum(map(abs, rows[best][column : self.width])) / scales[top]
        if growth > self.growth:
            self.growth = growth
        return best

    def is_usable(self) -> bool:
        """Whether each column had a pivot, and no row or multiplier can have underflowed."""
        return not self.is_singular and min(self.scales) > TINY * max(1, *self.scales)


class RowHistory:
    """How a row was made: its first form, plus multiples of the pivot rows' first forms."""

    def __init__(self, given: Sequence[Scalar], row: list[Scalar]) -> None:
        self.given = given
        self.sizes = list(map(abs, row[: len(given)]))
        self.scale = max(self.sizes) or 1
        self.multiples: list[Scalar] = []
        self.remainders: list[int] = []  # See `_is_truly_zero`.

    def subtract(self, factor: Scalar, pivot_row: RowHistory) -> None:
        """Note that this multiple of the pivot row is subtracted."""
        if factor:
            pairs = zip(self.multiples, pivot_row.multiples)
            self.multiples = [own - factor * other for own, other in pairs]
        self.multiples.append(-factor)


class CarefulPivoting:
    """A pivoting rule that counts an entry as 0 if it is within `margin` times its noise.

    Of the other entries, it picks the one that is largest for its row's scale ("partial"), the
    "largest" as it stands, the first ("hand") or the top one ("none"). If there are no others, it
    sets the column's remaining entries to 0. It must be told if the elimination is `below_only`.

    `A` is the matrix as it was given, and `rows` is the copy that is being reduced. `noise` is the
    ε of A's entries. If it `must_be_accurate`, it asks for more digits when the rounding of the
    elimination could change a pivot.
    """

    def __init__(
        self,
        A: Rows,
        rows: list[list[Scalar]],
        noise: Scalar,
        margin: int = 1,
        rule: str = "partial",
        below_only: bool = False,
        must_be_accurate: bool = False,
    ) -> None:
        if rule not in RULES:
            raise PureRegressError(f"pivoting must be one of {RULES}, not " + repr(rule))
        self.rows = rows
        self.margin = margin
        self.rule = rule
        self.below_only = below_only
        self.must_be_accurate = must_be_accurate
        self.kind = type(rows[0][0])
        self.noise = rounded_to(self.kind, noise)
        self.histories = list(map(RowHistory, A, rows))
        self.growth: Scalar = 1  # As in `PartialPivoting`.
        self._pivots_repeated = 0  # How many of them `_is_truly_zero` has used.
        self.pivots: list[int] = []  # The column of each row's pivot, so far.
        self.doubtful: list[int] = []  # The columns whose pivots are not far above their noise.

    def __call__(self, top: int, column: int) -> int | None:
        """The row of this column's pivot, or None."""
        rows = self.rows
        histories = self.histories
        candidates = list(range(top, len(rows)))
        if self.rule == "partial":
            candidates.sort(key=lambda i: (-abs(rows[i][column]) / histories[i].scale, i))
        elif self.rule == "largest":
            candidates.sort(key=lambda i: (-abs(rows[i][column]), i))
        best = self._first_above_noise(candidates, column)
        if self.rule == "none" and best not in (None, top):
            raise PureRegressError(
                f"the pivot in row {top}, column {column} (counting from 0) is zero, so "
                "elimination cannot go on without a swap: use pivoting='hand' or 'partial'"
            )
        if best is None:
            for row in rows[top:]:
                row[column] = self.kind(0)
        else:
            self._record(best, top, column)
        return best

    def _record(self, best: int, top: int, column: int) -> None:
        """Note that row `best` is about to move to `top`, and be subtracted from those below."""
        rows = self.rows
        histories = self.histories
        for i in range(top, len(rows)):
            if i != best:
                histories[i].subtract(rows[i][column] / rows[best][column], histories[best])
        growth = (
            sum(map(abs, rows[best][column : len(histories[best].sizes)])) / histories[best].scale
        )
        self.growth = growth if growth > self.growth else self.growth
        histories[top], histories[best] = histories[best], histories[top]
        self.pivots.append(column)

    def _weights(self, column: int) -> list[Scalar]:
        """Express this column by the pivot columns, from the entries in the pivot rows."""
        rows = self.rows
        pivots = self.pivots
        weights = [row[column] for row in rows[: len(pivots)]]
        for k in reversed(range(len(pivots) if self.below_only else 0)):
            later = dot([rows[k][j] for j in pivots[k + 1 :]], weights[k + 1 :])
            weights[k] = (weights[k] - later) / rows[k][pivots[k]]
        return weights

    def _first_above_noise(self, candidates: list[int], column: int) -> int | None:
        """Return the first of these rows whose entry is more than noise."""
        rounding = epsilon(self.kind)
        if not rounding:  # Fractions have neither noise nor rounding.
            return next((i for i in candidates if self.rows[i][column]), None)
        w = list(map(abs, self._weights(column))) + [1]
        used = self.pivots + [column]
        above = self.histories[: len(self.pivots)]
        scales = [history.scale for history in above]

        def terms(history: RowHistory) -> Scalar:  # Σ |aᵢⱼ wⱼ| for one row i
            total: Scalar = dot([history.sizes[j] for j in used], w)
            return total

        terms_above: list[Scalar] = []
        for i in candidates:
            size = abs(self.rows[i][column])
            history = self.histories[i]
            l = list(map(abs, history.multiples)) + [1]
            all_terms = dot(l, scales + [history.scale]) * sum(w)  # A bound on Σ |lᵢ aᵢⱼ wⱼ|.
            # In n steps, our own rounding changes the entry by up to n² ε × growth × those terms.
            trusted = SURE * len(used) ** 2 * rounding * self.growth * all_terms
            if size <= trusted and self._is_truly_zero(i, column):
                continue
            noise = self.noise * all_terms
            if noise and size <= DOUBTFUL_MARGIN * noise:  # It is close, so work out the true sum.
                terms_above = terms_above or list(map(terms, above))
                noise = self.noise * dot(l, terms_above + [terms(history)])
            more_digits_unless(not self.must_be_accurate or max(size, noise) >= trusted)
            if size > self.margin * noise:
                if size < DOUBTFUL_MARGIN * noise:
                    self.doubtful.append(column)
                return i
        return None

    def _is_truly_zero(self, i: int, column: int) -> bool:
        """Whether an entry would be 0 if we had never rounded: see modular.py."""
        histories = self.histories
        for history in histories:
            history.remainders = history.remainders or remainders([history.given])[0]
        for k in range(self._pivots_repeated, len(self.pivots)):
            j = self.pivots[k]
            pivot_row = histories[k].remainders
            for row in [history.remainders for history in histories[k + 1 :]]:
                row[j:] = cleared(row[j:], pivot_row[j:]) if row[j] else row[j:]
        self._pivots_repeated = len(self.pivots)
        return not histories[i].remainders[column]


def noise_of(A: Rows) -> Scalar:
    """The share ε by which A's entries may have been rounded. Whole numbers are taken as exact.

    So are Decimals of a few digits, as in a calculation by hand, where ε would drown every pivot.
    """
    kind = type(A[0][0])
    if are_whole(A) or (kind is not float and epsilon(kind) * 10**6 >= 1):
        return 0
    return epsilon(kind)


def are_whole(A: Rows) -> bool:
    """Whether every entry is a whole number. A huge float is whole only because it was rounded."""
    kind = type(A[0][0])
    if kind is not int:
        gap = 1 / WHOLE_FLOATS if kind is float else epsilon(kind) / 10
        for row in A:
            for a in row:
                if not abs(a) * gap < 1 or a % 1:
                    return False
    return True
