"""Exact sums of products of integer columns, a whole row of products at a time.

Written side by side with room between them, a, b and c are the one integer a·B² + b·B + c. Times x
that is xa·B² + xb·B + xc, so one multiplication in C does three of Python's. Summed over the rows,
each slot holds one inner product. In base B = 1000: 7 × 002 003 004 = 014 021 028.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic import dot
from ..runtime import bit_length, mul

SLOTS = 22  # Columns to a packed integer. Python allocates longer integers much more slowly.


def lower_products(
    columns: Sequence[Sequence[int]], weights: Sequence[int] | None = None
) -> list[list[int]]:
    """The lower triangle of Σ s aᵢ aⱼ, over the rows, for all columns aᵢ and aⱼ.

    >>> lower_products([[1, 1], [2, -3]])
    [[2], [-1, 13]]
    """
    weighted = [list(map(mul, column, weights)) for column in columns] if weights else columns
    slot = 2 * max(map(_bits, columns)) + _bits(weights or [0]) + bit_length(len(columns[0])) + 1
    lower: list[list[int]] = [[] for _ in columns]
    for first in range(0, len(columns), SLOTS):
        packed, count = columns[first], 1
        for i in range(first, len(columns)):
            if first < i < first + SLOTS:
                offset, count = count * slot, count + 1
                packed = [row + (a << offset) for row, a in zip(packed, columns[i])]
            lower[i] += _unpack(dot(weighted[i], packed), slot, count)
    return lower


def _bits(column: Sequence[int]) -> int:
    return bit_length(max(max(column), -min(column)))


def _unpack(packed: int, slot: int, count: int) -> list[int]:
    """The signed integers that stand side by side in `packed`, each in `slot` bits."""
    half, mask = 1 << (slot - 1), (1 << slot) - 1
    values = []
    for _ in range(count):
        packed += half
        values.append((packed & mask) - half)
        packed >>= slot
    return values
