"""Elimination modulo a large prime, which tells true zeros from rounding errors.

It never rounds, and its numbers stay small. A number that is truly 0 has the remainder 0. Any other
number has that remainder only by a chance of one in 10¹⁸.
"""

from __future__ import annotations

from ..scalars.integer_ratios import whole_rows
from ..scalars.type_aliases import Rows

PRIME = 738_291_046_571_824_003


def remainders(A: Rows) -> list[list[int]]:
    """A multiplied by its denominator, modulo the prime."""
    return [[a % PRIME for a in row] for row in whole_rows(A)[0]]


def cleared(row: list[int], pivot_row: list[int], j: int = 0) -> list[int]:
    """One row operation modulo the prime, which makes the row's entry j zero."""
    entry, pivot = row[j], pivot_row[j]
    return [(a * pivot - entry * p) % PRIME for a, p in zip(row, pivot_row)]


def independent_columns(A: Rows) -> list[int]:
    """Find the pivot columns of A as it is stored, by elimination modulo the prime.

    >>> independent_columns([[1, 2, 10**20], [2, 4, 2 * 10**20 + 1]])
    [0, 2]
    """
    rows = remainders(A)
    found = []
    for j in range(len(A[0])):
        top = next((row for row in rows if row[0]), None)
        if top:
            found.append(j)
            rows = [cleared(row, top) for row in rows if row is not top]
        rows = [row[1:] for row in rows]
    return found


def reduced_remainders(A: Rows, pivots: list[int]) -> list[list[int]]:
    """Gauss-Jordan on A's first rows, where row k has its pivot in the column `pivots[k]`.

    >>> reduced_remainders([[3, 1, 6], [7, 4, 14]], [0, 1])[1]
    [0, 5, 0]
    """
    rows = remainders(A[: len(pivots)]) if pivots else []
    for k, j in enumerate(pivots):
        rows = [row if i == k else cleared(row, rows[k], j) for i, row in enumerate(rows)]
    return rows
