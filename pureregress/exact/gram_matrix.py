"""The matrix of the normal equations, written in fixed point, and its LDLᵀ factorisation.

Each column of [1 | Φ | y] is divided by a power of two, which loses nothing, so that its entry on
the diagonal is between 1 and 4. Then a rounding error of one unit matters equally everywhere.
"""

from __future__ import annotations

from typing import Any, Callable

from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import log2
from ..scalars.portability import as_ratio, floordiv
from ..scalars.type_aliases import Scalar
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


# The factorisation G = L D Lᵀ of a Gram matrix G, built one column at a time.
#
# A Gram matrix holds the inner products of some columns. L is lower triangular with ones on its
# diagonal, and D is diagonal. Each step regresses one column on the columns kept so far. The
# residual sum of squares (RSS) of that regression is the next entry of D, which is called the
# pivot.
#
# So one kind of step does three jobs. It factors the matrix. It shows that a column depends on the
# others, since its RSS is then 0. And applied to y, it solves the least-squares problem.


class Numbers:
    """Fixed-point arithmetic: the integer n stands for n / `one`, where `one` is 2^bits.

    With 4 bits, 24 stands for 1.5. The product of a and b is `divide(a * b, one)`, and their
    quotient is `divide(a * one, b)`. A "unit" is the smallest step, 1 / `one`. With 0 bits, the
    numbers are Fractions instead, and nothing is rounded.
    """

    def __init__(self, bits: int) -> None:
        self.bits, self.one = bits, 1 << bits
        self.divide: Callable[[Any, Any], Any] = floordiv
        if not bits:
            from fractions import Fraction

            self.divide = Fraction

    def scaled(self, top: Any, bottom: int, exponent: int) -> Any:
        """The value top / bottom × 2^exponent, rounded down."""
        if exponent < 0:
            return self.divide(top, bottom << -exponent)
        if self.bits:
            return (top << exponent) // bottom
        return self.divide(top * (1 << exponent), bottom)

    def inner(self, x: list[Any], z: list[Any]) -> Any:
        """The inner product x·z."""
        return dot(x, z) >> self.bits if self.bits else dot(x, z)


class Regression:
    """The least-squares fit of one column on others: `column` ≈ Σ coefficients[k] × `on[k]`."""

    def __init__(
        self, column: int, on: list[int], coefficients: list[Any], rss: Any, row: list[Any]
    ) -> None:
        self.column, self.on, self.coefficients = column, on, coefficients
        self.rss = rss  # The residual sum of squares.
        self.row = row  # The row that L gains if this column is kept.


class LDL:
    """The factors for the `kept` columns of a matrix, which is given by its lower triangle.

    >>> factors = LDL([[2], [6, 20], [8, 26, 34]], Numbers(0))
    >>> factors.keep(factors.regress(0)); factors.keep(factors.regress(1))
    >>> print(*factors.regress(2).coefficients)
    1 1
    """

    def __init__(self, lower: list[list[Any]], numbers: Numbers) -> None:
        self.lower, self.numbers = lower, numbers
        self.kept: list[Regression] = []
        self.columns: list[int] = []  # The index of each kept column.
        self._below: list[list[Any]] = []  # The columns of L, under the diagonal.
        self._inverse: list[Any] = []

    def regress(self, column: int) -> Regression:
        """Regress a column on the kept ones: solve Gw = g, where g holds its products with them."""
        on, lower, entries = self.columns, self.lower, self.lower[column]
        g = [entries[k] if k < column else lower[k][column] for k in on]
        if not any(g):  # It is orthogonal to all of them, so there is nothing to solve.
            return Regression(column, on, g, entries[column], g)
        coefficients, row, explained = self.solve(g)
        return Regression(column, on, coefficients, entries[column] - explained, row)

    def solve(self, g: list[Any]) -> tuple[list[Any], list[Any], Any]:
        """Find G⁻¹g by back substitution, and return it with the two results of `project`."""
        row, explained = self.project(g)
        coefficients = row[-1:]
        for k in range(len(row) - 2, -1, -1):
            coefficients.insert(0, row[k] - self.numbers.inner(self._below[k], coefficients))
        return coefficients, row, explained

    def project(self, g: list[Any]) -> tuple[list[Any], Any]:
        """Find D⁻¹L⁻¹g by forward substitution, and the explained sum of squares gᵀG⁻¹g."""
        numbers, row = self.numbers, []
        u: list[Any] = []
        for step in self.kept:
            u.append(g[len(u)] - numbers.inner(step.row, u) if u else g[0])
            row.append(numbers.scaled(u[-1], step.rss, numbers.bits))
        return row, numbers.inner(row, u)

    def keep(self, step: Regression) -> None:
        """Add the column that was last regressed to the factors."""
        for k in range(len(step.row)):
            self._below[k].append(step.row[k])
        self._below.append([])
        self.kept.append(step)
        self.columns = self.columns + [step.column]  # A new list, since each step keeps its own.

    def inverse_diagonal(self) -> list[Any]:
        """The diagonal of G⁻¹ = Σ vvᵀ / RSS, where each step has v = (−coefficients, 1)."""
        divide, one = self.numbers.divide, self.numbers.one
        for step in self.kept[len(self._inverse) :]:
            terms = [divide(v * v, step.rss) for v in step.coefficients + [one]]
            self._inverse = [a + b for a, b in zip(self._inverse + [0], terms)]
        return self._inverse
