"""The slow, thorough elimination, for a matrix that may be singular or ill-conditioned.

It never takes rounding error for a pivot, and afterwards it measures the error of its answer.
If x is the computed solution of A x = b, its error e solves A e = b − A x. That residual is summed
without rounding, and then one more elimination gives e.

The argument `eliminate` is always `gauss_jordan`, which is passed in from the layer above.
"""

from __future__ import annotations

from ..errors import PrecisionWarning, PureRegressError, SingularMatrixError, warn
from ..scalars.arithmetic import TINY, TOLERABLE_ERROR, all_finite, digits_left, dot, epsilon
from ..scalars.integer_ratios import as_integers
from ..scalars.matrix_checks import side_by_side, working_copy
from ..scalars.number_types import USE_FRACTIONS, Column, is_fraction
from ..scalars.portability import as_ratio, divide, mul
from ..scalars.type_aliases import Eliminate, Rows, Scalar


def reduction_with_care(A: Rows, eliminate: Eliminate) -> Rows:
    """Return the reduced row echelon form of A, in which mere rounding error counts as 0."""
    pivoting = CarefulPivoting(working_copy(A), len(A[0]))
    pivoting.margin = WIDE_MARGIN if isinstance(A[0][0], float) else 1
    for _ in eliminate(pivoting.rows, len(A[0]), pivoting):
        pass
    return checked_reduction(A, pivoting)


def checked_reduction(A: Rows, pivoting: CarefulPivoting) -> Rows:
    """Return the reduced rows of A, with a warning if a pivot may be only rounding error."""
    require_finite(pivoting.rows)
    warn_of_lost_pivot(A, pivoting.rows, pivoting.pivots, len(A[0]))
    if pivoting.doubtful and isinstance(A[0][0], float):
        warn(
            f"the pivot of column {pivoting.doubtful[0]} (counting from 0) is so small that "
            f"it may be only rounding error, so the rank may be lower. {USE_FRACTIONS}",
            PrecisionWarning,
        )
    return pivoting.rows


def require_finite(rows: Rows, advice: str = "rescale, or use Matrix.exact") -> None:
    """Refuse a result that overflowed."""
    if not all(map(all_finite, rows)):
        raise PureRegressError(f"the result overflows a float: {advice}")


def solve_quietly(A: Rows, B: Rows, eliminate: Eliminate) -> Rows:
    """Solve A X = B, or raise an error if A is singular. The caller checks the accuracy."""
    n, rows = len(A[0]), working_copy(side_by_side(A, B))
    pivoting = CarefulPivoting(rows, n)
    for operation, _, column, _ in eliminate(rows, n, pivoting):
        if operation == "no pivot":
            raise _singular(column, has_lost_pivot(A, rows, pivoting.pivots, column + 1))
    require_finite(rows)
    return [row[n:] for row in rows[:n]]


def solution_with_care(A: Rows, B: Rows, eliminate: Eliminate) -> Rows:
    """Solve A X = B, with a warning if rounding has left X only a few right digits."""
    X = solve_quietly(A, B, eliminate)
    check_digits(A, B, X, eliminate)
    return X


def check_digits(A: Rows, B: Rows, X: Rows, eliminate: Eliminate) -> None:
    """Warn if any column of X, in floats, solves A X = B to only a few digits."""
    if isinstance(X[0][0], float):
        try:
            errors = solve_quietly(A, scaled_residuals(A, B, X), eliminate)
        except (OverflowError, PureRegressError):  # The error is too large even to measure.
            errors = [[1]]
        warn_of_lost_digits(max(abs(error) for row in errors for error in row))


def scaled_residuals(A: Rows, B: Rows, X: Rows) -> Rows:
    """Return B − A X, summed exactly, with each column divided by the largest entry of its x."""
    n, rows = len(X), [as_integers(Column(row)) for row in side_by_side(A, B)]
    columns = []
    for k, x in enumerate(zip(*X)):
        whole, column = as_integers(Column(x)), []
        size, unit = as_ratio(max(map(abs, x)) or 1)
        for row in rows:
            a, b = row.numerators[:n], row.numerators[n + k]
            residual = b * whole.denominator - dot(a, whole.numerators)
            column.append(divide(residual * unit, row.denominator * whole.denominator * size))
        columns.append(column)
    return list(zip(*columns))


