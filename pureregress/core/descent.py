"""Gradient descent. The loss (‖Φw − y‖² + α ‖w‖²) / 2N falls fastest against its gradient, so

    w ← w − η (Φᵀ(Φw − y) / N + (α/N) w)

A mini-batch takes the first term over only some of the rows, which is cheaper and noisier.
Momentum β adds β times the step before, which speeds up steady progress (Polyak's method).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Callable

from ..errors import PureRegressError
from ..scalars.argument_checks import not_negative, whole
from ..scalars.number_types import dividing_kind, number
from ..scalars.portability import mul
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Kind, Number, Scalar, Table, Values
from .matrix import Matrix, checked_data
from .vector import Vector

Batches = Iterator[tuple[Matrix, Vector]]


def gradient_descent(
    Phi: Table[Kind],
    y: Values,
    alpha: Number = 0,
    *,
    learning_rate: Number,
    epochs: int,
    batch_size: int | None = None,
    seed: int = 0,
    start: Iterable[Number] | None = None,
) -> Vector[Kind]:
    """Find the weights of ridge regression by small steps against the gradient.

    Args:
        Phi: The design matrix Φ, with a row for each point: a Matrix, lists or an array.
        y: The target for each row.
        alpha: The strength α of the penalty, 0 or more.
        learning_rate: The size η of a step, as a multiple of the gradient.
        epochs: The number of passes over the rows.
        batch_size: The number of rows for each step. By default, all of them.
        seed: Fixes the random starting weights and the order of the rows.
        start: The weights to begin at, in place of random ones.

    Returns:
        The weights w, one for each column of Φ.

    Raises:
        PureRegressError: As soon as the descent diverges, because the learning rate is too large.

    >>> print(gradient_descent(Matrix([[1], [2]]), Vector([2, 4]), learning_rate=0.2, epochs=40))
    [2]
    """
    Phi, y = checked_data(Phi, y, "Phi")
    alpha = not_negative(alpha, "alpha")
    learning_rate = number(learning_rate, "learning_rate")
    N, M = Phi.shape
    random = Random(seed)
    kind = dividing_kind([Phi[0, 0], y[0], alpha, learning_rate])  # So that Fractions stay exact.
    decay = [kind(alpha) / N] * M
    w = small_weights(M, random, kind) if start is None else Vector(map(kind, start))
    steps = descend(w, lambda: batches(Phi, y, batch_size, random), decay, learning_rate, 0)

    def loss(w: Vector) -> Scalar:
        errors = Phi @ w - y
        total: Scalar = errors @ errors + kind(alpha) * (w @ w)
        return total

    # A stable descent in full batches never raises the loss. Each further batch adds some noise.
    batches_in_epoch = -(-N // whole(N if batch_size is None else batch_size, "batch_size", 1))
    limit = 2 * batches_in_epoch * max(loss(w), loss(0 * w))
    for epoch in range(1, whole(epochs, "epochs") + 1):
        w = next(steps)
        if not loss(w) <= limit:
            raise PureRegressError(
                f"the descent diverged by epoch {epoch}: lower the learning_rate"
            )
    return w


def descend(
    w: Vector, epoch: Callable[[], Batches], decay: Sequence[Scalar], rate: Scalar, momentum: Scalar
) -> Iterator[Vector]:
    """Start from w, and yield the weights after each epoch.

    Each call of `epoch` gives the batches of one pass. `decay` holds α/N for each weight.
    """
    before = w
    while True:
        for Phi_batch, y_batch in epoch():
            downhill = w - rate * gradient(Phi_batch, y_batch, w, decay)
            before, w = w, (downhill + momentum * (w - before) if momentum else downhill)
        yield w


def gradient(Phi: Matrix, y: Vector, w: Vector, decay: Sequence[Scalar]) -> Vector:
    """The mean over these rows of (prediction − y) φ, plus each weight times its decay.

    >>> gradient(Matrix([[1], [2]]), Vector([2, 4]), Vector([1]), decay=[0])
    Vector([-2.5])
    """
    return Phi.T @ (Phi @ w - y) / len(y) + Vector.unchecked(map(mul, decay, w.entries))


def batches(Phi: Matrix, y: Vector, size: int | None, random: Random) -> Batches:
    """One epoch's rows, `size` at a time, in a new order. The last batch may be short."""
    size = len(y) if size is None else whole(size, "batch_size", 1)
    if size >= len(y):
        yield Phi, y
        return
    pairs = list(zip(Phi.rows, y))
    random.shuffle(pairs)
    for start in range(0, len(pairs), size):
        rows, targets = zip(*pairs[start : start + size])
        yield Matrix.unchecked(rows), Vector.unchecked(targets)


def small_weights(size: int, random: Random, kind: type = float) -> Vector:
    """Random weights near 0, to start from."""
    return Vector.unchecked([kind(random.uniform(-0.01, 0.01)) for _ in range(size)])
