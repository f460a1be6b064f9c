"""How to tell that a column depends on earlier ones, when rounding has blurred the data."""

from __future__ import annotations

from typing import Any

from ..scalars.arithmetic import dot
from ..scalars.portability import PRECISION, mul
from .gram_matrix import Gram
from .ldl import LDL, Regression
from .sums import Moments

NOISE_EPSILONS = 48  # Celsius beside kelvin stands at 0.1 epsilons, and NIST's Filip at a million.


def noise(gram: Gram, step: Regression, epsilons: int = NOISE_EPSILONS) -> Any:
    """The largest leftover that rounding could explain.

    Each float is uncertain by an epsilon of its size, so the residual is uncertain by some
    epsilons of the sizes of all the terms that cancel in it. Ints and Fractions carry no noise.
    """
    numbers = gram.numbers
    terms = sum(abs(share) * gram.noisy[k] for k, share in zip(step.on, step.shares))
    terms += numbers.one * gram.noisy[step.column]
    squared = numbers.scaled((epsilons * terms) ** 2, numbers.one, 2 - 2 * PRECISION)
    return squared + gram.doubt(step)


def most_noise(gram: Gram) -> Any:
    """Times a step's size², this is more than any noise. It lets most columns pass at a glance."""
    epsilons = NOISE_EPSILONS * (max(gram.noisy) or 1)
    return gram.numbers.scaled(epsilons * epsilons, 1, gram.numbers.bits + 2 - 2 * PRECISION) + 1


def has_faded(gram: Gram, step: Regression, moments: Moments) -> bool:
    """Whether forgetting has left nothing of this column but the rounding of the sums."""
    if not moments.fading:
        return False
    j, numbers = step.column, gram.numbers
    exponent = numbers.bits - 2 * gram.exponents[j]
    lost = numbers.scaled(moments.fading.lost(), moments.ratio(j, j)[1], exponent)
    return bool(step.leftover + gram.doubt(step) <= lost)


def is_dependent(gram: Gram, step: Regression) -> bool:
    """Whether what the earlier columns leave of this one is only noise."""
    return bool(step.leftover <= noise(gram, step))


# What a dependent column depends on, and the shortest of the answers that then fit equally.


FEW = 16  # A relation among up to this many columns is worked out again on its own.


def without_crumbs(gram: Gram, factors: LDL, step: Regression) -> Regression:
    """The relation with only the columns that it needs. The other shares have fitted noise."""
    limit, one = noise(gram, step), gram.numbers.one
    # Doing without column k adds share² / (G⁻¹)ₖₖ to the leftover.
    inverse = factors.inverse_diagonal()
    needed = [k for k, share, g in zip(step.on, step.shares, inverse) if share * share > limit * g]
    if len(needed) < min(len(step.on), FEW):
        alone = LDL(gram.lower, gram.numbers)
        for k in needed:
            alone.keep(alone.regress(k))
        simpler = alone.regress(step.column)
        if is_dependent(gram, simpler):
            return simpler
    large = [(k, share) for k, share in zip(step.on, step.shares) if share * share > limit * one]
    return Regression(step.column, [k for k, _ in large], [s for _, s in large], step.leftover, [])


def minimum_norm(gram: Gram, weights: list[Any], relations: list[Regression]) -> list[Any]:
    """Of all the weights that fit as these do, the ones with the shortest slopes.

    If the dependent columns are the kept ones times S, then slopes u on the kept columns and v on
    the dependent ones fit like b on the kept ones alone when u + Sv = b. The shortest such pair has
    (I + SSᵀ) u = b and v = Sᵀu. Lengths are in the data's own units, so the scaling is undone.
    """
    numbers, e = gram.numbers, gram.exponents
    scaled, divide, one = numbers.scaled, numbers.divide, numbers.one
    kept = sorted({k for relation in relations for k in relation.on if k})
    shares = [dict(zip(relation.on, relation.shares)) for relation in relations]
    dependent = [relation.column for relation in relations]
    top = max([e[k] for k in kept], default=0)
    S = [[scaled(s.get(k, 0), 1, e[d] - e[k]) for d, s in zip(dependent, shares)] for k in kept]
    b = [scaled(weights[k], 1, top - e[k]) for k in kept]

    lower = [[divide(dot(row, other), one) for other in S[: i + 1]] for i, row in enumerate(S)]
    factors = LDL(lower + [b + [0]], numbers)
    for i, row in enumerate(lower):
        row[i] += one
        factors.keep(factors.regress(i))
    u = factors.regress(len(kept)).shares
    v = [_net(column, u, gram) for column in zip(*S)]
    # Solving leaves a crumb where u is truly 0. As b − Sv, it can be seen to cancel.
    net = [own if _net(row + [-one], v + [whole], gram) else 0 for own, row, whole in zip(u, S, b)]
    if net != u:
        u, v = net, [_net(column, net, gram) for column in zip(*S)]

    shortest = list(weights)
    for j, slope in zip(kept + dependent, u + v):
        shortest[j] = scaled(slope, 1, e[j] - top)
    # The intercept takes up the constant part of each relation.
    moved = [weights[0]] + [-shortest[d] for d in dependent]
    shortest[0] = _net([one] + [s.get(0, 0) for s in shares], moved, gram)
    return shortest


def _net(x: Any, z: Any, gram: Gram) -> Any:
    """x·z, or exactly 0 if its terms cancel to within the rounding of fixed point."""
    total, numbers = dot(x, z), gram.numbers
    if numbers.bits and abs(total) << (2 * numbers.bits // 3) < sum(map(abs, map(mul, x, z))):
        return 0
    return numbers.divide(total, numbers.one)
