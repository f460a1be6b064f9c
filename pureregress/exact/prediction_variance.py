"""How uncertain a prediction is, from the exact solver's factors.

At a row with features φ, the fitted value has the variance σ²h, where σ² is the variance of the
noise and h = φᵀG⁻¹φ. A new observation has noise of its own too, so its standard deviation about
the fitted value is σ √(1 + h).

We estimate σ² as the residual sum of squares over its degrees of freedom, which are the rows less
the coefficients. A penalised coefficient counts for less than one, as does a partly forgotten row.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..scalars.integer_ratios import Integers, quotient, square_root
from ..scalars.long_floats import precision, rounded_to
from ..scalars.portability import PRECISION, as_ratio
from ..scalars.type_aliases import Scalar
from .dependent_columns import Factored
from .least_squares import ExactFit

UNKNOWN = float("inf")


def rows_of(columns: list[Integers], kind: type) -> Iterator[tuple[Scalar, ...]]:
    """The rows of these columns, in this kind of number."""
    return zip(*[column.to(kind) for column in columns])


def variance_factor(system: Factored, phi: tuple[Scalar, ...]) -> Scalar:
    """h = φᵀG⁻¹φ, for a row φ of [1 | Φ]."""
    return system.factors.quadratic_form([phi[k] for k in system.factors.columns])


def departures(system: Factored, phi: tuple[Scalar, ...]) -> list[Scalar]:
    """For each constant or dependent column: φⱼ − Σ wₖφₖ, or 0 if the row keeps that relation."""
    factors, found = system.factors, []
    G = factors.A.rows
    relations = [(j, [0], [G[j][0] / G[0][0]]) for j in system.constant_columns]
    relations += [(r.column, r.on, r.coefficients) for r in system.relations]
    for j, on, coefficients in relations:
        terms = [-w * phi[k] for k, w in zip(on, coefficients)] + [phi[j]]
        size = sum(map(abs, terms)) + factors.lengths[j] / factors.lengths[0]
        has_floats = any(system.moments.floats[k] for k in on + [j]) and not system.equations.alpha
        bits = PRECISION - 8 if has_floats else 2 * PRECISION  # To which the terms should cancel.
        found.append(sum(terms) if abs(sum(terms)) * (1 << bits) > size else 0)
    return found


def residual_squares(fit: ExactFit) -> Scalar:
    """Σ s (y − b − w·φ)², or exactly 0 if that is within its error."""
    top, bottom = fit.moments.residual_squares(fit.weights)
    squares = quotient(top, bottom, fit.system.factors.kind)
    return squares if squares > fit.rss_error else 0 * squares


def prediction_sd(fit: ExactFit, row: list[Integers]) -> float:
    """σ √(1 + h) at this row of [1 | Φ | y]. It is infinite where the data cannot tell."""
    system = fit.system
    kind, alpha = system.factors.kind, system.equations.alpha
    with precision(system.digits):
        phi, freedom = next(rows_of(row[:-1], kind)), _degrees_of_freedom(system)
        h = variance_factor(system, phi)
        for departure in filter(None, departures(system, phi)):
            if not alpha:
                return UNKNOWN
            h += departure * departure / rounded_to(kind, alpha)  # Only α limits this slope.
        if freedom <= 0:
            return UNKNOWN
        top, bottom = as_ratio(residual_squares(fit) * (1 + h) / rounded_to(kind, freedom))
    try:
        return square_root(top, bottom)
    except OverflowError:
        return UNKNOWN


def _degrees_of_freedom(system: Factored) -> float:
    """N − p, for p = M − α tr G⁻¹ effective coefficients. With forgetting, Σλᵏ − p Σλ²ᵏ / Σλᵏ."""
    factors, fading, alpha = system.factors, system.moments.fading, system.equations.alpha
    count, shrinkage = len(factors.columns), 0.0
    if alpha:
        trace = sum([g for k, g in zip(factors.columns, factors.inverse_diagonal()) if k])
        shrinkage = rounded_to(float, rounded_to(factors.kind, alpha) * trace)
    if fading:
        return fading.count - (count - shrinkage) * fading.squares / fading.count
    return system.moments.rows - count + shrinkage
