"""The door: everything that a model is given is checked here, once."""

from __future__ import annotations

from typing import Any

from ..bases.basis import Basis
from ..errors import PureRegressError
from ..scalars.argument_checks import checked_weights, flat_column, same_length
from ..scalars.number_types import Column, widest
from ..scalars.type_aliases import Scalar
from ..solvers.problem import Problem
from .input_columns import Table


class Data:
    """X, y and the sample weights, less the rows of weight zero, which count for nothing."""

    def __init__(self, X: Table, y: Any, sample_weight: Any) -> None:
        if y is None:
            raise PureRegressError("a fit requires y to be passed, but the target y is None")
        self.X, self.y = X, flat_column(y, "y")
        same_length(self.y.values, "y", X.rows, "X")
        self.weights = checked_weights(sample_weight, X.rows)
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
