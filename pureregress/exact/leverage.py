"""Fitted values and φᵀG⁻¹φ for single rows, from the exact solver's factors.

φᵀG⁻¹φ is the variance of a fitted value, in units of the noise's. For a training row, times its
weight, it is the leverage h: the share of its own target in its fitted value.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..scalars.aliases import Scalar
from ..scalars.arithmetic import dot
from ..scalars.ratios import Integers, shifted
from ..scalars.runtime import PRECISION, as_ratio, divide
from .certainty import FIRST_BITS
from .fit import ExactFit
from .moments import Moments
from .solving import solve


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


def leave_one_out(
    columns: list[Integers], s: Sequence[Scalar], moments: Moments, alpha: Scalar, intercept: bool
) -> list[float]:
    """Each row's residual under the fit to all the other rows, which is r / (1 − h)."""
    bits, found = FIRST_BITS + PRECISION, None
    while found is None:
        fit = solve(moments, alpha, intercept, bits)
        bits, found = 2 * fit.gram.numbers.bits, _residuals(fit, columns, s)
    return found


def _residuals(fit: ExactFit, columns: list[Integers], s: Sequence[Scalar]) -> list[float] | None:
    """None if some h is so near 1 that these bits cannot tell 1 − h."""
    weights, one, found = fit.weights(), fit.gram.numbers.one, []
    for row, (times, over) in zip(scaled_rows(fit, columns), map(as_ratio, s)):
        top, bottom = variance(fit, row)
        top, bottom = top * times, bottom * over  # h
        if (bottom - top) * one < (bottom * fit.error) << (2 * PRECISION):
            return None
        residual = row[-1] - dot(row[:-1], weights) // one
        found.append(in_units_of_y(fit, residual * bottom, bottom - top))
    return found
