"""What the exercises share: seeded draws whose working stays in small whole numbers.

Elimination undoes A = L D U, with L and U triangular and 1 on their diagonals: it meets D's
entries as its pivots, and L's and U's as its multipliers. So we choose those, and multiply.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, Callable

from .. import limits
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.argument_checks import whole
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Scalar
from .answers import Verdict, Wrong
from .document import Block, Math, Page, Sentence
from .handwriting import tidy
from .working import Explanation


class Exercise(Page):
    """A question, which is what prints, its worked `solution`, and the short `answer` of a key.

    `matrix` is A, or a line fit's design matrix. A system and a projection have `b`, and a line
    fit has `x` and `y`.
    """

    b: Vector
    x: Vector
    y: Vector

    def __init__(
        self,
        question: Iterable[Block],
        matrix: Matrix,
        solution: Explanation,
        answer: Iterable[str | Math],
        mark: Callable[[Exercise, Any], None],
        **vectors: Vector,
    ) -> None:
        super().__init__(question)
        self.matrix, self.solution, self._mark = matrix, solution, mark
        self.answer = Page([Sentence(*answer)])
        vars(self).update(vectors)

    def check(self, answer: Any) -> Verdict:
        """Accept any right answer, shaped like `solution.result` or as text, or say what fails."""
        try:
            self._mark(self, tidy(answer) if isinstance(answer, str) else answer)
        except Wrong as fault:
            return Verdict(f"That is wrong: {fault}.", ok=False, finished=False)
        except (PureRegressError, OverflowError) as error:
            return Verdict(f"The answer cannot be read: {error}.", ok=False, finished=False)
        return Verdict("That is right.", ok=True, finished=True)


class Draw(Random):
    """The random parts of an exercise of size n, whose numbers should not pass `small`."""

    def __init__(self, n: int, seed: int, small: int, least: int = 1) -> None:
        super().__init__(seed)
        self.n, self.small, self.tries = whole(n, "n", least), small, 0
        limits.enforce("MAX_EXERCISE_SIZE", self.n, "rows in an exercise")
        self.busy = min(self.n, self.n * (self.n - 1) // 2)  # Enough multipliers for one triangle.

    def fits(self, rows: Iterable[Iterable[Scalar]]) -> bool:
        """Whether all is whole and small. Large sizes need more room, so each try adds some."""
        room, self.tries = self.small * 1.02**self.tries, self.tries + 1
        return all(v == int(v) and abs(v) <= room for row in rows for v in row)

    def suits(self, solution: Explanation, steps: int) -> bool:
        """Whether an elimination fits, and takes at least so many steps."""
        matrices = [solution.start] + [step.matrix for step in solution.steps]
        return self.fits(row for M in matrices for row in M) and len(solution.steps) >= steps

    def vector(self, size: int, choices: Sequence[int]) -> Vector:
        return Vector([self.choice(choices) for _ in range(size)])

    def lower(self, n: int) -> Matrix:
        """A lower triangle with 1 on its diagonal. A large one is mostly zeros."""
        choices = [-3, -2, -2, -1, -1, -1, 1, 1, 1, 2, 2, 3] + [0] * (n - 1) ** 2
        return Matrix(
            [self.choice(choices) if j < i else int(i == j) for j in range(n)] for i in range(n)
        )

    def product(self, pivots: Sequence[int], singular: bool = False) -> Matrix:
        """L D U. If it is singular, its last pivot is 0."""
        L, d = self.lower(self.n), self.vector(self.n, pivots).tolist()
        return L @ Matrix.diagonal([*d[:-1], 0] if singular else d) @ self.lower(self.n).T

    def matrix(self, pivots: Sequence[int], singular: bool = False) -> Matrix:
        """The same, sometimes with two rows swapped."""
        rows = self.product(pivots, singular).tolist()
        i, j = self.below(self.n), self.below(self.n)
        rows[i], rows[j] = rows[j], rows[i]
        return Matrix(rows)

    def orthogonal(self, size: int) -> Matrix:
        """Short whole columns at right angles: the axes, turned two at a time in their plane."""
        axes = list(Matrix.identity(size))
        for _ in range(3 * size):
            self.shuffle(axes)
            u, v, c = axes[0], axes[1], self.choice([-2, -1, -1, 1, 1, 2])
            turned = [_shortened(u + c * v), _shortened(c * (v @ v) * u - (u @ u) * v)]
            if all(w @ w <= 15 for w in turned):
                axes[:2] = turned
        return Matrix.from_columns(axes)


def _shortened(v: Vector) -> Vector:
    common = math.gcd(*v)
    return Vector.unchecked(entry // common for entry in v)


def has_no_empty_line(A: Matrix) -> bool:
    """A row or a column of zeros would make an exercise too easy."""
    return all(map(any, [*A, *A.T]))


def has_no_twin_rows(A: Matrix) -> bool:
    """Proportional rows give a singular matrix away. With only two rows, it must have them."""
    return len(A) < 3 or all((u @ v) ** 2 < (u @ u) * (v @ v) for u, v in combinations(A, 2))
