"""Solve the normal equations (ΦᵀΦ + αI) w = Φᵀy, and round only the answer.

In floats, rounding ΦᵀΦ can cost twice as many digits as the problem itself does. But a float is an
integer times a power of two, and Python's integers have no limit, so we need not round it.

1. Sum ΦᵀΦ and Φᵀy exactly, in integers (sums.py).
2. Scale the sums, and write them with a fixed number of bits after the point (gram_matrix.py).
3. Factor the matrix as LDLᵀ and solve (ldl.py, fit.py). Leave out any column that is a combination
   of earlier ones (dependent_columns.py).
4. Bound the error of the coefficients (error_bound.py). If it could change a digit of a float, go
   back to step 2 with twice the bits.
5. Round each coefficient to a float, once.
"""

from __future__ import annotations

from ..scalars.number_types import INT_OR_FLOAT, widest
from ..scalars.portability import bit_length
from ..scalars.type_aliases import Scalar
from .error_bound import FIRST_BITS, is_certain
from .fit import ExactFit
from .sums import Moments


def solve(
    moments: Moments, alpha: Scalar, intercept: bool, bits: int | None = None, reorder: bool = True
) -> ExactFit:
    """Fit the exact sums, with as many bits as it takes.

    Given `bits`, it starts from that many. Unless `reorder` is False, it may factor the columns
    in another order to save time, which changes the factors but not the coefficients.
    """
    # The candidates are the columns that may be found dependent. None stands for all of them.
    unweighted, candidates = moments.unweighted or moments, None
    if alpha:  # With a penalty there is one answer, however the columns depend on each other.
        candidates = []
    elif moments.fading:  # A column that once varied keeps its slope, even if it stops varying.
        candidates = moments.fading.suspects
    elif moments.unweighted:  # One very heavy row would make any two columns look alike.
        candidates = [step.column for step in solve(unweighted, 0, intercept, FIRST_BITS).relations]

    if bits is None and widest((moments.kind, type(alpha))) not in INT_OR_FLOAT:
        bits = 0  # Work in Fractions, which need no rounding.
    else:
        bits = (bits or FIRST_BITS) + _bits_for_integers(unweighted)
    order = _sparse_order(moments, intercept) if reorder and not moments.fading else None
    while True:
        fit = ExactFit(moments, alpha, intercept, bits)
        factored = fit.factor([] if order else candidates, order)
        if order and candidates != [] and not (factored and fit.is_far_from_dependent()):
            order = None  # Of dependent columns, the last in the user's order is the one to name.
        elif factored and is_certain(fit, fit.error):
            return fit
        else:
            bits *= 2


def _sparse_order(moments: Moments, intercept: bool) -> list[int] | None:
    """If most sums are 0, the columns with the most zeros first, which keeps L sparse."""
    sums, size = moments.sums, len(moments.sums)
    if 4 * sum([totals.count(0) for totals in sums]) < size * size:
        return None
    zeros = [sums[j].count(0) + [totals[j] for totals in sums[j:]].count(0) for j in range(size)]
    return sorted(range(0 if intercept else 1, size - 1), key=lambda j: (-zeros[j], j))


def _bits_for_integers(moments: Moments) -> int:
    """The extra bits for columns of integers, in which even the last digit counts."""
    features = range(1, len(moments.sums) - 1)
    largest = max([moments.sums[j][j] for j in features if not moments.floats[j]], default=0)
    return bit_length(largest // moments.fading.lightest if moments.fading else largest)
