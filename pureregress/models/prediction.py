"""Every prediction is b + Σ wⱼ fⱼ: over a basis's features, or over a kernel's values."""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic import all_finite, epsilon
from ..errors import PrecisionWarning, warn
from ..scalars import Column, Scalar, widest


class Predictions:
    """Predictions, added a block of rows at a time, with a watch on cancellation.

    The weights were rounded, so a sum is uncertain by an epsilon of its terms, however small the
    sum is. That is measured against the larger of the prediction and the typical y.
    """

    def __init__(self, weights: Sequence[Scalar], intercept: Scalar, typical: float) -> None:
        self.weights, self.typical = [intercept] + list(weights), typical
        self.values: list[Scalar] = []
        self.starved = 0  # How many have lost more than half their digits.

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
                    self.starved += limit * float(size) > max(abs(total), self.typical)

    def checked(self, advice: str) -> list[Scalar]:
        """All the predictions, with a warning if some are mostly rounding."""
        if self.starved:
            warn(
                f"{self.starved} of {len(self.values)} predictions lost more than half their "
                f"digits of precision, by cancellation between large terms. {advice}",
                PrecisionWarning,
            )
        return self.values


def _weighted_sum(weights: list[Scalar], columns: Sequence[Sequence[Scalar]]) -> list[Scalar]:
    """Added from left to right, which gives the same bits on every Python, and in exported code."""
    totals = [weights[0]] * len(columns[0])
    for weight, column in zip(weights[1:], columns[1:]):
        totals = [total + weight * value for total, value in zip(totals, column)]
    return totals
