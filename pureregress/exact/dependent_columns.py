"""Columns that are combinations of other columns, and the coefficients to give them.

A temperature in kelvin is one in Celsius plus 273.15, but as floats the two differ by rounding
errors as well. So a column counts as dependent if regressing it on the earlier columns leaves no
more than rounding errors could explain. That regression is called its relation.

With a dependent column, many sets of coefficients fit equally well. We return the one whose slopes
have the least sum of squares, which is the minimum-norm solution.
"""

from typing import Any

from ..scalars.arithmetic import dot
from ..scalars.portability import PRECISION, mul
from .gram_matrix import LDL, Gram, Regression
from .sums import Moments

# The relative residual that counts as rounding error, in machine epsilons. Kelvin on Celsius leaves
# 0.1 epsilons. NIST's Filip data, whose columns are close but independent, leave a million.
NOISE_EPSILONS = 48
FEW = 16  # A relation among fewer columns than this is fitted again, on those columns alone.


def noise(gram: Gram, step: Regression, epsilons: int = NOISE_EPSILONS) -> Any:
    """The largest residual sum of squares that rounding errors could explain.

    Each float is uncertain by an epsilon of its size, so the residual is uncertain by some
    epsilons of the sizes of all the terms that cancel in it. Ints and Fractions have no error.
    """
    numbers = gram.numbers
    terms = sum(abs(w) * gram.epsilons[k] for k, w in zip(step.on, step.coefficients))
    terms += numbers.one * gram.epsilons[step.column]
    squared = numbers.scaled((epsilons * terms) ** 2, numbers.one, 2 - 2 * PRECISION)
    return squared + gram.rss_error(step)


def most_noise(gram: Gram) -> Any:
    """A quick bound: this, times the square of a regression's size, is more than its `noise`."""
    epsilons = NOISE_EPSILONS * (max(gram.epsilons) or 1)
    return gram.numbers.scaled(epsilons * epsilons, 1, gram.numbers.bits + 2 - 2 * PRECISION) + 1


def has_faded(gram: Gram, step: Regression, moments: Moments) -> bool:
    """Whether forgetting has left nothing of this column but the rounding error of the sums."""
    if not moments.fading:
        return False
    j, numbers = step.column, gram.numbers
    exponent = numbers.bits - 2 * gram.exponents[j]
    error = numbers.scaled(moments.fading.rounding_error(), moments.ratio(j, j)[1], exponent)
    return bool(step.rss + gram.rss_error(step) <= error)


def is_dependent(gram: Gram, step: Regression) -> bool:
    """Whether the residual of this regression is only rounding error."""
    return bool(step.rss <= noise(gram, step))


def simplified(gram: Gram, factors: LDL, step: Regression) -> Regression:
    """The relation with only the columns that it needs. The others have fitted rounding error."""
    limit, one = noise(gram, step), gram.numbers.one
    # Doing without column k adds wₖ² / (G⁻¹)ₖₖ to the residual sum of squares.
    inverse = factors.inverse_diagonal()
    needed = [k for k, w, g in zip(step.on, step.coefficients, inverse) if w * w > limit * g]
    if len(needed) < min(len(step.on), FEW):
        alone = LDL(gram.lower, gram.numbers)
        for k in needed:
            alone.keep(alone.regress(k))
        simpler = alone.regress(step.column)
        if is_dependent(gram, simpler):
            return simpler
    large = [(k, w) for k, w in zip(step.on, step.coefficients) if w * w > limit * one]
    return Regression(step.column, [k for k, _ in large], [s for _, s in large], step.rss, [])


def minimum_norm(gram: Gram, weights: list[Any], relations: list[Regression]) -> list[Any]:
    """Of all the coefficients that fit as these do, the ones whose slopes have the least norm.

    If the dependent columns are the kept ones times S, then slopes u on the kept columns and v on
    the dependent ones fit like b on the kept ones alone when u + Sv = b. The shortest such pair has
    (I + SSᵀ) u = b and v = Sᵀu. Lengths are in the data's own units, so the scaling is undone.
    """
    numbers, e = gram.numbers, gram.exponents
    scaled, divide, one = numbers.scaled, numbers.divide, numbers.one
    kept = sorted({k for relation in relations for k in relation.on if k})
    terms = [dict(zip(relation.on, relation.coefficients)) for relation in relations]
    dependent = [relation.column for relation in relations]
    top = max([e[k] for k in kept], default=0)
    S = [[scaled(s.get(k, 0), 1, e[d] - e[k]) for d, s in zip(dependent, terms)] for k in kept]
    b = [scaled(weights[k], 1, top - e[k]) for k in kept]

    lower = [[divide(dot(row, other), one) for other in S[: i + 1]] for i, row in enumerate(S)]
    factors = LDL(lower + [b + [0]], numbers)
    for i, row in enumerate(lower):
        row[i] += one
        factors.keep(factors.regress(i))
    u = factors.regress(len(kept)).coefficients
    v = [_dot_or_zero(column, u, gram) for column in zip(*S)]
    # Where u is truly 0, solving leaves a rounding error. There, the terms of b − Sv cancel.
    for i, row in enumerate(S):
        u[i] = u[i] if _dot_or_zero(row + [-one], v + [b[i]], gram) else 0
    v = [_dot_or_zero(column, u, gram) for column in zip(*S)]

    shortest = list(weights)
    for j, slope in zip(kept + dependent, u + v):
        shortest[j] = scaled(slope, 1, e[j] - top)
    # The intercept takes up the constant part of each relation.
    moved = [weights[0]] + [-shortest[d] for d in dependent]
    shortest[0] = _dot_or_zero([one] + [s.get(0, 0) for s in terms], moved, gram)
    return shortest


def _dot_or_zero(x: Any, z: Any, gram: Gram) -> Any:
    """The product x·z, or exactly 0 if its terms cancel to within the rounding of fixed point."""
    total, numbers = dot(x, z), gram.numbers
    if numbers.bits and abs(total) << (2 * numbers.bits // 3) < sum(map(abs, map(mul, x, z))):
        return 0
    return numbers.divide(total, numbers.one)
