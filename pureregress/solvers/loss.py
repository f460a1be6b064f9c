"""The loss that gradient descent goes down:

    loss(w) = (Σ sᵢ (w·φᵢ − yᵢ)² + α ‖w‖²) / 2N

It is the objective of every solver, divided by 2N.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Callable

from ..arithmetic import all_finite, dot
from ..linalg.vector import Vector
from ..runtime import EPSILON, mul
from ..seeded import Random


class Loss:
    """`rows` are those of Φ. `penalties` holds α for each weight, and 0 for the intercept."""

    def __init__(
        self,
        rows: Sequence[Sequence[float]],
        y: Sequence[float],
        s: Sequence[float],
        penalties: Sequence[float],
    ) -> None:
        self.rows, self.y, self.s, self.penalties = rows, y, s, penalties
        self.decay = [alpha / len(rows) for alpha in penalties]  # α/N

    def __call__(self, w: Vector) -> float:
        values = w._values
        errors = [dot(row, values) - target for row, target in zip(self.rows, self.y)]
        fit = dot(list(map(mul, self.s, errors)), errors) / len(errors)
        loss: float = (fit + dot(list(map(mul, self.decay, values)), values)) / 2
        return loss

    def gradient(self, w: Vector, batch: Sequence[int]) -> Vector:
        """The mean over the batch of s (prediction − y) φ, plus (α/N) w."""
        rows, values = [self.rows[i] for i in batch], w._values
        errors = [self.s[i] * (dot(row, values) - self.y[i]) for i, row in zip(batch, rows)]
        fit = Vector._of([dot(column, errors) for column in zip(*rows)]) / len(batch)
        return fit + Vector._of(map(mul, self.decay, values))

    def batches(self, size: int, random: Random) -> Iterator[list[int]]:
        """One epoch's batches, in a new order each time. The last may be short."""
        order = list(range(len(self.rows)))
        if size < len(order):
            random.shuffle(order)
        for start in range(0, len(order), size):
            yield order[start : start + size]

    def curvature(self) -> float:
        """The largest eigenvalue of the Hessian (ΦᵀSΦ + αI) / N. Past 2 / this, steps overshoot."""
        # With y = 0, the gradient at v is the Hessian times v.
        flat = Loss(self.rows, [0.0] * len(self.rows), self.s, self.penalties)
        everything = range(len(self.rows))
        return largest_eigenvalue(lambda v: flat.gradient(v, everything), len(self.decay))

    def row_curvature(self) -> float:
        """The most that one row's own loss curves, which bounds the curvature of any batch."""
        steepest: float = max(s * dot(row, row) for s, row in zip(self.s, self.rows))
        return steepest + max(self.decay)


def largest_eigenvalue(times: Callable[[Vector], Vector], size: int) -> float:
    """Power iteration: multiplied again and again, a vector turns to the top eigenvector."""
    v, value = random_weights(size, Random(1)), 0.0
    for _ in range(200):
        v = times(v / v.norm())
        if not all_finite(v):
            return float("inf")
        previous, value = value, v.norm()
        if abs(value - previous) <= EPSILON**0.5 * value:
            break
    return value


def random_weights(size: int, random: Random) -> Vector:
    """Small weights to start from."""
    return Vector._of([random.uniform(-0.01, 0.01) for _ in range(size)])
