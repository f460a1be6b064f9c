"""The proof that a weight which looks like 0 rounds to 0, by iterative refinement.

Floats reach down to 2⁻¹⁰⁷⁴, so the proof takes over a thousand bits of w. Factoring with that many
costs M³ long steps. But the error of w solves G e = g − Gw, so the short factors that we have give
the next bits of w in M² steps, again and again. Only the residual g − Gw needs the long G.
"""

from __future__ import annotations

from ..scalars.arithmetic import dots
from ..scalars.runtime import bit_length
from .fit import ExactFit
from .gram import Gram
from .ldl import Numbers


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
