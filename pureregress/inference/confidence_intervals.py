"""What confidence intervals need: their level, and the noise of a new observation."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from ..errors import PureRegressError
from ..models.base import OVERFLOW
from ..scalars.argument_checks import flat_column, positive, same_length
from ..scalars.arithmetic import all_finite
from ..scalars.integer_ratios import square_root
from ..scalars.number_types import is_sequence, number, plain
from ..scalars.type_aliases import Weights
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
