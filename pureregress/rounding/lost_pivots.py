"""Whether rounding has hidden a pivot of a matrix whose entries are exact.

Floats cannot tell [[10⁹ + 1, 10⁹], [10⁹, 10⁹ − 1]] from a singular matrix. Remainders after
division by a prime never round and never grow, and rows that are independent in remainders are
independent in fact.
"""

from __future__ import annotations

from ..errors import PrecisionWarning, warn
from ..scalars.aliases import Rows
from ..scalars.kinds import Column, is_fraction
from ..scalars.ratios import as_integers
from .lost_digits import USE_FRACTIONS

PRIME = 1_000_003_651


def has_lost_pivot(A: Rows, reduced: Rows, pivots: list[int], width: int) -> bool:
    """Whether the first `width` columns of A have more than the `pivots` that were found."""
    found, given = len(pivots), type(A[0][0])
    rounded = (given is int or is_fraction(given)) and not is_fraction(type(reduced[0][0]))
    return rounded and found < min(len(A), width) and found < len(independent_columns(A, width))


def warn_of_lost_pivot(A: Rows, reduced: Rows, pivots: list[int], width: int) -> None:
    """Warn if they have."""
    if has_lost_pivot(A, reduced, pivots, width):
        message = "rounding made independent columns look dependent, so the result is wrong. "
        warn(message + USE_FRACTIONS, PrecisionWarning)


def independent_columns(A: Rows, width: int) -> list[int]:
    """The pivot columns in remainders: never more than the true ones, and nearly never fewer."""
    rows = [[a % PRIME for a in as_integers(Column(row[:width])).numerators] for row in A]
    found = []
    for j in range(width):
        top = next((row for row in rows if row[j]), None)
        if top:
            found.append(j)
            rows = [[(a * top[j] - row[j] * t) % PRIME for a, t in zip(row, top)] for row in rows]
    return found
