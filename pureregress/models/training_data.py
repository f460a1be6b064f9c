"""The rows, targets and sample weights of a fit, checked once before any solver sees them."""

from __future__ import annotations

from ..bases.basis import Basis
from ..errors import PureRegressError
from ..row_order import warn_of_row_order
from ..scalars.argument_checks import checked_weights, flat_column, same_length
from ..scalars.number_types import Column, widest
from ..scalars.type_aliases import Scalar
from ..solvers.problem import Problem
from .input_columns import Table


class Data:
    """X, y and the sample weights, less the rows of weight zero, which count for nothing."""

    def __init__(self, X: Table, y: object, sample_weight: object) -> None:
        if y is None:
            raise PureRegressError("a fit requires y to be passed, but the target y is None")
        self.X, self.y = Table(X.columns, X.names), flat_column(y, "y")
        same_length(self.y.values, "y", X.rows, "X")
        self.weights = checked_weights(sample_weight, X.rows)
        warn_of_row_order([("X", X), ("y", y), ("sample_weight", sample_weight)])
        if self.weights and not all(self.weights.values):
            keep = self.weights.values

            def kept(column: Column) -> Column:
                return column.like([value for value, weight in zip(column.values, keep) if weight])

            self.X = Table([kept(column) for column in X.columns], X.names)
            self.y, self.weights = kept(self.y), kept(self.weights)

    def kind(self, alpha: Scalar) -> type:
        """The kind of number that the fit runs in."""
        columns = list(self.X.columns) + [self.y] + ([self.weights] if self.weights else [])
        return widest([column.kind for column in columns] + [type(alpha)])

    def problem(self, basis: Basis, alpha: Scalar, intercept: bool) -> Problem:
        """The problem that a solver sees."""
        X = self.X.to(self.kind(alpha))
        return Problem(X.columns, X.labels(), self.y, self.weights, basis, alpha, intercept)
