"""The solver around core/descent.py: it keeps the history, stops, and tells of divergence."""

from __future__ import annotations

from collections import namedtuple
from typing import TYPE_CHECKING, Callable, NamedTuple

from ..bases.basis import require_callable
from ..core.descent import gradient_descent, small_weights
from ..core.vector import Vector
from ..errors import ConvergenceWarning, PureRegressError, warn
from ..rounding.lost_digits import digits_left
from ..scalars.arithmetic import all_finite
from ..scalars.runtime import EPSILON
from ..scalars.seeded import Random
from ..scalars.settings import not_negative, positive, whole
from .audit import DEFAULT, Audit
from .design import Design
from .loss import Loss
from .problem import Problem, Solution, Solver
from .self_tuning import descend_self_tuned

if TYPE_CHECKING:

    class Epoch(NamedTuple):
        """An entry of `history_`. The loss is over all rows. The intercept is the first weight."""

        epoch: int
        loss: float
        weights: Vector[float]

else:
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
        on_epoch: Callable[[Epoch], object] | None = None,
    ) -> None:
        self.learning_rate, self.batch_size, self.epochs = learning_rate, batch_size, epochs
        self.tol, self.seed, self.on_epoch = tol, seed, on_epoch

    def __call__(self, problem: Problem) -> Solution:
        design = Design(problem, float)
        batch_size, epochs, tol = self._settings(problem.rows)
        history = History(tol, self.on_epoch)
        if self.learning_rate is None:
            for state in descend_self_tuned(design, batch_size, Random(self.seed)):
                if history.add(*state) or len(history.epochs) == epochs:
                    break
        else:
            self._descend(design, batch_size, epochs, history)
        solution = design.solution(history.epochs[-1].weights)
        solution.extras["history"] = history.epochs
        _judge(solution, problem, tol, len(history.epochs) == epochs)
        return solution

    def _descend(self, design: Design, batch_size: int, epochs: int, history: History) -> None:
        """The textbook's update, with an error if it diverges."""
        rate = float(positive(self.learning_rate, "learning_rate"))
        Phi, y = design.without_weights(design.Phi, design.y)
        loss = Loss(Phi, y, design.penalties)
        first = loss(small_weights(len(design.columns), Random(self.seed)))

        def stop(w: Vector) -> bool:
            epoch, now = len(history.epochs) + 1, loss(w)
            before = history.epochs[-1].loss if history.epochs else first
            ends_rising = epoch == epochs and now > before and rate * loss.curvature() > 2
            if ends_rising or not (all_finite([now]) and now <= BLOWN_UP * first):
                raise _diverged(loss, rate, batch_size, epoch)
            return history.add(w, now, w)

        gradient_descent(
            Phi,
            y,
            design.alpha,
            learning_rate=rate,
            epochs=epochs,
            batch_size=batch_size,
            seed=self.seed,
            intercept=design.problem.intercept,
            stop=stop,
        )

    def _settings(self, rows: int) -> tuple[int, int, float]:
        size = rows if self.batch_size is None else whole(self.batch_size, "batch_size", 1)
        usual = 1000 if size < rows else 20000
        epochs = usual if self.epochs is None else whole(self.epochs, "epochs", 1)
        if self.on_epoch is not None:
            require_callable(self.on_epoch, "on_epoch", "print")
        return size, epochs, float(not_negative(self.tol, "tol"))


class History:
    """The epochs so far."""

    def __init__(self, tol: float, on_epoch: Callable[[Epoch], object] | None) -> None:
        self.tol, self.on_epoch = tol, on_epoch
        self.epochs: list[Epoch] = []
        self.position: Vector | None = None

    def add(self, weights: Vector, loss: float, position: Vector) -> bool:
        """Note an epoch, and tell whether the `position` that descent moves has come to rest."""
        self.epochs.append(Epoch(len(self.epochs) + 1, loss, weights))
        if self.on_epoch:
            self.on_epoch(self.epochs[-1])
        before, self.position = self.position, position
        return before is not None and (position - before).norm() < self.tol * (position.norm() or 1)


def _diverged(loss: Loss, rate: float, batch_size: int, epoch: int) -> PureRegressError:
    curvature = loss.curvature()
    if not curvature:  # Then no rate can diverge.
        return PureRegressError("the loss overflowed the range of floats: rescale y")
    stable = f"the largest stable learning_rate for these data is {2 / curvature:.4g}"
    if batch_size < len(loss.y):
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
        epochs = len(solution.extras["history"])
        cause = "it ran out of epochs" if ran_out else "its steps became smaller than tol"
        warn(
            f"gradient descent did not converge: after {epochs} epochs {cause}, and "
            f"{digits_left(error)}. Raise epochs, lower tol or change learning_rate. {DEFAULT}",
            ConvergenceWarning,
        )
