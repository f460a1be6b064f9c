"""The normal equations (ΦᵀΦ + αI) w = Φᵀy, without their rounding.

1. Sum ΦᵀΦ and Φᵀy exactly, in integers (sums.py).
2. Scale them, and write them in long fixed point (gram_matrix.py).
3. Factor as LDLᵀ (ldl.py, fit.py), without dependent columns (dependent_columns.py).
4. If the error bound (error_bound.py) leaves a digit in doubt, go back to 2 with twice the bits.
   A weight that looks like 0 needs far more, and gets them by iterative refinement.
5. Round to float, once.
"""

from __future__ import annotations

from ..scalars.number_types import INT_OR_FLOAT, widest
from ..scalars.portability import bit_length
from ..scalars.type_aliases import Scalar
from .error_bound import FIRST_BITS, is_certain
from .fit import ExactFit
from .sums import Moments


def solve(moments: Moments, alpha: Scalar, intercept: bool, bits: int | None = None) -> ExactFit:
    """Fit exact sums, with as many bits as it takes. Given `bits`, start from those."""
    plain, suspects = moments.unweighted or moments, None
    if alpha:  # With a penalty there is one answer, however the columns depend on each other.
        suspects = []
    elif moments.fading:  # A column that once varied is not constant for standing still since.
        suspects = moments.fading.suspects
    elif moments.unweighted:  # One very heavy row would make any two columns look alike.
        suspects = [step.column for step in solve(plain, 0, intercept, FIRST_BITS).relations]

    if bits is None and widest((moments.kind, type(alpha))) not in INT_OR_FLOAT:
        bits = 0  # Fractions.
    else:
        bits = (bits or FIRST_BITS) + _whole_bits(plain)
    while True:
        fit = ExactFit(moments, alpha, intercept, bits)
        if fit.factor(suspects) and is_certain(fit, fit.error):
            return fit
        bits *= 2


def _whole_bits(moments: Moments) -> int:
    """A column of exact numbers may differ from the others in its very last digit."""
    largest = 0
    for j in range(1, len(moments.sums) - 1):
        if not moments.floats[j]:
            largest = max(largest, moments.sums[j][j])
    return bit_length(largest // moments.fading.lightest if moments.fading else largest)
