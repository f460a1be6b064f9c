"""Seeded exercises whose answer keys stay in small whole numbers at every step.

Elimination undoes A = L D U, with L and U triangular and 1 on their diagonals: it meets D's
entries as its pivots, and L's and U's as its multipliers. So we choose those, and multiply.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Callable

from .. import limits
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..models.linear import LinearRegression
from ..scalars.seeded import Random
from ..scalars.settings import whole
from .document import Display, Page, Sentence
from .fits import explain_fit
from .notation import formula
from .systems import explain_inverse, explain_solve
from .working import Explanation, column


class Exercise(Page):
    """A question, which is what prints, and its worked `solution`.

    `matrix` is A, or a line fit's design matrix. A system has `b`, and a line fit `x` and `y`.
    """

    b: Vector
    x: Vector
    y: Vector

    def __init__(
        self, blocks: Iterable[Sentence | Display], matrix: Matrix, solution: Explanation
    ) -> None:
        super().__init__(blocks)
        self.matrix, self.solution = matrix, solution


def inverse_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """An n × n matrix to invert.

    >>> exercise = inverse_exercise(3, seed=1)
    >>> exercise.matrix @ exercise.solution.result == Matrix.identity(3)
    True
    """

    def attempt(n: int, random: Random) -> Exercise:
        A = _matrix(n, [1, 1, -1], random)
        question: list[Sentence | Display] = [
            Sentence("Find the inverse of this matrix."),
            Display(A.rows, name=formula("A")),
        ]
        return Exercise(question, A, explain_inverse(A))

    return _search(attempt, _size(n, 1), seed, 12)


def system_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """n equations in n unknowns, with one solution.

    >>> exercise = system_exercise(2)
    >>> exercise.matrix @ exercise.solution.result == exercise.b
    True
    """

    def attempt(n: int, random: Random) -> Exercise:
        A = _matrix(n, [1, 1, -1, 2, -2, 3], random)
        b = A @ Vector(random.choice([-4, -3, -2, -1, 1, 2, 3, 4, 5]) for _ in range(n))
        question = [Display(A.rows, name=formula("A")), column(formula("b"), b)]
        exercise = Exercise(
            [Sentence("Solve ", formula("Ax = b"), "."), *question], A, explain_solve(A, b)
        )
        exercise.b = b
        return exercise

    return _search(attempt, _size(n, 1), seed, 20)


def line_fit_exercise(n: int = 4, seed: int = 0) -> Exercise:
    """n points, whose least-squares line has a whole intercept and slope.

    >>> exercise = line_fit_exercise(5)
    >>> line = LinearRegression().fit(exercise.x, exercise.y)
    >>> exercise.solution.result.tolist() == [line.intercept_, line.coef_[0]]
    True
    """

    def attempt(n: int, random: Random) -> Exercise:
        x, r = _points(n, random)
        b, w = random.below(11) - 4, random.choice([-3, -2, -1, 1, 2, 3])
        y = [b + w * value + residual for value, residual in zip(x, r)]
        ask = Sentence(
            "Fit a line to these points by least squares. Each column is an x above its y."
        )
        solution = explain_fit(LinearRegression(), {"x": x}, y)
        exercise = Exercise([ask, Display([x, y])], Matrix([1, value] for value in x), solution)
        exercise.x, exercise.y = Vector(x), Vector(y)
        return exercise

    return _search(attempt, _size(n, 2), seed, 50)


def _size(n: int, least: int) -> int:
    n = whole(n, "n", least)
    limits.enforce("MAX_EXERCISE_SIZE", n, "rows in an exercise")
    return n


def _search(attempt: Callable[[int, Random], Exercise], n: int, seed: int, small: int) -> Exercise:
    """The first attempt that stays whole and small. Large sizes need more room, so that grows."""
    random, tries = Random(seed), count()
    while True:
        exercise, room = attempt(n, random), small * 1.02 ** next(tries)
        key = exercise.solution
        entries = [v for M in [key.start] + [s.matrix for s in key.steps] for row in M for v in row]
        busy = len(key.steps) >= len(key.start)
        if busy and all(v == int(v) and abs(v) <= room for v in entries):
            return exercise


def _matrix(n: int, pivots: Sequence[int], random: Random) -> Matrix:
    """L D U, sometimes with two rows swapped."""
    choices = [-3, -2, -2, -1, -1, -1, 1, 1, 1, 2, 2, 3] + [0] * (n - 1) ** 2

    def lower() -> Matrix:
        return Matrix(
            [random.choice(choices) if j < i else int(i == j) for j in range(n)] for i in range(n)
        )

    rows = (lower() @ Matrix.diagonal(random.choice(pivots) for _ in range(n)) @ lower().T).tolist()
    i, j = random.below(n), random.below(n)
    rows[i], rows[j] = rows[j], rows[i]
    return Matrix(rows)


def _points(n: int, random: Random) -> tuple[list[int], list[int]]:
    """Distinct x with a whole mean, and whole residuals at right angles to both 1 and x."""
    x = [1]
    while len(x) < n or sum(x) % n:
        pool = list(range(-n // 2 - 1, n + 2))
        random.shuffle(pool)
        x = sorted(pool[:n])
    residuals = [0] * n
    for i in range(n - 2):
        a, b, c = x[i : i + 3]
        sign = random.choice([-1, 1] if i == 0 else [-1, 0, 1])
        for k, part in enumerate((c - b, a - c, b - a), i):
            residuals[k] += sign * part // math.gcd(c - b, b - a)
    return x, residuals
