"""Whether a model would lose too many digits in 32-bit floats.

The rounding error of b + Σ wⱼ fⱼ(x) is about epsilon times the size of its terms. Rounding an input
xᵢ adds epsilon times |xᵢ ∂y/∂xᵢ|. We add these up at the rows where they are largest, and judge the
total by the same rule as `predict`.
"""

import struct
from collections.abc import Sequence
from math import copysign, inf

from .. import bases
from ..bases.basis import Basis
from ..bases.gaussian_and_steps import AtCenters
from ..errors import PureRegressError
from ..models.fit_record import Fit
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


def cancellation_limit(typical_y: float, y_sd: float, eps: float = EPSILON) -> float:
    """How many times larger than y the terms of an exported prediction may be."""
    half_the_digits: float = 2 * eps**-0.5
    if not y_sd or not typical_y:
        return half_the_digits
    return min(half_the_digits, max(8, eps**-0.6 * (y_sd / typical_y)))


def loses_digits(fit: Fit, inputs_are_rounded: bool = True) -> bool:
    """Whether rounding the terms, and perhaps the inputs, to float32 may spoil a prediction."""
    try:
        errors = [_error_at(fit, row, inputs_are_rounded) for row in _hardest_rows(fit)]
    except (OverflowError, PureRegressError):  # Even doubles overflow at these rows.
        return True
    allowed = EPSILON * cancellation_limit(fit.typical_y, fit.y_sd, EPSILON) * fit.typical_y
    return range_is_unknown(fit) or not all(error <= allowed for error in errors)


def range_is_unknown(fit: Fit) -> bool:
    """Whether this is a curve with no centre, from a file that does not say how large x was."""
    basis = getattr(fit, "basis", None)
    if not isinstance(basis, bases.Polynomial) or basis.degree < 2 or fit.typical_features:
        return False
    return not all(center for center, _ in basis.shifts(fit.n_features))


def _error_at(fit: Fit, row: list[float], inputs_are_rounded: bool) -> float:
    """The error from rounding the terms and their factors, and perhaps the largest inputs."""
    (terms,) = _terms(fit, [row])
    error = sum(abs(nearest(w) * nearest(f) - w * f) + EPSILON * abs(w * f) for w, f in terms)
    if not inputs_are_rounded:
        return error
    largest = sorted(range(len(row)), key=lambda j: -abs(row[j]))[:INPUTS_TRIED]
    nudged = [[*row[:j], row[j] * (1 - EPSILON / 2), *row[j + 1 :]] for j in largest]
    here, *beside = _predictions(fit, [row, *nudged])
    return error + sum(abs(there - here) for there in beside)


def _terms(fit: Fit, rows: list[list[float]]) -> list[list[tuple[float, float]]]:
    """The pairs (wⱼ, fⱼ) of each row, in doubles. The first pair is (b, 1)."""
    if hasattr(fit, "kernel"):
        weights, points = fit.dual_coef, fit.kernel.points(_columns(fit.training_rows.rows))
        found = [fit.kernel.against(x, points) for x in fit.kernel.points(_columns(rows))]
    else:
        weights, features = fit.coef, fit.basis.columns(_columns(rows))
        found = [[column.values[i] for column in features] for i in range(len(rows))]
    w = list(map(float, [fit.intercept, *weights]))
    return [list(zip(w, map(float, [1, *f]))) for f in found]


def _predictions(fit: Fit, rows: list[list[float]]) -> list[float]:
    """b + Σ wⱼ fⱼ for each row, in doubles and with no warning of cancellation."""
    return [sum(w * f for w, f in terms) for terms in _terms(fit, rows)]


def _hardest_rows(fit: Fit) -> list[list[float]]:
    """Rows, within the range of the training data, at which the terms are about their largest."""
    if hasattr(fit, "kernel"):
        rows = sorted(fit.training_rows.rows, key=lambda row: max(map(abs, row)))
        return _some([list(map(float, row)) for row in rows])
    basis, width = fit.basis, fit.n_features
    if type(basis) is Basis:
        return [list(fit.typical_features or [0.0] * width)]
    if isinstance(basis, bases.Polynomial):
        return _polynomial_rows(basis, fit)
    if isinstance(basis, bases.Gaussian) and basis.points():
        return _some([[float(c) + float(basis.width) / 2 for c in p] for p in basis.points()])
    return _some([[x] * width for x in _where_it_changes(basis)])


def _polynomial_rows(basis: bases.Polynomial, fit: Fit) -> list[list[float]]:
    """The centre, and the rows on each side where every input's top power has its typical size.

    There, by Hölder's inequality, every other monomial is at least its typical size too.
    """
    width, sizes = fit.n_features, fit.typical_features or ()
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
    near = [row for row, y in zip(grid, _predictions(fit, grid)) if abs(y) < 3 * fit.typical_y]
    return _some(rows + near)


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
