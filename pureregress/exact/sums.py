"""The sums Σ s aᵢ aⱼ over the rows, for the columns a of [1 | Φ | y], with no rounding at all.

They hold ΦᵀΦ, Φᵀy and yᵀy, which is all that least squares needs of the data. Since they are exact,
rows can be added and removed in any order, many at a time or one by one, and no error builds up.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import Integers, lcm
from ..scalars.number_types import widest
from ..scalars.portability import PRECISION, bit_length, mul

FIELDS = ("sums", "denominators", "unit", "rows", "floats", "kind")
# With forgetting, no pivot falls more than this many bits below the weight of the lightest row.
LEAST_PIVOT_BITS = PRECISION + 16


class Fading:
    """What forgetting.py keeps beside the sums. Saved files use the names of these attributes."""

    def __init__(self, lightest: int, suspects: list[int], count: float, squares: float) -> None:
        self.lightest = lightest  # The least weight that a row came with, times the sums' `unit`.
        self.suspects = suspects  # The columns that have been constant or dependent from the start.
        self.count, self.squares = count, squares  # Σλᵏ and Σλ²ᵏ, over the rows.

    def rounding_error(self) -> int:
        """The size up to which a pivot may be nothing but the rounding error of the sums."""
        return self.lightest >> LEAST_PIVOT_BITS + PRECISION


class Moments:
    """The exact sums of some rows. `kind` is the type of number that the rows held.

    Each column has its own denominator, and `unit` is that of the sample weights. So the sum for
    columns j ≤ i is sums[i][j] / (denominators[i] · denominators[j] · unit).
    """

    trimmed_to: int | None = None  # If tiny entries were truncated: the bits kept of a column.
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
        self.sums, self.denominators, self.unit = sums, denominators, unit
        self.rows, self.kind = rows, kind
        self.floats = floats  # For each column, how many floats went into it.
        # If it was made by centring larger floats, whose errors it keeps: their total size.
        self.inherited_noise = inherited_noise or [0] * len(sums)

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

    def ratio(self, i: int, j: int) -> tuple[int, int]:
        """One sum, for j ≤ i, as a numerator and a denominator."""
        return self.sums[i][j], self.denominators[i] * self.denominators[j] * self.unit

    def spread(self, j: int) -> tuple[int, int]:
        """Σ s (aⱼ − mean)², as a numerator and a denominator."""
        top, bottom = self.ratio(j, j)
        return top * self.sums[0][0] - self.sums[j][0] ** 2, bottom * self.sums[0][0]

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
        rows, kind = self.rows + sign * other.rows, widest([self.kind, other.kind])
        noise = [max(a + sign * b, 0) for a, b in zip(self.inherited_noise, other.inherited_noise)]
        total = Moments(sums, denominators, unit, rows, floats, kind, noise)
        total.trimmed_to = self.trimmed_to or other.trimmed_to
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
    denominators, sums, floats = moments.denominators, moments.sums, list(moments.floats)
    noise, a, added = list(moments.inherited_noise), [], []
    for column, denominator in zip(row, denominators):
        if denominator % column.denominator:  # This number needs a larger denominator.
            denominators = [lcm(c.denominator, d) for c, d in zip(row, denominators)]
            sums = moments.over(denominators, moments.unit)
            break
    for i in range(len(row)):  # On MicroPython, index loops are twice as fast as `zip`.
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


# Exact inner products of columns of integers, in two fast ways.
#
# The usual way is to pack several numbers into one. Written side by side with room between them, a,
# b and c are the one integer a·B² + b·B + c. Times x, that is xa·B² + xb·B + xc, so one
# multiplication does the work of three. In base B = 1000: 7 × 002 003 004 = 014 021 028. Summed
# over the rows, each slot holds one inner product.
#
# The other way skips zeros, of which there are two kinds. Most entries may be 0, as in columns that
# mark categories. Or a column that runs from 1 down to 1e-300 makes integers of a thousand bits,
# each of which is a float's few bits and then zeros. We multiply those few, and shift the product.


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
