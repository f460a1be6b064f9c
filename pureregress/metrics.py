"""Measures of how far predictions are from their targets.

Each is summed without rounding and rounded once, so no offset or scale of y costs it digits.
"""

from collections.abc import Sequence

from .errors import PureRegressError, warn
from .scalars.argument_checks import (
    checked_weights,
    flat_column,
    require_weight,
    same_length,
)
from .scalars.arithmetic import dot
from .scalars.integer_ratios import as_integers, quotient, square_root
from .scalars.number_types import Column, widest
from .scalars.portability import mul
from .scalars.row_labels import require_same_rows
from .scalars.type_aliases import Scalar, Values, Weights

__all__ = [
    "half_mean_squared_error",
    "mean_absolute_error",
    "mean_squared_error",
    "r2_score",
    "root_mean_squared_error",
]


class _Errors:
    """The targets and their errors as integers over `unit`, with integer weights."""

    def __init__(self, y: Values, predicted: Values, sample_weight: Weights) -> None:
        actual = flat_column(y, "y")
        n = len(actual.values)
        guessed = flat_column(predicted, "predicted")
        same_length(guessed.values, "predicted", n, "y")
        if n == 0:
            raise PureRegressError("y is empty: a metric needs at least one row")
        weights = checked_weights(sample_weight, n)
        require_weight(weights)
        require_same_rows([("y", y), ("predicted", predicted), ("sample_weight", sample_weight)])
        both = as_integers(Column(actual.values + guessed.values))
        self.kind = widest([actual.kind, guessed.kind])
        self.unit = both.denominator
        self.y = both.numerators[:n]
        self.errors = [a - b for a, b in zip(self.y, both.numerators[n:])]
        self.weights = as_integers(weights).numerators if weights else [1] * n
        self.total = sum(self.weights)

    def squares(self, values: Sequence[int]) -> int:
        total: int = dot(self.weights, list(map(mul, values, values)))
        return total

    def rounded(self, top: int, bottom: int) -> Scalar:
        try:
            return quotient(top, bottom, self.kind)
        except OverflowError:
            raise PureRegressError("the result is too large for a float: rescale y")


def mean_squared_error(y: Values, predicted: Values, sample_weight: Weights = None) -> Scalar:
    """Measure the mean of the squared errors, (y − predicted)².

    Args:
        y: The true targets.
        predicted: The prediction for each target.
        sample_weight: How much each row counts, 0 or more. By default, every row counts once.

    Returns:
        The mean, in the units of y squared.

    >>> mean_squared_error([1, 2], [1, 6])
    8.0
    """
    e = _Errors(y, predicted, sample_weight)
    return e.rounded(e.squares(e.errors), e.total * e.unit**2)


def half_mean_squared_error(y: Values, predicted: Values, sample_weight: Weights = None) -> Scalar:
    """Measure half the mean squared error, which is the loss that gradient descent reports.

    The half cancels the factor 2 that comes from differentiating a square.

    Args:
        y: The true targets.
        predicted: The prediction for each target.
        sample_weight: How much each row counts, 0 or more. By default, every row counts once.

    Returns:
        Half the mean of (y − predicted)².

    >>> half_mean_squared_error([1, 2], [1, 6])
    4.0
    """
    return mean_squared_error(y, predicted, sample_weight) / 2


def root_mean_squared_error(y: Values, predicted: Values, sample_weight: Weights = None) -> float:
    """Measure the size of a typical error, as the square root of the mean squared error.

    Args:
        y: The true targets.
        predicted: The prediction for each target.
        sample_weight: How much each row counts, 0 or more. By default, every row counts once.

    Returns:
        A float, in the units of y.

    >>> root_mean_squared_error([0, 0], [1, 7])
    5.0
    """
    e = _Errors(y, predicted, sample_weight)
    return square_root(e.squares(e.errors), e.total * e.unit**2)


def mean_absolute_error(y: Values, predicted: Values, sample_weight: Weights = None) -> Scalar:
    """Measure the mean distance between the predictions and their targets.

    Args:
        y: The true targets.
        predicted: The prediction for each target.
        sample_weight: How much each row counts, 0 or more. By default, every row counts once.

    Returns:
        The mean of `abs(y - predicted)`, in the units of y.

    >>> mean_absolute_error([1, 2], [1, 6])
    2.0
    """
    e = _Errors(y, predicted, sample_weight)
    return e.rounded(dot(e.weights, list(map(abs, e.errors))), e.total * e.unit)


def r2_score(y: Values, predicted: Values, sample_weight: Weights = None) -> Scalar:
    """Measure R², the share of the variation in y that the predictions explain.

    R² = 1 − Σ (y − predicted)² / Σ (y − ȳ)², where ȳ is the mean of y.

    Args:
        y: The true targets.
        predicted: The prediction for each target.
        sample_weight: How much each row counts, 0 or more. By default, every row counts once.

    Returns:
        1 for perfect predictions, 0 for ones as good as ȳ, and less for worse. It is NaN,
        with a warning, if y is constant.

    >>> r2_score([1, 2, 3], [1, 2, 4])
    0.5
    """
    e = _Errors(y, predicted, sample_weight)
    spread = e.total * e.squares(e.y) - dot(e.weights, e.y) ** 2
    if spread == 0:
        warn("R^2 is undefined (NaN), because y is constant")
        return float("nan")
    return e.rounded(spread - e.total * e.squares(e.errors), spread)
