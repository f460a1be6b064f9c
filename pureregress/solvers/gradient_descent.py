"""Gradient descent. From small random weights, step against the gradient again and again:

    w ← w − η (mean over the batch of s (prediction − y) φ(x) + (α/N) w)

The intercept is the weight on a column of ones, and has no penalty.
"""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterator
from typing import Any, Callable

from ..arithmetic import all_finite
from ..bases.basis import require_callable
from ..errors import ConvergenceWarning, PureRegressError, warn
from ..linalg.lost_digits import digits_left
from ..linalg.vector import Vector
from ..parameters import not_negative, positive, whole
from ..runtime import EPSILON
from ..seeded import Random
from .audit import DEFAULT, Audit
from .loss import Loss, random_weights
from .problem import Problem, Solution, Solver
from .self_tuning import descend_self_tuned
from .textbook import Textbook

# An entry of `history_`. The loss is over all rows. The weights have the intercept first.
Epoch = namedtuple("Epoch", ("epoch", "loss", "weights"))

TOLERANCE = EPSILON**0.85
BLOWN_UP = 1e8  # No noise of a stable descent raises the loss this many times.
CLOSE_ENOUGH = EPSILON**0.32  # Five of a double's digits.


class GradientDescent(Solver):
    """Full-batch descent, or mini-batch with a `batch_size`, or stochastic with a size of 1.

    With a `learning_rate` it is the textbook update on the data as given. With none it tunes
    itself. It stops when an epoch moves the weights by less than `tol` of their length, or after
    `epochs` (by default 20,000, or 1,000 with batches). `on_epoch` gets each entry of `history_`.

    >>> from pureregress import LinearRegression
    >>> model = LinearRegression(solver=GradientDescent(0.1)).fit([1, 2, 3], [3, 5, 7])
    >>> print(model.history_[-1].weights)
    [1  2]
    """

    _parameters = ("learning_rate", "batch_size", "epochs", "tol", "seed", "on_epoch")

    def __init__(
        self,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        epochs: int | None = None,
        tol: float = TOLERANCE,
        seed: int = 0,
        on_epoch: Callable[[Epoch], Any] | None = None,
    ) -> None:
        self.learning_rate, self.batch_size, self.epochs = learning_rate, batch_size, epochs
        self.tol, self.seed, self.on_epoch = tol, seed, on_epoch

    def __call__(self, problem: Problem) -> Solution:
        book, random = Textbook(problem, float), Random(self.seed)
        batch_size, epochs, tol = self._settings(problem.rows)
        if self.learning_rate is None:
            steps = descend_self_tuned(book, batch_size, random)
        else:
            rate = float(positive(self.learning_rate, "learning_rate"))
            steps = _descend_watched(book, rate, batch_size, epochs, random)

        history: list[Epoch] = []
        previous = None
        for epoch, (weights, loss, position) in zip(range(1, epochs + 1), steps):
            history.append(Epoch(epoch, loss, weights))
            if self.on_epoch:
                self.on_epoch(history[-1])
            if previous is not None and (position - previous).norm() < tol * (position.norm() or 1):
                break
            previous = position

        solution = book.solution(history[-1].weights)
        solution.learned["history_"] = history
        _judge(solution, problem, tol, len(history) == epochs)
        return solution

    def _settings(self, rows: int) -> tuple[int, int, float]:
        size = rows if self.batch_size is None else whole(self.batch_size, "batch_size", 1)
        usual = 1000 if size < rows else 20000
        epochs = usual if self.epochs is None else whole(self.epochs, "epochs", 1)
        if self.on_epoch is not None:
            require_callable(self.on_epoch, "on_epoch", "print")
        return size, epochs, float(not_negative(self.tol, "tol"))


def descend(
    loss: Loss, w: Vector, rate: float, batch_size: int, random: Random
) -> Iterator[Vector]:
    """The textbook's loop, which gives the weights after each epoch."""
    while True:
        for batch in loss.batches(batch_size, random):
            w = w - rate * loss.gradient(w, batch)
        yield w


def _descend_watched(
    book: Textbook, rate: float, batch_size: int, epochs: int, random: Random
) -> Iterator[tuple[Vector, float, Vector]]:
    """The same, in the form of `descend_self_tuned`, and with an error if it diverges."""
    loss = Loss(book.Phi._rows, book.y.tolist(), book.s, book.penalties)
    start = random_weights(len(book.columns), random)
    first = last = loss(start)
    for epoch, w in enumerate(descend(loss, start, rate, batch_size, random), 1):
        before, last = last, loss(w)
        ends_rising = epoch == epochs and last > before and rate * loss.curvature() > 2
        if ends_rising or not (all_finite([last]) and last <= BLOWN_UP * first):
            raise _diverged(loss, rate, batch_size, epoch)
        yield w, last, w


def _diverged(loss: Loss, rate: float, batch_size: int, epoch: int) -> PureRegressError:
    curvature = loss.curvature()
    if not curvature:  # Then no rate can diverge.
        return PureRegressError("the loss overflowed the range of floats: rescale y")
    stable = f"the largest stable learning_rate for these data is {2 / curvature:.4g}"
    if batch_size < len(loss.rows):
        stable += f" in full batches, and {2 / loss.row_curvature():.4g} is stable in any batch"
    return PureRegressError(
        f"gradient descent diverged by epoch {epoch} with learning_rate={rate}: {stable}. "
        "Lower it, scale X, or leave it out and the descent tunes itself."
    )


def _judge(solution: Solution, problem: Problem, tol: float, ran_out: bool) -> None:
    """Short steps do not prove that the minimum is near, so compare with the exact one."""
    audit = Audit(problem, "GradientDescent")
    error = audit.examine(solution)
    audit.mention_rank()
    if error > max(CLOSE_ENOUGH, 0 if ran_out else tol):
        epochs = len(solution.learned["history_"])
        cause = "it ran out of epochs" if ran_out else "its steps became smaller than tol"
        warn(
            f"gradient descent did not converge: after {epochs} epochs {cause}, and "
            f"{digits_left(error)}. Raise epochs, lower tol or change learning_rate. {DEFAULT}",
            ConvergenceWarning,
        )
