"""Rows across the range of a model's data, at which an export is compared with `predict`."""

from __future__ import annotations

from random import Random

from .. import bases
from ..bases.gaussian_and_steps import AtCenters
from ..models.fit_record import Fit
from ..models.recentring import as_polynomial, input_ranges
from ..scalars.argument_checks import numbers
from ..scalars.type_aliases import Scalar
from . import float32
from .expressions import double

MOST_ROWS = 200
FEWEST_ROWS = 24
MOST_WORK = 500_000  # Rows times the model's numbers. A large model is tried at fewer rows.
DISTANCES = [side * 2 ** (k / 4) for k in range(-120, 160) for side in (-1, 1)]


def trial_rows(fit: Fit) -> list[list[Scalar]]:
    """The same rows for the same fit, with both ends of each input's range among them."""
    is_kernel = hasattr(fit, "kernel")
    size = len(fit.dual_coef) * fit.n_features if is_kernel else len(fit.coef)
    count = max(FEWEST_ROWS, min(MOST_ROWS, MOST_WORK // (size + 1)))
    ranges = input_ranges(fit) or _likely_ranges(fit)
    random = Random(0)
    if is_kernel:
        rows = _among_training_rows(fit, count, random)
    else:
        rows = [[_between(low, high, random) for low, high in ranges] for _ in range(count)]
        rows += [[ends[side] for ends in ranges] for side in (0, 1)]
        beside = _beside_centers(fit)
        for row in random.sample(beside, min(count, len(beside))):
            rows.append([min(max(x, low), high) for x, (low, high) in zip(row, ranges)])
    return [[_like(ends, x) for ends, x in zip(ranges, row)] for row in rows]


def _between(a: Scalar, b: Scalar, random: Random) -> Scalar:
    """A number from a to b. It is an int between large ints, since a double might not hold it."""
    if type(a) is int and type(b) is int and abs(a) > 2**53:
        return random.randint(min(a, b), max(a, b))
    return double(a) + random.random() * (double(b) - double(a))


def _like(ends: list[Scalar], x: Scalar) -> Scalar:
    """x, moved so that a float32 holds it if a float32 holds every value of this input."""
    if set(map(type, ends)) != {int}:
        return double(x)
    return float32.nearest(float(x)) if abs(x) <= float32.LAST_WHOLE else round(x)


def _among_training_rows(fit: Fit, count: int, random: Random) -> list[list[Scalar]]:
    """Training rows from the first in order to the last, and a row between each and the next."""
    rows = sorted(fit.training_rows.rows)
    found = []
    for k in range(count // 2):
        i = k * (len(rows) - 1) // (count // 2 - 1)
        after = rows[(i + 1) % len(rows)]
        found += [list(rows[i]), [_between(a, b, random) for a, b in zip(rows[i], after)]]
    return found


def _beside_centers(fit: Fit) -> list[list[Scalar]]:
    """Rows on each side of a basis's steps or bumps, which may be too narrow to hit by chance."""
    basis = fit.basis
    if not isinstance(basis, AtCenters):
        return []
    points = basis.points() if isinstance(basis, bases.Gaussian) else ()
    points = points or [[c] * fit.n_features for c in numbers(basis.centers, "centers")]
    reach = double(getattr(basis, "width", getattr(basis, "scale", 1)))
    return [[double(c) + side * reach for c in point] for point in points for side in (-1, 1)]


def _likely_ranges(fit: Fit) -> list[list[Scalar]]:
    """Where the data may have been, for a linear model that has no record of it."""
    polynomial = as_polynomial(fit.basis)
    if polynomial:
        return [_likely_range(fit, polynomial, j) for j in range(fit.n_features)]
    if isinstance(fit.basis, bases.Fourier):
        periods = [2 / abs(double(f)) for f in numbers(fit.basis.frequencies, "frequencies") if f]
        return [[0.0, max(periods, default=1.0)]] * fit.n_features
    columns = zip(*_beside_centers(fit) or [[0.0] * fit.n_features])
    return [[min(column), max(column)] for column in columns]


def _likely_range(fit: Fit, basis: bases.Polynomial, j: int) -> list[Scalar]:
    """The values of input j at which the terms are about as large as they were in the data."""
    factors = basis.factors(fit.n_features)
    powers = {len(inputs): k for k, inputs in enumerate(factors) if set(inputs) == {j}}
    if powers and fit.typical_features:
        reach = fit.typical_features[powers[basis.degree]] ** (1 / basis.degree)
        found = [-reach, reach]
    else:  # The data were somewhere on the way from the intercept to the level of y.
        intercept = double(fit.intercept) + (double(fit.coef[0]) if basis.include_bias else 0)
        gap = max(abs(abs(intercept) - fit.typical_y), 3 * (fit.y_sd or fit.typical_y))
        found = [0.0]
        for u in DISTANCES:
            curve = 0.0
            for power in sorted(powers, reverse=True):
                curve = (curve + double(fit.coef[powers[power]])) * u
            if curve and abs(abs(intercept + curve) - fit.typical_y) <= gap:
                found.append(u)
    center, scale = map(double, basis.shifts(fit.n_features)[j])
    return [center + scale * min(found), center + scale * max(found)]
