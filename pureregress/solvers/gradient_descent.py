"""The solver that runs gradient descent, records each epoch, and stops at rest or on divergence.

If λ is the loss's largest curvature and β the momentum, descent in full batches converges only
when the learning rate is below 2 (1 + β) / λ.
"""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Iterable
from typing import TYPE_CHECKING, Callable, NamedTuple

from ..bases.basis import require_callable
from ..core.descent import gradient_descent, small_weights
from ..core.vector import Vector
from ..errors import ConvergenceWarning, PureRegressError, warn
from ..rounding.lost_digits import digits_left
from ..scalars.argument_checks import not_negative, numbers, positive, whole
from ..scalars.arithmetic import all_finite
from ..scalars.portability import EPSILON
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Number
from .accuracy_check import DEFAULT, Audit
from .design_matrix import Design
from .loss import Loss
from .problem import Problem, Solution, Solver
from .self_tuning_descent import descend_self_tuned

if TYPE_CHECKING:

    class Epoch(NamedTuple):
        """One entry of a model's `history_`.

        Attributes:
            epoch: The number of the epoch, from 1.
            loss: The loss over all rows, after this epoch.
            weights: The weights after this epoch, with the intercept first.
        """

        epoch: int
        loss: float
        weights: Vector[float]

else:
    Epoch = namedtuple("Epoch", ("epoch", "loss", "weights"))

TOLERANCE = EPSILON**0.85
CLOSE_ENOUGH = EPSILON**0.32  # Five of a double's digits.
BLOWN_UP = 1e8  # No noise of a stable descent raises the loss this many times.


class GradientDescent(Solver):
    """Solves by taking many small steps against the gradient of the loss.

    The model's `history_` records each epoch, which is one pass over the rows. A descent that
    diverges raises an error, and one that stops short gives a `ConvergenceWarning`.

    Args:
        learning_rate: The size of a step, as a multiple of the gradient. By default, the solver
            scales the data and chooses its own steps.
        batch_size: The number of rows for each step. By default, all of them. A size of 1 gives
            stochastic gradient descent.
        epochs: The most epochs to run. By default 20,000, or 1,000 with batches.
        tol: It stops when an epoch moves the weights by less than this share of their length.
        seed: Fixes the random starting weights and the order of the rows.
        on_epoch: A function that is called with each new entry of `history_`.
        start: The weights to begin at, with the intercept first. It needs a `learning_rate`.
        momentum: The share of each step that is added to the next, from 0 to below 1. It needs a
            `learning_rate`.

    >>> from pureregress import LinearRegression
    >>> model = LinearRegression(solver=GradientDescent(0.1)).fit([1, 2, 3], [3, 5, 7])
    >>> print(model.history_[-1].weights)
    [1  2]
    """

    _parameters: tuple[str, ...] = ("learning_rate", "batch_size", "epochs", "tol", "seed")
    _parameters += ("on_epoch", "start", "momentum")
    start: Iterable[Number] | None = None  # Pickles and files of the first release lack these two.
    momentum: float = 0

    def __init__(
        self,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        epochs: int | None = None,
        tol: float = TOLERANCE,
        seed: int = 0,
        on_epoch: Callable[[Epoch], object] | None = None,
        start: Iterable[Number] | None = None,
        momentum: float = 0,
    ) -> None:
        self.learning_rate, self.batch_size, self.epochs = learning_rate, batch_size, epochs
        self.tol, self.seed, self.on_epoch = tol, seed, on_epoch
        self.start, self.momentum = start, momentum

    def __call__(self, problem: Problem) -> Solution:
        """Solve a problem. A model calls this when it is fitted.

        Args:
            problem: The checked data and settings.

        Returns:
            The weights and the intercept.
        """
        design = Design(problem, float)
        batch_size, epochs, tol = self._settings(problem.rows)
        start, momentum = self._start(design), self._momentum()
        history = History(tol, self.on_epoch, rest=2 if momentum else 1)
        if self.learning_rate is None:
            for state in descend_self_tuned(design, batch_size, Random(self.seed)):
                if history.add(*state) or len(history.epochs) == epochs:
                    break
        else:
            start = self._descend(design, batch_size, epochs, history, start, momentum)
        solution = design.solution(history.epochs[-1].weights)
        solution.extras.update(history=history.epochs, start=start)
        _check_convergence(solution, problem, tol, len(history.epochs) == epochs)
        return solution

    def _descend(
        self,
        design: Design,
        batch_size: int,
        epochs: int,
        history: History,
        start: Vector | None,
        momentum: float,
    ) -> Vector:
        """The textbook's update, with an error if it diverges. It returns where it began."""
        rate = float(positive(self.learning_rate, "learning_rate"))
        Phi, y = design.without_weights(design.Phi, design.y)
        loss = Loss(Phi, y, design.penalties)
        usual = small_weights(len(design.columns), Random(self.seed))
        watch = Watch(loss, rate, momentum, batch_size, loss(start or usual), loss(usual))

        def stop(w: Vector) -> bool:
            epoch, now = len(history.epochs) + 1, loss(w)
            watch.check(epoch, now, epoch == epochs)
            return history.add(w, now, w)

        gradient_descent(
            Phi,
            y,
            design.alpha,
            learning_rate=rate,
            epochs=epochs,
            batch_size=batch_size,
            seed=self.seed,
            start=start,
            momentum=momentum,
            intercept=design.problem.intercept,
            stop=stop,
        )
        return start or usual

    def _start(self, design: Design) -> Vector | None:
        """Return the checked starting weights, if any were given."""
        if self.start is None:
            return None
        self._require_rate("start")
        start, size = list(map(float, numbers(self.start, "start"))), len(design.columns)
        if len(start) != size:
            order = "the intercept, and then " if design.problem.intercept else ""
            raise PureRegressError(
                f"start has {len(start)} weights, but needs {size}: {order}one for each feature"
            )
        return Vector.unchecked(start)

    def _momentum(self) -> float:
        """Return the checked momentum."""
        momentum = float(not_negative(self.momentum, "momentum"))
        if momentum >= 1:
            raise PureRegressError(f"momentum must be below 1, such as 0.9, not {self.momentum}")
        if momentum:
            self._require_rate("momentum")
        return momentum

    def _require_rate(self, setting: str) -> None:
        """Refuse this setting if there is no learning rate."""
        if self.learning_rate is None:
            raise PureRegressError(
                f"{setting} needs a learning_rate: without one, the descent chooses its own"
            )

    def _settings(self, rows: int) -> tuple[int, int, float]:
        """Return the checked batch size, number of epochs and tolerance."""
        size = rows if self.batch_size is None else whole(self.batch_size, "batch_size", 1)
        usual = 1000 if size < rows else 20000
        epochs = usual if self.epochs is None else whole(self.epochs, "epochs", 1)
        if self.on_epoch is not None:
            require_callable(self.on_epoch, "on_epoch", "print")
        return size, epochs, float(not_negative(self.tol, "tol"))


