"""All that a model has learned, in one object, so that one assignment replaces a whole fit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..bases.basis import Basis
from ..core.vector import Vector
from ..exact.dependent_columns import Equations
from ..exact.sums import Moments
from ..scalars.integer_ratios import Integers
from ..scalars.type_aliases import Scalar
from .single_rows import Reader

if TYPE_CHECKING:
    from ..core.matrix import Matrix
    from ..kernels import Kernel


def range_of(values: Sequence[Scalar]) -> list[Scalar]:
    """The least and the greatest value. They are ints only if every value is a whole number."""
    low = high = values[0]
    for value in values:  # One pass is quicker than `min` and then `max`.
        if value < low:
            low = value
        elif value > high:
            high = value
    if all(value == int(value) for value in values):
        return [int(low), int(high)]
    return [float(end) if type(end) is int else end for end in (low, high)]


class Fit:
    """The fields have the names that saved files give them, and each model has only its own.

    The settings are copies made by `fit`, so changing the model's later does not affect them.
    """

    n_features: int
    feature_names: list[str] | None = None
    unordered = False  # Whether the names came from a dict that kept no order.
    alpha: Scalar
    fit_intercept: bool
    intercept: Scalar
    # The intercept and then the weights, with more digits than `coef` or `dual_coef` hold. A solver
    # that was chosen by name gives none, and older files have none.
    unrounded: Integers | None = None
    n_rows: int | None = None  # The number of training rows. Older files lack it.
    typical_y = 0.0  # The root mean square of y. Cancellation is judged by this and the next.
    y_sd = 0.0  # The standard deviation of y. Older files and pickles lack it.
    table: dict[str, Any] | None = None  # How `pureregress fit` made a table into features.

    basis: Basis  # Of a linear model.
    terms: list[str]
    coef: Vector
    typical_features: Vector | None = None  # The root mean square of each, for exports.
    x_range: list[list[Scalar]] | None = None  # The least and the greatest of each input, likewise.
    sums: Moments  # Of a stream. This field alone is replaced in place, as rows come and go.

    kernel: Kernel  # Of a kernel model.
    training_rows: Matrix
    dual_coef: Vector

    _reader: Reader | None = None
    _safe_size: float | None = None  # See prediction.py.

    def __init__(self, **fields: object) -> None:
        self.update(fields)

    def update(self, fields: dict[str, object]) -> Fit:
        """Set the fields that are not None. This is for a fit that no model holds yet."""
        for name, value in fields.items():
            if value is not None:
                setattr(self, name, value)
        return self

    def fields(self) -> dict[str, Any]:
        """The fields that this fit has, by name."""
        return {name: value for name, value in dict(self.__dict__).items() if name[0] != "_"}

    def replace(self, **changes: object) -> Fit:
        """A copy with these fields changed."""
        return Fit(**dict(self.fields(), **changes))

    def equations(self, sums: Moments) -> Equations:
        """The normal equations of this linear model, for rows that have these sums."""
        return Equations(
            lambda _: sums, self.alpha, self.fit_intercept, self.basis, self.n_features
        )

    def reader(self) -> Reader:
        """The fast reader of single rows, for a linear model."""
        if not self._reader:
            self._reader = Reader(self.basis, self.n_features, self.feature_names, self.unordered)
        return self._reader
