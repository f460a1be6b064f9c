"""Gradient descent that needs no learning rate.

Centring and scaling the columns makes the loss curve more equally in all directions. A step of
1 / λ, with λ the largest eigenvalue of the Hessian H, can never overshoot. Momentum then cuts the
number of steps to about its square root.
"""

from __future__ import annotations

import math
from collections.abc import Iterator

from ..core.descent import batches, gradient, small_weights
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..scalars.arithmetic import all_finite, norm
from ..scalars.seeded_random import Random
from .design_matrix import Centered, Design
from .loss import Loss, largest_eigenvalue


class Standardised:
    """The same problem with no intercept, a Hessian whose diagonal is 1, and y of size 1."""

    def __init__(self, design: Design) -> None:
        self.centered = Centered(design)
        self.has_intercept = design.problem.intercept
        Phi, y = design.without_weights(self.centered.Phi, self.centered.y)
        features = Phi.T.tolist()
        n = len(y)
        # Lengths come from `norm`, since squares could overflow.
        ridge = math.sqrt(design.alpha)
        root_n = math.sqrt(n)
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
    y = loss.y
    n = len(loss.y)
    H = loss.hessian()
    g = loss.Phi.T @ y / n
    rate = 1 / largest_eigenvalue(lambda v: H @ v, len(g))
    at_zero = y @ y / (2 * n)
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
    Phi = loss.Phi
    y = loss.y
    decay = loss.decay
    rate = 0.5 / (loss.curvature() + loss.row_curvature() / batch_size)
    size = gradient(Phi, y, Vector.unchecked([0.0] * len(decay)), decay).norm()
    w = size * small_weights(len(decay), random)
    while True:
        snapshot = w
        true_gradient = gradient(Phi, y, w, decay)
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
