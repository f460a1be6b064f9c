"""The solver that runs gradient descent, records each epoch, and stops at rest or on divergence.

If λ is the loss's largest curvature and β the momentum, descent in full batches converges only
when the learning rate is below 2 (1 + β) / λ.
"""

from __future__ import annotations

import math
from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Callable, NamedTuple

from ..bases.basis import require_callable
from ..core.descent import batches, descend, gradient, small_weights
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import ConvergenceWarning, PureRegressError, warn
from ..scalars.argument_checks import not_negative, numbers, positive, whole
from ..scalars.arithmetic import all_finite, digits_left, dot, norm
from ..scalars.portability import EPSILON, mul
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Number
from .accuracy_check import DEFAULT, Audit
from .problem import Centered, Design, Problem, Solution, Solver

if TYPE_CHECKING:
    # After an epoch: the weights, the loss, and the weights in the units that descent works in.
    State = tuple[Vector, float, Vector]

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
        before, short_moves = None, 0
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
        advice = "Raise epochs" if ran_out else "Lower tol"
        warn(
            f"gradient descent did not converge: at epoch {epochs} {cause}, and "
            f"{digits_left(error)}. {advice}, or change learning_rate. {DEFAULT}",
            ConvergenceWarning,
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


# Gradient descent that needs no learning rate.
#
# Centring and scaling the columns makes the loss curve more equally in all directions. A step of
# 1 / λ, with λ the largest eigenvalue of the Hessian H, can never overshoot. Momentum then cuts the
# number of steps to about its square root.


class Standardised:
    """The same problem with no intercept, a Hessian whose diagonal is 1, and y of size 1."""

    def __init__(self, design: Design) -> None:
        self.centered, self.has_intercept = Centered(design), design.problem.intercept
        Phi, y = design.without_weights(self.centered.Phi, self.centered.y)
        features, n = Phi.T.tolist(), len(y)
        # Lengths come from `norm`, since squares could overflow.
        ridge, root_n = math.sqrt(design.alpha), math.sqrt(n)
        self.scales = [norm(c + [ridge]) / root_n if any(c) else 0.0 for c in features]
        self.y_scale = y.norm() / root_n
        if not all_finite(self.scales + [self.y_scale]):
            raise OverflowError
        features = [[v / (scale or 1) for v in c] for c, scale in zip(features, self.scales)]
        penalties = [(ridge / scale) ** 2 if scale else n for scale in self.scales]
        self.loss = Loss(Matrix.unchecked(zip(*features)), y / (self.y_scale or 1), penalties)

    def restore(self, w: Vector) -> Vector:
        """The weights in the data's own units, with the intercept first."""
        slopes = [a * (self.y_scale / scale) if scale else 0.0 for a, scale in zip(w, self.scales)]
        intercept = [self.centered.solution(slopes).intercept] if self.has_intercept else []
        return Vector.unchecked(intercept + slopes)


def with_momentum(loss: Loss, random: Random) -> Iterator[tuple[Vector, float]]:
    """Nesterov's method, restarted whenever it heads uphill (O'Donoghue and Candès, 2015).

    The gradient is Hw − g, so a step needs only H and g, and never the rows.
    """
    y, n = loss.y, len(loss.y)
    H, g = loss.hessian(), loss.Phi.T @ y / n
    rate, at_zero = 1 / largest_eigenvalue(lambda v: H @ v, len(g)), y @ y / (2 * n)
    w = ahead = g.norm() * small_weights(len(g), random)
    age = 0
    while True:
        slope = H @ ahead - g
        previous, w = w, ahead - rate * slope
        age = 0 if slope @ (w - previous) > 0 else age + 1
        ahead = w + age / (age + 3) * (w - previous)
        yield w, max(at_zero + w @ (H @ w / 2 - g), 0.0)


def with_reduced_variance(
    loss: Loss, batch_size: int, random: Random
) -> Iterator[tuple[Vector, float]]:
    """Mini-batch steps whose noise dies away, so that one rate serves to the end.

    Each batch's gradient is corrected by how wrong that batch was at the epoch's start (SVRG:
    Johnson and Zhang, 2013).
    """
    Phi, y, decay = loss.Phi, loss.y, loss.decay
    rate = 0.5 / (loss.curvature() + loss.row_curvature() / batch_size)
    size = gradient(Phi, y, Vector.unchecked([0.0] * len(decay)), decay).norm()
    w = size * small_weights(len(decay), random)
    while True:
        snapshot, true_gradient = w, gradient(Phi, y, w, decay)
        for rows, targets in batches(Phi, y, batch_size, random):
            change = gradient(rows, targets, w, decay) - gradient(rows, targets, snapshot, decay)
            w = w - rate * len(rows) / batch_size * (true_gradient + change)
        yield w, loss(w)


def descend_self_tuned(
    design: Design, batch_size: int, random: Random
) -> Iterator[tuple[Vector, float, Vector]]:
    """For each epoch: the weights, the loss, and the standardised weights."""
    scaled = Standardised(design)
    if not design.features:  # Centring has found the intercept already.
        steps = iter([(Vector.unchecked([]), scaled.loss.y @ scaled.loss.y / (2 * len(design.y)))])
    elif batch_size < len(design.y):
        steps = with_reduced_variance(scaled.loss, batch_size, random)
    else:
        steps = with_momentum(scaled.loss, random)
    for w, loss in steps:
        yield scaled.restore(w), loss * scaled.y_scale * scaled.y_scale, w


# The loss that gradient descent minimises, and its curvature:
#
#     loss(w) = (Σ sᵢ (w·φᵢ − yᵢ)² + α ‖w‖²) / 2N
#
# It is the objective of every solver, divided by 2N.


class Loss:
    """The rows are times √s already. `penalties` holds α for each weight, or 0 for an intercept."""

    def __init__(self, Phi: Matrix, y: Vector[float], penalties: Sequence[float]) -> None:
        self.Phi, self.y = Phi, y
        self.decay = [alpha / len(y) for alpha in penalties]  # α/N

    def __call__(self, w: Vector) -> float:
        errors = self.Phi @ w - self.y
        penalty = dot(list(map(mul, self.decay, w)), w.entries)
        return float(errors @ errors / len(errors) + penalty) / 2

    def hessian(self) -> Matrix:
        """The matrix of second derivatives, H = (ΦᵀSΦ + αI) / N."""
        return self.Phi.T @ self.Phi / len(self.y) + Matrix.diagonal(self.decay)

    def curvature(self) -> float:
        """The largest eigenvalue of H. With a rate above 2 divided by this, steps overshoot."""
        zero = Vector.unchecked([0.0] * len(self.y))  # With y = 0, the gradient at v is H v.
        size = len(self.decay)
        return largest_eigenvalue(lambda v: gradient(self.Phi, zero, v, self.decay), size)

    def curves_more_than(self, limit: float) -> bool:
        """The Hessian's trace bounds its eigenvalues, and costs one pass over the rows."""
        trace = sum(dot(row, row) for row in self.Phi.rows) / len(self.y) + sum(self.decay)
        return bool(trace > limit) and self.curvature() > limit

    def row_curvature(self) -> float:
        """The most that one row's own loss curves, which bounds the curvature of any batch."""
        return float(max(row @ row for row in self.Phi)) + max(self.decay)


def largest_eigenvalue(times: Callable[[Vector], Vector], size: int) -> float:
    """Power iteration: multiplied again and again, a vector turns to the top eigenvector."""
    v, value = small_weights(size, Random(1)), 0.0
    for _ in range(200):
        v = times(v / v.norm())
        if not all_finite(v.entries):
            return float("inf")
        previous, value = value, v.norm()
        if abs(value - previous) <= EPSILON**0.5 * value:
            break
    return value
