"""The standard deviation of a new reading at x: s √(1 + h), where h = φᵀ(ΦᵀSΦ + αI)⁻¹φ.

s² is the residual sum of squares over its degrees of freedom: the rows, less the coefficients. A
penalised coefficient counts for less than one, and so does a row that is partly forgotten.
"""

from __future__ import annotations

from ..scalars.arithmetic import dot
from ..scalars.ratios import Integers, shifted, square_root
from ..scalars.runtime import PRECISION, as_ratio, divide
from .certainty import FIRST_BITS
from .fit import ExactFit
from .leverage import relation_terms, scaled_rows, variance
from .solving import solve

UNKNOWN = float("inf")


def reading_sd(fit: ExactFit, row: list[Integers]) -> float:
    """The spread at this row of [1 | Φ | y]. It is infinite where the data cannot tell."""
    if not fit.gram.numbers.bits:
        fit = solve(fit.moments, fit.alpha, fit.intercept, FIRST_BITS)
    numbers, e = fit.gram.numbers, fit.gram.exponents
    alpha, over = as_ratio(fit.alpha)
    penalties = [0] + [numbers.scaled(alpha, over, numbers.bits - 2 * own) for own in e[1:]]
    freedom, phi = _degrees_of_freedom(fit, penalties), next(scaled_rows(fit, row))
    h, under = variance(fit, phi)
    for column, departure in _departures(fit, phi):  # Only the penalty limits such a weight.
        if not penalties[column]:
            return UNKNOWN
        top, bottom = shifted(departure**2, penalties[column] * numbers.one, -2 * e[0])
        h += top * under // bottom
    if freedom <= 0:
        return UNKNOWN
    top, bottom = as_ratio(freedom)
    squares = _residual_squares(fit, penalties) * bottom * (under + h)
    try:
        return square_root(*shifted(squares, numbers.one * top * under, 2 * e[-1]))
    except OverflowError:
        return UNKNOWN


def _residual_squares(fit: ExactFit, penalties: list[int]) -> int:
    """What the fit leaves over, less the penalty α ‖w‖²."""
    step = fit.regression
    penalty = sum([penalties[k] * w * w for k, w in zip(step.on, step.shares)])
    squares: int = step.leftover - (penalty >> 2 * fit.gram.numbers.bits)
    return squares if squares > fit.gram.doubt(step) else 0


def _degrees_of_freedom(fit: ExactFit, penalties: list[int]) -> float:
    """N − tr H, where tr H = M − α tr G⁻¹. With forgetting, Σλᵏ − tr H · Σλ²ᵏ / Σλᵏ."""
    on, fading, spared = fit.regression.on, fit.moments.fading, 0.0
    if fit.alpha:
        trace = dot([penalties[k] for k in on], fit.factors.inverse_diagonal())
        spared = divide(trace, fit.gram.numbers.one**2)
    if fading:
        return fading.count - (len(on) - spared) * fading.squares / fading.count
    return fit.moments.rows - len(on) + spared


def _departures(fit: ExactFit, row: tuple[int, ...]) -> list[tuple[int, int]]:
    """Each constant or dependent column whose relation this row breaks, and by how much."""
    one, found = fit.gram.numbers.one, []
    for columns, terms in relation_terms(fit, row):
        noisy = any(fit.moments.floats[k] for k in columns) and not fit.alpha
        if (
            abs(sum(terms)) << (PRECISION - 8 if noisy else 2 * PRECISION)
            > sum(map(abs, terms)) + one
        ):
            found.append((columns[-1], sum(terms)))
    return found
