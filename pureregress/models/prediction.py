"""Predictions that stay right when their terms cancel.

Every prediction is a sum b + Σ wⱼ fⱼ, over a basis's features or over a kernel's values. In floats,
its rounding error is about epsilon times the size of its terms, |b| + Σ |wⱼ fⱼ|, however small the
sum is. So we add it up in floats, and if that error is not small beside the spread of y, we add it
up again exactly, from the unrounded weights.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite
from typing import Callable

from ..advice import FEWER_FEATURES, FIT_AGAIN, RAISE_ALPHA
from ..errors import PrecisionWarning, PureRegressError, warn
from ..scalars.arithmetic import SMALL_ERROR, TOLERABLE_ERROR, all_finite, epsilon
from ..scalars.integer_ratios import Integers, weighted_sum
from ..scalars.number_types import Column, widest
from ..scalars.portability import EPSILON, add_in_order, dist, hypot, mul
from ..scalars.type_aliases import Scalar
from .fit_record import Fit

ROW_TYPES = {list, tuple}
FLOAT = {float}
HARMLESS = 2  # Terms up to this many times their sum cost only its last digit.


def size_and_sd(values: Sequence[Scalar]) -> tuple[float, float]:
    """The root mean square and the standard deviation. That of a constant is exactly 0."""
    n = len(values)
    root = len(values) ** 0.5
    scaled = [float(value) / root for value in values]  # Divided first, so that nothing overflows.
    size = hypot(*scaled)
    varies = any(value != scaled[0] for value in scaled)
    return size, min(dist(scaled, [sum(scaled) / n] * n), size) if varies else 0.0


def safe_size(y_spread: float, roundings: float, eps: float = EPSILON) -> float:
    """The largest terms whose sum, after this many roundings, is right enough for y's spread.

    >>> round(safe_size(1.0, 2, 2**-52), -5)
    1800000.0
    """
    return 2 * SMALL_ERROR / (eps * roundings) * y_spread


def safe_size_of(fit: Fit) -> float:
    """The same for a fit in floats. If y is constant, its size stands for its spread."""
    if fit._safe_size is None:
        own = (
            fit.basis.roundings() if hasattr(fit, "basis") else 2 * getattr(fit.kernel, "degree", 1)
        )
        terms = len(fit.coef if hasattr(fit, "basis") else fit.dual_coef)
        fit._safe_size = safe_size(fit.y_sd or fit.typical_y, 2 + terms + float(own))
    return fit._safe_size


def plain_predictions(X: object, fit: Fit) -> list[Scalar] | None:
    """The fast path: b + w·x for a list of rows, or None if X needs the full checks.

    An entry that is not a finite number raises an error or spoils its sum, so we check only sums.
    """
    w = fit.coef.entries
    b = fit.intercept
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
    is_precise = largest <= safe_size_of(fit) or largest <= HARMLESS * min(map(abs, totals))
    return totals if clean and is_precise else None


def predictions(
    fit: Fit,
    weights: Sequence[Scalar],
    features: list[Column],
    rows: int,
    unrounded: Callable[[list[int]], list[Integers] | None],
) -> list[Scalar]:
    """b + Σ wⱼ fⱼ for each row, given the columns of features.

    `unrounded` gives the features of some of the rows with no rounding, or None if it cannot.
    """
    kind = widest([type(fit.intercept)] + [column.kind for column in features])
    w = list(map(kind, [fit.intercept] + list(weights)))
    columns = [(1,) * rows] + [c.values if c.kind is int else c.to(kind) for c in features]
    totals = _weighted_sum(w, columns)
    if not all_finite(totals):
        raise OverflowError
    eps = float(epsilon(kind))  # Fractions are never rounded.
    safe = safe_size_of(fit) * (EPSILON / eps) if eps else 0
    if not eps or float(sum(abs(a) * max(map(abs, c)) for a, c in zip(w, columns))) <= safe:
        return totals
    sizes = _weighted_sum(list(map(abs, w)), [list(map(abs, c)) for c in columns])
    unsafe = [
        i for i in range(rows) if float(sizes[i]) > max(safe, HARMLESS * float(abs(totals[i])))
    ]
    exact = unrounded(unsafe) if unsafe and fit.unrounded else None
    if fit.unrounded and exact is not None:
        ones = Integers([1] * len(unsafe), 1)
        for i, total in zip(unsafe, weighted_sum(fit.unrounded, [ones] + exact).to(kind)):
            totals[i] = total
        return totals
    lost = sum([_is_lost(fit, eps * float(sizes[i]), float(totals[i])) for i in unsafe])
    if lost:
        _report_cancellation(fit, lost, rows)
    return totals


def _is_lost(fit: Fit, error: float, total: float) -> bool:
    """Whether an error is too large beside y's spread, and beside how far the total is past y."""
    return error > TOLERABLE_ERROR * max(fit.y_sd or fit.typical_y, abs(total) - fit.typical_y)


def _report_cancellation(fit: Fit, lost: int, count: int) -> None:
    """Say that rounded features, or rounded weights, leave some predictions too few digits."""
    cause = (
        f"{lost} of {count} predictions lose most of their digits of precision, measured against "
        "how much y varies, by cancellation between large terms"
    )
    if fit.unrounded:
        raise PureRegressError(cause, FEWER_FEATURES if hasattr(fit, "basis") else RAISE_ALPHA)
    # These are the weights of a solver that the user chose, or of an older file.
    warn(cause, PrecisionWarning, FIT_AGAIN)


def _weighted_sum(weights: list[Scalar], columns: Sequence[Sequence[Scalar]]) -> list[Scalar]:
    """Σ wⱼ fⱼ for each row, added from left to right so that every Python rounds it alike."""
    totals = [weights[0]] * len(columns[0])
    for weight, column in zip(weights[1:], columns[1:]):
        totals = [total + weight * value for total, value in zip(totals, column)]
    return totals
