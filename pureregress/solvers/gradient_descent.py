"""The solver that runs gradient descent, records each epoch, and stops at rest or on divergence.

If λ is the loss's largest curvature and β the momentum, descent in full batches converges only
when the learning rate is below 2 (1 + β) / λ.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Callable

from ..advice import LOWER_TOL, MORE_EPOCHS
from ..bases.basis import require_callable
from ..core.descent import batches, descend, small_weights
from ..core.vector import Vector
from ..errors import ConvergenceWarning, PureRegressError, warn
from ..scalars.argument_checks import not_negative, numbers, positive, whole
from ..scalars.arithmetic import all_finite, digits_left
from ..scalars.portability import EPSILON
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Number
from .accuracy_check import Audit
from .design_matrix import Design
from .epoch import Epoch
from .loss import Loss
from .problem import Problem, Solution, Solver
from .self_tuned_descent import descend_self_tuned

if TYPE_CHECKING:
    # After an epoch: the weights, the loss, and the weights in the units that descent works in.
    State = tuple[Vector, float, Vector]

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
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.tol = tol
        self.seed = seed
        self.on_epoch = on_epoch
        self.start = start
        self.momentum = momentum

    def __call__(self, problem: Problem) -> Solution:
        """Solve a problem. A model calls this when it is fitted.

        Args:
            problem: The checked data and settings.

        Returns:
            The weights and the intercept.
        """
        design = Design(problem, float)
        batch_size, epochs, tol = self._settings(problem.rows)
        start = self._start(design)
        momentum = self._momentum()
        random = Random(self.seed)
        if self.learning_rate is None:
            if start or momentum:
                setting = "start" if start else "momentum"
                raise PureRegressError(f"{setting} needs a learning_rate: give one, such as 0.1")
            states = descend_self_tuned(design, batch_size, random)
        else:
            start = start or small_weights(len(design.columns), random)
            states = self._descend(design, start, momentum, batch_size, epochs, random)
        # With momentum, one short move is no proof: it stands still wherever it turns back.
        history = self._run(states, epochs, tol, rest=2 if momentum else 1)
        solution = design.solution(history[-1].weights)
        solution.extras.update(history=history, start=start)
        _check_convergence(solution, problem, tol, len(history) == epochs)
        return solution

    def _run(self, states: Iterator[State], epochs: int, tol: float, rest: int) -> list[Epoch]:
        """Record epochs until they run out, or `rest` moves in a row are shorter than `tol`."""
        history: list[Epoch] = []
        before = None
        short_moves = 0
        while len(history) < epochs and short_moves < rest:
            weights, loss, position = next(states)
            history.append(Epoch(len(history) + 1, loss, weights))
            if self.on_epoch:
                self.on_epoch(history[-1])
            moved = float("inf") if before is None else (position - before).norm()
            short_moves = short_moves + 1 if moved < tol * (position.norm() or 1) else 0
            before = position
        return history

    def _descend(
        self, design: Design, start: Vector, momentum: float, size: int, epochs: int, random: Random
    ) -> Iterator[State]:
        """Descend at the given learning rate, in batches of this size. Refuse to diverge."""
        rate = float(positive(self.learning_rate, "learning_rate"))
        Phi, y = design.without_weights(design.Phi, design.y)
        loss = Loss(Phi, y, design.penalties)
        # A start at the minimum may have no loss at all, so compare with small weights too.
        before = loss(start)
        most = BLOWN_UP * max(before, loss(small_weights(len(start), Random(self.seed))))
        steps = descend(start, lambda: batches(Phi, y, size, random), loss.decay, rate, momentum)
        for epoch, w in enumerate(steps, 1):
            now = loss(w)
            ends_rising = epoch == epochs and now > before
            unstable = ends_rising and loss.curves_more_than(2 * (1 + momentum) / rate)
            if unstable or not (all_finite([now]) and now <= most):
                raise _diverged(loss, rate, momentum, size, epoch)
            before = now
            yield w, now, w

    def _start(self, design: Design) -> Vector | None:
        """Return the checked starting weights, if any were given."""
        if self.start is None:
            return None
        start = list(map(float, numbers(self.start, "start")))
        size = len(design.columns)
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
        return momentum

    def _settings(self, rows: int) -> tuple[int, int, float]:
        """Return the checked batch size, number of epochs and tolerance."""
        size = rows if self.batch_size is None else whole(self.batch_size, "batch_size", 1)
        usual = 1000 if size < rows else 20000
        epochs = usual if self.epochs is None else whole(self.epochs, "epochs", 1)
        if self.on_epoch is not None:
            require_callable(self.on_epoch, "on_epoch", "print")
        return size, epochs, float(not_negative(self.tol, "tol"))


def _check_convergence(solution: Solution, problem: Problem, tol: float, ran_out: bool) -> None:
    """Short steps do not prove that the minimum is near, so compare with the exact one."""
    audit = Audit(problem, "GradientDescent")
    error = audit.examine(solution)
    audit.mention_rank()
    if error > max(CLOSE_ENOUGH, 0 if ran_out else tol):
        epochs = len(solution.extras["history"])
        cause = "it ran out of epochs" if ran_out else "its steps became smaller than tol"
        warn(
            f"gradient descent did not converge: at epoch {epochs} {cause}, and "
            f"{digits_left(error)}",
            ConvergenceWarning,
            MORE_EPOCHS if ran_out else LOWER_TOL,
        )


def _diverged(loss: Loss, rate: float, momentum: float, size: int, epoch: int) -> PureRegressError:
    """Make the error for a descent that diverged, with a rate that would not."""
    curvature = loss.curvature()
    if not curvature:  # Then no rate can diverge.
        return PureRegressError("the loss overflowed the range of floats: rescale y")
    largest = 2 * (1 + momentum) / curvature
    stable = f"the largest stable learning_rate for these data is {largest:.4g}"
    if momentum:
        stable += f" with momentum={momentum} in full batches"
    elif size < len(loss.y):
        stable += f" in full batches, and {2 / loss.row_curvature():.4g} is stable in any batch"
    return PureRegressError(
        f"gradient descent diverged by epoch {epoch} with learning_rate={rate}: {stable}. "
        "Lower it, scale X, or leave it out and the descent tunes itself."
    )
