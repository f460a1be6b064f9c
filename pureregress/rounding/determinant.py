"""Determinants: exact for whole numbers, and checked in higher precision for other floats."""

from collections.abc import Iterable
from math import frexp, ldexp, log

from ..errors import PrecisionWarning, PureRegressError, warn
from ..scalars.arithmetic import WHOLE_FLOATS
from ..scalars.integer_ratios import quotient, shifted
from ..scalars.matrix_checks import working_copy
from ..scalars.portability import PRECISION, as_ratio, divide
from ..scalars.type_aliases import Eliminate, Rows, Scalar
from .careful_elimination import (
    CarefulPivoting,
    require_finite,
    warn_of_lost_digits,
    warn_of_lost_pivot,
)

FEW_ROWS = 30  # Up to this size, an exact determinant is quick.


def checked_determinant(
    A: Rows, factors: list[Scalar], accurate: bool, eliminate: Eliminate
) -> Scalar:
    """Return det A: the product of these factors if they are accurate, or else a better value."""
    # Whole numbers are worked exactly, unless that is slow and a float could not show every digit.
    large = accurate and len(A) > FEW_ROWS and type(factors[0]) is float
    if not (large and sum(log(abs(f)) for f in factors) > 40) and are_whole(A):
        return product([whole_determinant(A)])
    return product(factors if accurate else factors_with_care(A, eliminate))


def factors_with_care(A: Rows, eliminate: Eliminate) -> list[Scalar]:
    """Return numbers whose product is det A, with a warning if it has only a few right digits."""
    rows = working_copy(A)
    pivoting, factors = CarefulPivoting(rows, len(A)), [type(rows[0][0])(1)]
    for operation, _, column, divisor in eliminate(rows, len(A), pivoting):
        if operation == "no pivot":
            warn_of_lost_pivot(A, rows, pivoting.pivots, column + 1)
            return factors + [0]
        if operation != "subtract":
            factors.append(-1 if operation == "swap" else divisor)
    require_finite(rows + [factors])
    if isinstance(factors[0], float):
        found, right = _multiplied(map(as_ratio, factors)), _multiplied(precise_pivots(A))
        warn_of_lost_digits(relative_difference(found, right))
    return factors


def product(factors: list[Scalar]) -> Scalar:
    """Multiply exactly and round once, so that nothing overflows on the way to a modest result."""
    top, bottom = _multiplied(map(as_ratio, factors))
    try:
        result = quotient(top, bottom, type(factors[0]))
    except OverflowError:
        raise PureRegressError("the determinant is too large for a float: use Matrix.exact")
    if top and not result:
        warn("the determinant is not 0, but too small for a float", PrecisionWarning)
    return result


def _multiplied(ratios: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """Multiply ratios, each of which is a numerator and a denominator."""
    top = bottom = 1
    for numerator, denominator in ratios:
        top, bottom = top * numerator, bottom * denominator
    return top, bottom


def relative_difference(x: tuple[int, int], z: tuple[int, int]) -> float:
    """Return the difference of two ratios, as a share of the larger one."""
    a, b = x[0] * z[1], z[0] * x[1]
    return float(divide(abs(a - b), max(abs(a), abs(b), 1)))


def precise_pivots(A: Rows) -> list[tuple[int, int]]:
    """Return the pivots of A as ratios, by elimination with five times the digits of a float.

    Powers of 2, `down` the rows and `across` the columns, scale the entries up to large integers,
    so that each `//` changes an entry by a negligible 1.

    Rows change places only to avoid a zero, and the pivot then carries the change of sign.

    >>> [top / bottom for top, bottom in precise_pivots([[4.0, 2.0], [2.0, 10.0]])]
    [4.0, 9.0]
    """
    down = [frexp(max(map(abs, row)))[1] - 5 * PRECISION for row in A]
    largest = [max(abs(ldexp(a, -i)) for a, i in zip(column, down)) for column in zip(*A)]
    across = [frexp(size)[1] - 5 * PRECISION for size in largest]
    rows = [[int(ldexp(a, -i - j)) for a, j in zip(row, across)] for row, i in zip(A, down)]
    pivots: list[tuple[int, int]] = []
    while rows:
        i = next((i for i, row in enumerate(rows) if row[0]), None)
        if i is None:
            return pivots + [(0, 1)]
        pivot, *top = rows.pop(i)
        rows = [[a - row[0] * t // pivot for a, t in zip(row[1:], top)] for row in rows]
        pivots.append(shifted((-1) ** i * pivot, 1, down.pop(i) + across.pop(0)))
    return pivots


def are_whole(A: Rows) -> bool:
    """Whether every entry is an int, or a float that holds one exactly."""
    return all(
        type(a) is int or (type(a) is float and abs(a) < WHOLE_FLOATS and a == int(a))
        for row in A
        for a in row
    )


def whole_determinant(A: Rows) -> int:
    """Bareiss's elimination. Each entry stays a determinant of part of A, so each `//` is exact.

    >>> whole_determinant([[8, 5, 8], [9, 9, 6], [8, 8, 6]])
    18
    """
    rows, sign, last = [list(map(int, row)) for row in A], 1, 1
    while rows:
        i = next((i for i, row in enumerate(rows) if row[0]), None)
        if i is None:
            return 0
        pivot, *top = rows.pop(i)
        rows = [[(a * pivot - row[0] * t) // last for a, t in zip(row[1:], top)] for row in rows]
        sign, last = sign * (-1) ** i, pivot
    return sign * last
