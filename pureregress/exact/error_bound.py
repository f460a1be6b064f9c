"""Decide whether the coefficients are accurate enough to round to the right floats.

If each entry of G has an error of δ, the solution of Gw = g has an error of about
‖G⁻¹‖ δ (1 + ‖w‖). A coefficient is certain if it is far larger than that bound. One that is not
may be truly 0, and we prove that it rounds to 0 by iterative refinement.

All sizes here are in units of the fixed point, for the scaled matrix, whose diagonal is about 1.
"""

from __future__ import annotations

from ..scalars.arithmetic import dots
from ..scalars.portability import MAX_EXPONENT, PRECISION, bit_length
from .fit import ExactFit
from .gram_matrix import Gram
from .ldl import Numbers

CERTAIN_BITS = PRECISION + 32  # The correct bits that a coefficient needs before it is rounded.
FIRST_BITS = 2 * PRECISION + 42  # Enough for that, unless the columns are nearly dependent.
ZERO_EXPONENT = -MAX_EXPONENT - PRECISION - 4  # Below this power of two, a number rounds to 0.


def trimming_error(fit: ExactFit) -> int:
    """A bound on the error of the coefficients from truncating the columns' tiniest entries.

    Changing the columns by δ moves least squares by δ (√‖G⁻¹‖ (1 + ‖w‖) + ‖G⁻¹‖ ‖r‖). Scaled, the
    residual r is at most about 1 long.
    """
    moments, gram = fit.moments, fit.gram
    if not moments.trimmed_to:
        return 0
    root = 1 << (bit_length(fit.inverse_norm) + 1) // 2
    magnified: int = gram.entry_error * root * (gram.size(fit.regression) + root)
    kept_bits = max(moments.trimmed_to - bit_length(moments.rows) // 2, 0)  # δ adds N errors.
    return ((magnified << gram.numbers.bits) >> kept_bits) + 1  # Rounded up, so never 0.


def _minimum_norm_is_certain(fit: ExactFit, error: int) -> bool:
    """Whether the minimum-norm solution, which takes further steps, has enough correct bits."""
    bits, e = fit.gram.numbers.bits, fit.gram.exponents
    related = {k for relation in fit.relations for k in [relation.column] + relation.on}
    # Those steps undo the scaling of the columns and square it, which uses up bits.
    scales = [e[k] for k in related if k]
    if scales and bit_length(error) + FIRST_BITS + 4 * (max(scales) - min(scales)) > bits:
        return False
    # They also take a sum that cancels to be 0, which is safe only if no tiny entry was lost.
    longest = max(bit_length(row[-1]) for row in fit.moments.sums) // 2
    if error == fit.error and longest + CERTAIN_BITS < 2 * bits // 3:
        return True
    return all(abs(w) > error << CERTAIN_BITS for k, w in enumerate(fit.weights()) if k in related)


def is_certain(fit: ExactFit, error: int) -> bool:
    """Whether coefficients with this error bound still round to the right floats."""
    if not error:  # Fractions have no error.
        return True
    if fit.relations and not _minimum_norm_is_certain(fit, error):
        return False
    large = error << CERTAIN_BITS
    return min(map(abs, fit.regression.coefficients), default=0) > large or _are_zero(fit, error)


def _are_zero(fit: ExactFit, error: int) -> bool:
    """Whether each coefficient that is not far above the error bound must round to 0."""
    bits, e = fit.gram.numbers.bits, fit.gram.exponents

    def missing_bits(k: int) -> int:
        """How many more bits would show that this coefficient, which looks like 0, rounds to 0."""
        if fit.is_constant(-1) and (k or not fit.moments.sums[-1][-1]):  # y is constant.
            return 0
        exponent = bit_length(error) - bits + e[-1] - e[k]  # Of the error, in the data's units.
        return max(exponent + 1 - ZERO_EXPONENT, 0)

    weights = zip(fit.regression.on, fit.regression.coefficients)
    small = [k for k, weight in weights if abs(weight) <= error << CERTAIN_BITS and missing_bits(k)]
    if not small or error > fit.error:  # Refining cannot bring back truncated entries.
        return not small
    return stay_zero(fit, set(small), max(map(missing_bits, small)) + 2)


def stay_zero(fit: ExactFit, columns: set[int], more_bits: int) -> bool:
    """Whether the coefficients of these columns are 0 for `more_bits` beyond the fit's own.

    Floats reach down to 2⁻¹⁰⁷⁴, so this takes over a thousand bits of w. Factoring with that many
    would cost M³ long multiplications. But the error e of w solves Ge = g − Gw, so the factors that
    we have give the next bits of w in M² steps, again and again. This is iterative refinement. Only
    the residual g − Gw needs G with all the bits.
    """
    on, bits = fit.regression.on, fit.gram.numbers.bits
    gain = bits - bit_length(2 * len(on) * fit.error)  # The correct bits that each round adds.

    def looks_zero(step: list[int]) -> bool:
        return all(abs(w) <= fit.error for k, w in zip(on, step) if k in columns)

    if 2 * gain < bits or not looks_zero(fit.regression.coefficients):
        return False
    long_bits = 2 * bits + more_bits + gain
    lower = Gram(fit.moments, fit.alpha, Numbers(long_bits)).lower
    G = [[lower[i][j] if j < i else lower[j][i] for j in on] for i in on]
    residual, step = [lower[-1][i] << bits for i in on], fit.regression.coefficients
    for _ in range(0, more_bits, gain):
        step = [0 if k in columns else w for k, w in zip(on, step)]
        residual = [(r - fitted) << gain for r, fitted in zip(residual, dots(G, step))]
        step = fit.factors.solve([r >> long_bits for r in residual])[0]
        if not looks_zero(step):
            return False
    return True
