"""The least-squares line, whose residuals sum to 0 and are at right angles to x."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...models.linear import LinearRegression
from ..exercises import Exercise, Words
from ..marking.comparisons import are_equal, dot_equals
from ..marking.verdict import require
from ..pages.document import Display
from ..pages.notation import combination, equal, say
from ..random_problems import Draw
from ..reading.rounded_numbers import one_over, times
from ..reading.student_answers import Numbers, as_tree, labels_in, meaning, read_vector, statements
from ..reading.tokeniser import normalised
from ..reading.trees import Sum, add, multiply, number, term, unwrapped
from .model_fits import explain_fit

X_OR_Y = r"(?i)(?<![a-z])[xyŷ](?![a-z])|hat"
# Such as f(x), ŷ and \hat{y}.
OTHER_NAMES_OF_Y = r"[a-zŷ]\u0302?\(x\)|ŷ|y\u0302|y[_ -]?hat|\\hat\{y\}"
BEFORE_EQUATION = (  # As in "the line is".
    r"^(?:(?:the|so|thus|hence|therefore|we|get|answer|solution|is|of|best|fit|fitted|least"
    r"|squares?|regression|line|equation)[\s:,-]+)*(?:y ?= ?(?=y ?=))?"
)
# a is left out: it is the slope in y = ax + b, and the intercept in y = a + bx.
INTERCEPT = r"y?intercept|constant|bias|[bc]|([abcwβθ]|beta|theta)0"
SLOPE = r"slope|gradient|[mwd]|([abcwβθ]|beta|theta)1"


class LineFitExercise(Exercise):
    """Fit a line to the points (x, y) by least squares."""

    topic = "line-fit"
    parts = ("line",)
    _labels = {"line": "line|w|β|beta|θ|theta|weights|coefficients"}

    def __init__(self, x: Vector, y: Vector) -> None:
        ask = "Fit a line to these points by least squares. Each column is an x above its y."
        solution = explain_fit(LinearRegression(), {"x": x}, y)
        super().__init__(
            [say(ask), Display([list(x), list(y)])], Matrix([1, v] for v in x), solution
        )
        self.x, self.y = x, y
        if solution.result is None:
            raise PureRegressError("the points need at least two different x to determine a line")

    def _form(self, part: str) -> str:
        return "y = 7 - 4x"

    def _read_part(self, part: str, given: object) -> Numbers:
        """The intercept and the slope: by their names, from an equation, or in that order."""
        if named_pair := _by_name(given):
            return named_pair
        if _is_equation(given):
            return _from_equation(str(given))
        pair: Numbers = super()._read_part(part, given)
        return pair

    def _read(self, part: str, answer: object) -> Numbers:
        return read_vector(as_tree(answer), 2)

    def _other_meanings(self, answer: object) -> Iterator[tuple[object, str]]:
        """Two numbers in text have no agreed order: numpy's polyfit prints the slope first."""
        yield from super()._other_meanings(answer)
        text = answer.get("line") if isinstance(answer, Mapping) else answer
        if isinstance(text, str) and not _by_name(text) and not _is_equation(text):
            yield self._read("line", text)[::-1], "its first number may be the slope"

    def _write(self, part: str, value: Numbers) -> Words:
        return [equal("y", combination(zip(value, ["", "x"])))]

    def _mark(self, part: str, values: dict[str, Numbers]) -> None:
        """The residuals are at right angles to both columns of Φ, so ΦᵀΦ w = Φᵀy."""
        Phi = self.matrix
        w = values[part]
        on_ones, on_x = map(dot_equals, Phi.T @ Phi, [w, w], Phi.T @ self.y)
        require(on_ones, "the residuals do not sum to 0")
        require(on_x, "the residuals are not at right angles to x")
        require(are_equal(w, self.solution.result), "the line is near the best one, but is not it")


def _by_name(answer: object) -> Numbers | None:
    """The intercept and the slope, if the answer is just those two, each with its name."""
    names = list(filter(None, map(meaning, labels_in(answer))))
    kinds = [kind for name in names for kind in (INTERCEPT, SLOPE) if re.fullmatch(kind, name)]
    if len(kinds) != len(names) or len(set(kinds)) != 2:
        return None
    found = statements(answer)
    if len(found) != 2 or len(kinds) != 2 or not all(any(map(meaning, each)) for each, _ in found):
        raise PureRegressError("it needs one number for the intercept, and one for the slope")
    values = {kind: number(value) for kind, (_, value) in zip(kinds, found)}
    return [values[INTERCEPT], values[SLOPE]]


def _is_equation(answer: object) -> bool:
    return isinstance(answer, str) and bool(re.search(X_OR_Y, answer))


def _from_equation(text: str) -> Numbers:
    """The intercept and the slope of an equation in x and y."""
    text = re.sub(OTHER_NAMES_OF_Y, "y", normalised(text).lower().strip())
    text = re.sub(BEFORE_EQUATION, "", text)
    text = text.replace("≈", "=")
    halves = text.split("=") if "=" in text else ["y", text]
    if len(halves) == 2 and not any(map(labels_in, halves)):
        left, right = map(as_tree, halves)
        difference = unwrapped(add(right, multiply(term(-1), left)))
        if isinstance(difference, Sum) and set(difference) <= {"", "x", "y"}:
            require(difference.get("y"), "the equation does not give y")
            scale = one_over(times(-1, difference["y"]))
            return [times(difference.get(letter, 0), scale) for letter in ("", "x")]
    raise PureRegressError("it must be one equation in x and y")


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
        b = draw.below(11) - 4
        w = draw.choice([-3, -2, -1, 1, 2, 3])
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
