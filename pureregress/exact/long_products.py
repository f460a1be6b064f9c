"""Exact sums of products of very long integers, for which packing (products.py) does not pay.

A column that runs from 1 down to 1e-300 makes integers of a thousand bits, but each is still a
float's few bits and then zeros. So multiply those few, and put the zeros back afterwards.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..scalars.runtime import bit_length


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
