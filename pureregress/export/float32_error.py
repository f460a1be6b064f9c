"""Whether a model would lose too many digits in 32-bit floats.

The rounding error of b + Σ wⱼ fⱼ(x) is about epsilon times the size of its terms. Rounding an input
xᵢ adds epsilon times |xᵢ ∂y/∂xᵢ|. We add these up at the rows where they are largest, and judge the
total by the same rule as `predict`.
"""

from __future__ import annotations

import struct
from collections.abc import Sequence
from math import copysign, inf

from .. import bases
from ..bases.basis import Basis
from ..bases.gaussian_and_steps import AtCenters
from ..errors import PureRegressError
from ..models.fitted_state import Fit
from ..models.prediction import cancellation_limit
from ..models.streaming import root_mean
from ..scalars.argument_checks import numbers
from ..scalars.number_types import Column

EPSILON = 2.0**-23  # The gap between 1 and the next float32.
SMALLEST, LARGEST = 2.0**-126, (2 - EPSILON) * 2.0**127
ROWS_TRIED, INPUTS_TRIED = 12, 8
DISTANCES = sorted((side * 2 ** (k / 4) for k in range(-60, 100) for side in (-1, 1)), key=abs)


def nearest(value: float) -> float:
    """The nearest float32, or 0 below their normal range, where some chips have no numbers."""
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


def loses_digits(fit: Fit, inputs_are_rounded: bool = True) -> bool:
    """Whether rounding the terms, and perhaps the inputs, to float32 may spoil a prediction."""
    if range_is_unknown(fit):
        return True
    try:
        total = Sum(fit)
        rows = _hardest_rows(fit, total)
        errors = [total.error_from_terms(terms) for terms in total.terms(rows)]
        if inputs_are_rounded:
            errors = [error + total.error_from_inputs(row) for error, row in zip(errors, rows)]
    except (OverflowError, PureRegressError):  # Even doubles overflow at these rows.
        return True
    allowed = EPSILON * cancellation_limit(fit.typical_y, fit.y_sd, EPSILON) * fit.typical_y
    return not all(error <= allowed for error in errors)


def range_is_unknown(fit: Fit) -> bool:
    """Whether this is a curve with no centre, from a file that does not say how large x was."""
    basis = getattr(fit, "basis", None)
    if not isinstance(basis, bases.Polynomial) or basis.degree < 2 or _feature_sizes(fit):
        return False
    return not all(center for center, _ in basis.shifts(fit.n_features))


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
            abs(nearest(w) * nearest(f) - w * f) + EPSILON * abs(w * f)
            for w, f in zip(self.weights, terms)
        )

    def error_from_inputs(self, row: list[float]) -> float:
        """From rounding each of the largest inputs, or the centre that is taken from it."""
        largest = sorted(range(len(row)), key=lambda j: -abs(row[j]))[:INPUTS_TRIED]
        nudged = [[*row[:j], row[j] * (1 - EPSILON / 2), *row[j + 1 :]] for j in largest]
        here, *beside = self.at([row, *nudged])
        return sum(abs(there - here) for there in beside)


def _hardest_rows(fit: Fit, total: Sum) -> list[list[float]]:
    """Rows, within the range of the training data, at which the terms are about their largest."""
    if hasattr(fit, "kernel"):
        rows = sorted(fit.training_rows.rows, key=lambda row: max(map(abs, row)))
        return _some([list(map(float, row)) for row in rows])
    basis, width = fit.basis, fit.n_features
    if type(basis) is Basis:
        return [_feature_sizes(fit) or [0.0] * width]
    if isinstance(basis, bases.Polynomial):
        return _polynomial_rows(basis, fit, total)
    if isinstance(basis, bases.Gaussian) and basis.points():
        return _some([[float(c) + float(basis.width) / 2 for c in p] for p in basis.points()])
    return _some([[x] * width for x in _where_it_changes(basis)])


def _feature_sizes(fit: Fit) -> list[float]:
    """The root mean square of each feature in the training data, or [] if it was not kept."""
    if hasattr(fit, "sums"):
        return [root_mean(fit.sums, fit.sums.ratio(j, j)) for j in range(1, len(fit.terms) + 1)]
    return list(fit.typical_features or [])


def _polynomial_rows(basis: bases.Polynomial, fit: Fit, total: Sum) -> list[list[float]]:
    """The centre, and the rows on each side where every input's top power has its typical size.

    There, by Hölder's inequality, every other monomial is at least its typical size too.
    """
    width, sizes = fit.n_features, _feature_sizes(fit)
    shifts = [(float(center), float(scale)) for center, scale in basis.shifts(width)]
    reach = [0.0] * width
    for factors, size in zip(basis.factors(width), sizes):
        if len(set(factors)) == 1:  # A power of one input. The highest comes last.
            reach[factors[0]] = size ** (1 / len(factors))
    rows = [[c + side * r * s for (c, s), r in zip(shifts, reach)] for side in (-1, 0, 1)]
    if sizes:
        return rows
    # An older file has no sizes. Its data may be wherever the polynomial is about as large as y.
    grid = [[c + d * s for c, s in shifts] for d in DISTANCES]
    return _some(rows + [row for row, y in zip(grid, total.at(grid)) if abs(y) < 3 * fit.typical_y])


def _where_it_changes(basis: Basis) -> list[float]:
    """Inputs at which the features of a basis of waves, bumps or steps are neither 0 nor flat."""
    if isinstance(basis, bases.Fourier):
        return [0.3 / float(f) for f in numbers(basis.frequencies, "frequencies") if f] or [0.0]
    if not isinstance(basis, AtCenters):
        raise NotImplementedError(f"_hardest_rows has no case for {type(basis).__name__}")
    centers = sorted(set(map(float, numbers(basis.centers, "centers"))))
    if isinstance(basis, bases.Heaviside):  # A float32 should tell a step from 1 beyond it.
        reach = min([1.0] + [(b - a) / 2 for a, b in zip(centers, centers[1:])])
        return [center + copysign(reach, center) for center in centers]
    reach = float(getattr(basis, "width", getattr(basis, "scale", 1)))
    return [center + reach / 2 for center in centers]


def _some(items: list[list[float]]) -> list[list[float]]:
    """A few, evenly spread, with the first and the last."""
    places = {i * (len(items) - 1) // (ROWS_TRIED - 1) for i in range(ROWS_TRIED)}
    return [items[i] for i in sorted(places)]


def _columns(rows: Sequence[Sequence[float]]) -> list[Column]:
    return [Column(map(float, column)) for column in zip(*rows)]
