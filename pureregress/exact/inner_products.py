"""Exact inner products of columns of integers, in two fast ways.

The usual way is to pack several numbers into one. Written side by side with room between them, a,
b and c are the one integer a·B² + b·B + c. Times x, that is xa·B² + xb·B + xc, so one
multiplication does the work of three. In base B = 1000: 7 × 002 003 004 = 014 021 028. Summed
over the rows, each slot holds one inner product.

The other way skips zeros, of which there are two kinds. Most entries may be 0, as in columns that
mark categories. Or a column that runs from 1 down to 1e-300 makes integers of a thousand bits,
each of which is a float's few bits and then zeros. We multiply those few, and shift the product.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import Integers
from ..scalars.portability import bit_length, mul

SLOTS = 22  # Columns in one packed integer. Python allocates longer integers much more slowly.
LONG_BITS = 300  # If the columns have more bits than this, the room between slots costs too much.
SPARSE = 8  # Skipping zeros beats packing once fewer than one entry in this many is not 0.


def lower_products(columns: Sequence[Integers], weights: Integers | None = None) -> list[list[int]]:
    """The lower triangle of Σ s aᵢ aⱼ, over the rows, for the numerators of all columns aᵢ and aⱼ.

    >>> lower_products([Integers([1, 1], 1), Integers([2, -3], 1)])
    [[2], [-1, 13]]
    """
    plain = weighted = [column.numerators for column in columns]
    if weights:
        weighted = [list(map(mul, column, weights.numerators)) for column in plain]
    # By the Cauchy-Schwarz inequality, no sum has more bits than its two columns' norms together.
    lengths = [column.length_bits() for column in columns]
    if sum(lengths) > LONG_BITS * len(columns) or (len(columns) > SLOTS and _is_sparse(plain)):
        return products_of_nonzeros(weighted, plain)
    room = max(lengths) + (weights.length_bits() if weights else 0) + 1
    slots = [length + room for length in lengths]

    lower: list[list[int]] = [[] for _ in columns]
    for first in range(0, len(columns), SLOTS):
        packed = plain[first]
        used = [slots[first]]
        for i in range(first, len(columns)):
            if first < i < first + SLOTS:
                offset = sum(used)
                used = used + [slots[i]]
                packed = [row + (a << offset) for row, a in zip(packed, plain[i])]
            lower[i] += unpack(dot(weighted[i], packed), used)
    return lower


def unpack(packed: int, slots: list[int]) -> list[int]:
    """The signed integers that stand side by side in `packed`, in slots of these many bits."""
    values = []
    for slot in slots:
        half = 1 << (slot - 1)
        packed += half
        values.append((packed & (2 * half - 1)) - half)
        packed >>= slot
    return values


def _is_sparse(columns: list[Sequence[int]]) -> bool:
    nonzeros = sum([len(column) - column.count(0) for column in columns])
    return SPARSE * nonzeros < len(columns) * len(columns[0])


def products_of_nonzeros(left: list[Sequence[int]], right: list[Sequence[int]]) -> list[list[int]]:
    """The inner product of left[i] and right[j], for j ≤ i, with no work spent on zeros.

    The two lists of columns have their zeros in the same places.

    >>> products_of_nonzeros([[8, 0], [12, -3]], [[8, 0], [12, -3]])
    [[64], [96, 153]]
    """
    # For each row, its entries so far that are not 0: the column j, and b and f for b · 2^f.
    rows: list[list[tuple[int, int, int]]] = [[] for _ in right[0]]
    lower = []
    for i, column in enumerate(right):
        totals = [0] * (i + 1)
        for r in [r for r, entry in enumerate(column) if entry]:
            b, f = _odd_part(column[r])
            rows[r].append((i, b, f))
            a, e = (b, f) if left is right else _odd_part(left[i][r])
            for j, b, f in rows[r]:
                totals[j] += a * b << (e + f)
        lower.append(totals)
    return lower


def _odd_part(n: int) -> tuple[int, int]:
    """The odd a and the exponent e with n = a · 2^e. The lowest bit that is set in n is n & −n."""
    e = bit_length(n & -n) - 1
    return n >> e, e
