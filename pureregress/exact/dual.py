"""The system of the dual, A a = y, where A = K + αS⁻¹. It runs on any kind of number.

With an intercept b it is A a = y − b, and the a must sum to 0. So

    a = A⁻¹y − b A⁻¹1        b = Σ A⁻¹y / Σ A⁻¹1

That makes a = P y, for P = A⁻¹ − (A⁻¹1)(A⁻¹1)ᵀ / Σ A⁻¹1. Row i's residual under the fit to all the
other rows is aᵢ / Pᵢᵢ.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..scalars.portability import truediv
from ..scalars.type_aliases import Factors, Scalar


class DualSystem:
    """The dual coefficients `a` and the intercept `b`, given the factors of A."""

    def __init__(self, factors: Factors, y: Sequence[Scalar], intercept: bool) -> None:
        self.factors = factors
        self.for_ones = factors.solve([1] * len(y)) if intercept else []  # A⁻¹1
        self.a, self.b = self.solve(y)

    def solve(self, y: Iterable[Scalar]) -> tuple[list[Scalar], Scalar]:
        """a and b for these targets."""
        for_y = self.factors.solve(y)
        if not self.for_ones:
            return for_y, type(for_y[0])(0)
        b = sum(for_y) / sum(self.for_ones)
        return [p - b * q for p, q in zip(for_y, self.for_ones)], b

    def diagonal(self) -> list[Scalar]:
        """The diagonal of P."""
        diagonal = self.factors.inverse_diagonal()
        total = sum(self.for_ones)
        return [d - q * (q / total) for d, q in zip(diagonal, self.for_ones)] or diagonal

    def leave_one_out(self) -> list[Scalar]:
        """aᵢ / Pᵢᵢ for each row."""
        return list(map(truediv, self.a, self.diagonal()))
