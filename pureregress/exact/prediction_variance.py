"""Fitted values and φᵀG⁻¹φ for single rows, from the exact solver's factors.

φᵀG⁻¹φ is the variance of a fitted value, in units of the noise's. For a training row, times its
weight, it is the leverage h: the share of its own target in its fitted value.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import Integers, shifted, square_root
from ..scalars.portability import PRECISION, as_ratio, divide
from .error_bound import FIRST_BITS
from .fit import ExactFit
from .solve import solve


def scaled_rows(fit: ExactFit, columns: list[Integers]) -> Iterator[tuple[int, ...]]:
    """The rows of [1 | Φ | y] in fixed point, scaled as G is, but as if the weights summed to 1."""
    numbers, e = fit.gram.numbers, fit.gram.exponents
    scaled = [
        [
            numbers.scaled(n, column.denominator, numbers.bits + e[0] - own)
            for n in column.numerators
        ]
        for column, own in zip(columns, e)
    ]
    return zip(*scaled)


def variance(fit: ExactFit, row: tuple[int, ...]) -> tuple[int, int]:
    """φᵀG⁻¹φ for a scaled row, as a numerator and a denominator."""
    quadratic = fit.factors.project([row[k] for k in fit.regression.on])[1]
    return shifted(quadratic, fit.gram.numbers.one, -2 * fit.gram.exponents[0])


def in_units_of_y(fit: ExactFit, top: int, bottom: int) -> float:
    """A ratio on the scale of a scaled row's y, as a float."""
    e = fit.gram.exponents
    value: float = divide(*shifted(top, bottom * fit.gram.numbers.one, e[-1] - e[0]))
    return value


def relation_terms(fit: ExactFit, row: tuple[int, ...]) -> Iterator[tuple[list[int], list[int]]]:
    """For each constant or dependent column: its relation's columns, itself last, and their terms.

    The terms sum to 0 if this scaled row keeps the relation.
    """
    lower, one = fit.gram.lower, fit.gram.numbers.one
    relations = [(r.column, r.on, r.shares) for r in fit.relations]
    relations += [(j, [0], [lower[j][0] * one // lower[0][0]]) for j in fit.idle]
    for column, on, shares in relations:
        yield (
            on + [column],
            [row[k] * share // one for k, share in zip(on, shares)] + [-row[column]],
        )


# The standard deviation of a new reading at x: s √(1 + h), where h = φᵀ(ΦᵀSΦ + αI)⁻¹φ.
#
# s² is the residual sum of squares over its degrees of freedom: the rows, less the coefficients. A
# penalised coefficient counts for less than one, and so does a row that is partly forgotten.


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
