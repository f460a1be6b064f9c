"""The sums Σ s aᵢ aⱼ over the rows, for the columns a of [1 | Φ | y], with no rounding at all.

They hold ΦᵀΦ, Φᵀy and yᵀy, which is all that least squares needs of the data. Since they are exact,
rows can be added and removed in any order, many at a time or one by one, and no error builds up.
"""

from __future__ import annotations

from typing import Any

from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import Integers, from_ratios, lcm
from ..scalars.number_types import widest
from ..scalars.portability import PRECISION
from ..scalars.type_aliases import Ratio
from .inner_products import lower_products

FIELDS = ("sums", "denominators", "unit", "rows", "floats", "kind")
# With forgetting, no pivot falls more than this many bits below the weight of the lightest row.
LEAST_PIVOT_BITS = PRECISION + 16


class Fading:
    """What forgetting.py keeps beside the sums. Saved files use the names of these attributes."""

    def __init__(self, lightest: int, suspects: list[int], count: float, squares: float) -> None:
        self.lightest = lightest  # The least weight that a row came with, times the sums' `unit`.
        self.suspects = suspects  # The columns that have been constant or dependent from the start.
        self.count = count  # Σλᵏ, over the rows.
        self.squares = squares  # Σλ²ᵏ

    def rounding_error(self) -> int:
        """The size up to which a pivot may be nothing but the rounding error of the sums."""
        return self.lightest >> LEAST_PIVOT_BITS + PRECISION


