"""G = L D Lᵀ for a Gram matrix G, a column at a time, in long fixed point or in Fractions.

Each step regresses one column on the columns kept so far. Its `shares` are the coefficients, and
its `leftover` is the residual sum of squares, which is the next entry of D. So the same step
factors the matrix, shows whether a column is dependent, and, applied to y, solves the problem.
"""

from __future__ import annotations

from typing import Any, Callable

from ..scalars.arithmetic import dot
from ..scalars.portability import floordiv


class Numbers:
    """Integers that count units of 1 / `one`, which is 2^bits. With no bits, Fractions.

    The product of a and b is `divide(a * b, one)`, and their quotient is `divide(a * one, b)`.
    """

    def __init__(self, bits: int) -> None:
        self.bits, self.one = bits, 1 << bits
        self.divide: Callable[[Any, Any], Any] = floordiv
        if not bits:
            from fractions import Fraction

            self.divide = Fraction

    def scaled(self, top: Any, bottom: int, exponent: int) -> Any:
        """top / bottom × 2^exponent, to the nearest unit below."""
        if exponent < 0:
            return self.divide(top, bottom << -exponent)
        if self.bits:
            return (top << exponent) // bottom
        return self.divide(top * (1 << exponent), bottom)

    def inner(self, x: list[Any], z: list[Any]) -> Any:
        """x·z"""
        return dot(x, z) >> self.bits if self.bits else dot(x, z)


class Regression:
    """Column `column` ≈ Σ shares[k] × column `on[k]`, with `leftover` unexplained."""

    def __init__(
        self, column: int, on: list[int], shares: list[Any], leftover: Any, row: list[Any]
    ) -> None:
        self.column, self.on, self.shares, self.leftover = column, on, shares, leftover
        self.row = row  # The row of L that it would add.


class LDL:
    """The factors for the `kept` columns of a matrix, which is given by its lower triangle.

    >>> factors = LDL([[2], [6, 20], [8, 26, 34]], Numbers(0))
    >>> factors.keep(factors.regress(0)); factors.keep(factors.regress(1))
    >>> print(*factors.regress(2).shares)
    1 1
    """

    def __init__(self, lower: list[list[Any]], numbers: Numbers) -> None:
        self.lower, self.numbers = lower, numbers
        self.kept: list[Regression] = []
        self.columns: list[int] = []  # Which they are.
        self._below: list[list[Any]] = []  # The columns of L, under the diagonal.
        self._inverse: list[Any] = []

    def regress(self, column: int) -> Regression:
        """Solve G shares = g, where g holds this column's products with the kept ones."""
        on, entries = self.columns, self.lower[column]
        shares, row, explained = self.solve([entries[k] for k in on])
        return Regression(column, on, shares, entries[column] - explained, row)

    def solve(self, g: list[Any]) -> tuple[list[Any], list[Any], Any]:
        """G⁻¹g, by back substitution, and with it what `project` gives."""
        row, explained = self.project(g)
        shares = row[-1:]
        for k in range(len(row) - 2, -1, -1):
            shares.insert(0, row[k] - self.numbers.inner(self._below[k], shares))
        return shares, row, explained

    def project(self, g: list[Any]) -> tuple[list[Any], Any]:
        """D⁻¹L⁻¹g, by forward substitution, and with it gᵀG⁻¹g."""
        numbers, row = self.numbers, []
        u: list[Any] = []
        for step in self.kept:
            u.append(g[len(u)] - numbers.inner(step.row, u) if u else g[0])
            row.append(numbers.scaled(u[-1], step.leftover, numbers.bits))
        return row, numbers.inner(row, u)

    def keep(self, step: Regression) -> None:
        """Add the column that was last regressed to the factors."""
        for k in range(len(step.row)):
            self._below[k].append(step.row[k])
        self._below.append([])
        self.kept.append(step)
        self.columns = self.columns + [step.column]  # A new list, since each step keeps its own.

    def inverse_diagonal(self) -> list[Any]:
        """The diagonal of G⁻¹ = Σ vvᵀ / leftover, where each step has v = (−shares, 1)."""
        divide, one = self.numbers.divide, self.numbers.one
        for step in self.kept[len(self._inverse) :]:
            terms = [divide(v * v, step.leftover) for v in step.shares + [one]]
            self._inverse = [a + b for a, b in zip(self._inverse + [0], terms)]
        return self._inverse
