"""Whether the exact solver's weights are sure enough to round.

If the entries of G are out by δ, the solution of Gw = g is out by about ‖G⁻¹‖ δ (1 + ‖w‖). All
sizes here are in units of the fixed point, for the scaled matrix, whose diagonal is about 1.
"""

from __future__ import annotations

from ..scalars.arithmetic import dots
from ..scalars.portability import MAX_EXPONENT, PRECISION, bit_length
from .fit import ExactFit
from .gram_matrix import Gram
from .ldl import Numbers

CERTAIN_BITS = PRECISION + 32  # What each coefficient must be sure of before it is rounded.
FIRST_BITS = 2 * PRECISION + 42  # Enough for that, unless the columns are nearly dependent.
ZERO_EXPONENT = -MAX_EXPONENT - PRECISION - 4  # Below this power of two, a number rounds to 0.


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
    sure_bits = max(moments.trimmed_to - bit_length(moments.rows) // 2, 0)  # δ is √N cuts.
    return ((magnified << gram.numbers.bits) >> sure_bits) + 1  # Rounded up, so never 0.


def _shortest_is_certain(fit: ExactFit, error: int) -> bool:
    """Whether the minimum norm, which is made from the regression's weights, has enough bits."""
    bits, e = fit.gram.numbers.bits, fit.gram.exponents
    tied = {k for relation in fit.relations for k in [relation.column] + relation.on}
    # It undoes the scaling, and then squares it, upwards and downwards.
    scales = [e[k] for k in tied if k]
    if scales and bit_length(error) + FIRST_BITS + 4 * (max(scales) - min(scales)) > bits:
        return False
    # It takes terms that cancel for 0, which a tiny entry, cut or past its bits, could belie.
    longest = max(bit_length(row[-1]) for row in fit.moments.sums) // 2
    if error == fit.error and longest + CERTAIN_BITS < 2 * bits // 3:
        return True
    return all(abs(w) > error << CERTAIN_BITS for k, w in enumerate(fit.weights()) if k in tied)


def is_certain(fit: ExactFit, error: int) -> bool:
    """Whether weights that are out by `error` still round to the right floats."""
    if not error:  # Fractions.
        return True
    if fit.relations and not _shortest_is_certain(fit, error):
        return False
    large = error << CERTAIN_BITS
    return min(map(abs, fit.regression.shares), default=0) > large or _are_zero(fit, error)


def _are_zero(fit: ExactFit, error: int) -> bool:
    """Whether each weight that is too small to be sure of must round to 0."""
    bits, e = fit.gram.numbers.bits, fit.gram.exponents

    def missing_bits(k: int) -> int:
        """How many more it would take to show that a weight which looks like 0 rounds to 0."""
        if fit.is_idle(-1) and (k or not fit.moments.sums[-1][-1]):  # y is constant.
            return 0
        exponent = bit_length(error) - bits + e[-1] - e[k]  # Of the error, in the data's units.
        return max(exponent + 1 - ZERO_EXPONENT, 0)

    weights = zip(fit.regression.on, fit.regression.shares)
    small = [k for k, weight in weights if abs(weight) <= error << CERTAIN_BITS and missing_bits(k)]
    if not small or error > fit.error:  # Refining cannot bring back entries that were cut.
        return not small
    return stay_zero(fit, set(small), max(map(missing_bits, small)) + 2)


# The proof that a weight which looks like 0 rounds to 0, by iterative refinement.
#
# Floats reach down to 2⁻¹⁰⁷⁴, so the proof takes over a thousand bits of w. Factoring with that
# many costs M³ long steps. But the error of w solves G e = g − Gw, so the short factors that we
# have give the next bits of w in M² steps, again and again. Only the residual g − Gw needs the long
# G.


def stay_zero(fit: ExactFit, columns: set[int], more_bits: int) -> bool:
    """Whether the weights of these columns are 0 for `more_bits` beyond the fit's own."""
    on, bits = fit.regression.on, fit.gram.numbers.bits
    gain = bits - bit_length(2 * len(on) * fit.error)  # The bits that each round is sure of.

    def looks_zero(step: list[int]) -> bool:
        return all(abs(w) <= fit.error for k, w in zip(on, step) if k in columns)

    if 2 * gain < bits or not looks_zero(fit.regression.shares):
        return False
    long_bits = 2 * bits + more_bits + gain
    lower = Gram(fit.moments, fit.alpha, Numbers(long_bits)).lower
    G = [[lower[i][j] if j < i else lower[j][i] for j in on] for i in on]
    residual, step = [lower[-1][i] << bits for i in on], fit.regression.shares
    for _ in range(0, more_bits, gain):
        step = [0 if k in columns else w for k, w in zip(on, step)]
        residual = [(r - made) << gain for r, made in zip(residual, dots(G, step))]
        step = fit.factors.solve([r >> long_bits for r in residual])[0]
        if not looks_zero(step):
            return False
    return True
