"""The system of the dual: (K + αS⁻¹) a = y, where S holds the sample weights.

With an intercept b it is A a = y − b, for that matrix A, and the a must sum to 0. So

    a = A⁻¹y − b A⁻¹1        b = Σ A⁻¹y / Σ A⁻¹1
"""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic import TOLERABLE_ERROR, epsilon, norm
from ..errors import PrecisionWarning, PureRegressError, SingularMatrixError, warn
from ..linalg.lost_digits import digits_left
from ..linalg.matrix import Matrix
from ..linalg.triangular import NotPositiveDefinite, cholesky_rows, solve_lower, solve_upper
from ..linalg.vector import Vector
from ..runtime import mul
from ..scalars import Scalar, is_exact
from ..seeded import Random

HOPELESS_ERROR = 0.01
ADVICE = (
    "Raise alpha, or centre and scale X. For a linear or polynomial model, Ridge with its "
    "default solver, solvers.Exact(), has no such trouble."
)


def symmetric(lower: Sequence[Sequence[Scalar]]) -> list[list[Scalar]]:
    """The rows of the symmetric matrix that has this lower triangle."""
    return [list(row) + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]


class KernelSystem:
    """K + αS⁻¹, factored once. `lower` is the lower triangle of K, in the same kind as alpha."""

    def __init__(
        self, lower: Sequence[Sequence[Scalar]], alpha: Scalar, s: Sequence[Scalar], intercept: bool
    ) -> None:
        self.alpha, self.intercept = alpha, intercept
        self.rows = rows = symmetric(lower)
        for i, row in enumerate(rows):
            row[i] += alpha / s[i]
        self._factor()
        if intercept:
            self.for_ones = self.inverse_times(Vector._of([1] * len(rows)))
            if sum(self.for_ones) == 0:
                raise self._singular()

    def _factor(self) -> None:
        """Cholesky, or elimination for Fractions and for a kernel that is not positive definite."""
        self.inverse: Matrix | None = None
        if not is_exact(type(self.alpha)):
            try:
                self.L = Matrix._of(cholesky_rows(self.rows))
                self.Lt = self.L.T
                return
            except NotPositiveDefinite:
                pass
        try:
            self.inverse = Matrix._of(self.rows).inverse(_check=False)  # `error` does that.
        except PureRegressError:
            raise self._singular()

    def inverse_times(self, b: Vector) -> Vector:
        """(K + αS⁻¹)⁻¹ b"""
        return self.inverse @ b if self.inverse else solve_upper(self.Lt, solve_lower(self.L, b))

    def leave_one_out(self, a: Vector) -> list[Scalar]:
        """Each row's residual under the fit to all the others: aᵢ over the inverse's diagonal."""
        if self.inverse:
            diagonal = [self.inverse[i, i] for i in range(len(a))]
        else:  # The squared length of each column of L⁻¹, which is zero above the diagonal.
            diagonal = []
            for i in range(len(a)):
                corner = Matrix._of([row[i:] for row in self.L._rows[i:]])
                column = solve_lower(corner, Vector._of([1] + [0] * (len(corner) - 1)))
                diagonal.append(column @ column)
        if self.intercept:
            total = sum(self.for_ones)
            diagonal = [d - v * v / total for d, v in zip(diagonal, self.for_ones)]
        if not all(diagonal):
            raise self._singular()
        return [value / d for value, d in zip(a, diagonal)]

    def _singular(self) -> SingularMatrixError:
        cause = "too small to survive rounding beside K" if self.alpha else "0, and K is singular"
        return SingularMatrixError(
            "the dual cannot be solved: K + alpha*I is singular to its precision, as with "
            f"repeated rows or huge x, because alpha is {cause}. {ADVICE}"
        )

    def solve(self, y: Vector) -> tuple[Vector, Scalar]:
        """The dual coefficients a, and the intercept."""
        if not self.intercept:
            return self.inverse_times(y), self.alpha * 0
        # Measured from one of its values, y keeps its digits under a large offset.
        a = self.inverse_times(Vector._of([target - y[0] for target in y]))
        b = sum(a) / sum(self.for_ones)
        return a - b * self.for_ones, y[0] + b

    def error(self, a: Vector) -> float:
        """The relative error of a, estimated by solving for noise as large as K's rounding."""
        gap = epsilon(type(self.alpha))
        if not gap or not any(a):
            return 0.0
        random, values = Random(0), a.tolist()
        sizes = [norm(list(map(mul, row, values))) for row in self.rows]
        noise = Vector._of([gap * size * (random.below(2001) - 1000) / 500 for size in sizes])
        return float(self.solve(noise)[0].norm() / a.norm())

    def require_digits(self, error: float) -> None:
        """Refuse a solution that rounding has overrun."""
        if not error < HOPELESS_ERROR:
            raise PureRegressError(
                "the dual cannot be solved at this precision: alpha is so small beside K that "
                f"rounding leaves no digits. {ADVICE}"
            )

    def checked(self, a: Vector) -> Vector:
        """a, with a warning or an error if it has lost its digits."""
        error = self.error(a)
        self.require_digits(error)
        if error > TOLERABLE_ERROR:
            message = f"alpha is so small beside K that, of dual_coef_, {digits_left(error)}. "
            warn(message + ADVICE, PrecisionWarning)
        return a
