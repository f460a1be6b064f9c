"""Forgetting: the sums are multiplied by λ before each row, so a row of age k has weight λᵏ.

Exact sums would grow longer without end, so they are rounded, far below what a float can show.

A slope is known only from rows in which its column varied apart from the others. The column's pivot
(see gram_matrix.py) measures how much of that the sums hold. When such rows stop coming, the pivot
fades, until rounding errors decide the slope. That happens in two ways:

- x stands still, and the pivot sinks into the rounding error of the sums.
- Columns move together, as b = −0.37a, and it sinks into the far larger rounding error of b itself.

So each pivot has a lower bound, and we raise it when it falls below. Elimination writes the sums as
Σ c cᵀ / d, over the pivots d and their columns c. Each term is like one row that the fit passes
through exactly, so adding more of a term changes no coefficient. The slopes stay as the varied rows
gave them, and the bound is low enough that new varied rows soon outweigh it.
"""

import math

from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import Integers, lcm
from ..scalars.long_floats import with_enough_digits
from ..scalars.portability import PRECISION, as_ratio, bit_length
from ..scalars.type_aliases import Scalar
from .dependent_columns import Equations, factored
from .sums import LEAST_PIVOT_BITS, Fading, Moments, plus_row

GUARD_BITS = LEAST_PIVOT_BITS + 2 * PRECISION  # The sums keep these below the lightest weight.
FACTOR_BITS = PRECISION + 32  # λ is kept to this many bits after the point.
ROUNDING_BITS = PRECISION - 4  # Allow each float an error of 8 epsilons.


def faded_plus_row(
    moments: Moments, row: list[Integers], weight: Scalar, forgetting: float, intercept: bool
) -> Moments:
    """Multiply the sums by λ, and add this row of [1 | Φ | y]."""
    features = list(range(1, len(row) - 1))
    past = moments.fading or Fading(moments.unit, features, moments.rows, moments.rows)
    top, bottom = as_ratio(weight)
    finer = _finer_unit(moments, past.lightest, bottom)
    unit = moments.unit * finer
    factor = finer * int(math.ldexp(forgetting, FACTOR_BITS))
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
    # It is enough to check the pivots each time that the sums have faded by a factor of about e.
    if forgetting < 1 and total.rows % int(1 / (1 - forgetting)) == 0:
        _hold_pivots(total, total.fading, row, forgetting, intercept)
    return total


def _finer_unit(moments: Moments, lightest: int, denominator: int) -> int:
    """What to multiply the unit by, so that rounding is harmless and the new weight is whole.

    Elimination can magnify a rounding error by a column's sum of squares over the lightest weight.
    """
    largest = max([totals[-1] for totals in moments.sums])
    shortfall = (largest << GUARD_BITS) // (lightest * lightest)
    finer = 1 << bit_length(shortfall) if shortfall else 1
    return finer if denominator == 1 else lcm(moments.unit * finer, denominator) // moments.unit


def _hold_pivots(
    moments: Moments, fading: Fading, newest: list[Integers], forgetting: float, intercept: bool
) -> None:
    """Raise each pivot of these new sums that has faded below its lower bound."""
    if fading.suspects:
        fit = with_enough_digits(lambda: factored(Equations(lambda _: moments, 0, intercept)))
        fading.suspects = fit.constant_columns + [relation.column for relation in fit.relations]
    sums = moments.sums
    size = len(moments.sums)
    least = fading.lightest >> LEAST_PIVOT_BITS
    rest = [list(totals) for totals in sums]
    top, bottom = as_ratio(forgetting)
    eliminated: list[tuple[int, list[int]]] = []  # Each earlier k, with its c.
    for k in range(0 if intercept else 1, size - 1):
        c = [totals[k] for totals in rest[k:]]
        d = rest[k][k]
        if k not in fading.suspects and d > fading.rounding_error():
            # Back substitution gives the residual of column k on the earlier columns, as v·a.
            v = [0] * k + [sums[0][0]]
            for j, column in eliminated[::-1]:
                v[j] = -dot(column[: k + 1 - j], v[j:]) // column[0]
            eliminated.append((k, c))
            # The newest row may keep the relation by chance. So at one check it may raise the
            # pivot only to 4d / λ, which is a little more than has faded since the last.
            bound = max(least, min(_bound_for_relation(moments, v, newest), 4 * d * bottom // top))
            for i in range(k, size):
                for j in range(k, i + 1):
                    product = c[i - k] * c[j - k]
                    rest[i][j] -= product // d
                    sums[i][j] += product * (bound - d) // (d * d) if d < bound else 0
    sums[-1][-1] += max(least - rest[-1][-1], 0)  # The last pivot is the residual sum of squares.


def _bound_for_relation(moments: Moments, v: list[int], newest: list[Integers]) -> int:
    """The lower bound for a pivot if the newest row a has v·a = 0 to within rounding, or else 0.

    If the terms vⱼaⱼ vary by V and are rounded by R, the bound is V² √(R / V) times the total
    weight. That is far above the rounding error, and far below what varied rows would add. Each
    of v, a and their means is multiplied by the total weight here, to keep it whole.
    """
    sums = moments.sums
    weight = moments.sums[0][0]
    residual = variation = rounding = 0
    for j in range(len(v)):
        whole = moments.denominators[j] * weight
        a = newest[j].numerators[0] * (whole // newest[j].denominator)
        size = moments.epsilons(j) << bit_length(sums[j][j] * weight) // 2  # A root mean square.
        size += moments.inherited_noise[j] * whole // moments.rows
        residual += v[j] * a
        variation += abs(v[j] * (a - sums[j][0]))
        rounding += abs(v[j]) * size >> ROUNDING_BITS
    if rounding:  # A column that was computed in several steps can have a larger error.
        rounding += variation >> 4 * PRECISION // 5
    if not abs(residual) < rounding < variation:
        return 0
    root_bits = bit_length(variation // rounding) // 2  # √(V / R) is about 2 to this power.
    return (variation**2 // weight**3) >> root_bits
