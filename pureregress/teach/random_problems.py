"""Seeded random matrices for exercises, chosen so that the working stays in small whole numbers.

Elimination undoes A = L D U, with L and U triangular and 1 on their diagonals: it meets D's
entries as its pivots, and L's and U's as its multipliers. So we choose those, and multiply.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations

from .. import limits
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..scalars.argument_checks import whole
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Scalar
from .elimination import Explanation, shown_rows, whole_multiple


class Draw(Random):
    """Makes the random matrices for an exercise of size n, with numbers up to about `small`."""

    def __init__(self, n: int, seed: int, small: int, least: int = 1) -> None:
        super().__init__(seed)
        self.n = whole(n, "n", least)
        self.small = small
        self.tries = 0
        limits.enforce("MAX_EXERCISE_SIZE", self.n, "rows in an exercise")
        self.least_steps = min(self.n, self.n * (self.n - 1) // 2)  # To clear one triangle.

    def is_small(self, rows: Iterable[Iterable[Scalar]]) -> bool:
        """Return whether every entry is a small whole number.

        The limit grows with each try, so that a search for such a matrix always ends.
        """
        room = self.small * 1.02**self.tries
        self.tries += 1
        return all(v == int(v) and abs(v) <= room for row in rows for v in row)

    def suits(self, solution: Explanation, steps: int) -> bool:
        """Return whether an elimination stays whole and small, and has at least so many steps."""
        return self.is_small(shown_rows(solution)) and len(solution.steps) >= steps

    def vector(self, size: int, choices: Sequence[int]) -> Vector:
        """Return a vector whose entries are chosen from these."""
        return Vector([self.choice(choices) for _ in range(size)])

    def design(self, rows: int) -> Matrix:
        """Return a design matrix with n independent columns, and no row of zeros."""
        choices = [-2, -1, -1, 0, 1, 1, 1, 2] + [0] * (self.n - 2)
        while True:
            Phi = Matrix(self.vector(self.n, choices) for _ in range(rows))
            if has_no_zero_line(Phi) and Matrix.exact(Phi).rank() == self.n:
                return Phi

    def lower(self, n: int) -> Matrix:
        """Return a lower triangular matrix with 1s on its diagonal. A large one is mostly 0."""
        choices = [-3, -2, -2, -1, -1, -1, 1, 1, 1, 2, 2, 3] + [0] * (n - 1) ** 2
        return Matrix(
            [self.choice(choices) if j < i else int(i == j) for j in range(n)] for i in range(n)
        )

    def product(self, pivots: Sequence[int], singular: bool = False) -> Matrix:
        """Return L D U, with pivots chosen from these. If `singular`, the last pivot is 0."""
        L = self.lower(self.n)
        d = self.vector(self.n, pivots).tolist()
        return L @ Matrix.diagonal([*d[:-1], 0] if singular else d) @ self.lower(self.n).T

    def matrix(self, pivots: Sequence[int], singular: bool = False) -> Matrix:
        """Return a product L D U, sometimes with two rows swapped."""
        rows = self.product(pivots, singular).tolist()
        i, j = self.below(self.n), self.below(self.n)
        rows[i], rows[j] = rows[j], rows[i]
        return Matrix(rows)

    def orthogonal(self, size: int) -> Matrix:
        """Return short orthogonal columns of whole numbers, by rotating pairs of axes."""
        axes = list(Matrix.identity(size))
        for _ in range(3 * size):
            self.shuffle(axes)
            u = axes[0]
            v = axes[1]
            c = self.choice([-2, -1, -1, 1, 1, 2])
            turned = [whole_multiple(u + c * v), whole_multiple(c * (v @ v) * u - (u @ u) * v)]
            if all(w @ w <= 15 for w in turned):
                axes[:2] = turned
        return Matrix.from_columns(axes)


def has_no_zero_line(A: Matrix) -> bool:
    """Return whether no row or column is all zeros, which would make an exercise too easy."""
    return all(map(any, [*A, *A.T]))


def has_no_proportional_rows(A: Matrix) -> bool:
    """Return whether no two rows are proportional. A singular 2 × 2 matrix cannot avoid it."""
    return len(A) < 3 or all((u @ v) ** 2 < (u @ u) * (v @ v) for u, v in combinations(A, 2))
