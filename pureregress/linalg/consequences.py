"""What Gauss-Jordan elimination tells: solutions, determinants and the reduced form."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import PrecisionWarning, PureRegressError, SingularMatrixError, warn
from ..ratios import quotient
from ..runtime import as_ratio
from ..scalars import Scalar
from .elimination import Divide, Elimination, NoPivot, Swap
from .entries import require_square
from .lost_digits import USE_FRACTIONS, Record, any_right_side, mixture, warn_of_lost_digits
from .lost_pivots import has_lost_pivot, warn_of_lost_pivot

if TYPE_CHECKING:
    from .entries import Rows


def reduced(A: Rows) -> Elimination:
    """The elimination of A, run to its end."""
    elimination = Elimination(A, len(A[0])).finished()
    warn_of_lost_pivot(A, elimination, len(A[0]))
    return elimination


def side_by_side(A: Rows, B: Rows) -> Rows:
    """The augmented matrix [A | B]."""
    if len(A) != len(B):
        raise PureRegressError(f"the matrix has {len(A)} rows, but the right side has {len(B)}")
    return [list(a) + list(b) for a, b in zip(A, B)]


def solve(A: Rows, B: Rows, check: bool = True) -> Rows:
    """The X with A X = B: the operations that take A to I take B to X.

    With `check`, it warns if rounding has left X only a few digits.
    """
    require_square(A, "an inverse or a unique solution")
    elimination = Elimination(side_by_side(A, B), len(A))
    record = Record(len(A)) if check else None
    for operation in elimination.steps():
        if isinstance(operation, NoPivot):
            raise singular(operation.column, has_lost_pivot(A, elimination, operation.column + 1))
        if record:
            record.add(operation)
    X = [row[len(A) :] for row in elimination.rows]
    if record and isinstance(X[0][0], float):
        warn_of_lost_digits(A, record, mixture(B, X))
    return X


def singular(column: int, by_rounding: bool) -> SingularMatrixError:
    """The error that names a dependent column."""
    cause = "a combination of the columns before it" if column else "zero"
    ending = "to the precision of its entries; null_space() shows how"
    if by_rounding:
        ending = f"but only once it is rounded. {USE_FRACTIONS}"
    error = SingularMatrixError(
        f"the matrix is singular: column {column} (counting from 0) is {cause}, {ending}"
    )
    error.column = column
    return error


def determinant(A: Rows) -> Scalar:
    """det I is 1, a swap changes the sign, and dividing a row divides the determinant."""
    require_square(A, "a determinant")
    elimination, record = Elimination(A, len(A)), Record(len(A))
    kind = type(elimination.rows[0][0])
    factors = [kind(1)]
    for operation in elimination.steps():
        if isinstance(operation, NoPivot):
            warn_of_lost_pivot(A, elimination, operation.column + 1)
            return kind(0)
        if isinstance(operation, Swap):
            factors.append(kind(-1))
        if isinstance(operation, Divide):
            factors.append(operation.divisor)
        record.add(operation)
    if kind is float:  # A pivot that has lost its digits spoils the solution of nearly any system.
        warn_of_lost_digits(A, record, any_right_side(A))
    return _product(factors)


def _product(factors: list[Scalar]) -> Scalar:
    """The product, rounded once, so that it cannot overflow on the way to a modest result."""
    top = bottom = 1
    for numerator, denominator in map(as_ratio, factors):
        top, bottom = top * numerator, bottom * denominator
    try:
        product = quotient(top, bottom, type(factors[0]))
    except OverflowError:
        raise PureRegressError("the determinant is too large for a float: use Matrix.exact")
    if product == 0:
        warn("the determinant is not 0, but too small for a float", PrecisionWarning)
    return product
