"""A problem as the textbook writes it, in matrices of one kind of number."""

from __future__ import annotations

from collections.abc import Sequence

from ..arithmetic import dot, mean
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..scalars import Scalar
from .problem import Problem, Solution


class Textbook:
    """Φ, y, the sample weights s and the penalties. An intercept is a first column of ones."""

    def __init__(self, problem: Problem, kind: type | None = None) -> None:
        self.problem = problem
        self.kind = kind = kind or (float if problem.kind is int else problem.kind)
        self.alpha: Scalar = kind(problem.alpha)
        ones = (kind(1),) * problem.rows
        self.features = [Vector._of(column.to(kind)) for column in problem.features]
        self.columns = ([Vector._of(ones)] if problem.intercept else []) + self.features
        self.Phi = Matrix._of(zip(*self.columns))
        self.y = Vector._of(problem.y.to(kind))
        self.s = problem.weights.to(kind) if problem.weights else ones
        self.penalties = [kind(0)] * int(problem.intercept) + [self.alpha] * len(self.features)

    def solution(self, w: Sequence[Scalar] | Vector) -> Solution:
        """Weights for the columns of Φ, split into slopes and an intercept."""
        intercept, *slopes = list(w) if self.problem.intercept else [self.kind(0)] + list(w)
        return Solution(slopes, intercept)


def scale_rows(factors: Sequence[Scalar], A: Matrix) -> Matrix:
    """diag(factors) @ A, without the zeros."""
    return Matrix._of(row * factor for row, factor in zip(A, factors))


class Centered:
    """The features and y, less their means. That takes the intercept out of the problem."""

    def __init__(self, book: Textbook) -> None:
        columns = book.features + [book.y]
        self.means = [
            mean(c.tolist(), book.s) if book.problem.intercept else book.kind(0) for c in columns
        ]
        centered = [Vector._of([v - m for v in c]) for c, m in zip(columns, self.means)]
        self.features, self.y = centered[:-1], centered[-1]

    def intercept(self, slopes: Sequence[Scalar]) -> Scalar:
        """The fit passes through the means: b = ȳ − w·φ̄."""
        b: Scalar = self.means[-1] - dot(slopes, self.means[:-1])
        return b
