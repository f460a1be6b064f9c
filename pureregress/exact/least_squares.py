"""Solve the normal equations (ΦᵀΦ + αI) w = Φᵀy, and round only the answer.

In floats, rounding ΦᵀΦ can cost twice as many digits as the problem itself does. But a float is an
integer times a power of two, and Python's integers have no limit, so we need not round it.

1. Sum ΦᵀΦ and Φᵀy exactly, in integers (sums.py).
2. Put the sums into a matrix of long floats, and factor it as LDLᵀ (gram_matrix.py). Leave out any
   column that is a combination of earlier ones (dependent_columns.py).
3. Solve, and bound the error. If it could change a digit of a float, refine the solution against
   the exact sums. If that is not enough, go back to step 2 with twice the digits.
4. Keep the weights unrounded, for predictions, and round each to a float once, for `coef_`.
"""

from __future__ import annotations

from typing import Callable

from ..core.matrix import Matrix, add_to_diagonal
from ..core.vector import Vector
from ..errors import PureRegressError
from ..linalg.ldl import LDL
from ..scalars.arithmetic import SMALLEST, dot, epsilon
from ..scalars.integer_ratios import Integers, from_ratios, quotient
from ..scalars.long_floats import (
    CERTAIN,
    LongFloat,
    TooFewDigits,
    digits_in_use,
    more_digits_unless,
    precision,
    rough_root,
    with_enough_digits,
    without_error_digits,
)
from ..scalars.number_types import INT_OR_FLOAT, exact_kind, widest
from ..scalars.portability import MAX_EXPONENT, PRECISION
from ..scalars.type_aliases import Ratio, Scalar
from .dependent_columns import Equations, Factored, factored
from .gram_matrix import gram_matrix

UNDERFLOW = 1 << MAX_EXPONENT + PRECISION + 4  # A number below 1 / this rounds to 0.
ROUNDS = 3 + MAX_EXPONENT // 80  # Enough rounds of refinement to reach that.


def solve(equations: Equations) -> ExactFit:
    """Solve the equations, with as many digits as it takes. Fractions and Decimals need none."""

    def attempt() -> ExactFit:
        kind = widest((equations.sums(digits_in_use()).kind, type(equations.alpha)))
        return ExactFit(factored(equations, exact_kind(kind, LongFloat)))

    return with_enough_digits(attempt)


