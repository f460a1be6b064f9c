"""Whether the exact solver's weights are sure enough to round.

If the entries of G are out by δ, the solution of Gw = g is out by about ‖G⁻¹‖ δ (1 + ‖w‖). All
sizes here are in units of the fixed point, for the scaled matrix, whose diagonal is about 1.
"""

from __future__ import annotations

from ..scalars.runtime import MAX_EXPONENT, PRECISION, bit_length
from .fit import ExactFit

CERTAIN_BITS = PRECISION + 32  # What each coefficient must be sure of before it is rounded.
FIRST_BITS = 2 * PRECISION + 42  # Enough for that, unless the columns are nearly dependent.


def trimming_error(fit: ExactFit) -> int:
    """How far the weights can have moved because the columns' tiniest entries were cut.

    Changing the columns by δ moves least squares by δ (√‖G⁻¹‖ (1 + ‖w‖) + ‖G⁻¹‖ ‖r‖). Scaled, the
    residual r is at most about 1 long.
    """
    moments, gram = fit.moments, fit.gram
    if not moments.trimmed_to:
        return 0
    root = 1 << (bit_length(fit.inverse_norm) + 1) // 2
    magnified: int = gram.slack * root * (gram.size(fit.regression) + root)
    sure_bits = moments.trimmed_to - bit_length(moments.rows) // 2  # δ is √N cuts.
    return (magnified << gram.numbers.bits) >> sure_bits


def is_certain(fit: ExactFit, error: int) -> bool:
    """Whether weights that are out by `error` still round to the right floats."""
    if not error:  # Fractions.
        return True
    bits, e = fit.gram.numbers.bits, fit.gram.exponents
    # The minimum norm undoes the scaling, and then squares it, upwards and downwards.
    tied = [e[k] for relation in fit.relations for k in [relation.column] + relation.on if k]
    if tied and bit_length(error) + FIRST_BITS + 4 * (max(tied) - min(tied)) > bits:
        return False

    def is_zero(k: int) -> bool:
        """Whether a weight that looks like 0 must round to 0."""
        if fit.is_idle(-1) and (k or not fit.moments.sums[-1][-1]):  # y is constant.
            return True
        exponent = bit_length(error) - bits + e[-1] - e[k]  # Of the error, in the data's units.
        return exponent < -MAX_EXPONENT - PRECISION - 4

    weights = zip(fit.regression.on, fit.regression.shares)
    return all(abs(weight) > error << CERTAIN_BITS or is_zero(k) for k, weight in weights)
