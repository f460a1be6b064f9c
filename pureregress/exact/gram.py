"""The matrix of the normal equations, from the exact sums, scaled and in long fixed point.

Each column of [1 | Φ | y] is divided by a power of two, which loses nothing, so that its entry on
the diagonal is between 1 and 4. Then one unit of rounding means the same everywhere.
"""

from __future__ import annotations

from typing import Any

from ..scalars.aliases import Scalar
from ..scalars.ratios import log2
from ..scalars.runtime import as_ratio
from .ldl import Numbers, Regression
from .moments import Moments


class Gram:
    """[1 | Φ | y]ᵀ S [1 | Φ | y], with α added for Φ. Column j is divided by 2^exponents[j]."""

    def __init__(self, moments: Moments, alpha: Scalar, numbers: Numbers) -> None:
        self.numbers = numbers
        size = len(moments.sums)
        self.target = size - 1
        diagonal = [moments.ratio(j, j) for j in range(size)]
        if alpha:
            a, b = as_ratio(alpha)
            diagonal[1:-1] = [(top * b + a * under, under * b) for top, under in diagonal[1:-1]]
        self.exponents = e = [log2(top, under) // 2 if top else 0 for top, under in diagonal]
        scaled, bits = numbers.scaled, numbers.bits
        self.lower = [
            [scaled(*moments.ratio(i, j), bits - e[i] - e[j]) for j in range(i)]
            + [scaled(*diagonal[i], bits - 2 * e[i])]
            for i in range(size)
        ]
        # How many epsilons of rounding each column bears, for its size. Exact numbers bear none.
        self.noisy = [
            _epsilons(floats, moments.rows) + scaled(hidden, moments.rows, e[0] - own) // 1
            for floats, hidden, own in zip(moments.floats, moments.inherited_noise, e)
        ]
        # The factors are those of a matrix whose entries are out by no more than this many units.
        self.slack = 16 * size if bits else 0

    def size(self, step: Regression) -> Any:
        """A whole number above 1 + Σ |shares|: how far the regression magnifies an error."""
        return sum(map(abs, step.shares)) // self.numbers.one + 2

    def doubt(self, step: Regression) -> Any:
        """How many units the leftover can be out by."""
        return self.slack * self.size(step) ** 2


def _epsilons(floats: int, rows: int) -> int:
    """One for floats and their powers. A float that was a float32 counts as millions of them."""
    return floats // rows if floats > rows << 16 else int(floats > 0)
