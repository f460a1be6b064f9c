"""Inverses, solutions, determinants and echelon forms, each in numbers that have enough digits.

- A small matrix of whole numbers is eliminated exactly, in ints, and the result is rounded once.
- Fractions are never rounded.
- Floats are tried first, and their answer stands if conditioning.py shows that it is accurate.
- Anything else goes through the same elimination in long floats.
"""

from __future__ import annotations

from ..errors import PrecisionWarning, PureRegressError, SingularMatrixError, warn
from ..exactfit import eliminate
from ..scalars.arithmetic import SMALLEST, SURE, WHOLE_FLOATS, all_finite
from ..scalars.integer_ratios import quotient, whole_rows
from ..scalars.long_floats import LongFloat, digits_for, rounded_to, with_enough_digits
from ..scalars.matrix_checks import identity_rows, side_by_side
from ..scalars.number_types import INT_OR_FLOAT, dividing_kind, is_fraction
from ..scalars.portability import EPSILON, PRECISION, add, as_ratio
from ..scalars.type_aliases import Ratio, Rows, Scalar, Tuples
from .conditioning import eliminate_forward, quick_inverse, quick_pivots, quick_solution
from .gauss_jordan import gauss_jordan
from .modular import independent_columns, reduced_remainders
from .pivoting import RANK_MARGIN, CarefulPivoting, are_whole, noise_of

FEW_ROWS = 30  # Up to this size, exact elimination is quick.
IN_FRACTIONS = "Fractions, as in Matrix.exact, have no such limit"


def inverse(A: Tuples) -> Rows:
    """A⁻¹, for a square A."""
    I = identity_rows(len(A), float if type(A[0][0]) is float else int)
    rows = None if is_small_and_whole(A) else in_floats(A, I)
    X = quick_inverse(rows) if rows else None
    return X or Reduction(A, I, dividing_kind(A[0][:1])).solution()


def solution(A: Tuples, B: Tuples) -> Rows:
    """The X with A X = B, for a square A."""
    rows = None if is_small_and_whole(A) else in_floats(A, B)
    X = quick_solution(rows, len(A)) if rows else None
    return X or Reduction(A, B, dividing_kind([A[0][0], B[0][0]])).solution()


def determinant(A: Tuples) -> Scalar:
    """det A, for a square A. It is 0 if A is clearly singular to the precision of its entries."""
    kind = dividing_kind(A[0][:1])
    no_columns = [()] * len(A)
    rows = None if is_small_and_whole(A) else in_floats(A, no_columns)
    pivots = quick_pivots(rows) if rows else None
    top, bottom = product(pivots or [])
    # If a float can hold every digit of a whole determinant, then every digit should be right.
    if not pivots or (abs(top) < int(WHOLE_FLOATS) * bottom and are_whole(A)):
        reduction = Reduction(A, no_columns, kind)
        reduction.warn_if_nearly_singular()
        if reduction.doubtful and len(reduction.pivots) < len(A):
            # The pivots fade into the noise with no gap, so none of them is clearly 0.
            reduction = Reduction(A, no_columns, kind, margin=0)
        top, bottom = product(reduction.divisors) if len(reduction.pivots) == len(A) else (0, 1)
    try:
        det = quotient(top, bottom, kind)
    except OverflowError:
        raise PureRegressError("the determinant is too large for a float", IN_FRACTIONS)
    if top and kind is float and abs(det) < SMALLEST:
        raise PureRegressError("the determinant is not 0, but too small for a float", IN_FRACTIONS)
    return det


def echelon_form(A: Tuples, margin: int = RANK_MARGIN) -> Rows:
    """The reduced row echelon form of A."""
    m = len(A)
    n = len(A[0])
    no_columns = [()] * len(A)
    rows = None if is_small_and_whole(A) else in_floats(A, no_columns)
    # Usually the first columns are independent.
    X = quick_solution(rows, min(m, n)) if rows else None
    if X and not has_tiny_entry(X, SURE):
        top = [one + tuple(x) for one, x in zip(identity_rows(len(X), float), X)]
        return top + [(0.0,) * n] * (m - len(X))
    reduction = Reduction(A, no_columns, dividing_kind(A[0][:1]), margin)
    warn_of_doubtful_rank(reduction.doubtful)
    return reduction.columns_from(0)


def count_pivots(A: Tuples, margin: int = RANK_MARGIN) -> int:
    """The rank of A. It is usually full, which there are quick ways to show."""
    full = min(len(A), len(A[0]))
    no_columns = [()] * len(A)
    rows = in_floats([row[:full] for row in A], no_columns)
    if rows and eliminate_forward(rows, full) is not None:
        return full
    if are_whole(A) and len(independent_columns(A)) == full:
        return full
    reduction = Reduction(A, no_columns, dividing_kind(A[0][:1]), margin)
    warn_of_doubtful_rank(reduction.doubtful)
    return len(reduction.pivots)


def is_small_and_whole(A: Rows) -> bool:
    """Whether A is eliminated exactly, in ints."""
    return are_whole(A) and min(len(A), len(A[0])) <= FEW_ROWS and not is_fraction(type(A[0][0]))


def in_floats(A: Tuples, B: Tuples) -> list[list[Scalar]] | None:
    """[A | B] as lists of floats, or None if it holds numbers of another kind or size."""
    rows = map(add, A, B)
    if type(A[0][0]) is float and (not B[0] or type(B[0][0]) is float):
        return list(map(list, rows))
    try:
        is_plain = set(map(type, A[0] + B[0])) <= INT_OR_FLOAT
        return [list(map(float, row)) for row in rows] if is_plain else None
    except OverflowError:
        return None