class Moments:
    """The exact sums of some rows. `kind` is the type of number that the rows held.

    Each column has its own denominator, and `unit` is that of the sample weights. So the sum for
    columns j ≤ i is sums[i][j] / (denominators[i] · denominators[j] · unit).
    """

    trimmed = False  # Whether entries that are tiny for their column were cut short.
    unweighted: Moments | None = None  # With sample weights: the same sums without them.
    fading: Fading | None = None  # If rows are being forgotten, which rounds the sums.

    def __init__(
        self,
        sums: list[list[int]],
        denominators: list[int],
        unit: int,
        rows: int,
        floats: list[int],
        kind: type,
        inherited_noise: list[int] | None = None,
    ) -> None:
        self.sums = sums
        self.denominators = denominators
        self.unit = unit
        self.rows = rows
        self.kind = kind
        self.floats = floats  # For each column, how many floats went into it.
        # If it was made by centring larger floats, whose errors it keeps: their total size.
        self.inherited_noise = inherited_noise or [0] * len(sums)

    @staticmethod
    def of(columns: list[Integers], weights: Integers | None, kind: type) -> Moments:
        """The sums of these columns, with a weight for each row if there are any."""
        denominators = [column.denominator for column in columns]
        floats = [column.floats for column in columns]
        unit = weights.denominator if weights else 1
        rows = len(columns[0].numerators)
        moments = Moments(lower_products(columns, weights), denominators, unit, rows, floats, kind)
        moments.inherited_noise = [column.inherited_noise for column in columns]
        moments.trimmed = any(column.trimmed for column in columns)
        moments.unweighted = Moments.of(columns, None, kind) if weights else None
        return moments

    @staticmethod
    def from_fields(fields: dict[str, Any]) -> Moments:
        """The sums that `fields` described."""
        moments = Moments(*[fields[name] for name in FIELDS + ("hidden",)])
        moments.unweighted = fields["unweighted"] and Moments.from_fields(fields["unweighted"])
        moments.fading = Fading(**fields["fading"]) if "fading" in fields else None
        return moments

    def fields(self) -> dict[str, Any]:
        """The sums under the names that saved files and pickles give them."""
        found = {name: getattr(self, name) for name in FIELDS}
        if self.fading:
            found["fading"] = dict(self.fading.__dict__)
        unweighted = self.unweighted and self.unweighted.fields()
        return dict(found, hidden=self.inherited_noise, unweighted=unweighted)

    def ratio(self, i: int, j: int) -> Ratio:
        """One sum, for j ≤ i, as a numerator and a denominator."""
        return self.sums[i][j], self.denominators[i] * self.denominators[j] * self.unit

    def spread(self, j: int) -> Ratio:
        """Σ s (aⱼ − mean)², as a numerator and a denominator."""
        top, bottom = self.ratio(j, j)
        return top * self.sums[0][0] - self.sums[j][0] ** 2, bottom * self.sums[0][0]

    def sum_of_squares(self, v: Integers) -> Ratio:
        """Σ s (v·a)² over the rows a of [1 | Φ | y], which is vᵀGv for the matrix G of the sums."""
        scaled = from_ratios(list(zip(v.numerators, self.denominators)))
        z = scaled.numerators
        total = 0
        for i in range(len(z)):
            total += z[i] * (2 * dot(self.sums[i], z[: i + 1]) - self.sums[i][i] * z[i])
        return total, (scaled.denominator * v.denominator) ** 2 * self.unit

    def residual_squares(self, weights: Integers) -> Ratio:
        """Σ s (y − b − w·φ)², for the weights (b, w)."""
        v = list(weights.numerators) + [-weights.denominator]
        return self.sum_of_squares(Integers(v, weights.denominator))

    def epsilons(self, j: int) -> int:
        """A column's relative rounding error: 0 if exact, 1 for floats, millions for float32s."""
        floats = self.floats[j]
        return floats // self.rows if floats > self.rows << 16 else int(floats > 0)

    def plus(self, other: Moments, sign: int = 1) -> Moments:
        """The sums of both sets of rows, or with `sign` −1, of these rows less the others."""
        denominators = list(map(lcm, self.denominators, other.denominators))
        unit = lcm(self.unit, other.unit)
        ours, theirs = self.over(denominators, unit), other.over(denominators, unit)
        sums = [[a + sign * b for a, b in zip(x, z)] for x, z in zip(ours, theirs)]
        floats = [max(a + sign * b, 0) for a, b in zip(self.floats, other.floats)]
        rows = self.rows + sign * other.rows
        kind = widest([self.kind, other.kind])
        noise = [max(a + sign * b, 0) for a, b in zip(self.inherited_noise, other.inherited_noise)]
        total = Moments(sums, denominators, unit, rows, floats, kind, noise)
        total.trimmed = self.trimmed or other.trimmed
        if self.unweighted or other.unweighted:
            total.unweighted = (self.unweighted or self).plus(other.unweighted or other, sign)
        return total

    def over(self, denominators: list[int], unit: int) -> list[list[int]]:
        """The numerators of the sums, once they are put over these larger denominators."""
        if denominators == self.denominators and unit == self.unit:
            return self.sums
        factors = [new // old for new, old in zip(denominators, self.denominators)]
        return [
            [total * factor * own * (unit // self.unit) for total, factor in zip(row, factors)]
            for row, own in zip(self.sums, factors)
        ]

    def are_possible(self) -> bool:
        """Whether some rows could have these sums, judging by the Cauchy-Schwarz inequality."""
        sums = self.sums
        if self.rows <= 0 or sums[0][0] <= 0:
            return self.rows == 0 and not any(map(any, sums))
        squares = [row[-1] + (self.fading.rounding_error() if self.fading else 0) for row in sums]
        pairs = ((a, own * b) for row, own in zip(sums, squares) for a, b in zip(row, squares))
        return all(total * total <= most for total, most in pairs)


def plus_row(moments: Moments, row: list[Integers], kind: type, weight: int = 0) -> Moments:
    """The sums with one more row of [1 | Φ | y], which adds a term to each of them.

    The row's weight is `weight` / `moments.unit` if that is given, and otherwise 1.

    >>> row = [Integers([1], 1), Integers([3], 2)]
    >>> plus_row(Moments.of(row, None, float), row, float).sums
    [[2], [6, 18]]
    """
    denominators = moments.denominators
    sums = moments.sums
    floats = list(moments.floats)
    noise = list(moments.inherited_noise)
    a = []
    added = []
    for column, denominator in zip(row, denominators):
        if denominator % column.denominator:  # This number needs a larger denominator.
            denominators = [lcm(c.denominator, d) for c, d in zip(row, denominators)]
            sums = moments.over(denominators, moments.unit)
            break
    for i in range(len(row)):  # On MicroPython, index loops are twice as fast as `zip`.
        column = row[i]
        totals = list(sums[i])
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
