"""The sums Σ s aᵢ aⱼ over the rows, for the columns a of [1 | Φ | y], with no rounding at all.

They hold ΦᵀΦ, Φᵀy and yᵀy, which is all that least squares needs of the data. Being exact, they
add and subtract exactly, so rows can come and go in any order.
"""

from __future__ import annotations

from ..ratios import Integers, as_integers, lcm
from ..scalars import widest
from .problem import Problem
from .products import lower_products

BLOCK_ROWS = 1000  # The integers of a block stay in the processor's cache.


class Moments:
    """The sum for columns j ≤ i is sums[i][j] / (denominators[i] · denominators[j] · unit)."""

    def __init__(
        self,
        sums: list[list[int]],
        denominators: list[int],
        unit: int,
        rows: int,
        floats: list[int],
        kind: type,
    ) -> None:
        self.sums, self.denominators, self.unit = sums, denominators, unit
        self.rows, self.kind = rows, kind
        self.floats = floats  # For each column, how many floats went into it.
        self.hidden = [0] * len(sums)  # And the total size of any that were far larger than it.
        self.trimmed_to: int | None = None  # If tiny entries were cut: the bits kept of a column.
        self.unweighted: Moments | None = None  # With sample weights: the same sums without.

    @staticmethod
    def of(problem: Problem, most_bits: int | None = None) -> Moments:
        """The sums of a problem's rows. With `most_bits`, a column's tiniest entries may be cut."""
        if problem.weights:
            most_bits = None  # A weight can make a tiny entry matter.
        total = Moments._of_block(problem, 0, most_bits)
        for start in range(BLOCK_ROWS, problem.rows, BLOCK_ROWS):
            total = total.plus(Moments._of_block(problem, start, most_bits))
        return total

    @staticmethod
    def _of_block(problem: Problem, start: int, most_bits: int | None) -> Moments:
        stop = start + BLOCK_ROWS
        columns = problem.integers(start, stop, most_bits)
        moments = Moments._summed(columns, None, problem.kind)
        moments.trimmed_to = most_bits if any(column.trimmed for column in columns) else None
        if not problem.weights:
            return moments
        weights = as_integers(problem.weights.part(start, stop))
        weighted = Moments._summed(columns, weights, problem.kind)
        weighted.unweighted = moments
        return weighted

    @staticmethod
    def _summed(columns: list[Integers], weights: Integers | None, kind: type) -> Moments:
        denominators, floats = [c.denominator for c in columns], [c.floats for c in columns]
        unit, rows = weights.denominator if weights else 1, len(columns[0].numerators)
        moments = Moments(lower_products(columns, weights), denominators, unit, rows, floats, kind)
        moments.hidden = [column.hidden for column in columns]
        return moments

    def ratio(self, i: int, j: int) -> tuple[int, int]:
        """One sum, for j ≤ i, as a numerator and a denominator."""
        return self.sums[i][j], self.denominators[i] * self.denominators[j] * self.unit

    def spread(self, j: int) -> tuple[int, int]:
        """Σ s (aⱼ − mean)², as a numerator and a denominator."""
        top, bottom = self.ratio(j, j)
        return top * self.sums[0][0] - self.sums[j][0] ** 2, bottom * self.sums[0][0]

    def plus(self, other: Moments, sign: int = 1) -> Moments:
        """The sums of both sets of rows, or with `sign` −1, of these rows less the others."""
        denominators = list(map(lcm, self.denominators, other.denominators))
        unit = lcm(self.unit, other.unit)
        ours, theirs = self._over(denominators, unit), other._over(denominators, unit)
        sums = [[a + sign * b for a, b in zip(x, z)] for x, z in zip(ours, theirs)]
        floats = [max(a + sign * b, 0) for a, b in zip(self.floats, other.floats)]
        rows, kind = self.rows + sign * other.rows, widest([self.kind, other.kind])
        total = Moments(sums, denominators, unit, rows, floats, kind)
        total.hidden = [max(a + sign * b, 0) for a, b in zip(self.hidden, other.hidden)]
        total.trimmed_to = self.trimmed_to or other.trimmed_to
        if self.unweighted or other.unweighted:
            total.unweighted = (self.unweighted or self).plus(other.unweighted or other, sign)
        return total

    def _over(self, denominators: list[int], unit: int) -> list[list[int]]:
        """The sums, over larger denominators."""
        if denominators == self.denominators and unit == self.unit:
            return self.sums
        factors = [new // old for new, old in zip(denominators, self.denominators)]
        return [
            [total * factor * own * (unit // self.unit) for total, factor in zip(row, factors)]
            for row, own in zip(self.sums, factors)
        ]

    def are_possible(self) -> bool:
        """Whether some rows could have these sums, as far as Cauchy and Schwarz can tell."""
        sums = self.sums
        if self.rows <= 0 or sums[0][0] <= 0:
            return self.rows == 0 and not any(map(any, sums))
        return all(
            total * total <= row[-1] * sums[j][j] for row in sums for j, total in enumerate(row)
        )