class ExactFit:
    """The regression of y on [1 | Φ], to more digits than a float holds.

    `weights` are the intercept and then the slopes. Each times the length of its column is out by
    at most `error`.
    """

    def __init__(self, system: Factored) -> None:
        self.system = system
        factors, moments = system.factors, system.moments
        self.regression = step = factors.regress(len(moments.sums) - 1)[0]
        w = [factors.kind(0)] * step.column
        for k, weight in zip(step.on, step.coefficients):
            w[k] = weight
        error = factors.relative_error() * step.size
        # Predictions are judged by how much y varies or, if it is constant, by its size.
        top, bottom = moments.spread(-1)
        self._y_spread = rough_root(max(top, 0), bottom, factors.kind) or factors.lengths[-1]
        if system.relations:
            w, error = minimum_norm(system, w, error)
            more_digits_unless(self._is_certain(w, error))
        elif not self._is_certain(w, error):
            w, error = self._refined(w, error)
        self.error = error
        self.weights = from_ratios(self._ratios(w, error))

    def _is_certain(self, w: list[Scalar], error: Scalar) -> bool:
        """Whether each weight is far above its error, or else so small that it rounds to 0."""
        system, margin = self.system, error * CERTAIN
        for j in system.factors.columns + [relation.column for relation in system.relations]:
            length = system.factors.lengths[j]
            if margin > abs(w[j]) * length and error * UNDERFLOW > length:
                return False
        return margin <= self._y_spread

    def _ratios(self, w: list[Scalar], error: Scalar) -> list[Ratio]:
        """The weights, without the digits that may be wrong."""
        pairs = zip(w, self.system.factors.lengths)
        return [without_error_digits(v, error / length) if v else (0, 1) for v, length in pairs]

    def _refined(self, w: list[Scalar], error: Scalar) -> tuple[list[Scalar], Scalar]:
        """Iterative refinement: the error e of w solves G e = g − G w, where g = ΦᵀSy.

        The factors that we have find e, and so the next digits of w, in M² steps. Only the residual
        g − G w needs G with all the digits. To show that a weight rounds to 0 takes hundreds of
        digits, and factoring with that many would be far slower.
        """
        equations, factors = self.system.equations, self.system.factors
        on, digits = factors.columns, (ROUNDS + 1) * self.system.digits
        least_error = error / epsilon(LongFloat)
        with precision(digits):
            least_error *= epsilon(LongFloat)
            rows = gram_matrix(equations.sums(digits), equations.alpha, LongFloat).rows
            G = Matrix.unchecked([rows[i][j] for j in on] for i in on)
            w = [quotient(top, bottom, LongFloat) for top, bottom in self._ratios(w, error)]
            g = Vector.unchecked(rows[i][-1] for i in on)
            residual = g - G @ Vector.unchecked(w[j] for j in on)
        for _ in range(ROUNDS):
            e = factors.solve(residual)
            error = factors.relative_error() * factors.size(on, e) + least_error
            with precision(digits):
                for j, change in zip(on, e):
                    w[j] += change
                if self._is_certain(w, error):
                    return w, error
                residual -= G @ Vector.unchecked(e)
        raise TooFewDigits

    def coefficients(self) -> list[Scalar]:
        """The intercept and then the slopes, in the data's kind of number."""
        moments = self.system.moments
        kind = widest((moments.kind, type(self.system.equations.alpha)))
        return rounded_weights(self.weights, kind, lambda j: moments.ratio(j, j))

    def rss_error(self) -> Scalar:
        """A bound on how far the RSS of these weights is from the least RSS."""
        factors, size = self.system.factors, self.regression.size
        drift = 8 * len(self.weights.numerators) * self.error  # That of the fitted values.
        return drift * drift + (
            factors.rounding * size * size if self.system.moments.trimmed else 0
        )


def minimum_norm(system: Factored, b: list[Scalar], error: Scalar) -> tuple[list[Scalar], Scalar]:
    """Of all the weights that fit as b does, the ones whose slopes are shortest, and their error.

    If the dependent columns are the kept ones times T, then slopes u on the kept columns and v on
    the dependent ones fit as b does when u + Tv = b. The shortest such pair has

        (I + TTᵀ) u = b        v = Tᵀu
    """
    relations, lengths = system.relations, system.factors.lengths
    terms = [dict(zip(relation.on, relation.coefficients)) for relation in relations]
    kept = sorted({k for relation in relations for k in relation.on if k})
    if not kept:  # Each dependent column is constant but for noise, and gets no weight.
        return b, error
    T = Matrix.unchecked([term.get(k, 0) for term in terms] for k in kept)
    one = system.factors.kind(1)
    factors = LDL(add_to_diagonal(T @ T.T, [one] * len(kept)))
    more_digits_unless(factors.keep_all())
    u = factors.solve([b[k] for k in kept])
    v = (T.T @ Vector.unchecked(u)).tolist()

    w = b[:]
    for j, slope in zip(kept + [relation.column for relation in relations], u + v):
        w[j] = slope
    w[0] = b[0] - dot([term.get(0, 0) for term in terms], v)  # It takes each relation's constant.
    # This bounds ‖T‖, and the ratio of two lengths. Each step above magnifies errors by no more.
    spread = 1 + sum([relation.size for relation in relations]) / min([lengths[k] for k in kept])
    return w, error * len(kept) * (spread * spread) * (spread * spread)


def rounded_weights(weights: Integers, kind: type, squares: Callable[[int], Ratio]) -> list[Scalar]:
    """Round each weight once. `squares(j)` is the sum of squares of column j of [1 | Φ | y]."""
    try:
        found = weights.to(kind)
    except OverflowError:
        raise PureRegressError("a coefficient is too large for a float: rescale X or y")
    for j, top in enumerate(weights.numerators):
        if top and kind in INT_OR_FLOAT and abs(found[j]) < SMALLEST:
            (own, under), (y, y_under) = squares(j), squares(-1)
            if top * top * own * y_under << 2 * PRECISION > y * under * weights.denominator**2:
                raise PureRegressError("a coefficient is too small for a float: rescale X or y")
    return found
