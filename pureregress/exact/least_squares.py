"""Solve the normal equations (ΦᵀΦ + αI) w = Φᵀy, and round only the answer.

In floats, rounding ΦᵀΦ can cost twice as many digits as the problem itself does. But a float is an
integer times a power of two, and Python's integers have no limit, so we need not round it.

1. Sum ΦᵀΦ and Φᵀy exactly, in integers (sums.py).
2. Put the sums into a matrix of long floats, and factor it as LDLᵀ (gram_matrix.py). Leave out any
   column that is a combination of earlier ones (dependent_columns.py).
3. Solve, and bound the error. If it could change a digit of a float, refine the solution against
   the exact sums. If that is not enough, go back to step 2 with twice the digits.
4. Keep the weights unrounded, for predictions, and round each to a float once, for `coef_`.

A few columns that are far from dependent skip steps 2 and 3 (few_columns.py).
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
    FIRST_DIGITS,
    LongFloat,
    TooFewDigits,
    more_digits_unless,
    precision,
    rough_root,
    with_enough_digits,
    without_error_digits,
)
from ..scalars.number_types import INT_OR_FLOAT, exact_kind, widest
from ..scalars.portability import MAX_EXPONENT, PRECISION, as_ratio
from ..scalars.type_aliases import Ratio, Scalar
from .dependent_columns import Equations, Factored, factored
from .few_columns import weights_of_few
from .gram_matrix import gram_matrix

UNDERFLOW = 1 << (MAX_EXPONENT + PRECISION + 4)  # A number below 1 / this rounds to 0.
ROUNDS = 3 + MAX_EXPONENT // 80  # Enough rounds of refinement to reach that.


class ExactFit:
    """The regression of y on [1 | Φ], to more digits than a float holds.

    `weights` are the intercept and then the slopes. Their RSS is within `rss_error` of the least.
    `factored` is None if they were found in integers.
    """

    def __init__(
        self, equations: Equations, weights: Integers, system: Factored | None, rss_error: Ratio
    ) -> None:
        self.equations = equations
        self.moments = system.moments if system else equations.sums(FIRST_DIGITS)
        self.weights = weights
        self.factored = system
        self.rss_error = rss_error

    @property
    def system(self) -> Factored:
        """The factors of the normal equations."""
        return self.factored or with_enough_digits(lambda: factored(self.equations))

    def rss(self) -> Ratio:
        """Σ s (y − b − w·φ)², or exactly 0 if that is within its error."""
        top, bottom = self.moments.residual_squares(self.weights)
        error, unit = self.rss_error
        return (top, bottom) if top * unit > error * bottom else (0, 1)

    def is_deficient(self) -> bool:
        """Whether other coefficients fit just as well. With a penalty, none do."""
        system = None if self.equations.alpha else self.factored
        return bool(system and (system.constant_columns or system.relations))

    def rank(self) -> int | None:
        """The rank, which counts the intercept. A penalised fit does not look for it."""
        if self.is_deficient():
            return len(self.system.factors.columns)
        count = len(self.weights.numerators) - 1 + self.equations.intercept
        return None if self.equations.alpha else count

    def coefficients(self) -> list[Scalar]:
        """The intercept and then the slopes, in the data's kind of number."""
        kind = widest((self.moments.kind, type(self.equations.alpha)))
        return rounded_weights(self.weights, kind, lambda j: self.moments.ratio(j, j))


def solve(equations: Equations) -> ExactFit:
    """Solve with as many digits as it takes. Fractions and Decimals are solved exactly."""
    moments = equations.sums(FIRST_DIGITS)
    weights = weights_of_few(moments, equations.alpha, equations.intercept)
    if weights:
        return ExactFit(equations, weights, None, (0, 1))
    kind = exact_kind(widest((moments.kind, type(equations.alpha))), LongFloat)
    # Sums are `trimmed` if their tiniest terms were cut short. It is slow to make them again with
    # more digits, so use all that they have.
    digits = FIRST_DIGITS * 4 // 3 if moments.trimmed else FIRST_DIGITS
    return with_enough_digits(lambda: solve_factored(factored(equations, kind)), digits)


def solve_factored(system: Factored) -> ExactFit:
    """Solve G w = g with these factors, to the digits in use, or ask for more.

    That is the last step of the factorisation, which regresses y on the other columns. With M
    weights that are each out by e / ℓ, the fitted values are out by about M e, and the RSS by the
    square of that. Trimmed sums add δ size² to the error of the RSS.
    """
    factors = system.factors
    step = factors.regress(len(factors.A) - 1)[0]
    w = [factors.kind(0)] * step.column
    for k, weight in zip(step.on, step.coefficients):
        w[k] = weight
    error = factors.relative_error() * step.size  # Of each weight, times the length of its column.
    if system.relations:
        w, error = minimum_norm(system, w, error)
        more_digits_unless(_is_certain(system, w, error))
    elif not _is_certain(system, w, error):
        w, error = _refined(system, w, error)
    drift = 8 * len(w) * error  # The 8 allows for dropping the digits that may be wrong.
    trimming = factors.rounding * step.size * step.size if system.moments.trimmed else 0
    weights = from_ratios(_ratios(system, w, error))
    return ExactFit(system.equations, weights, system, as_ratio(drift * drift + trimming))


