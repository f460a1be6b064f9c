"""The slow, thorough elimination, for a matrix that may be singular or ill-conditioned.

It never takes rounding error for a pivot, and afterwards it measures the error of its answer.
If x is the computed solution of A x = b, its error e solves A e = b − A x. That residual is summed
without rounding, and then one more elimination gives e.

The argument `eliminate` is always `gauss_jordan`, which is passed in from the layer above.
"""

from ..errors import PrecisionWarning, PureRegressError, SingularMatrixError, warn
from ..scalars.arithmetic import TOLERABLE_ERROR, all_finite, digits_left, dot
from ..scalars.integer_ratios import as_integers
from ..scalars.matrix_checks import side_by_side, working_copy
from ..scalars.number_types import USE_FRACTIONS, Column
from ..scalars.portability import as_ratio, divide
from ..scalars.type_aliases import Eliminate, Rows
from .pivoting import WIDE_MARGIN, CarefulPivoting, has_lost_pivot, warn_of_lost_pivot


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
