"""Exact sums of products of integer columns, a whole row of products at a time.

Written side by side with room between them, a, b and c are the one integer a·B² + b·B + c. Times x
that is xa·B² + xb·B + xc, so one multiplication in C does three of Python's. Summed over the rows,
each slot holds one inner product. In base B = 1000: 7 × 002 003 004 = 014 021 028.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import Integers
from ..scalars.portability import bit_length, mul

SLOTS = 22  # Columns to a packed integer. Python allocates longer integers much more slowly.
LONG_BITS = 300  # Past this mean length of the columns, the room between slots costs too much.


def lower_products(columns: Sequence[Integers], weights: Integers | None = None) -> list[list[int]]:
    """The lower triangle of Σ s aᵢ aⱼ, over the rows, for the numerators of all columns aᵢ and aⱼ.

    >>> lower_products([Integers([1, 1], 1), Integers([2, -3], 1)])
    [[2], [-1, 13]]
    """
    plain = weighted = [column.numerators for column in columns]
    if weights:
        weighted = [list(map(mul, column, weights.numerators)) for column in plain]
    # By Cauchy and Schwarz, no sum is longer than its columns' lengths put together.
    lengths = [column.length_bits() for column in columns]
    if sum(lengths) > LONG_BITS * len(columns):
        return long_products(weighted, plain)
    room = max(lengths) + (weights.length_bits() if weights else 0) + 1
    slots = [length + room for length in lengths]

    lower: list[list[int]] = [[] for _ in columns]
    for first in range(0, len(columns), SLOTS):
        packed, used = plain[first], [slots[first]]
        for i in range(first, len(columns)):
            if first < i < first + SLOTS:
                offset, used = sum(used), used + [slots[i]]
                packed = [row + (a << offset) for row, a in zip(packed, plain[i])]
            lower[i] += unpack(dot(weighted[i], packed), used)
    return lower


def pack(values: Sequence[int], slots: list[int]) -> int:
    """The values side by side, from the lowest bits up, in slots of these many bits."""
    packed = 0
    for value, slot in zip(list(values)[::-1], slots[::-1]):
        packed = (packed << slot) + value
    return packed


def unpack(packed: int, slots: list[int]) -> list[int]:
    """The signed integers that stand side by side in `packed`, in slots of these many bits."""
    values = []
    for slot in slots:
        half = 1 << (slot - 1)
        packed += half
        values.append((packed & (2 * half - 1)) - half)
        packed >>= slot
    return values


# Exact sums of products of very long integers, for which packing does not pay.
#
# A column that runs from 1 down to 1e-300 makes integers of a thousand bits, but each is still a
# float's few bits and then zeros. So multiply those few, and put the zeros back afterwards.


def long_products(left: list[Sequence[int]], right: list[Sequence[int]]) -> list[list[int]]:
    """The inner product of left[i] and right[j], for j ≤ i.

    >>> long_products([[8, 0], [12, -3]], [[8, 0], [12, -3]])
    [[64], [96, 153]]
    """
    others = list(map(_without_zeros, right))
    lower = []
    for i, column in enumerate(left):
        own = [(row, a, e) for row, (a, e) in enumerate(_without_zeros(column)) if a]
        lower.append(
            [sum([a * z[row][0] << (e + z[row][1]) for row, a, e in own]) for z in others[: i + 1]]
        )
    return lower


def _without_zeros(column: Sequence[int]) -> list[tuple[int, int]]:
    """Each n as (a, e), with n = a · 2^e. The lowest bit that is set in n is n & −n."""
    zeros = [bit_length(n & -n) - 1 if n else 0 for n in column]
    return [(n >> e, e) for n, e in zip(column, zeros)]
