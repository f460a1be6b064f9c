"""One more row in the sums: Σ s aᵢ aⱼ gains one term, for each pair of columns."""

from __future__ import annotations

from ..scalars.ratios import Integers, lcm
from .moments import Moments


def plus_row(moments: Moments, row: list[Integers], kind: type, weight: int = 0) -> Moments:
    """The sums with this row of [1 | Φ | y]. Its weight is 1, or else `weight` / `moments.unit`.

    >>> row = [Integers([1], 1), Integers([3], 2)]
    >>> plus_row(Moments.of(row, None, float), row, float).sums
    [[2], [6, 18]]
    """
    denominators, sums, floats = moments.denominators, moments.sums, list(moments.floats)
    noise, a, added = list(moments.inherited_noise), [], []
    for column, denominator in zip(row, denominators):
        if denominator % column.denominator:  # A finer number than any before it.
            denominators = [lcm(c.denominator, d) for c, d in zip(row, denominators)]
            sums = moments.over(denominators, moments.unit)
            break
    for i in range(len(row)):  # On a board, index loops are twice as fast as `zip`.
        column, totals = row[i], list(sums[i])
        a.append(column.numerators[0] * (denominators[i] // column.denominator))
        weighted = a[i] * (weight or moments.unit)
        for j in range(i + 1):
            totals[j] += weighted * a[j]
        added.append(totals)
        floats[i] += column.floats
        noise[i] += column.inherited_noise
    total = Moments(added, denominators, moments.unit, moments.rows + 1, floats, kind, noise)
    if moments.unweighted:
        total.unweighted = plus_row(moments.unweighted, row, kind)
    return total
