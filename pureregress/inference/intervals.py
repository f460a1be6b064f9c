"""Intervals at new rows: the fit ± t σ √(φᵀG⁻¹φ), with 1/s more for a reading of weight s."""

from __future__ import annotations

import copy
import math
from fractions import Fraction
from typing import Any

from ..errors import PureRegressError, RankWarning, warn
from ..exact import prediction_variance
from ..exact.fit import ExactFit
from ..models.base import OVERFLOW, held_by, read_new
from ..models.linear import LinearModel
from ..models.training_data import Data
from ..scalars.argument_checks import flat_column, positive, same_length
from ..scalars.arithmetic import TOLERABLE_ERROR, dot
from ..scalars.integer_ratios import square_root
from ..scalars.number_types import is_sequence, number, plain
from .distributions import t_quantile


def root(value: Fraction | None) -> float:
    """The square root as a float, or NaN for a value that is undefined."""
    return math.nan if value is None else square_root(value.numerator, value.denominator)


def require_level(level: Any) -> None:
    """Refuse what is no level of an interval."""
    if not 0 < number(level, "level") < 1:
        raise PureRegressError(f"level must be between 0 and 1, such as 0.95, not {level}")


def critical_t(level: Any, df: int) -> float:
    """How many standard errors make an interval of this level."""
    require_level(level)
    return t_quantile(float(level), df) if df else math.nan


def _own_noise(sample_weight: Any, rows: int) -> list[Fraction]:
    """The variance 1/s of each new reading, in units of σ². A mean has no weight, and no noise."""
    if sample_weight is None:
        return [Fraction(0)] * rows
    if not is_sequence(plain(sample_weight)):
        return [1 / Fraction(positive(sample_weight, "sample_weight"))] * rows
    weights = flat_column(sample_weight, "sample_weight").values
    same_length(weights, "sample_weight", rows, "X")
    return [1 / Fraction(positive(s, f"sample_weight at row {i}")) for i, s in enumerate(weights)]


class Intervals:
    """Intervals from one fit, whatever becomes of its model later."""

    def __init__(
        self, model: LinearModel, fit: ExactFit, variance: Fraction | None, df: int
    ) -> None:
        self.model, self.fit, self.variance, self.df = copy.copy(model), fit, variance, df

    def at(self, X: Any, level: float, sample_weight: Any) -> list[tuple[float, float]]:
        """(low, high) for a reading at each row of X or, with no weights, for the mean there."""
        try:
            return self._at(X, level, sample_weight)
        except OverflowError:
            raise PureRegressError(OVERFLOW) from None

    def _at(self, X: Any, level: float, sample_weight: Any) -> list[tuple[float, float]]:
        fit, table, t = self.fit, read_new(self.model, X), critical_t(level, self.df)
        problem = Data(table, [0] * table.rows, None).problem(
            held_by(self.model).basis, 0, fit.intercept
        )
        weights, found, beyond = fit.weights(), [], 0
        rows = prediction_variance.scaled_rows(fit, problem.integers(0, table.rows))
        for row, own_noise in zip(rows, _own_noise(sample_weight, table.rows)):
            middle = self._fitted(row[:-1], weights)
            factor = Fraction(*prediction_variance.variance(fit, row)) + own_noise
            half = t * root(None if self.variance is None else self.variance * factor)
            if not self._is_determined(row):
                half, beyond = math.nan, beyond + 1
            found.append((middle - half, middle + half))
        if beyond:
            warn(
                f"{beyond} rows break a relation that held between the training columns, whose "
                "rank was too low, so their intervals are undefined (NaN)",
                RankWarning,
            )
        return found

    def _fitted(self, row: tuple[int, ...], weights: list[int]) -> float:
        """φ·w, or exactly 0 if it is no more than the error of w."""
        total, gram = dot(row, weights), self.fit.gram
        doubt = gram.slack * self.fit.error * sum(abs(a) for a, w in zip(row, weights) if w)
        sure = total if abs(total) > doubt else 0
        return prediction_variance.in_units_of_y(self.fit, sure, gram.numbers.one)

    def _is_determined(self, row: tuple[int, ...]) -> bool:
        """Whether the row keeps each relation between the dependent columns."""
        one = self.fit.gram.numbers.one
        for _, terms in prediction_variance.relation_terms(self.fit, row):
            if abs(sum(terms)) * round(TOLERABLE_ERROR**-2) > sum(map(abs, terms)) + one:
                return False
        return True
