"""The design matrix and the targets of a problem, as they are or centred, in one kind of number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..core.matrix import Matrix, scale_rows
from ..core.vector import Vector
from ..scalars.arithmetic import WHOLE_FLOATS, dot, epsilon, mean, sqrt
from ..scalars.number_types import is_fraction
from ..scalars.portability import mul
from ..scalars.type_aliases import Scalar
from .problem import Problem, Solution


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
        self.columns = columns[:-1]
        self.y = Vector.unchecked(columns[-1])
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
