"""The system of the dual, (K + αS⁻¹) a = y, with an estimate of how much rounding spoilt it.

exact/dual.py has the formulas. The estimate comes from solving the system again for errors as large
as those that rounding makes in its equations.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..core.conditioning import unchecked_inverse
from ..core.matrix import Matrix, add_to_diagonal
from ..errors import PureRegressError, SingularMatrixError
from ..exact.dual import DualSystem
from ..linalg.ldl import LDL
from ..linalg.low_rank import LowRank, Woodbury
from ..scalars.arithmetic import SURE, dots, epsilon, norm
from ..scalars.portability import mul
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Factors, Rows, Scalar


class KernelSystem:
    """The dual coefficients `a` and the intercept `b`, in the kind of number that α has.

    `error` is the relative error of a, and `drift` the error of the fitted values. If the matrix
    is singular to this precision, `is_solved` is False.
    K `is_definite` if it has no negative eigenvalue. Its `low_rank` factors, if given, save time.
    """

    def __init__(
        self,
        K: Matrix,
        y: Sequence[Scalar],
        alpha: Scalar,
        s: Sequence[Scalar] | None,
        intercept: bool,
        is_definite: bool,
        low_rank: LowRank | None = None,
    ) -> None:
        self.alpha = alpha
        penalties = [alpha / weight for weight in s or [1] * len(y)]
        self.A = add_to_diagonal(K, penalties)
        self.is_solved = False
        if low_rank and low_rank.is_complete and low_rank.D and alpha:
            self._solve(Woodbury(low_rank, penalties), y, intercept)
            return
        factors = LDL(self.A)
        if factors.keep_all(allow_negative=not is_definite):
            self._solve(factors, y, intercept)
        # With negative pivots, L can grow, unless elimination is free to swap rows.
        if not is_definite and not min(factors.D) > 0 and not self.has_digits(SURE):
            inverse = unchecked_inverse(self.A.rows)
            if inverse:
                self._solve(Inverse(inverse), y, intercept)

    def _solve(self, factors: Factors, y: Sequence[Scalar], intercept: bool) -> None:
        # Measured from one of its values, y keeps its digits under a large offset.
        origin = y[0] if intercept else 0
        y = [target - origin for target in y]
        try:
            dual = DualSystem(factors, y, intercept)
        except ArithmeticError:
            return
        self.is_solved = True
        self.dual = dual
        self.a = dual.a
        self.b = origin + dual.b
        self.error = self.drift = gap = epsilon(type(self.alpha))
        if not gap or not any(dual.a):
            self.drift = 0 * gap
            return
        A = self.A.rows
        random = Random(0)
        sizes = [gap * norm(list(map(mul, row, dual.a))) for row in A]
        noise = [size * (random.below(2001) - 1000) / 500 for size in sizes]
        residuals = [target - dual.b - fitted for target, fitted in zip(y, dots(A, dual.a))]
        self.error = max([norm(dual.solve(e)[0]) for e in (noise, residuals)]) / norm(dual.a)
        if intercept:  # Subtracting b A⁻¹1 cancels as many digits as A⁻¹1 is large.
            self.error += gap * max([abs(A[i][i] * q) for i, q in enumerate(dual.for_ones)])
        self.drift = max(list(map(abs, residuals)) + sizes)

    def has_digits(self, times: int, y_spread: Scalar | None = None) -> bool:
        """Whether a is this many times its error, and so is the spread of y, if that is given."""
        if not self.is_solved or not self.error * times < 1:
            return False
        return y_spread is None or self.drift * times <= y_spread

    def failure(self, advice: str) -> PureRegressError:
        """The error for a system that has too few digits."""
        if self.alpha:
            cause = (
                "alpha is so small beside the kernel matrix K that rounding leaves too few digits"
            )
        else:
            cause = (
                "the kernel matrix K is singular, or nearly, as with repeated rows, and alpha is 0"
            )
        error_class = PureRegressError if self.alpha and self.is_solved else SingularMatrixError
        return error_class("the dual cannot be solved: " + cause, advice)


class Inverse:
    """A⁻¹ itself, in place of the factors of A."""

    def __init__(self, rows: Rows) -> None:
        self.rows = rows

    def solve(self, b: Iterable[Scalar]) -> list[Scalar]:
        """A⁻¹b"""
        return dots(self.rows, list(b))

    def inverse_diagonal(self) -> list[Scalar]:
        """The diagonal of A⁻¹."""
        return [row[i] for i, row in enumerate(self.rows)]