class Reduction:
    """[A | B] with A in reduced row echelon form, to more digits than numbers of this `kind` hold.

    The entries are `rows` / `denominator`. The product of the `divisors` is det A, if every
    column has a pivot. `in_ints` says whether to eliminate whole numbers exactly. An entry counts
    as 0 within `margin` times its noise, so a margin of 0 takes the entries as they are stored.
    """

    def __init__(
        self, A: Rows, B: Rows, kind: type, margin: int = 1, in_ints: bool | None = None
    ) -> None:
        self.kind = kind
        self.width = len(A[0])
        self.denominator = 1
        self.doubtful: list[int] = []
        both = side_by_side(A, B)
        if type(both[0][-1]) is float or type(A[0][0]) is float:
            require_finite(both, "an entry is infinite or NaN after an overflow")
        if is_small_and_whole(A) if in_ints is None else in_ints:
            self._in_ints(A, B)
        else:
            noise = noise_of(A) if margin else 0
            number = kind if is_fraction(kind) else LongFloat
            digits = digits_for(kind)
            with_enough_digits(lambda: self._reduce(number, A, both, noise, margin), digits)

    def _in_ints(self, A: Rows, B: Rows) -> None:
        """Eliminate with no fractions. Multiplying B by its denominator makes it whole too."""
        right, denominator = whole_rows(B)
        rows = [list(map(int, a)) + b for a, b in zip(A, right)]
        self.pivots, d = eliminate(rows, self.width)
        self.rows: Rows = rows if d > 0 else [[-a for a in row] for row in rows]
        self.denominator = abs(d) * denominator
        self.divisors: list[Scalar] = [d]

    def _reduce(self, number: type, A: Rows, both: Rows, noise: Scalar, margin: int) -> None:
        """Run Gauss-Jordan on long floats or on Fractions."""
        self.rows = rows = [[rounded_to(number, a) for a in row] for row in both]
        pivoting = CarefulPivoting(A, rows, noise, margin, must_be_accurate=True)
        self.divisors = []
        given = list(both)
        for operation, i, j, divisor in gauss_jordan(rows, self.width, pivoting):
            if operation == "swap":
                given[i], given[j] = given[j], given[i]
            if operation in ("swap", "divide"):
                self.divisors.append(-1 if operation == "swap" else divisor)
        self.pivots = pivoting.pivots
        self.doubtful = pivoting.doubtful
        if number is LongFloat and has_tiny_entry(rows, 1 << PRECISION):
            for row, exact in zip(rows, reduced_remainders(given, self.pivots)):
                row[:] = [a if remainder else 0 for a, remainder in zip(row, exact)]

    def columns_from(self, start: int) -> Rows:
        """The reduced rows, from this column on, with each entry rounded once."""
        kind = self.kind
        denominator = self.denominator
        ratios = (map(as_ratio, row[start:]) for row in self.rows)
        try:
            return [[quotient(a, b * denominator, kind) for a, b in row] for row in ratios]
        except OverflowError:
            raise PureRegressError("the result overflows a float", IN_FRACTIONS)

    def solution(self) -> Rows:
        """The X with A X = B."""
        require_pivots(self.pivots, self.width)
        self.warn_if_nearly_singular()
        X = self.columns_from(self.width)
        is_zero = not any(any(row[self.width :]) for row in self.rows)
        largest = max([max(map(abs, row)) for row in X])
        if self.kind is float and not is_zero and largest < SMALLEST * (EPSILON * SURE):
            raise PureRegressError("the result is too small for a float", IN_FRACTIONS)
        return X

    def warn_if_nearly_singular(self) -> None:
        """Warn if any pivot is not far above its noise."""
        if self.doubtful:
            warn(
                "the matrix is so ill-conditioned that the last digits of its entries leave the "
                "answer uncertain. The answer is right for the entries as they are stored",
                PrecisionWarning,
            )


def has_tiny_entry(rows: Rows, times: int) -> bool:
    """Whether an entry is this many times smaller than its column's largest, so may truly be 0."""
    for column in zip(*rows):
        sizes = [abs(a) for a in column if a]
        if sizes and min(sizes) * times < max(sizes):
            return True
    return False


def product(factors: list[Scalar]) -> Ratio:
    """Multiply exactly, so that nothing overflows on the way to a modest result."""
    top = bottom = 1
    for numerator, denominator in map(as_ratio, factors):
        top, bottom = top * numerator, bottom * denominator
    return top, bottom


def require_pivots(pivots: list[int], width: int) -> None:
    """Refuse a matrix in which one of the `width` columns has no pivot."""
    if len(pivots) < width:
        column = min(set(range(width)) - set(pivots))
        cause = "a combination of the columns before it" if column else "zero"
        error = SingularMatrixError(
            f"the matrix is singular: column {column} (counting from 0) is {cause}, "
            "to the precision of its entries; null_space() shows how"
        )
        error.column = column
        raise error


def require_finite(rows: Rows, cause: str = "the result overflows a float") -> None:
    """Refuse rows that hold an infinite number or NaN."""
    if not all(map(all_finite, rows)):
        raise PureRegressError(cause, IN_FRACTIONS)


def warn_of_doubtful_rank(columns: list[int]) -> None:
    """Warn if the pivots of any columns are not far above their noise."""
    if columns:
        warn(
            f"the pivot of column {columns[0]} (counting from 0) is so small that it may be only "
            "the rounding error of the entries, and the rank that was meant may be lower. "
            "Matrix.exact works in fractions, which are never rounded",
            PrecisionWarning,
        )
