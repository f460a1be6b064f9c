"""The one problem that every solver solves: find the w and b that minimise

    Σ sᵢ (yᵢ − w·φ(xᵢ) − b)² + α ‖w‖²

where the sᵢ are the sample weights. The intercept b is never penalised.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..bases.basis import Basis
from ..errors import PureRegressError
from ..parameters import Parameterised
from ..ratios import Integers, as_integers
from ..scalars import Column, Scalar, widest


class Problem:
    """Checked data and settings. Rows of weight zero are gone already."""

    def __init__(
        self,
        inputs: Sequence[Column],
        names: list[str],
        y: Column,
        weights: Column | None,
        basis: Basis,
        alpha: Scalar,
        intercept: bool,
    ) -> None:
        self.inputs, self.basis = inputs, basis
        self.features = basis.columns(inputs)  # The columns of Φ.
        self.terms = basis.names(names, len(self.features))
        self.y, self.weights, self.alpha, self.intercept = y, weights, alpha, intercept
        self.rows = len(y.values)
        columns = self.features + [y] + ([weights] if weights else [])
        self.kind = widest([column.kind for column in columns] + [type(alpha)])
        if not self.features and not intercept:
            raise PureRegressError("there is nothing to fit: no features and no intercept")

    def integers(self, start: int, stop: int, most_bits: int | None = None) -> list[Integers]:
        """These rows of the columns of [1 | Φ | y], as integers."""
        inputs = [column.part(start, stop) for column in self.inputs]
        features = self.basis.unrounded(inputs)
        if features is None:
            features = [as_integers(c.part(start, stop), most_bits) for c in self.features]
        for j, size in self.basis.hidden_sizes(inputs).items():
            features[j].hidden = size
        y = as_integers(self.y.part(start, stop), most_bits)
        return [Integers([1] * len(y.numerators), 1)] + features + [y]


class Solution:
    """The weights w, the intercept b, and whatever else a solver learned, by attribute name."""

    def __init__(self, coef: Sequence[Scalar], intercept: Scalar, **learned: Any) -> None:
        self.coef, self.intercept, self.learned = list(coef), intercept, learned


class Solver(Parameterised):
    """A route from a problem to its solution."""

    def __call__(self, problem: Problem) -> Solution:
        raise NotImplementedError
