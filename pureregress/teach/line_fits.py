"""A line to fit by least squares, whose intercept and slope are whole."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from typing import Any

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..models.linear import LinearRegression
from .answers import read_vector, require
from .document import Block, Display, Sentence
from .exercises import Draw, Exercise
from .fits import explain_fit
from .handwriting import read_sum
from .notation import NOTHING, combination, equal, formula

ASK = "Fit a line to these points by least squares. Each column is an x above its y."


def line_fit_exercise(n: int = 4, seed: int = 0) -> Exercise:
    """n points, whose least-squares line has a whole intercept and slope.

    >>> exercise = line_fit_exercise(5)
    >>> line = LinearRegression().fit(exercise.x, exercise.y)
    >>> exercise.solution.result.tolist() == [line.intercept_, line.coef_[0]]
    True
    """
    draw = Draw(n, seed, small=50, least=2)
    while True:
        x, r = _points(draw.n, draw)
        b, w = draw.below(11) - 4, draw.choice([-3, -2, -1, 1, 2, 3])
        y = [b + w * value + residual for value, residual in zip(x, r)]
        solution = explain_fit(LinearRegression(), {"x": x}, y)
        if draw.suits(solution, steps=2):
            question: list[Block] = [Sentence(ASK), Display([x, y])]
            line = equal("y", combination([(b, NOTHING), (w, formula("x"))]))
            Phi = Matrix([1, value] for value in x)
            return Exercise(question, Phi, solution, [line], _mark, x=Vector(x), y=Vector(y))


def _points(n: int, draw: Draw) -> tuple[list[int], list[int]]:
    """Distinct x with a whole mean, and whole residuals at right angles to both 1 and x."""
    x = [1]
    while len(x) < n or sum(x) % n:
        pool = list(range(-n // 2 - 1, n + 2))
        draw.shuffle(pool)
        x = sorted(pool[:n])
    residuals = [0] * n
    for i in range(n - 2):
        a, b, c = x[i : i + 3]
        sign = draw.choice([-1, 1] if i == 0 else [-1, 0, 1])
        for k, part in enumerate((c - b, a - c, b - a), i):
            residuals[k] += sign * part // math.gcd(c - b, b - a)
    return x, residuals


def _read_line(text: str) -> list[Fraction]:
    """The intercept and the slope, from an equation in x and y, or from what y equals."""
    text = re.sub(r"[a-zŷ]\u0302?\(x\)|ŷ|y\u0302|y[_ -]?hat", "y", text.lower())
    sides = re.sub(r"^(?:[a-z]{2,}[\s:]+)*(?:y\s*=\s*(?=y\s*=))?", "", text).split("=")
    left, right, *more = map(read_sum, sides if len(sides) > 1 else ["y", *sides])
    if more or not {*left, *right} <= {"", "x", "y"}:
        raise PureRegressError("write one equation in x and y, as in y = 1 + 2x")
    constant, x, y = (right.get(k, Fraction(0)) - left.get(k, 0) for k in ("", "x", "y"))
    require(y, "the equation does not give y")
    return [-constant / y, -x / y]


def _mark(exercise: Exercise, answer: Any) -> None:
    if isinstance(answer, str) and re.search("[xyŷ]", answer.lower()):
        answer = _read_line(answer)
    residuals = exercise.y - exercise.matrix @ read_vector(answer, 2)
    require(sum(residuals) == 0, "the residuals do not sum to 0 (the intercept comes first)")
    require(residuals @ exercise.x == 0, "the residuals are not at right angles to x")
