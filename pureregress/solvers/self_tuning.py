"""Gradient descent that needs no learning rate.

Centring and scaling the columns rounds the loss's long valleys. A step of 1 / λ, with λ the
largest eigenvalue of the Hessian H, can never overshoot. Momentum then crosses what is left of
the valleys in about the square root of the steps.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..arithmetic import all_finite, dot, norm
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..runtime import mul
from ..seeded import Random
from .loss import Loss, largest_eigenvalue, random_weights
from .textbook import Centered, Textbook


class Standardised:
    """The same problem with no intercept, a Hessian whose diagonal is 1, and y of size 1."""

    def __init__(self, book: Textbook) -> None:
        self.centered, self.has_intercept, n = Centered(book), book.problem.intercept, len(book.y)
        # Rows times √s need no weights. Lengths come from `norm`, since squares could overflow.
        roots = [math.sqrt(weight) for weight in book.s]
        columns = [list(map(mul, c, roots)) for c in self.centered.features + [self.centered.y]]
        *features, y = columns
        ridge, root_n = math.sqrt(book.alpha), math.sqrt(n)
        self.scales = [norm(c + [ridge]) / root_n if any(c) else 0.0 for c in features]
        self.y_scale = norm(y) / root_n
        if not all_finite(self.scales + [self.y_scale]):
            raise OverflowError
        *features, y = [
            [v / scale for v in column] if scale else column
            for column, scale in zip(columns, self.scales + [self.y_scale])
        ]
        penalties = [(ridge / scale) ** 2 if scale else n for scale in self.scales]
        self.loss = Loss(list(zip(*features)), y, [1.0] * n, penalties)

    def restore(self, w: Vector) -> Vector:
        """The weights in the data's own units, with the intercept first."""
        slopes = [a * (self.y_scale / scale) if scale else 0.0 for a, scale in zip(w, self.scales)]
        return Vector._of([self.centered.intercept(slopes)] * int(self.has_intercept) + slopes)


def with_momentum(loss: Loss, random: Random) -> Iterator[tuple[Vector, float]]:
    """Nesterov's method, restarted whenever it heads uphill (O'Donoghue and Candès, 2015).

    The gradient is Hw − g, so a step needs only H and g, and never the rows.
    """
    Phi, y, n = Matrix._of(loss.rows), Vector._of(loss.y), len(loss.rows)
    H, g = Phi.T @ Phi / n + Matrix.diagonal(loss.decay), Phi.T @ y / n
    rate, at_zero = 1 / largest_eigenvalue(lambda v: H @ v, len(g)), y @ y / (2 * n)
    w = ahead = g.norm() * random_weights(len(g), random)
    age = 0
    while True:
        gradient = H @ ahead - g
        previous, w = w, ahead - rate * gradient
        age = 0 if gradient @ (w - previous) > 0 else age + 1
        ahead = w + age / (age + 3) * (w - previous)
        yield w, max(at_zero + w @ (H @ w / 2 - g), 0.0)


def with_anchor(loss: Loss, batch_size: int, random: Random) -> Iterator[tuple[Vector, float]]:
    """Mini-batch steps whose noise dies away, so that one rate serves to the end.

    Each batch's gradient is corrected by how wrong that batch was at the epoch's start (SVRG:
    Johnson and Zhang, 2013).
    """
    n, curvature = len(loss.rows), loss.curvature()
    rate = 0.5 / (curvature + loss.row_curvature() / batch_size)
    size = loss.gradient(Vector._of([0.0] * len(loss.decay)), range(n)).norm()
    w = size * random_weights(len(loss.decay), random)
    while True:
        anchor, true_gradient = w, loss.gradient(w, range(n))
        for batch in loss.batches(batch_size, random):
            change = loss.gradient(w, batch) - loss.gradient(anchor, batch)
            w = w - rate * len(batch) / batch_size * (true_gradient + change)
        yield w, loss(w)


def descend_self_tuned(
    book: Textbook, batch_size: int, random: Random
) -> Iterator[tuple[Vector, float, Vector]]:
    """For each epoch: the weights, the loss, and the standardised weights."""
    scaled = Standardised(book)
    if not book.features:  # Centring has found the intercept already.
        steps = iter([(Vector._of([]), dot(scaled.loss.y, scaled.loss.y) / (2 * len(book.y)))])
    elif batch_size < len(book.y):
        steps = with_anchor(scaled.loss, batch_size, random)
    else:
        steps = with_momentum(scaled.loss, random)
    for w, loss in steps:
        yield scaled.restore(w), loss * scaled.y_scale * scaled.y_scale, w
