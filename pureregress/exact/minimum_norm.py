"""What a dependent column depends on, and the shortest of the answers that then fit equally."""

from __future__ import annotations

from typing import Any

from ..scalars.arithmetic import dot
from ..scalars.runtime import mul
from .gram import Gram
from .ldl import LDL, Regression
from .rank import is_dependent, noise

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
