"""Fitted values and φᵀG⁻¹φ for single rows, from the exact solver's factors.

φᵀG⁻¹φ is the variance of a fitted value, in units of the noise's. For a training row, times its
weight, it is the leverage h: the share of its own target in its fitted value.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..scalars.ratios import Integers, shifted
from ..scalars.runtime import divide
from .fit import ExactFit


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