class History:
    """The epochs so far. Descent is at rest after `rest` short moves in a row.

    One is not enough with momentum, which stands still for a moment wherever it turns back.
    """

    def __init__(self, tol: float, on_epoch: Callable[[Epoch], object] | None, rest: int) -> None:
        self.tol, self.on_epoch, self.rest, self.short_moves = tol, on_epoch, rest, 0
        self.epochs: list[Epoch] = []
        self.position: Vector | None = None

    def add(self, weights: Vector, loss: float, position: Vector) -> bool:
        """Note an epoch, and tell whether the `position` that descent moves has come to rest."""
        self.epochs.append(Epoch(len(self.epochs) + 1, loss, weights))
        if self.on_epoch:
            self.on_epoch(self.epochs[-1])
        before, self.position = self.position, position
        moved = float("inf") if before is None else (position - before).norm()
        self.short_moves = self.short_moves + 1 if moved < self.tol * (position.norm() or 1) else 0
        return self.short_moves >= self.rest


def _check_convergence(solution: Solution, problem: Problem, tol: float, ran_out: bool) -> None:
    """Short steps do not prove that the minimum is near, so compare with the exact one."""
    audit = Audit(problem, "GradientDescent")
    error = audit.examine(solution)
    audit.mention_rank()
    if error > max(CLOSE_ENOUGH, 0 if ran_out else tol):
        epochs = len(solution.extras["history"])
        cause = "it ran out of epochs" if ran_out else "its steps became smaller than tol"
        warn(
            f"gradient descent did not converge: after {epochs} epochs {cause}, and "
            f"{digits_left(error)}. Raise epochs, lower tol or change learning_rate. {DEFAULT}",
            ConvergenceWarning,
        )


class Watch:
    """Detects divergence from the loss after each epoch. `usual` is the loss of small weights."""

    def __init__(
        self, loss: Loss, rate: float, momentum: float, batch_size: int, first: float, usual: float
    ) -> None:
        self.loss, self.rate, self.momentum, self.batch_size = loss, rate, momentum, batch_size
        self.before = first
        self.most = BLOWN_UP * max(first, usual)  # A start at the minimum may have no loss at all.

    def check(self, epoch: int, now: float, is_last: bool) -> None:
        """Refuse a loss that has blown up, or that ends on the rise under a rate too large."""
        rising, self.before = now > self.before, now
        unstable = is_last and rising and self.loss.curves_more_than(self._limit())
        if unstable or not (all_finite([now]) and now <= self.most):
            raise self._diverged(epoch)

    def _limit(self) -> float:
        """The largest curvature at which this rate is stable."""
        return 2 * (1 + self.momentum) / self.rate

    def _diverged(self, epoch: int) -> PureRegressError:
        """Make the error for a descent that diverged, with a rate that would not."""
        loss, curvature = self.loss, self.loss.curvature()
        if not curvature:  # Then no rate can diverge.
            return PureRegressError("the loss overflowed the range of floats: rescale y")
        largest = 2 * (1 + self.momentum) / curvature
        stable = f"the largest stable learning_rate for these data is {largest:.4g}"
        if self.momentum:
            stable += f" with momentum={self.momentum} in full batches"
        elif self.batch_size < len(loss.y):
            stable += f" in full batches, and {2 / loss.row_curvature():.4g} is stable in any batch"
        return PureRegressError(
            f"gradient descent diverged by epoch {epoch} with learning_rate={self.rate}: {stable}. "
            "Lower it, scale X, or leave it out and the descent tunes itself."
        )
