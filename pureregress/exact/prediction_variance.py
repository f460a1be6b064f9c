"""How uncertain a prediction is, from the exact solver's factors.

At a row with features φ, the fitted value has the variance σ²h, where σ² is the variance of the
noise and h = φᵀG⁻¹φ. A new observation has noise of its own too, so its standard deviation about
the fitted value is σ √(1 + h).

We estimate σ² as the residual sum of squares over its degrees of freedom, which are the rows less
the coefficients. A penalised coefficient counts for less than one, as does a partly forgotten row.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..scalars.integer_ratios import Integers, square_root
from ..scalars.long_floats import precision, rounded_to
from ..scalars.portability import PRECISION, as_ratio
from ..scalars.type_aliases import Ratio, Scalar
from .dependent_columns import Factored
from .few_columns import rss_and_variance_factor
from .least_squares import ExactFit
from .sums import Moments

UNKNOWN = float("inf")


def rows_of(columns: list[Integers], kind: type) -> Iterator[tuple[Scalar, ...]]:
    """The rows of these columns, in this kind of number."""
    return zip(*[column.to(kind) for column in columns])


def variance_factor(system: Factored, phi: tuple[Scalar, ...]) -> Scalar:
    """h = φᵀG⁻¹φ, for a row φ of [1 | Φ]."""
    return system.factors.quadratic_form([phi[k] for k in system.factors.columns])


def departures(system: Factored, phi: tuple[Scalar, ...]) -> list[Scalar]:
    """For each constant or dependent column: φⱼ − Σ wₖφₖ, or 0 if the row keeps that relation.

    It does so if the terms cancel to within their rounding errors.
    """
    factors = system.factors
    found = []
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


def prediction_sd(fit: ExactFit, row: list[Integers]) -> float:
    """σ √(1 + h) at this row of [1 | Φ]. It is infinite where the data cannot tell."""
    equations = fit.equations
    moments = fit.moments
    if fit.factored or equations.alpha:
        system = fit.system
        with precision(system.digits):
            h = _with_departures(system, next(rows_of(row, system.factors.kind)))
            freedom = _degrees_of_freedom(moments, len(system.factors.D), _shrinkage(system))
        rss = fit.rss()
    else:
        rss, h = rss_and_variance_factor(moments, equations.intercept, row)
        freedom = _degrees_of_freedom(moments, len(row) - 1 + equations.intercept, 0.0)
    if not h or freedom <= 0:
        return UNKNOWN
    top, bottom = as_ratio(freedom)
    try:
        return square_root(rss[0] * bottom, rss[1] * top) * square_root(h[1] + h[0], h[1])
    except OverflowError:
        return UNKNOWN


def _with_departures(system: Factored, phi: tuple[Scalar, ...]) -> Ratio | None:
    """h, plus departure² / α for each relation that φ breaks. With no α, nothing limits that."""
    h = variance_factor(system, phi)
    alpha = system.equations.alpha
    for departure in filter(None, departures(system, phi)):
        if not alpha:
            return None
        h += departure * departure / rounded_to(system.factors.kind, alpha)
    return as_ratio(h)


def _shrinkage(system: Factored) -> float:
    """α tr G⁻¹, which is how many coefficients the penalty takes away."""
    factors = system.factors
    alpha = system.equations.alpha
    if not alpha:
        return 0.0
    trace = sum([g for k, g in zip(factors.columns, factors.inverse_diagonal()) if k])
    return rounded_to(float, rounded_to(factors.kind, alpha) * trace)


def _degrees_of_freedom(moments: Moments, count: int, shrinkage: float) -> float:
    """N − p, for p = count − shrinkage coefficients. With forgetting, Σλᵏ − p Σλ²ᵏ / Σλᵏ."""
    fading = moments.fading
    if fading:
        return fading.count - (count - shrinkage) * fading.squares / fading.count
    return moments.rows - count + shrinkage