def warn_of_lost_digits(error: float) -> None:
    """Warn if an elimination's relative error leaves only a few right digits."""
    if error > TOLERABLE_ERROR:
        message = "elimination lost precision, as on an ill-conditioned matrix: "
        warn(f"{message}{digits_left(error)}. {USE_FRACTIONS}", PrecisionWarning)


def _singular(column: int, by_rounding: bool) -> SingularMatrixError:
    """Make the error for a matrix that has no pivot in this column."""
    cause = "a combination of the columns before it" if column else "zero"
    ending = "to the precision of its entries; null_space() shows how"
    if by_rounding:
        ending = f"but only once it is rounded. {USE_FRACTIONS}"
    error = SingularMatrixError(
        f"the matrix is singular: column {column} (counting from 0) is {cause}, {ending}"
    )
    error.column = column
    return error


# Which entry of a column becomes the pivot, and when the column has none.
#
# Dividing by a small pivot makes a row huge, and subtracting that row drowns the others. So partial
# pivoting takes the entry that is largest for its row's scale.
#
# Where a column depends on earlier ones, rounding leaves tiny numbers in place of zeros, and these
# must not be pivots. What elimination leaves of an entry a is a − Σ wₖaₖ, where the aₖ are the
# row's first entries in the pivot columns, and the weights wₖ express this column by those columns.
# Its rounding error is about ε (|a| + Σ |wₖaₖ|), or that of a pivot row times the multiple that was
# subtracted. An entry within this error counts as 0. The test is the same in any units.
#
# The entries may have been rounded before we saw them: 0.96 − 1 is out by 4 of its own epsilons.
# For the rank, an entry therefore counts as 0 up to 8 times that error, and is uncertain up to
# 1,000.


RULES = ("partial", "largest", "hand", "none")
WIDE_MARGIN, UNCERTAIN_MARGIN = 8, 1000
PRIME = 1_000_003_651


class PartialPivoting:
    """The usual rule: the pivot is the entry that is largest for its row's scale.

    A row's scale is the size of its largest entry at the start. `growth` is the most that a pivot
    row's entries have added up to, as a multiple of that scale.
    """

    def __init__(self, rows: Rows, width: int) -> None:
        self.rows, self.width = rows, width
        self.given_scales = [max(map(abs, row[:width])) or 1 for row in rows]
        self.scales = self.given_scales[:]  # These are swapped along with the rows.
        self.growth: Scalar = 1
        self.is_singular = False

    def choose(self, top: int, column: int) -> int | None:
        """Return the row of this column's pivot, or None if there are only zeros from `top` on."""
        rows, scales = self.rows, self.scales
        best, largest = None, 0.0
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
        """Whether each column had a pivot, and no multiplier of a row can have underflowed."""
        return not self.is_singular and min(self.scales) / max(self.scales) > TINY


class RowHistory:
    """The sizes of a row's first entries, and of the multiples of pivot rows taken from it."""

    def __init__(self, entries: list[Scalar]) -> None:
        self.entries = [abs(entry) for entry in entries]
        self.scale = max(self.entries)
        self.multiples: list[Scalar] = []

    def terms(
        self, column: int, pivots: list[int], weights: list[Scalar], above: list[Scalar]
    ) -> Scalar:
        """The size of what cancelled in this column. `above` holds that for the pivot rows."""
        own: Scalar = self.entries[column] + dot([self.entries[j] for j in pivots], weights)
        return max([own] + list(map(mul, self.multiples, above)))


