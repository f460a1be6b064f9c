"""Confidence and prediction intervals of least squares, at new rows.

The interval for the mean is the fitted value ± t σ √(φᵀG⁻¹φ). For a new observation of weight s,
1/s is added under the root. The posterior shares the checks on the level, the weights and overflow.
"""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from ..errors import PureRegressError, RankWarning, warn
from ..exact import prediction_variance
from ..exact.fit import ExactFit
from ..models.base import OVERFLOW, held_by, read_new
from ..models.input_data import Data
from ..models.linear import LinearModel
from ..scalars.argument_checks import flat_column, positive, same_length
from ..scalars.arithmetic import TOLERABLE_ERROR, all_finite, dot
from ..scalars.integer_ratios import square_root
from ..scalars.number_types import is_sequence, number, plain
from ..scalars.type_aliases import Features, Weights
from .distributions import t_quantile


def root(value: Fraction | None) -> float:
    """The square root as a float, or NaN for a value that is undefined."""
    return math.nan if value is None else square_root(value.numerator, value.denominator)


def require_level(level: float) -> None:
    """Refuse a confidence level that is not between 0 and 1."""
    if not 0 < number(level, "level") < 1:
        raise PureRegressError(f"level must be between 0 and 1, such as 0.95, not {level}")


def critical_t(level: float, df: int) -> float:
    """How many standard errors make an interval of this level."""
    require_level(level)
    return t_quantile(float(level), df) if df else math.nan


def finite(values: list[float]) -> list[float]:
    """Return the values, unless one of them has overflowed."""
    if not all_finite(values):
        raise OverflowError
    return values


@contextmanager
def refusing_overflow() -> Iterator[None]:
    """Turn an overflow into an error that says what to do about it."""
    try:
        yield
    except OverflowError:
        raise PureRegressError(OVERFLOW) from None


def own_noise(sample_weight: Weights, rows: int) -> list[Fraction]:
    """The variance 1/s of each new observation, in units of σ². With no weights, it is 0."""
    if sample_weight is None:
        return [Fraction(0)] * rows
    if not is_sequence(plain(sample_weight)):
        return [1 / Fraction(positive(sample_weight, "sample_weight"))] * rows
    weights = flat_column(sample_weight, "sample_weight").values
    same_length(weights, "sample_weight", rows, "X")
    return [1 / Fraction(positive(s, f"sample_weight at row {i}")) for i, s in enumerate(weights)]


class Intervals:
    """The intervals of one fit. It keeps a copy of the model, so a later fit changes nothing."""

    def __init__(
        self, model: LinearModel, fit: ExactFit, variance: Fraction | None, df: int
    ) -> None:
        self.model, self.fit, self.variance, self.df = copy.copy(model), fit, variance, df

    @refusing_overflow()
    def at(self, X: Features, level: float, sample_weight: Weights) -> list[tuple[float, float]]:
        """(low, high) for a new observation at each row or, with no weights, for the mean."""
        fit, table, t = self.fit, read_new(self.model, X), critical_t(level, self.df)
        problem = Data(table, [0] * table.rows, None).problem(
            held_by(self.model).basis, 0, fit.intercept
        )
        weights, found, beyond = fit.weights(), [], 0
        rows = prediction_variance.scaled_rows(fit, problem.integers(0, table.rows))
        for row, own in zip(rows, own_noise(sample_weight, table.rows)):
            middle = self._fitted(row[:-1], weights)
            factor = Fraction(*prediction_variance.variance(fit, row)) + own
            half = t * root(None if self.variance is None else self.variance * factor)
            if not self._is_determined(row):
                half, beyond = math.nan, beyond + 1
            found.append((middle - half, middle + half))
        if beyond:
            warn(
                f"the intervals of {beyond} rows are undefined (NaN): in the training data one "
                "column depended on others (the rank was too low), and in these rows it does not",
                RankWarning,
            )
        return found

    def _fitted(self, row: tuple[int, ...], weights: list[int]) -> float:
        """φ·w, or exactly 0 if it is no more than the error of w."""
        total, gram = dot(row, weights), self.fit.gram
        error = gram.entry_error * self.fit.error * sum(abs(a) for a, w in zip(row, weights) if w)
        sure = total if abs(total) > error else 0
        return prediction_variance.in_units_of_y(self.fit, sure, gram.numbers.one)

    def _is_determined(self, row: tuple[int, ...]) -> bool:
        """Whether the row keeps each relation between the dependent columns."""
        one = self.fit.gram.numbers.one
        for _, terms in prediction_variance.relation_terms(self.fit, row):
            if abs(sum(terms)) * round(TOLERABLE_ERROR**-2) > sum(map(abs, terms)) + one:
                return False
        return True
