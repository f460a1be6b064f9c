"""The sums Σ s aᵢ aⱼ over the rows, for the columns a of [1 | Φ | y], with no rounding at all.

They hold ΦᵀΦ, Φᵀy and yᵀy, which is all that least squares needs of the data. Being exact, they
add and subtract exactly, so rows can come and go in any order.
"""

from __future__ import annotations

from typing import Any

from ..scalars.kinds import widest
from ..scalars.ratios import Integers, lcm
from .products import lower_products

FIELDS = ("sums", "denominators", "unit", "rows", "floats", "kind")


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
        self.inherited_noise = [0] * len(sums)  # And the total size of any far larger than it.
        self.trimmed_to: int | None = None  # If tiny entries were cut: the bits kept of a column.
        self.unweighted: Moments | None = None  # With sample weights: the same sums without.

    @staticmethod
    def of(columns: list[Integers], weights: Integers | None, kind: type) -> Moments:
        """The sums of these columns, with a weight for each row if there are any."""
        denominators, floats = [c.denominator for c in columns], [c.floats for c in columns]
        unit, rows = weights.denominator if weights else 1, len(columns[0].numerators)
        moments = Moments(lower_products(columns, weights), denominators, unit, rows, floats, kind)
        moments.inherited_noise = [column.inherited_noise for column in columns]
        moments.unweighted = Moments.of(columns, None, kind) if weights else None
        return moments

    @staticmethod
    def from_fields(fields: dict[str, Any]) -> Moments:
        """The sums that `fields` described."""
        moments = Moments(*[fields[name] for name in FIELDS])
        moments.inherited_noise = fields["hidden"]
        moments.unweighted = fields["unweighted"] and Moments.from_fields(fields["unweighted"])
        return moments

    def fields(self) -> dict[str, Any]:
        """The sums under the names that saved files and pickles give them."""
        found = {name: getattr(self, name) for name in FIELDS}
        unweighted = self.unweighted and self.unweighted.fields()
        return dict(found, hidden=self.inherited_noise, unweighted=unweighted)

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
        total.inherited_noise = [
            max(a + sign * b, 0) for a, b in zip(self.inherited_noise, other.inherited_noise)
        ]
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
