"""The least-squares line, whose residuals sum to 0 and are at right angles to x."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping

from ... import limits
from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...models.linear import LinearRegression
from ..exercises import Exercise, Words
from ..marking.comparisons import are_equal, dot_equals, require
from ..marking.verdict import Verdict
from ..pages.document import Display
from ..pages.notation import combination, equal
from ..random_problems import Draw
from ..reading.student_answers import Numbers, as_tree, read_vector
from ..reading.trees import Sum, add, multiply, term, unwrapped
from .model_fits import explain_fit

X_OR_Y = r"(?i)(?<![a-z])[xyŷ](?![a-z])|hat"
# Such as f(x), ŷ and \hat{y}.
OTHER_NAMES_OF_Y = r"[a-zŷ]\u0302?\(x\)|ŷ|y\u0302|y[_ -]?hat|\\hat\{y\}"
BEFORE_EQUATION = r"^(?:[a-z][a-z-]+[\s:,]+)*(?:y ?= ?(?=y ?=))?"  # As in "the line is".


class LineFitExercise(Exercise):
    """Fit a line to the points (x, y) by least squares."""

    topic, parts, _example = "line-fit", ("line",), "y = 1 + 2x"

    def __init__(self, x: Vector, y: Vector) -> None:
        ask = "Fit a line to these points by least squares. Each column is an x above its y."
        solution = explain_fit(LinearRegression(), {"x": x}, y)
        super().__init__(ask, Matrix([1, v] for v in x), solution)
        self.blocks[1] = Display([list(x), list(y)])  # The points, in place of the design matrix.
        self.x, self.y = x, y
        if solution.result is None:
            raise PureRegressError("the points need at least two different x to determine a line")

    def _read(self, part: str, answer: object) -> Numbers:
        """The intercept and the slope, from those two numbers or from an equation in x and y."""
        if not isinstance(answer, str) or not re.search(X_OR_Y, answer):
            return read_vector(answer, 2)
        limits.enforce("MAX_ANSWER_LENGTH", len(answer), "characters in an answer")
        text = re.sub(BEFORE_EQUATION, "", re.sub(OTHER_NAMES_OF_Y, "y", answer.lower().strip()))
        left, right, *more = map(as_tree, text.split("=") if "=" in text else ["y", text])
        difference = unwrapped(add(right, multiply(term(-1), left)))
        if more or not isinstance(difference, Sum) or not set(difference) <= {"", "x", "y"}:
            raise PureRegressError("it must be one equation in x and y")
        require(difference.get("y"), "the equation does not give y")
        return [-difference.get(letter, 0) / difference["y"] for letter in ("", "x")]

    def _verdict(self, answer: object) -> Verdict:
        """Two numbers in text have no agreed order: numpy's polyfit prints the slope first."""
        verdict = super()._verdict(answer)
        text = answer.get("line") if isinstance(answer, Mapping) else answer
        is_pair = (
            verdict.readable
            and not verdict.ok
            and isinstance(text, str)
            and not re.search(X_OR_Y, text)
        )
        if is_pair and are_equal(read_vector(text, 2)[::-1], self.solution.result):
            message = "The answer cannot be read: its first number may be the slope. "
            return Verdict(message + "A form that works is y = 1 + 2x", False, readable=False)
        return verdict

    def _write(self, part: str, value: Numbers) -> Words:
        return [equal("y", combination(zip(value, ["", "x"])))]

    def _mark(self, part: str, values: dict[str, Numbers]) -> None:
        """The residuals are at right angles to both columns of Φ, so ΦᵀΦ w = Φᵀy."""
        Phi, w = self.matrix, values[part]
        on_ones, on_x = map(dot_equals, Phi.T @ Phi, [w, w], Phi.T @ self.y)
        require(on_ones, "the residuals do not sum to 0 (the intercept comes first)")
        require(on_x, "the residuals are not at right angles to x")
        require(are_equal(w, self.solution.result), "the line is near the best one, but is not it")


def line_fit_exercise(n: int = 4, seed: int = 0) -> Exercise:
    """Make an exercise: fit a line to points by least squares.

    The intercept and the slope of the line are whole numbers.

    Args:
        n: The number of points.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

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
        exercise = LineFitExercise(Vector(x), Vector(y))
        if draw.suits(exercise.solution, steps=2):
            return exercise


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
