"""How uncertain a prediction is, from the exact solver's factors.

At a row with features φ, the fitted value has the variance σ²h, where σ² is the variance of the
noise and h = φᵀG⁻¹φ. A new observation has noise of its own too, so its standard deviation about
the fitted value is σ √(1 + h).

We estimate σ² as the residual sum of squares over its degrees of freedom, which are the rows less
the coefficients. A penalised coefficient counts for less than one, as does a partly forgotten row.
"""

from collections.abc import Iterator

from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import Integers, shifted, square_root
from ..scalars.portability import PRECISION, as_ratio, divide
from .least_squares import FIRST_BITS, ExactFit, solve

UNKNOWN = float("inf")


def scaled_rows(fit: ExactFit, columns: list[Integers]) -> Iterator[tuple[int, ...]]:
    """The rows of [1 | Φ | y] in fixed point, scaled as G is, but as if the weights summed to 1."""
    numbers, e = fit.gram.numbers, fit.gram.exponents
    shifts = [numbers.bits + e[0] - own for own in e]
    for row in zip(*[column.numerators for column in columns]):
        yield tuple(map(numbers.scaled, row, [column.denominator for column in columns], shifts))


def variance(fit: ExactFit, row: tuple[int, ...]) -> tuple[int, int]:
    """The factor h = φᵀG⁻¹φ for a scaled row, as a numerator and a denominator."""
    quadratic = fit.factors.project([row[k] for k in fit.regression.on])[1]
    return shifted(quadratic, fit.gram.numbers.one, -2 * fit.gram.exponents[0])


def in_units_of_y(fit: ExactFit, top: int, bottom: int) -> float:
    """Undo the scaling of y in a ratio that was computed from a scaled row, to give a float."""
    e = fit.gram.exponents
    value: float = divide(*shifted(top, bottom * fit.gram.numbers.one, e[-1] - e[0]))
    return value


def relation_terms(fit: ExactFit, row: tuple[int, ...]) -> Iterator[tuple[list[int], list[int]]]:
    """For each constant or dependent column: its relation's columns, itself last, and their terms.

    The terms sum to 0 if this scaled row keeps the relation.
    """
    lower, one = fit.gram.lower, fit.gram.numbers.one
    relations = [(r.column, r.on, r.coefficients) for r in fit.relations]
    relations += [(j, [0], [lower[j][0] * one // lower[0][0]]) for j in fit.constant_columns]
    for column, on, coefficients in relations:
        terms = [row[k] * w // one for k, w in zip(on, coefficients)]
        yield on + [column], terms + [-row[column]]


def prediction_sd(fit: ExactFit, row: list[Integers]) -> float:
    """σ √(1 + h) at this row of [1 | Φ | y]. It is infinite where the data cannot tell."""
    if not fit.gram.numbers.bits:
        fit = solve(fit.moments, fit.alpha, fit.intercept, FIRST_BITS)
    numbers, e = fit.gram.numbers, fit.gram.exponents
    alpha, over = as_ratio(fit.alpha)
    penalties = [0] + [numbers.scaled(alpha, over, numbers.bits - 2 * own) for own in e[1:]]
    freedom, phi = _degrees_of_freedom(fit, penalties), next(scaled_rows(fit, row))
    h, under = variance(fit, phi)
    for column, departure in _departures(fit, phi):  # Only the penalty limits this slope.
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
    """The residual sum of squares of the rows alone, without the penalty α ‖w‖²."""
    step = fit.regression
    penalty = sum([penalties[k] * w * w for k, w in zip(step.on, step.coefficients)])
    squares: int = step.rss - (penalty >> 2 * fit.gram.numbers.bits)
    return squares if squares > fit.gram.rss_error(step) else 0


def _degrees_of_freedom(fit: ExactFit, penalties: list[int]) -> float:
    """N − p, for p = M − α tr G⁻¹ effective coefficients. With forgetting, Σλᵏ − p Σλ²ᵏ / Σλᵏ."""
    on, fading, shrinkage = fit.regression.on, fit.moments.fading, 0.0
    if fit.alpha:
        trace = dot([penalties[k] for k in on], fit.factors.inverse_diagonal())
        shrinkage = divide(trace, fit.gram.numbers.one**2)
    if fading:
        return fading.count - (len(on) - shrinkage) * fading.squares / fading.count
    return fit.moments.rows - len(on) + shrinkage


def _departures(fit: ExactFit, row: tuple[int, ...]) -> list[tuple[int, int]]:
    """Each constant or dependent column whose relation this row breaks, and by how much."""
    one, found = fit.gram.numbers.one, []
    for columns, terms in relation_terms(fit, row):
        has_floats = any(fit.moments.floats[k] for k in columns) and not fit.alpha
        bits = PRECISION - 8 if has_floats else 2 * PRECISION  # To which the terms should cancel.
        if abs(sum(terms)) << bits > sum(map(abs, terms)) + one:
            found.append((columns[-1], sum(terms)))
    return found
