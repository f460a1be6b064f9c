"""Exact sums of products of integer columns, a whole row of products at a time.

Written side by side with room between them, a, b and c are the one integer a·B² + b·B + c. Times x
that is xa·B² + xb·B + xc, so one multiplication in C does three of Python's. Summed over the rows,
each slot holds one inner product. In base B = 1000: 7 × 002 003 004 = 014 021 028.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic import dot
from ..runtime import bit_length, mul

BLOCK_ROWS = 512  # A block's packed rows stay in the processor's cache.


def lower_products(
    columns: Sequence[Sequence[int]], weights: Sequence[int] | None = None
) -> list[list[int]]:
    """The lower triangle of Σ s aᵢ aⱼ, over the rows, for all columns aᵢ and aⱼ.

    >>> lower_products([[1, 1], [2, -3]])
    [[2], [-1, 13]]
    """
    count = len(columns[0])
    slot = 2 * max(map(_bits, columns)) + bit_length(count) + (_bits(weights) if weights else 0) + 1
    totals = [0] * len(columns)
    for start in range(0, count, BLOCK_ROWS):
        packed: Sequence[int] = []
        for i, column in enumerate(columns):
            block = column[start : start + BLOCK_ROWS]
            packed = [(row << slot) + a for row, a in zip(packed, block)] if i else block
            if weights:
                block = list(map(mul, block, weights[start : start + BLOCK_ROWS]))
            totals[i] += dot(block, packed)
    return [_unpack(total, slot, i + 1) for i, total in enumerate(totals)]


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
    return values[::-1]
