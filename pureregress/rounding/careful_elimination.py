"""The slow, thorough elimination, for a matrix that may be singular or ill-conditioned.

It never takes rounding error for a pivot, and afterwards it measures the error of its answer.
The argument `eliminate` is always `gauss_jordan`, which is passed in from the layer above.
"""

from __future__ import annotations

from ..errors import PrecisionWarning, PureRegressError, SingularMatrixError, warn
from ..scalars.arithmetic import all_finite
from ..scalars.matrix_checks import side_by_side, working_copy
from ..scalars.type_aliases import Eliminate, Rows
from .lost_digits import USE_FRACTIONS, scaled_residuals, warn_of_lost_digits
from .pivoting import CarefulPivoting, has_lost_pivot, warn_of_lost_pivot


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
