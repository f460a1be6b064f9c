"""Ridge regression with more features than rows, by the dual, which has one unknown for each row.

    a = (ΦΦᵀ + αS⁻¹)⁻¹ y        w = Φᵀa

Like the normal equations, K = ΦΦᵀ is summed exactly, and then solved in long floats. No eigenvalue
of A = K + αS⁻¹ is below α / max s, which bounds ‖A⁻¹‖, and with it the error of a.
"""

from __future__ import annotations

from ..core.matrix import Matrix, add_to_diagonal, symmetric
from ..core.vector import Vector
from ..linalg.ldl import LDL
from ..scalars.arithmetic import dot, epsilon
from ..scalars.integer_ratios import Integers, from_ratios, quotient, rows_of_columns
from ..scalars.long_floats import (
    CERTAIN,
    FIRST_DIGITS,
    LongFloat,
    more_digits_unless,
    rough_root,
    rounded_to,
    with_enough_digits,
    without_error_digits,
)
from ..scalars.portability import PRECISION
from ..scalars.type_aliases import Ratio, Scalar
from .dual import DualSystem
from .inner_products import lower_products
from .least_squares import UNDERFLOW

DIGITS = 3 * FIRST_DIGITS // 2  # The bound is a generous one, so begin with more than usual.


class WideRidge:
    """The columns of [1 | Φ | y] and the weights s, ready for any α.

    With an intercept, each row is measured from the first. That changes only the intercept, and it
    makes a constant column exactly 0.
    """

    def __init__(self, columns: list[Integers], s: Integers, intercept: bool) -> None:
        self.columns = columns
        self.s = s
        self.intercept = intercept
        self.origin = [(c.numerators[0] * intercept, c.denominator) for c in columns[1:]]
        moved = [
            Integers([n - first for n in column.numerators], bottom)
            for column, (first, bottom) in zip(columns[1:], self.origin)
        ]
        self.features, self.y = moved[:-1], moved[-1]
        rows = rows_of_columns(self.features, len(s.numerators))
        self.K = lower_products(rows)
        self.K_denominator = rows[0].denominator ** 2

    def weights(self, alpha: Scalar, kind: type) -> Integers:
        """The intercept and then the slopes, unrounded, worked out in long floats or Fractions."""
        return with_enough_digits(lambda: self._weights(alpha, kind), DIGITS)

    def leave_one_out(self, alpha: Scalar) -> list[float]:
        """Each row's residual under the fit to all the others."""
        return with_enough_digits(lambda: self._leave_one_out(alpha), DIGITS)

    def squares(self, j: int) -> Ratio:
        """The sum of squares of column j of [1 | Φ | y]."""
        column = self.columns[j]
        return dot(column.numerators, column.numerators), column.denominator**2

    def kernel_matrix(self, kind: type) -> Matrix:
        """K = ΦΦᵀ, with each entry rounded once to this kind of number."""
        return symmetric([[quotient(n, self.K_denominator, kind) for n in row] for row in self.K])

    def _solved(self, alpha: Scalar, kind: type) -> tuple[DualSystem, Scalar, Scalar, Scalar]:
        """The system, and bounds on the errors of a, of its intercept b, and of each entry of P.

        The factors are exact for an A that is out by 16 N ε tr A. So a solution has the relative
        error ρ = 16 N ε tr A ‖A⁻¹‖. With a = A⁻¹y − b A⁻¹1, the errors are at most

            of a: ρ (Σ|a| + 2 |b| Σ|A⁻¹1|)        of b: 2 tr A times that        of P: 4 ρ ‖A⁻¹‖
        """
        K = self.kernel_matrix(kind)
        penalties = [rounded_to(kind, alpha) / weight for weight in self.s.to(kind)]
        factors = LDL(add_to_diagonal(K, penalties))
        inverse_norm = 1 / min(penalties)
        relative_error = 16 * len(K) * epsilon(kind) * factors.A.trace() * inverse_norm
        more_digits_unless(relative_error * (1 << PRECISION) < 1 and factors.keep_all())
        system = DualSystem(factors, self.y.to(kind), self.intercept)
        terms = sum(map(abs, system.a)) + 2 * abs(system.b) * sum(map(abs, system.for_ones))
        a_error = relative_error * terms
        return system, a_error, 2 * factors.A.trace() * a_error, 4 * relative_error * inverse_norm

    def _weights(self, alpha: Scalar, kind: type) -> Integers:
        """w = Φᵀa. Each wⱼ is out by at most the error of a, times the length of column j."""
        system, a_error, b_error, _ = self._solved(alpha, kind)
        Phi_T = Matrix.unchecked(column.to(kind) for column in self.features)
        w = (Phi_T @ Vector.unchecked(system.a)).tolist()
        origin = [quotient(top, bottom, kind) for top, bottom in self.origin]
        b = origin[-1] + system.b - dot(w, origin[:-1])

        errors = [a_error * _length(column, kind) for column in self.features]
        fitted_error = b_error + dot(errors, list(map(abs, origin[:-1])))
        b_error = fitted_error + 4 * epsilon(kind) * abs(origin[-1]) if self.intercept else 0
        for weight, error in zip([b] + w, [b_error] + errors):
            more_digits_unless(error * CERTAIN <= abs(weight) or error * UNDERFLOW <= 1)
        more_digits_unless(fitted_error * CERTAIN <= _length(self.y, kind))
        return from_ratios(list(map(without_error_digits, [b] + w, [b_error] + errors)))

    def _leave_one_out(self, alpha: Scalar) -> list[float]:
        """aᵢ / Pᵢᵢ, if the errors of a and of P are both too small to show in a float."""
        system, a_error, _, P_error = self._solved(alpha, LongFloat)
        least = min(system.diagonal())
        more_digits_unless(P_error * CERTAIN < least)
        residuals = system.leave_one_out()
        more_digits_unless(a_error * CERTAIN <= least * max(map(abs, residuals)))
        return [rounded_to(float, residual) for residual in residuals]


def _length(column: Integers, kind: type) -> Scalar:
    """An upper bound on the length of a column, and no more than twice it."""
    return 2 * rough_root(dot(column.numerators, column.numerators), column.denominator**2, kind)