class CarefulPivoting:
    """A pivoting rule that counts an entry as 0 if it is only rounding error.

    Of the other entries, it picks the one that is largest for its row's scale ("partial"), the
    "largest" as it stands, the first ("hand") or the top one ("none"). If there are no others, it
    sets the column's remaining entries to 0. It must be told if the elimination is `below_only`.
    """

    def __init__(
        self, rows: list[list[Scalar]], width: int, rule: str = "partial", below_only: bool = False
    ) -> None:
        if rule not in RULES:
            raise PureRegressError(f"pivoting must be one of {RULES}, not " + repr(rule))
        self.rows, self.rule, self.below_only = rows, rule, below_only
        self.pivots: list[int] = []  # The column of each row's pivot, so far.
        self.margin = 1  # An entry up to this many times its rounding error counts as 0.
        self.doubtful: list[int] = []  # The columns whose pivots may still be rounding error.
        self.epsilon = epsilon(type(rows[0][0]))
        self.histories = [RowHistory(row[:width]) for row in rows]
        # With the few digits of a hand calculation, only exact arithmetic can find the true zeros.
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
        best = self._first_nonzero(candidates, column) if candidates else None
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

    def _weights(self, column: int) -> list[Scalar]:
        """Express this column by the pivot columns, from the entries in the pivot rows."""
        rows, pivots = self.rows, self.pivots
        weights = [row[column] for row in rows[: len(pivots)]]
        for k in reversed(range(len(pivots) if self.below_only else 0)):
            later = dot([rows[k][j] for j in pivots[k + 1 :]], weights[k + 1 :])
            weights[k] = (weights[k] - later) / rows[k][pivots[k]]
        return weights

    def _first_nonzero(self, candidates: list[int], column: int) -> int | None:
        """Return the first of these rows whose entry is more than rounding error."""
        rows, histories, pivots, first = self.rows, self.histories, self.pivots, candidates[0]
        if self.independent is not None:
            return first if column in self.independent else None
        if not pivots or not self.epsilon:  # Nothing has been rounded.
            return first
        weights = list(map(abs, self._weights(column)))
        noise = self.epsilon * (len(pivots) + 1)
        largest_error = noise * histories[first].scale * (1 + sum(weights))
        if abs(rows[first][column]) > UNCERTAIN_MARGIN * largest_error:
            return first  # This quick test nearly always settles it.
        above: list[Scalar] = []
        for history in histories[: len(pivots)]:
            above.append(history.terms(column, pivots, weights, above))
        for i in candidates:
            error = noise * histories[i].terms(column, pivots, weights, above)
            if abs(rows[i][column]) > self.margin * error:
                if abs(rows[i][column]) < UNCERTAIN_MARGIN * error:
                    self.doubtful.append(column)
                return i
        return None


def has_lost_pivot(A: Rows, reduced: Rows, pivots: list[int], width: int) -> bool:
    """Whether the first `width` columns of A have more than the `pivots` that were found."""
    found, given = len(pivots), type(A[0][0])
    rounded = (given is int or is_fraction(given)) and not is_fraction(type(reduced[0][0]))
    return rounded and found < min(len(A), width) and found < len(independent_columns(A, width))


def warn_of_lost_pivot(A: Rows, reduced: Rows, pivots: list[int], width: int) -> None:
    """Warn if rounding has hidden a pivot of a matrix whose entries are exact."""
    if has_lost_pivot(A, reduced, pivots, width):
        message = "rounding made independent columns look dependent, so the result is wrong. "
        warn(message + USE_FRACTIONS, PrecisionWarning)


def independent_columns(A: Rows, width: int) -> list[int]:
    """Find the pivot columns by elimination modulo a large prime, which never rounds.

    Floats cannot tell [[10⁹ + 1, 10⁹], [10⁹, 10⁹ − 1]] from a singular matrix, but this can.
    Columns that are independent modulo the prime are truly so, and nearly always the reverse.
    """
    rows = [[a % PRIME for a in as_integers(Column(row[:width])).numerators] for row in A]
    found = []
    for j in range(width):
        top = next((row for row in rows if row[j]), None)
        if top:
            found.append(j)
            rows = [[(a * top[j] - row[j] * t) % PRIME for a, t in zip(row, top)] for row in rows]
    return found
