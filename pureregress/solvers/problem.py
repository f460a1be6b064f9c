"""The one problem that every solver solves: find the w and b that minimise

    Σ sᵢ (yᵢ − w·φ(xᵢ) − b)² + α ‖w‖²

where the sᵢ are the sample weights. The intercept b is never penalised.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..bases.basis import Basis, Function
from ..bases.polynomial import Polynomial
from ..core.gauss_jordan import gauss_jordan
from ..core.matrix import Matrix, scale_rows
from ..core.quick_elimination import quick_inverse
from ..core.vector import Vector
from ..errors import PureRegressError
from ..exact.sums import Moments
from ..parameters import Parameterised
from ..rounding.careful_elimination import solve_quietly
from ..scalars.arithmetic import WHOLE_FLOATS, dot, epsilon, mean, sqrt
from ..scalars.integer_ratios import Integers, as_integers, log2
from ..scalars.number_types import Column, is_fraction, widest
from ..scalars.portability import as_ratio, mul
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
        self.inputs, self.basis = inputs, basis
        self.features = basis.columns(inputs)  # The columns of Φ.
        self.terms = basis.names(names, len(self.features))
        self.y, self.weights, self.alpha, self.intercept = y, weights, alpha, intercept
        self.rows, self.is_coarse = len(y.values), any(c.coarseness > 1 for c in inputs)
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
        if total.trimmed_to and self.weights:
            total.trimmed_to = max(total.trimmed_to - _magnification(self.weights), 1)
        return total

    def _block(self, start: int, most_bits: int | None) -> Moments:
        stop = start + BLOCK_ROWS
        columns = self.integers(start, stop, most_bits)
        weights = as_integers(self.weights.part(start, stop)) if self.weights else None
        moments = Moments.of(columns, weights, self.kind)
        moments.trimmed_to = most_bits if any(column.trimmed for column in columns) else None
        return moments


def _magnification(weights: Column) -> int:
    """The bits by which a tiny entry can gain on a large one, as each row counts √s times."""
    heaviest, lightest = max(weights.values), min(weights.values)
    return (log2(*as_ratio(heaviest)) - log2(*as_ratio(lightest)) + 2) // 2


class Solution:
    """The weights w, the intercept b, the rank, and any `extras` for the model to keep."""

    def __init__(self, coef: Sequence[Scalar], intercept: Scalar, rank: int | None = None) -> None:
        self.coef, self.intercept, self.rank = list(coef), intercept, rank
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
    given, factors = [column.coarseness for column in inputs], []
    if type(basis) is Basis:
        factors = given
    elif isinstance(basis, Polynomial) and len(inputs) > 1:
        factors = basis.monomials(1, given, max)
    elif isinstance(basis, Function) and len(inputs) > 1:
        factors = [max(given)] * len(features)
    for feature, factor in zip(features, factors):
        feature.floats *= factor
        feature.inherited_noise *= factor


# The design matrix and the targets of a problem, as they are or centred, in one number type.


class Design:
    """The design matrix Φ, y, the sample weights and α. An intercept is a first column of ones."""

    def __init__(self, problem: Problem, kind: type | None = None) -> None:
        self.problem = problem
        self.kind = kind = kind or (float if problem.kind is int else problem.kind)
        self.alpha: Scalar = kind(problem.alpha)
        ones = (kind(1),) * problem.rows
        self.features = [column.to(kind) for column in problem.features]
        self.columns = [ones] * problem.intercept + self.features
        self.Phi = Matrix.unchecked(zip(*self.columns))
        self.y = Vector.unchecked(problem.y.to(kind))
        self.weights = problem.weights.to(kind) if problem.weights else None
        self.s = self.weights or ones
        self.penalties = [kind(0)] * problem.intercept + [self.alpha] * len(self.features)

    def without_weights(self, Phi: Matrix, y: Vector) -> tuple[Matrix, Vector]:
        """Each row times the root of its weight, which makes its squared residual count s times."""
        if self.weights is None:
            return Phi, y
        roots = list(map(sqrt, self.weights))
        return scale_rows(roots, Phi), Vector.unchecked(map(mul, roots, y))

    def has_irrational_roots(self) -> bool:
        """Whether the data are Fractions, but the square root of some sample weight is not."""
        return is_fraction(self.kind) and any(isinstance(sqrt(s), float) for s in self.s)

    def roundings(self) -> float:
        """Bound the difference, in epsilons, between an entry and the exact solver's entry."""
        for column in list(self.problem.inputs) + self.problem.features + [self.problem.y]:
            if column.floats < self.problem.rows and not (
                column.kind in (int, float) and max(map(abs, column.values)) < WHOLE_FLOATS
            ):
                return float("inf")
        return self.problem.basis.roundings()

    def solution(self, w: Iterable[Scalar]) -> Solution:
        """Weights for the columns of Φ, split into slopes and an intercept."""
        intercept, *slopes = list(w) if self.problem.intercept else [self.kind(0)] + list(w)
        return Solution(slopes, intercept)


class Centered:
    """The features and y, less their means. That takes the intercept out of the problem."""

    def __init__(self, design: Design) -> None:
        columns = design.features + [design.y.entries]
        self.means: list[Scalar] = [design.kind(0)] * len(columns)
        if design.problem.intercept:
            for j, column in enumerate(columns):
                columns[j], self.means[j] = _centered(column, design.s)
        self.columns, self.y = columns[:-1], Vector.unchecked(columns[-1])
        self.Phi = Matrix.unchecked(zip(*self.columns))

    def solution(self, w: Iterable[Scalar]) -> Solution:
        """The fit passes through the means: b = ȳ − w·φ̄."""
        slopes = list(w)
        return Solution(slopes, self.means[-1] - dot(slopes, self.means[:-1]))


def _centered(values: Sequence[Scalar], s: Sequence[Scalar]) -> tuple[tuple[Scalar, ...], Scalar]:
    """The values less their mean, and the mean."""
    middle = mean(values, s)
    offsets = tuple([value - middle for value in values])
    # Far from 0, rounding the mean can move it by much of the spread. Then centre what is left.
    rest = dot(s, offsets) / sum(s)
    if abs(rest) * len(values) > 16 * epsilon(type(rest)) * sum(map(abs, offsets)):
        return tuple([value - rest for value in offsets]), middle + rest
    return offsets, middle


def quiet_inverse(A: Matrix) -> Matrix:
    """A⁻¹ by Gauss-Jordan, with no warning, for a solver that checks its own accuracy."""
    X = quick_inverse(A.rows) or solve_quietly(A.rows, Matrix.identity(len(A)).rows, gauss_jordan)
    return Matrix.unchecked(X)
