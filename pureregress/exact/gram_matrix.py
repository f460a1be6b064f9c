"""The matrix of the normal equations, from the exact sums, scaled and in long fixed point.

Each column of [1 | Φ | y] is divided by a power of two, which loses nothing, so that its entry on
the diagonal is between 1 and 4. Then one unit of rounding means the same everywhere.
"""

from __future__ import annotations

from typing import Any

from ..scalars.integer_ratios import log2
from ..scalars.portability import as_ratio
from ..scalars.type_aliases import Scalar
from .ldl import Numbers, Regression
from .sums import Moments


class Gram:
    """[1 | Φ | y]ᵀ S [1 | Φ | y], with α added for Φ. Column j is divided by 2^exponents[j]."""

    def __init__(self, moments: Moments, alpha: Scalar, numbers: Numbers) -> None:
        sums, denominators, bits = moments.sums, moments.denominators, numbers.bits
        size, (penalty, over) = len(sums), as_ratio(alpha)
        self.numbers, self.target = numbers, size - 1
        self.lower: list[list[Any]] = []
        # How many epsilons of rounding each column bears, for its size. Exact numbers bear none.
        self.noisy: list[int] = []
        e: list[int] = []
        for i in range(size):
            totals, own = sums[i], denominators[i] * moments.unit
            top, under = totals[i], own * denominators[i]
            if penalty and 0 < i < size - 1:
                top, under = top * over + penalty * under, under * over
            e.append(log2(top, under) // 2 if top else 0)
            row, shift, hidden = [], bits - e[i], moments.inherited_noise[i]
            for j in range(i):
                row.append(numbers.scaled(totals[j], own * denominators[j], shift - e[j]))
            self.lower.append(row + [numbers.scaled(top, under, shift - e[i])])
            hidden = hidden and numbers.scaled(hidden, moments.rows, e[0] - e[i]) // 1
            self.noisy.append(hidden + _epsilons(moments.floats[i], moments.rows))
        self.exponents = e
        # The factors are those of a matrix whose entries are out by no more than this many units.
        self.slack = 16 * size if bits else 0

    def size(self, step: Regression) -> Any:
        """A whole number above 1 + Σ |shares|: how far the regression magnifies an error."""
        total, bits = sum(map(abs, step.shares)), self.numbers.bits
        return (total >> bits if bits else total // 1) + 2

    def doubt(self, step: Regression) -> Any:
        """How many units the leftover can be out by."""
        return self.slack * self.size(step) ** 2


def _epsilons(floats: int, rows: int) -> int:
    """One for floats and their powers. A float that was a float32 counts as millions of them."""
    return floats // rows if floats > rows << 16 else int(floats > 0)
