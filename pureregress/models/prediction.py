"""Predictions, with a warning when cancellation has spoiled them.

Every prediction is a sum b + Σ wⱼ fⱼ, over a basis's features or over a kernel's values. Its
rounding error is about epsilon times the size of its terms, |b| + Σ |wⱼ fⱼ|, however small the sum
is. So large terms that nearly cancel leave a prediction with few correct digits.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import isfinite

from ..core.vector import Vector
from ..errors import PrecisionWarning, warn
from ..scalars.arithmetic import all_finite, epsilon
from ..scalars.number_types import Column, widest
from ..scalars.portability import EPSILON, add_in_order, dist, hypot, mul
from ..scalars.type_aliases import Scalar
from .base import Fit

ROW_TYPES, FLOAT = {list, tuple}, {float}
HARMLESS = 8  # Terms up to this many times their sum cost only its last digit.
CENTER_X = "Bring x near 0 first, as with bases.Polynomial(degree, center=..., scale=...)."


def cancellation_limit(typical_y: float, y_sd: float, eps: float = EPSILON) -> float:
    """How many times larger than y the terms of a prediction may be, with no warning.

    The error must leave half the digits of y. It must also be small beside the standard deviation
    of y: an error of 0.03 is tiny beside 1013, but not if y only moves from 1013.0 to 1013.6. There
    the tolerance is the solvers', eps**0.4. A `y_sd` of 0 means that y is constant, or unknown.

    >>> round(cancellation_limit(1013, 500, 2**-23)), cancellation_limit(1013, 0.2, 2**-23)
    (5793, 8)
    """
    half_the_digits: float = 2 * eps**-0.5
    if not y_sd or not typical_y:
        return half_the_digits
    return min(half_the_digits, max(HARMLESS, eps**-0.6 * (y_sd / typical_y)))


def size_and_sd(values: Sequence[Scalar]) -> tuple[float, float]:
    """The root mean square and the standard deviation. That of a constant is exactly 0."""
    n, root = len(values), len(values) ** 0.5
    scaled = [float(value) / root for value in values]  # Divided first, so that nothing overflows.
    size, varies = hypot(*scaled), any(value != scaled[0] for value in scaled)
    return size, min(dist(scaled, [sum(scaled) / n] * n), size) if varies else 0.0


def plain_predictions(X: object, fit: Fit) -> list[Scalar] | None:
    """The fast path: b + w·x for a list of rows, or None if X needs the full checks.

    An entry that is not a finite number raises an error or spoils its sum, so we check only sums.
    """
    w, b = fit.coef.entries, fit.intercept
    if type(b) is not float or type(X) is not list:
        return None
    if not set(map(type, X)) <= ROW_TYPES or set(map(len, X)) != {len(w)}:
        return None
    try:
        totals = [add_in_order(map(mul, w, row), b) for row in X]
        largest = abs(b) + hypot(*w) * max([hypot(*row) for row in X])  # By Cauchy and Schwarz.
    except (TypeError, ValueError, ArithmeticError):
        return None
    clean = set(map(type, totals)) == FLOAT and isfinite(sum(totals))
    y = fit.typical_y
    is_precise = largest <= HARMLESS * y or largest <= cancellation_limit(y, fit.y_sd) * y
    return totals if clean and is_precise else None


def checked_predictions(
    fit: Fit, weights: Vector, blocks: Iterable[tuple[list[Column], int]], advice: str = CENTER_X
) -> list[Scalar]:
    """b + Σ wⱼ fⱼ for each block of rows, given as its columns of features and its length."""
    values, imprecise, typical = [], 0, fit.typical_y
    for features, rows in blocks:
        kind = widest([type(fit.intercept)] + [column.kind for column in features])
        w = list(map(kind, (fit.intercept,) + weights.entries))
        columns = [(1,) * rows] + [c.values if c.kind is int else c.to(kind) for c in features]
        totals = _weighted_sum(w, columns)
        if not all_finite(totals):
            raise OverflowError
        values += totals
        if epsilon(kind):  # Fractions are never rounded.
            limit = cancellation_limit(typical, fit.y_sd, float(epsilon(kind)))
            largest = sum(abs(weight) * max(map(abs, c)) for weight, c in zip(w, columns))
            if float(largest) / limit > typical:
                sizes = _weighted_sum(list(map(abs, w)), [list(map(abs, c)) for c in columns])
                for size, total in zip(sizes, totals):
                    imprecise += float(size) / limit > max(abs(total), typical)
    if imprecise:
        _warn_of_cancellation(imprecise, len(values), advice)
    return values


def check_one(total: Scalar, size: Scalar, typical_y: float, y_sd: float) -> None:
    """Warn if a single prediction, whose terms have this size, has lost too many digits."""
    y = max(abs(total), typical_y)
    if size > HARMLESS * y and size > cancellation_limit(typical_y, y_sd) * y:
        _warn_of_cancellation(1, 1, CENTER_X)


def _warn_of_cancellation(imprecise: int, count: int, advice: str) -> None:
    """Warn that `imprecise` of `count` predictions have lost too many digits."""
    warn(
        f"{imprecise} of {count} predictions lost more than half their digits of precision, "
        f"measured against how much y varies, by cancellation between large terms. {advice}",
        PrecisionWarning,
    )


def _weighted_sum(weights: list[Scalar], columns: Sequence[Sequence[Scalar]]) -> list[Scalar]:
    """Σ wⱼ fⱼ for each row, added from left to right so that every Python rounds it alike."""
    totals = [weights[0]] * len(columns[0])
    for weight, column in zip(weights[1:], columns[1:]):
        totals = [total + weight * value for total, value in zip(totals, column)]
    return totals
