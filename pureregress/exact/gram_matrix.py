"""The matrix of the normal equations, made from the exact sums and written in fixed point.

Each column of [1 | Φ | y] is divided by a power of two, which loses nothing, so that its entry on
the diagonal is between 1 and 4. Then a rounding error of one unit matters equally everywhere.
"""

from typing import Any

from ..scalars.integer_ratios import log2
from ..scalars.portability import as_ratio
from ..scalars.type_aliases import Scalar
from .ldl import Numbers, Regression
from .sums import Moments


class Gram:
    """G = [1 | Φ | y]ᵀ S [1 | Φ | y], with α added to the diagonal entries of the features.

    `lower` is its lower triangle, in which column j has been divided by 2^exponents[j]. `target`
    is the index of y.
    """

    def __init__(self, moments: Moments, alpha: Scalar, numbers: Numbers) -> None:
        sums, denominators, bits = moments.sums, moments.denominators, numbers.bits
        size, (penalty, over) = len(sums), as_ratio(alpha)
        self.numbers, self.target = numbers, size - 1
        self.lower: list[list[Any]] = []
        # The relative rounding error of each column's data, in epsilons. For integers it is 0.
        self.epsilons: list[int] = []
        e: list[int] = []
        for i in range(size):
            totals, own = sums[i], denominators[i] * moments.unit
            top, under = totals[i], own * denominators[i]
            if penalty and 0 < i < size - 1:
                top, under = top * over + penalty * under, under * over
            e.append(log2(top, under) // 2 if top else 0)
            row, shift, inherited = [], bits - e[i], moments.inherited_noise[i]
            for j in range(i):
                row.append(numbers.scaled(totals[j], own * denominators[j], shift - e[j]))
            self.lower.append(row + [numbers.scaled(top, under, shift - e[i])])
            inherited = inherited and numbers.scaled(inherited, moments.rows, e[0] - e[i]) // 1
            self.epsilons.append(inherited + moments.epsilons(i))
        self.exponents = e
        # The computed factors are exact for a matrix that is within this many units of G.
        self.entry_error = 16 * size if bits else 0

    def size(self, step: Regression) -> Any:
        """A whole number above 1 + Σ |coefficients|: how far the regression magnifies an error."""
        total, bits = sum(map(abs, step.coefficients)), self.numbers.bits
        return (total >> bits if bits else total // 1) + 2

    def rss_error(self, step: Regression) -> Any:
        """A bound on the error of a regression's residual sum of squares, in units."""
        return self.entry_error * self.size(step) ** 2
