"""The one limit on the size of a worked solution, which is checked before the work begins.

Every number in an exact elimination is a quotient of two determinants. A determinant is at most
the product of the lengths of its rows (Hadamard), so its digits are at most the sum of theirs.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal

from .. import limits
from ..core.matrix import Matrix
from ..scalars.type_aliases import Scalar

ROUNDED_DIGITS = 17  # The digits of a float, which do not grow.
# The fewest numbers that a solution is charged for. This keeps each number of a small matrix well
# below the 4,300 digits that Python will print.
FEWEST_NUMBERS = 75_000


def require_small_work(A: Matrix, *, has_products: bool = False) -> None:
    """Refuse a matrix whose worked solution could hold too many digits.

    Args:
        A: The matrix. Each of its pivots takes a step for each row, and each step shows all of it.
        has_products: Whether the work multiplies entries of different rows together, as in AᵀA.
            Then the numbers share one denominator, and are twice as long.
    """
    m, n = A.shape
    pivots = min(m, n)
    if isinstance(A[0, 0], (float, Decimal)):
        longest = ROUNDED_DIGITS
    elif has_products:
        longest = 2 * pivots * _digits([v for row in A for v in row])
    else:
        longest = sum(sorted(map(_digits, A.rows))[-pivots:])
    numbers = max(pivots * m * m * n, FEWEST_NUMBERS)
    things = "digits of working, with each row over its common denominator,"
    limits.enforce("MAX_WORKED_DIGITS", numbers * longest, things)


def _digits(entries: Sequence[Scalar]) -> int:
    """A bound on the digits of a row's length, once its denominators are cleared."""
    common = math.lcm(*(v.as_integer_ratio()[1] for v in entries))
    largest = int(common * max(1, *map(abs, entries)))
    return math.ceil(math.log10(largest) + math.log10(len(entries)) / 2)
