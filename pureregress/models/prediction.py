"""Every prediction is b + Σ wⱼ fⱼ: over a basis's features, or over a kernel's values."""

from __future__ import annotations

from collections.abc import Sequence
from math import isfinite
from typing import Any

from ..errors import PrecisionWarning, warn
from ..scalars.arithmetic import HALF_THE_DIGITS, all_finite, epsilon
from ..scalars.number_types import Column, widest
from ..scalars.portability import add_in_order, hypot, mul
from ..scalars.type_aliases import Scalar
from .fitted_state import Fit

ROW_TYPES, FLOAT = {list, tuple}, {float}


def plain_predictions(X: Any, fit: Fit) -> list[Scalar] | None:
    """b + w·x for a list of rows, or None if anything calls for a closer look.

    A cell that is no finite number fails the arithmetic or spoils its sum, so we check only sums.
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
    return totals if clean and HALF_THE_DIGITS * largest <= fit.typical_y else None


class Predictions:
    """Predictions, added a block of rows at a time, with a watch on cancellation.

    The weights were rounded, so a sum is uncertain by an epsilon of its terms, however small the
    sum is. That is measured against the larger of the prediction and the typical y.
    """

    def __init__(self, weights: Sequence[Scalar], intercept: Scalar, typical: float) -> None:
        self.weights, self.typical = [intercept] + list(weights), typical
        self.values: list[Scalar] = []
        self.imprecise = 0  # How many have lost more than half their digits.

    def add(self, features: Sequence[Column], rows: int) -> None:
        """Predict for rows with these columns of features."""
        kind = widest([type(self.weights[0])] + [column.kind for column in features])
        weights = list(map(kind, self.weights))
        columns = [(1,) * rows] + [c.values if c.kind is int else c.to(kind) for c in features]
        totals = _weighted_sum(weights, columns)
        if not all_finite(totals):
            raise OverflowError
        self.values += totals

        limit = float(epsilon(kind)) ** 0.5 / 2
        if limit:
            largest = sum(abs(w) * max(map(abs, c)) for w, c in zip(weights, columns))
            if limit * float(largest) > self.typical:
                sizes = _weighted_sum(list(map(abs, weights)), [list(map(abs, c)) for c in columns])
                for size, total in zip(sizes, totals):
                    self.imprecise += limit * float(size) > max(abs(total), self.typical)

    def checked(self, advice: str) -> list[Scalar]:
        """All the predictions, with a warning if some are mostly rounding."""
        if self.imprecise:
            warn_of_cancellation(self.imprecise, len(self.values), advice)
        return self.values


def warn_of_cancellation(imprecise: int, count: int, advice: str) -> None:
    """Warn that so many of `count` predictions are mostly rounding."""
    warn(
        f"{imprecise} of {count} predictions lost more than half their "
        f"digits of precision, by cancellation between large terms. {advice}",
        PrecisionWarning,
    )


def _weighted_sum(weights: list[Scalar], columns: Sequence[Sequence[Scalar]]) -> list[Scalar]:
    """Added from left to right, so that the same terms give the same bits on every Python.

    The terms themselves may differ in their last bit, where they come from `dot` or from `exp`.
    """
    totals = [weights[0]] * len(columns[0])
    for weight, column in zip(weights[1:], columns[1:]):
        totals = [total + weight * value for total, value in zip(totals, column)]
    return totals
