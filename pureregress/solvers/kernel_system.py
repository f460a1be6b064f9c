"""The system of the dual: (K + αS⁻¹) a = y, where S holds the sample weights.

With an intercept b it is A a = y − b, for that matrix A, and the a must sum to 0. So

    a = A⁻¹y − b A⁻¹1        b = Σ A⁻¹y / Σ A⁻¹1
"""

from __future__ import annotations

from collections.abc import Sequence

from ..core.matrix import Matrix, add_to_diagonal
from ..core.vector import Vector
from ..errors import PrecisionWarning, PureRegressError, SingularMatrixError, warn
from ..linalg.lu_and_cholesky import CholeskyInverse, NotPositiveDefinite
from ..scalars.arithmetic import TOLERABLE_ERROR, digits_left, epsilon, norm
from ..scalars.number_types import is_fraction
from ..scalars.portability import mul
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Rows, Scalar
from .problem import quiet_inverse

HOPELESS_ERROR = 0.01
ADVICE = (
    "Raise alpha, or centre and scale X. For a linear or polynomial model, Ridge with its "
    "default solver, solvers.Exact(), has no such trouble."
)


def symmetric(lower: Rows) -> Matrix:
    """The symmetric matrix that has this lower triangle."""
    columns = zip(*[tuple(row) + (0,) * (len(lower) - len(row)) for row in lower])
    return Matrix.unchecked(tuple(row) + column[len(row) :] for row, column in zip(lower, columns))


class KernelSystem:
    """The dual coefficients `a`, the intercept `b`, and the relative `error` of a."""

    def __init__(
        self, K: Matrix, y: Vector, alpha: Scalar, s: Sequence[Scalar] | None, intercept: bool
    ) -> None:
        self.alpha, self.intercept = alpha, intercept
        # Measured from one of its values, y keeps its digits under a large offset.
        origin = y[0] if intercept else 0
        y = Vector.unchecked([target - origin for target in y])
        self.A = add_to_diagonal(K, [alpha / weight for weight in s or [1] * len(y)])
        self.inverse = self._invert()
        if intercept:
            self.for_ones = self.inverse @ Vector.unchecked([1] * len(y))
            if sum(self.for_ones) == 0:
                raise self._singular()
        self.a, b = self._balanced(self.inverse @ y)
        self.b, self.error = origin + b, self._error()
        if not self.error < HOPELESS_ERROR:
            raise PureRegressError(
                "the dual cannot be solved at this precision: alpha is so small beside K that "
                f"rounding leaves no digits. {ADVICE}"
            )

    def _invert(self) -> Matrix | CholeskyInverse:
        """Use Cholesky, or elimination for Fractions and for an A that is not positive definite."""
        try:
            if not is_fraction(type(self.alpha)):
                return CholeskyInverse(self.A)
        except NotPositiveDefinite:
            pass
        try:
            return quiet_inverse(self.A)
        except PureRegressError:
            raise self._singular()

    def _balanced(self, a: Vector) -> tuple[Vector, Scalar]:
        """a − b A⁻¹1 and b, for the intercept b that makes the first sum to 0."""
        if not self.intercept:
            return a, self.alpha * 0
        b = sum(a) / sum(self.for_ones)
        return a - b * self.for_ones, b

    def _error(self) -> float:
        """An estimate, from solving for noise as large as K's rounding."""
        gap, a, random = epsilon(type(self.alpha)), self.a, Random(0)
        if not gap or not any(a):
            return 0.0
        sizes = [norm(list(map(mul, row, a.entries))) for row in self.A.rows]
        noise = Vector.unchecked([gap * size * (random.below(2001) - 1000) / 500 for size in sizes])
        return float(self._balanced(self.inverse @ noise)[0].norm() / a.norm())

    def leave_one_out(self) -> list[Scalar]:
        """Each row's residual under the fit to all the others: aᵢ over the inverse's diagonal."""
        if isinstance(self.inverse, Matrix):
            diagonal = [self.inverse[i, i] for i in range(len(self.a))]
        else:
            diagonal = self.inverse.diagonal()
        if self.intercept:
            total = sum(self.for_ones)
            diagonal = [d - v * v / total for d, v in zip(diagonal, self.for_ones)]
        if not all(diagonal):
            raise self._singular()
        return [value / d for value, d in zip(self.a, diagonal)]

    def _singular(self) -> SingularMatrixError:
        cause = "so small beside K that rounding loses it" if self.alpha else "0"
        return SingularMatrixError(
            "the dual cannot be solved: the kernel matrix K is singular (it has no inverse), as "
            f"with repeated rows or huge x, and alpha is {cause}. {ADVICE}"
        )

    def warn_of_lost_digits(self) -> None:
        """Warn if a has only a few digits."""
        if self.error > TOLERABLE_ERROR:
            message = f"alpha is so small beside K that, of dual_coef_, {digits_left(self.error)}. "
            warn(message + ADVICE, PrecisionWarning)
