"""Whether a model would lose more than half its digits in 32-bit floats.

At rows like those it will be given, we add up what rounding each term of b + Σ wⱼ fⱼ can do, and
what rounding each input can do, and set that against the typical y. A kernel model keeps such
rows. A linear model keeps none, so they are guessed from its basis.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from math import copysign, inf
from typing import Any

from .. import bases
from ..errors import PureRegressError
from ..models.fitted_state import Fit
from ..scalars.argument_checks import numbers
from ..scalars.number_types import Column

ROUNDING = 2.0**-24  # The most that storing a number changes it, relative to its size.
SMALLEST, LARGEST = 2.0**-126, (2 - 2.0**-23) * 2.0**127
HALF_THE_DIGITS = (2 * ROUNDING) ** 0.5
ROWS_TRIED, INPUTS_TRIED = 12, 8
# From a polynomial's centre, in units of its scale. A batch of rows costs little more than one.
DISTANCES = [[2 ** (start + k / 4) for k in range(20)] for start in range(-20, 100, 5)]


def nearest(value: float) -> float:
    """The nearest float32, or 0 below their normal range, where some boards have none."""
    if not SMALLEST <= abs(value) <= LARGEST:
        return 0.0 if abs(value) < SMALLEST else value * inf
    return float(struct.unpack("f", struct.pack("f", value))[0])


def shortest(value: float) -> str:
    """The nearest float32, in as few digits as give it back.

    >>> shortest(0.1), shortest(1 / 3), shortest(1e-60)
    ('0.1', '0.33333334', '0.0')
    """
    single = nearest(value)
    tried = (float(f"{single:.{digits}g}") for digits in range(1, 10))
    return repr(next((short for short in tried if nearest(short) == single), single))


def loses_digits(fit: Fit) -> bool:
    """Whether most digits go when everything is a float32, the inputs too."""
    return _is_too_much(fit, inputs_are_rounded=True)


def loses_digits_in_the_sum(fit: Fit) -> bool:
    """Whether most digits go when only the terms are rounded."""
    return _is_too_much(fit, inputs_are_rounded=False)


def _is_too_much(fit: Fit, inputs_are_rounded: bool) -> bool:
    try:
        total = Sum(fit)
        rows = _likely_rows(fit, total)
        errors = [total.error_from_terms(terms) for terms in total.terms(rows)]
        if inputs_are_rounded:
            errors = [error + total.error_from_inputs(row) for error, row in zip(errors, rows)]
    except (OverflowError, PureRegressError):  # Even doubles overflow at these rows.
        return True
    return not all(error <= HALF_THE_DIGITS * fit.typical_y for error in errors)


class Sum:
    """b + Σ wⱼ fⱼ in doubles, with b as a weight on a term of 1."""

    def __init__(self, fit: Fit) -> None:
        self.fit, self.has_kernel = fit, hasattr(fit, "kernel")
        weights = fit.dual_coef if self.has_kernel else fit.coef
        self.weights = [float(w) for w in [fit.intercept, *weights]]
        self.points = fit.kernel.points(_columns(fit.training_rows.rows)) if self.has_kernel else []

    def terms(self, rows: Sequence[Sequence[float]]) -> list[list[float]]:
        """The 1 and the fⱼ of each row."""
        if self.has_kernel:
            kernel = self.fit.kernel
            found = [kernel.against(x, self.points) for x in kernel.points(_columns(rows))]
        else:
            features = self.fit.basis.columns(_columns(rows))
            found = [[column.values[i] for column in features] for i in range(len(rows))]
        return [[1.0, *map(float, terms)] for terms in found]

    def at(self, rows: Sequence[Sequence[float]]) -> list[float]:
        """The prediction for each row."""
        return [sum(w * f for w, f in zip(self.weights, terms)) for terms in self.terms(rows)]

    def error_from_terms(self, terms: list[float]) -> float:
        """From rounding the products, and their factors, which may also leave the range."""
        return sum(
            abs(nearest(w) * nearest(f) - w * f) + ROUNDING * abs(w * f)
            for w, f in zip(self.weights, terms)
        )

    def error_from_inputs(self, row: list[float]) -> float:
        """From rounding each of the largest inputs, or the centre that is taken from it."""
        largest = sorted(range(len(row)), key=lambda j: -abs(row[j]))[:INPUTS_TRIED]
        nudged = [[*row[:j], row[j] * (1 - ROUNDING), *row[j + 1 :]] for j in largest]
        here, *beside = self.at([row, *nudged])
        return sum(abs(there - here) for there in beside)


def _likely_rows(fit: Fit, total: Sum) -> list[list[float]]:
    if total.has_kernel:
        return [list(map(float, row)) for row in _some(fit.training_rows.rows)]
    basis, width = fit.basis, fit.n_features
    if isinstance(basis, bases.Polynomial):
        return _rows_with_likely_y(basis.shifts(width), total)
    if isinstance(basis, bases.Gaussian) and basis.points():
        return [[float(c) + float(basis.width) / 2 for c in p] for p in _some(basis.points())]
    return [[x] * width for x in _some(_likely_inputs(basis))]


def _likely_inputs(basis: Any) -> list[float]:
    """Where the basis changes. With none, 0 serves: a large intercept is there to be cancelled."""
    if isinstance(basis, bases.Fourier):
        return [0.3 / float(f) for f in numbers(basis.frequencies, "frequencies") if f] or [0.0]
    if not isinstance(basis, (bases.Gaussian, bases.Sigmoid, bases.Heaviside)):
        return [0.0]
    centers = sorted(set(map(float, numbers(basis.centers, "centers"))))
    if isinstance(basis, bases.Heaviside):  # A float32 should tell a step from 1 beyond it.
        reach = min([1.0] + [(b - a) / 2 for a, b in zip(centers, centers[1:])])
        return [center + copysign(reach, center) for center in centers] or [0.0]
    reach = float(basis.width if isinstance(basis, bases.Gaussian) else basis.scale)
    return [center + reach / 2 for center in centers] or [0.0]


def _rows_with_likely_y(shifts: list[tuple[Any, Any]], total: Sum) -> list[list[float]]:
    """A polynomial's centre, and the farthest rows on each side where it is about the size of y."""
    rows = [[float(center) for center, _ in shifts]]
    typical = total.fit.typical_y
    far_from_the_data = (typical + abs(total.at(rows)[0])) / ROUNDING
    if not any(total.weights[1:]):
        return rows
    for sign in (-1, 1):
        likely: list[list[float]] = []
        for distances in DISTANCES:
            tried = [[float(c) + sign * d * float(scale) for c, scale in shifts] for d in distances]
            sizes = list(map(abs, total.at(tried)))
            likely += [row for row, size in zip(tried, sizes) if size <= 3 * typical]
            if sizes[-1] > far_from_the_data:
                rows += likely[-2:]
                break
    return rows


def _some(items: Sequence[Any]) -> list[Any]:
    """A few, evenly spread, with the first and the last."""
    places = {i * (len(items) - 1) // (ROWS_TRIED - 1) for i in range(ROWS_TRIED)}
    return [items[i] for i in sorted(places)]


def _columns(rows: Sequence[Sequence[Any]]) -> list[Column]:
    return [Column(map(float, column)) for column in zip(*rows)]
