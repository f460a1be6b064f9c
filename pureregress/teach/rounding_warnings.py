"""A worked solution in floats shows what such a calculation gives, and warns if that is poor."""

from ..core.elimination import Reduction
from ..core.modular import independent_columns
from ..errors import PrecisionWarning, PureRegressError, warn
from ..scalars.arithmetic import TOLERABLE_ERROR, digits_left
from ..scalars.number_types import is_fraction
from ..scalars.type_aliases import Rows

USE_FRACTIONS = "Matrix.exact works in fractions, which lose nothing unless they meet a float."


def check_digits(A: Rows, B: Rows, X: Rows) -> None:
    """Warn if any column of X, in floats, solves A X = B to only a few digits."""
    if not isinstance(X[0][0], float):
        return
    try:
        right = Reduction(A, B, float).columns_from(len(X))[: len(X)]
    except PureRegressError:  # The true solution overflows.
        right = [[0.0] * len(B[0])] * len(X)
    error = 0.0
    for found, column in zip(zip(*X), zip(*right)):
        size = max(map(abs, found + column)) or 1
        error = max(error, *(abs(a / size - b / size) for a, b in zip(found, column)))
    if error > TOLERABLE_ERROR:
        cause = f"elimination lost precision, as on an ill-conditioned matrix: {digits_left(error)}"
        warn(cause, PrecisionWarning, USE_FRACTIONS)


def warn_of_lost_pivot(A: Rows, reduced: Rows, pivots: list[int], width: int) -> None:
    """Warn if rounding has hidden a pivot in the first `width` columns of an A that is exact."""
    given = type(A[0][0])
    was_rounded = (given is int or is_fraction(given)) and not is_fraction(type(reduced[0][0]))
    if was_rounded and len(pivots) < len(independent_columns([row[:width] for row in A])):
        cause = "rounding made independent columns look dependent, so the result is wrong"
        warn(cause, PrecisionWarning, USE_FRACTIONS)
