"""Whether rounding has hidden a pivot of a matrix whose entries are exact.

Floats cannot tell [[10⁹ + 1, 10⁹], [10⁹, 10⁹ − 1]] from a singular matrix. Remainders after
division by a prime never round and never grow, and rows that are independent in remainders are
independent in fact.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import PrecisionWarning, warn
from ..ratios import as_integers
from ..scalars import Column, is_exact
from .elimination import Elimination
from .lost_digits import USE_FRACTIONS

if TYPE_CHECKING:
    from .entries import Rows

PRIME = 1_000_003_651


def has_lost_pivot(A: Rows, elimination: Elimination, width: int) -> bool:
    """Whether the first `width` columns of A have more pivots than this elimination found."""
    found, given = len(elimination.pivots), type(A[0][0])
    rounded = (given is int or is_exact(given)) and not is_exact(type(elimination.rows[0][0]))
    return rounded and found < min(len(A), width) and found < _rank([row[:width] for row in A])


def warn_of_lost_pivot(A: Rows, elimination: Elimination, width: int) -> None:
    """Warn if they have."""
    if has_lost_pivot(A, elimination, width):
        message = "rounding made independent columns look dependent, so the result is wrong. "
        warn(message + USE_FRACTIONS, PrecisionWarning)


def _rank(A: Rows) -> int:
    """The rank in remainders, which is never more than the true rank, and nearly never less."""
    rows, rank = [[a % PRIME for a in as_integers(Column(row)).numerators] for row in A], 0
    while rows:
        top = rows.pop()
        if any(top):
            j, rank = top.index(max(top)), rank + 1
            rows = [[(a * top[j] - row[j] * t) % PRIME for a, t in zip(row, top)] for row in rows]
    return rank
