"""Numbers as integers over a denominator, in which form they multiply and add without rounding.

A float is an integer times a power of two, so a column of floats is a column of integers over
one power of two: 0.5, 1.25, 3 are 2, 5, 12 over 4.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from .arithmetic import dots
from .number_types import INT_OR_FLOAT, Column
from .portability import MAX_EXPONENT, PRECISION, as_ratio, bit_length, divide, gcd, hypot, mul
from .type_aliases import Ratio, Rows, Scalar


class Integers:
    """The column `numerators[i] / denominator`.

    `floats` counts the floats that went into it, which carry rounding noise. If `trimmed`, each
    numerator may be out by 1.
    """

    trimmed = False
    inherited_noise = 0  # The total size of any far larger floats that it was made from.
    bound = 0  # What `length_bits` gives, where that is already known.

    def __init__(self, numerators: Sequence[int], denominator: int, floats: int = 0) -> None:
        self.numerators = numerators
        self.denominator = denominator
        self.floats = floats

    def to(self, kind: type) -> list[Scalar]:
        """The numbers in this kind, each rounded once."""
        if kind in INT_OR_FLOAT:
            return list(map(divide, self.numerators, [self.denominator] * len(self.numerators)))
        return [kind(n) / self.denominator for n in self.numerators]

    def length_bits(self) -> int:
        """A number of bits that holds the length of the numerators, as a vector."""
        if self.bound:
            return self.bound
        largest = max(max(self.numerators), -min(self.numerators))
        return bit_length(largest) + (bit_length(len(self.numerators)) + 1) // 2


def as_integers(column: Column, most_bits: int | None = None) -> Integers:
    """The column over one denominator. With `most_bits`, tiny floats are cut to keep it short.

    >>> whole = as_integers(Column([0.5, 1.25, 3]))
    >>> [n / whole.denominator for n in whole.numerators]
    [0.5, 1.25, 3.0]
    """
    values = column.values
    if column.kind is int:
        return Integers(values, 1)  # type: ignore[arg-type]
    if column.floats == len(values):
        scaled = _scale_floats(values, most_bits)
        if scaled:
            return scaled
    found = from_ratios(list(map(as_ratio, values)))
    found.floats = column.floats
    return found


def from_ratios(ratios: Sequence[Ratio]) -> Integers:
    """These ratios over one denominator."""
    common = 1
    for _, bottom in ratios:
        if common % bottom:
            common = lcm(common, bottom)
    return Integers([top * (common // bottom) for top, bottom in ratios], common)


def whole_rows(rows: Rows) -> tuple[list[list[int]], int]:
    """A matrix as rows of integers, and their one denominator.

    >>> whole_rows([[0.5, 3], [1, 0.25]])
    ([[2, 12], [4, 1]], 4)
    """
    entries = from_ratios([as_ratio(a) for row in rows for a in row])
    width = len(rows[0])
    found = [list(entries.numerators[i * width : (i + 1) * width]) for i in range(len(rows))]
    return found, entries.denominator


def rows_of_columns(columns: list[Integers], count: int) -> list[Integers]:
    """The `count` rows of these columns, all over one denominator."""
    factors = from_ratios([(1, column.denominator) for column in columns])
    rows = [[column.numerators[i] for column in columns] for i in range(count)]
    return [Integers(list(map(mul, row, factors.numerators)), factors.denominator) for row in rows]


def weighted_sum(weights: Integers, columns: Sequence[Integers]) -> Integers:
    """Σ wⱼ × column j, with no rounding.

    >>> total = weighted_sum(Integers([1, 3], 2), [Integers([4, 8], 1), Integers([1, 1], 4)])
    >>> total.to(float)
    [2.375, 4.375]
    """
    factors = from_ratios([(w, c.denominator) for w, c in zip(weights.numerators, columns)])
    rows = list(zip(*[column.numerators for column in columns]))
    totals: Any = dots(rows, factors.numerators)
    return Integers(totals, factors.denominator * weights.denominator)


def one_integer(value: Scalar) -> Integers:
    """A column of one number."""
    top, bottom = as_ratio(value)
    return Integers([top], bottom, int(type(value) is float))


def _scale_floats(values: Sequence[Scalar], most_bits: int | None) -> Integers | None:
    """Multiply by one power of two that makes every float whole. Return None on overflow."""
    smallest = min(map(abs, values)) or min(filter(None, map(abs, values)), default=1.0)
    length = hypot(*values)
    top = math.frexp(length)[1]
    needed = max(PRECISION - math.frexp(smallest)[1], 0)
    shift = needed if most_bits is None else min(needed, max(most_bits - top, 0))
    if math.isinf(length) or max(top, 1) + shift >= MAX_EXPONENT:
        return None
    scale = math.ldexp(1.0, shift)
    trunc = math.trunc
    found = Integers([trunc(value * scale) for value in values], 1 << shift, len(values))
    found.trimmed = shift < needed
    found.bound = max(top + shift, 0) + 1  # One more, for the rounding of the length.
    return found


def lcm(a: int, b: int) -> int:
    """The least common multiple."""
    return a // gcd(a, b) * b if b % a else b


def shifted(top: int, bottom: int, bits: int) -> tuple[int, int]:
    """The ratio top / bottom times 2**bits."""
    return (top << bits, bottom) if bits >= 0 else (top, bottom << -bits)


def log2(top: int, bottom: int) -> int:
    """The exponent e with 2**e <= |top / bottom| < 2**(e + 1).

    >>> log2(3, 4), log2(8, 1)
    (-1, 3)
    """
    exponent = bit_length(top) - bit_length(bottom)
    top, bottom = shifted(abs(top), bottom, -exponent)
    return exponent if top >= bottom else exponent - 1


def quotient(top: int, bottom: int, kind: type) -> Scalar:
    """top / bottom as a number of this kind, rounded once. Ints give a float."""
    result: Scalar = divide(top, bottom) if kind in INT_OR_FLOAT else kind(top) / bottom
    return result


def square_root(top: int, bottom: int) -> float:
    """√(top / bottom) as a float, even where the ratio itself is past the range of floats."""
    half = log2(top, bottom) // 2 if top else 0
    return math.ldexp(math.sqrt(divide(*shifted(top, bottom, -2 * half))), half)
