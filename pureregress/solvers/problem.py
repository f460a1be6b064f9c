"""The one problem that every solver solves: find the w and b that minimise

    Σ sᵢ (yᵢ − w·φ(xᵢ) − b)² + α ‖w‖²

where the sᵢ are the sample weights. The intercept b is never penalised.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..bases.basis import Basis, Function
from ..bases.polynomial import Polynomial
from ..errors import PureRegressError
from ..exact.dependent_columns import Equations
from ..exact.sums import Moments
from ..parameters import Parameterised
from ..scalars.integer_ratios import Integers, as_integers, log2
from ..scalars.number_types import Column, widest
from ..scalars.portability import as_ratio, bit_length
from ..scalars.type_aliases import Scalar

BLOCK_ROWS = 1000  # The integers of a block stay in the processor's cache.


class Problem:
    """The checked data and settings of a fit. Rows of weight 0 have been removed already."""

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
        self.inputs = inputs
        self.basis = basis
        self.features = basis.columns(inputs)  # The columns of Φ.
        self.terms = basis.names(names, len(self.features))
        self.y = y
        self.weights = weights
        self.alpha = alpha
        self.intercept = intercept
        self.rows = len(y.values)
        self.is_coarse = any(column.coarseness > 1 for column in inputs)
        self._sums: Moments | None = None
        self._digits = 0  # To which those sums are right, if they were trimmed.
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
        for j, size in self.basis.inherited_noise(inputs).items():
            features[j].inherited_noise = size
        if self.is_coarse:
            carry_coarseness(self.basis, inputs, features)
        y = as_integers(self.y.part(start, stop), most_bits)
        return [Integers([1] * len(y.numerators), 1)] + features + [y]

    def whole_weights(self) -> Integers:
        """The sample weights as integers, which are ones if none were given."""
        return as_integers(self.weights) if self.weights else Integers([1] * self.rows, 1)

    def moments(self, most_bits: int | None = None) -> Moments:
        """The exact sums. With `most_bits`, a column's tiniest entries are truncated."""
        total = self._block(0, most_bits)
        for start in range(BLOCK_ROWS, self.rows, BLOCK_ROWS):
            total = total.plus(self._block(start, most_bits))
        return total

    def sums(self, digits: int) -> Moments:
        """The sums, right to this many digits and a third more. Tinier entries are cut short."""
        if not self._sums or (self._sums.trimmed and digits > self._digits):
            self._digits = digits * 4 // 3
            bits = self._digits * 10 // 3 + bit_length(self.rows)
            self._sums = self.moments(bits + (_magnification(self.weights) if self.weights else 0))
        return self._sums

    def equations(self, alpha: Scalar) -> Equations:
        """The normal equations of these data, with this penalty."""
        return Equations(self.sums, alpha, self.intercept, self.basis, len(self.inputs))

    def _block(self, start: int, most_bits: int | None) -> Moments:
        stop = start + BLOCK_ROWS
        columns = self.integers(start, stop, most_bits)
        weights = as_integers(self.weights.part(start, stop)) if self.weights else None
        return Moments.of(columns, weights, self.kind)


def _magnification(weights: Column) -> int:
    """The bits by which a tiny entry can gain on a large one, as each row counts √s times."""
    heaviest, lightest = max(weights.values), min(weights.values)
    return (log2(*as_ratio(heaviest)) - log2(*as_ratio(lightest)) + 2) // 2


class Solution:
    """The weights w, the intercept b, the rank, and any `extras` for the model to keep."""

    def __init__(self, coef: Sequence[Scalar], intercept: Scalar, rank: int | None = None) -> None:
        self.coef = list(coef)
        self.intercept = intercept
        self.rank = rank
        self.unrounded: Integers | None = None  # b and then w, if the solver knows more digits.
        self.extras: dict[str, Any] = {}


class Solver(Parameterised):
    """The base class of the solvers, each of which is one method of finding the coefficients."""

    def __call__(self, problem: Problem) -> Solution:
        """Solve a problem. A model calls this from its `fit`.

        Args:
            problem: The checked data and settings, which the model prepares.

        Returns:
            The slopes and the intercept.
        """
        raise NotImplementedError


def carry_coarseness(basis: Basis, inputs: Sequence[Column], features: list[Integers]) -> None:
    """Record in the features the larger rounding error of inputs that were float32, or shorter.

    It matters only where it could hide that one feature is a combination of others. Features that
    are made from a single input all start from the same rounded number, so there it cannot.
    """
    given = [column.coarseness for column in inputs]
    factors = []
    if type(basis) is Basis:
        factors = given
    elif isinstance(basis, Polynomial) and len(inputs) > 1:
        factors = basis.monomials(1, given, max)
    elif isinstance(basis, Function) and len(inputs) > 1:
        factors = [max(given)] * len(features)
    for feature, factor in zip(features, factors):
        feature.floats *= factor
        feature.inherited_noise *= factor
