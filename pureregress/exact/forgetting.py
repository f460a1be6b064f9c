"""Forgetting: the sums are multiplied by λ before each row, so a row of age k has weight λᵏ.

Exact sums would grow longer without end, so they are rounded, far below what a float can show.

While x stands still, what the sums know of the slopes fades, and would sink into that rounding. So
it is held at a floor. Elimination writes the sums as Σ c cᵀ / d, over its pivots d and their
columns c. Each term is like one row, which the fit passes through exactly. More of a faded term
therefore changes no coefficient, and at the floor it is still far too light to resist a new row.
"""

from __future__ import annotations

import math

from ..scalars.integer_ratios import Integers, lcm
from ..scalars.portability import PRECISION, as_ratio, bit_length
from ..scalars.type_aliases import Scalar
from .solve import solve
from .sums import FLOOR_BITS, Fading, Moments, plus_row

GUARD_BITS = FLOOR_BITS + 2 * PRECISION  # From the lightest row down to the rounding.
FACTOR_BITS = PRECISION + 32  # λ is a whole number over 2 to this.


def faded_plus_row(
    moments: Moments, row: list[Integers], weight: Scalar, forgetting: float, intercept: bool
) -> Moments:
    """λ times the sums, plus this row of [1 | Φ | y]."""
    past = moments.fading or Fading(moments.unit, list(range(1, len(row) - 1)), *[moments.rows] * 2)
    top, bottom = as_ratio(weight)
    finer = _refinement(moments, past.lightest, bottom)
    unit, factor = moments.unit * finer, finer * int(math.ldexp(forgetting, FACTOR_BITS))
    sums = [[total * factor >> FACTOR_BITS for total in totals] for totals in moments.sums]
    old = moments.denominators, unit, moments.rows, moments.floats, float, moments.inherited_noise
    top *= unit // bottom
    total = plus_row(Moments(sums, *old), row, float, top)
    total.fading = Fading(
        min(past.lightest * finer, top),
        past.suspects,
        past.count * forgetting + 1,
        past.squares * forgetting * forgetting + 1,
    )
    if forgetting < 1 and total.rows % int(1 / (1 - forgetting)) == 0:  # They have faded by 1 / e.
        _renew(total, total.fading, intercept)
    return total


def _refinement(moments: Moments, lightest: int, denominator: int) -> int:
    """What to multiply the unit by, so that rounding is harmless and the new weight is whole.

    Elimination can magnify a unit of rounding by a column's sum of squares, in lightest rows.
    """
    largest = max([totals[-1] for totals in moments.sums])
    shortfall = (largest << GUARD_BITS) // (lightest * lightest)
    finer = 1 << bit_length(shortfall) if shortfall else 1
    return finer if denominator == 1 else lcm(moments.unit * finer, denominator) // moments.unit


def _renew(moments: Moments, fading: Fading, intercept: bool) -> None:
    """Lift each pivot of these new sums that has faded below the floor."""
    if fading.suspects:
        fit = solve(moments, 0, intercept)
        fading.suspects = fit.idle + [relation.column for relation in fit.relations]
    sums, floor = moments.sums, fading.lightest >> FLOOR_BITS
    rest, size = [list(totals) for totals in sums], len(sums)
    for k in range(0 if intercept else 1, size - 1):
        c, d = [totals[k] for totals in rest[k:]], rest[k][k]
        if k not in fading.suspects and d > fading.lost():
            for i in range(k, size):
                for j in range(k, i + 1):
                    product = c[i - k] * c[j - k]
                    rest[i][j] -= product // d
                    sums[i][j] += product * max(floor - d, 0) // (d * d)
    sums[-1][-1] += max(floor - rest[-1][-1], 0)  # The last pivot is the residual sum of squares.