def _is_certain(system: Factored, w: list[Scalar], error: Scalar) -> bool:
    """Whether each weight is far above its error, or else so small that it rounds to 0.

    For the predictions, the error must also be far below the spread of y.
    """
    factors = system.factors
    margin = error * CERTAIN
    for j in factors.columns + [relation.column for relation in system.relations]:
        if margin > abs(w[j]) * factors.lengths[j] and error * UNDERFLOW > factors.lengths[j]:
            return False
    top, bottom = system.moments.spread(-1)
    return margin <= (rough_root(top, bottom, factors.kind) if top > 0 else factors.lengths[-1])


def _ratios(system: Factored, w: list[Scalar], error: Scalar) -> list[Ratio]:
    """The weights, without the digits that may be wrong."""
    pairs = zip(w, system.factors.lengths)
    return [without_error_digits(v, error / length) if v else (0, 1) for v, length in pairs]


def _refined(system: Factored, w: list[Scalar], error: Scalar) -> tuple[list[Scalar], Scalar]:
    """Iterative refinement: the error e of w solves G e = g − G w, where g = ΦᵀSy.

    The factors that we have find e, and so the next digits of w, in M² steps. Only the residual
    g − G w needs G with all the digits. To show that a weight rounds to 0 takes hundreds of
    digits, and factoring with that many would be far slower.
    """
    equations = system.equations
    factors = system.factors
    on = factors.columns
    digits = (ROUNDS + 1) * system.digits
    error_in_epsilons = error / epsilon(LongFloat)
    with precision(digits):
        least_error = error_in_epsilons * epsilon(LongFloat)  # From rounding this longer G.
        rows = gram_matrix(equations.sums(digits), equations.alpha, LongFloat).rows
        G = Matrix.unchecked([rows[i][j] for j in on] for i in on)
        g = Vector.unchecked(rows[i][-1] for i in on)
        w = [quotient(top, bottom, LongFloat) for top, bottom in _ratios(system, w, error)]
        residual = g - G @ Vector.unchecked(w[j] for j in on)
    for _ in range(ROUNDS):
        e = factors.solve(residual)
        error = factors.relative_error() * factors.size(on, e) + least_error
        with precision(digits):
            for j, change in zip(on, e):
                w[j] += change
            if _is_certain(system, w, error):
                return w, error
            residual -= G @ Vector.unchecked(e)
    raise TooFewDigits


def minimum_norm(system: Factored, b: list[Scalar], error: Scalar) -> tuple[list[Scalar], Scalar]:
    """Of all the weights that fit as b does, the ones whose slopes are shortest, and their error.

    If the dependent columns are the kept ones times T, then slopes u on the kept columns and v on
    the dependent ones fit as b does when u + Tv = b. The shortest such pair has

        (I + TTᵀ) u = b        v = Tᵀu
    """
    relations = system.relations
    lengths = system.factors.lengths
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
    constants = [term.get(0, 0) for term in terms]  # Such as the 273.15 in kelvin.
    w[0] = b[0] - dot(constants, v)
    # t bounds ‖T‖, and the ratio of two lengths. Each of the four steps above (TTᵀ, u, v and the
    # intercept) magnifies an error by no more.
    t = 1 + sum([relation.size for relation in relations]) / min([lengths[k] for k in kept])
    return w, error * len(kept) * (t * t) * (t * t)


def rounded_weights(weights: Integers, kind: type, squares: Callable[[int], Ratio]) -> list[Scalar]:
    """Round each weight once. `squares(j)` is the sum of squares of column j of [1 | Φ | y].

    A weight may underflow to 0 only if its term does not matter: |wⱼ| ‖φⱼ‖ ≤ ε ‖y‖.
    """
    try:
        found = weights.to(kind)
    except OverflowError:
        raise PureRegressError("a coefficient is too large for a float: rescale X or y")
    for j, top in enumerate(weights.numerators):
        if top and kind in INT_OR_FLOAT and abs(found[j]) < SMALLEST:
            (x_top, x_bottom), (y_top, y_bottom) = squares(j), squares(-1)
            term = top * top * x_top * y_bottom  # The two sides, squared, over one denominator.
            if term << (2 * PRECISION) > y_top * x_bottom * weights.denominator**2:
                raise PureRegressError("a coefficient is too small for a float: rescale X or y")
    return found
