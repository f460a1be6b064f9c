"""Gradient descent on the loss ‖Φw − y‖² / 2N: w ← w − η g, where g = Φᵀ(Φw − y) / N."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import cast

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...scalars.type_aliases import Scalar
from ..elimination import Explanation, augmented
from ..exercises import Exercise
from ..numeric_exercises import NumericExercise
from ..pages.document import Math
from ..pages.notation import column, equal, formula, indexed, listed, named, say, scalar, vector
from ..random_problems import Draw
from ..work_limit import require_small_work

STEPS = 2
USUAL_RATE = cast(Scalar, Fraction(1, 10))
LOSS = Math("‖Φw − y‖²/(2N)", "\\Vert \\Phi w - y \\Vert^{2} / (2N)")


def _weights(k: int) -> Math:
    """Write the weights after k steps."""
    return indexed("w", k - 1)


def _explain(Phi: Matrix, y: Vector, rate: Scalar) -> Explanation:
    N = len(Phi)
    w = Matrix.exact([[0] * Phi.shape[1]])[0]
    rule = "The gradient of the loss is $g = Φᵀr/N$, where $r = Φw − y$ holds the residuals. "
    blocks = [say(rule, f"Here $N = {N}$. Start at ", equal(_weights(0), vector(w)), ".")]
    found = []
    for k in range(1, STEPS + 1):
        residuals = Phi @ w - y
        gradient = Phi.T @ residuals / N
        old, new = _weights(k - 1), _weights(k)
        r = equal(
            formula("r = Φ", old, " − y"),
            formula(vector(Phi @ w), " − ", vector(y)),
            vector(residuals),
        )
        g = equal("g = Φᵀr/N", formula(vector(Phi.T @ residuals), f"/{N}"), vector(gradient))
        moved = formula(vector(w), " − ", vector(rate * gradient))
        w = w - rate * gradient
        found.append(w)
        blocks += [
            say(f"Step {k}. The residuals are ", r, "."),
            say("The gradient is ", g, "."),
            say("So ", equal(new, formula(old, " − ηg"), moved, vector(w)), "."),
        ]
    return Explanation(blocks, Phi, tuple(found))


def _loss(Phi: Matrix, y: Vector, w: Vector) -> Scalar:
    residuals = Phi @ w - y
    squares: Scalar = residuals @ residuals
    return squares / (2 * len(y))


class DescentExercise(NumericExercise):
    """Take two steps of gradient descent from w = 0."""

    topic = "descent"
    parts = ("w1", "w2")
    _labels = {"w1": "w1|firststep", "w2": "w2|secondstep"}
    _letters_in_use = "ygr"
    _faults = {
        "w1": "is not −η times the gradient Φᵀ(Φw − y)/N at w = 0",
        "w2": "is not w1 less η times the gradient Φᵀ(Φw − y)/N at w1",
    }

    def __init__(self, Phi: Matrix, y: Vector, learning_rate: Scalar = USUAL_RATE) -> None:
        Phi = Matrix.exact(Phi)
        require_small_work(augmented(Phi, y * learning_rate), has_products=True)
        ask = say(
            "Take two steps of gradient descent on the loss ",
            LOSS,
            ", where $N$ counts the rows. Start at $w = 0$, use all the rows in each step, and ",
            "take the learning rate ",
            equal("η", scalar(learning_rate)),
            ". Find the weights after each step, ",
            *listed([_weights(1), _weights(2)], " and "),
            ".",
        )
        solution = _explain(Phi, y, learning_rate)
        super().__init__([ask, named("Φ", Phi), column("y", y)], Phi, solution)
        self.y = y
        self.learning_rate = learning_rate

    def _symbol(self, part: str) -> Math:
        return _weights(self.parts.index(part) + 1)


def descent_exercise(n: int = 2, seed: int = 0) -> Exercise:
    """Make an exercise: take two steps of gradient descent, as `textbook.gradient_descent` does.

    The parts are the weights w1 and w2 after each step. Each step lowers the loss.

    Args:
        n: The number of weights. Φ has 4 rows, or 5 for n = 5, and so on.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = descent_exercise()
    >>> Phi, y, rate = exercise.matrix, exercise.y, exercise.learning_rate
    >>> exercise.solution.result[0] == rate * (Phi.T @ y) / len(y)
    True
    """
    draw = Draw(n, seed, small=16)
    N = max(draw.n, 4)
    while True:
        Phi = draw.design(N)
        rate = cast(Scalar, Fraction(1, draw.choice([2, 2, 4])))
        y = draw.vector(N, [-3, -2, -1, 0, 1, 2, 3, 4])
        first = Phi.T @ y * rate / N
        scale = math.lcm(*(entry.denominator for entry in first))  # Makes the first step whole.
        y = scale * y
        first = scale * first
        if not (draw.is_small([y]) and all(first)):
            continue
        second = first - rate * (Phi.T @ (Phi @ first - y)) / N
        if _loss(Phi, y, 0 * first) > _loss(Phi, y, first) > _loss(Phi, y, second):
            return DescentExercise(Phi, y, rate)
