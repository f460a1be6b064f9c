"""The γ of a kernel, when `--kernel` gives none. It follows the units of the features."""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..errors import PureRegressError
from ..scalars.type_aliases import Scalar

Columns = Sequence[Sequence[Scalar]]


def rbf_gamma(columns: Columns) -> float:
    """1 over the sum of the features' variances, so that γ ‖x − z‖² is 2 on average.

    >>> rbf_gamma([[1, 5]])
    0.25
    """
    deviations = []
    for column in columns:
        values = [float(value - column[0]) for value in column]  # Large ints keep their digits.
        mean = math.fsum(value / len(values) for value in values)
        deviations.append(math.hypot(*(value - mean for value in values)))
    return _over_square(len(columns[0]), math.hypot(*deviations))


def tanh_gamma(columns: Columns) -> float:
    """The γ that keeps every γ x·z within ±1/2. Further out, tanh levels off and fits go wrong.

    >>> tanh_gamma([[1, 5]])
    0.02
    """
    return _over_square(0.5, max(math.hypot(*row) for row in zip(*columns)))


def _over_square(top: float, length: float) -> float:
    """top / length², to the 12 digits that the report shows. With no length, any γ will do."""
    if length and not 1e-150 < length < 1e150:
        cause = "the features are too large or too small for this kernel"
        raise PureRegressError(cause, "Change their units")
    return float(f"{top / length**2:.12g}") if length else 1.0
