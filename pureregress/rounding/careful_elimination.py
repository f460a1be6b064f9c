"""The thorough guard: eliminate with an eye for crumbs, and then measure the error."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import cos
from typing import Any

from ..errors import PrecisionWarning, PureRegressError, SingularMatrixError, warn
from ..scalars.arithmetic import all_finite
from ..scalars.integer_ratios import quotient
from ..scalars.matrix_checks import side_by_side, working_copy
from ..scalars.portability import as_ratio
from ..scalars.type_aliases import Eliminate, Rows, Scalar
from .lost_digits import USE_FRACTIONS, warn_of_lost_digits
from .pivoting import CarefulPivoting, has_lost_pivot, warn_of_lost_pivot


def checked_reduction(A: Rows, pivoting: CarefulPivoting) -> Rows:
    """The rows that an elimination of A has left, with a warning if a pivot is in doubt."""
    require_finite(pivoting.rows)
    warn_of_lost_pivot(A, pivoting.rows, pivoting.pivots, len(A[0]))
    if pivoting.doubtful and isinstance(A[0][0], float):
        warn(
            f"the pivot of column {pivoting.doubtful[0]} (counting from 0) is too near the "
            f"rounding noise to tell from 0, so the rank may be lower. {USE_FRACTIONS}",
            PrecisionWarning,
        )
    return pivoting.rows


def require_finite(rows: Rows, advice: str = "rescale, or use Matrix.exact") -> None:
    """Refuse a result that overflowed."""
    if not all(map(all_finite, rows)):
        raise PureRegressError(f"the result overflows a float: {advice}")


def solve_quietly(A: Rows, B: Rows, eliminate: Eliminate) -> Rows:
    """The X with A X = B, or an error if A is singular. The caller judges its digits."""
    n, rows = len(A[0]), working_copy(side_by_side(A, B))
    pivoting = CarefulPivoting(rows, n)
    for operation, _, column, _ in eliminate(rows, n, pivoting):
        if operation == "no pivot":
            raise _singular(column, has_lost_pivot(A, rows, pivoting.pivots, column + 1))
    require_finite(rows)
    return [row[n:] for row in rows[:n]]


def solution_with_care(A: Rows, B: Rows, eliminate: Eliminate) -> Rows:
    """The same, with a warning if rounding has left X only a few digits."""
    X = solve_quietly(A, B, eliminate)
    check_digits(A, B, X, eliminate)
    return X


def check_digits(A: Rows, B: Rows, X: Rows, eliminate: Eliminate) -> None:
    """Warn if floats X solve A X = B to only a few digits."""
    if isinstance(X[0][0], float):
        warn_of_lost_digits(A, B, X, lambda residual: solve_quietly(A, residual, eliminate))


def _singular(column: int, by_rounding: bool) -> SingularMatrixError:
    cause = "a combination of the columns before it" if column else "zero"
    ending = "to the precision of its entries; null_space() shows how"
    if by_rounding:
        ending = f"but only once it is rounded. {USE_FRACTIONS}"
    error = SingularMatrixError(
        f"the matrix is singular: column {column} (counting from 0) is {cause}, {ending}"
    )
    error.column = column
    return error


def factors_with_care(A: Rows, eliminate: Eliminate) -> Iterator[Scalar]:
    """Numbers whose product is the determinant of A."""
    n, rows = len(A), working_copy(A)
    kind = type(rows[0][0])
    # A pivot that has lost its digits spoils the solution of nearly any system, so try one.
    trial = [
        [cos(i) * max(map(abs, row)) if kind is float else kind(0)] for i, row in enumerate(rows)
    ]
    rows = [row + extra for row, extra in zip(rows, trial)]
    pivoting = CarefulPivoting(rows, n)
    yield kind(1)
    for operation, _, column, divisor in eliminate(rows, n, pivoting):
        if operation == "no pivot":
            warn_of_lost_pivot(A, rows, pivoting.pivots, column + 1)
            yield 0
            return
        if operation != "subtract":
            yield -1 if operation == "swap" else divisor
    require_finite([row[:n] for row in rows])
    check_digits(A, trial, [row[n:] for row in rows], eliminate)


def product(factors: Iterable[Scalar]) -> Any:
    """The product, rounded once, so that it cannot overflow on the way to a modest result."""
    factors, top, bottom = list(factors), 1, 1
    require_finite([factors])
    for numerator, denominator in map(as_ratio, factors):
        top, bottom = top * numerator, bottom * denominator
    try:
        result = quotient(top, bottom, type(factors[0]))
    except OverflowError:
        raise PureRegressError("the determinant is too large for a float: use Matrix.exact")
    if top and not result:
        warn("the determinant is not 0, but too small for a float", PrecisionWarning)
    return result
