"""The loss that gradient descent minimises, and its curvature:

    loss(w) = (Σ sᵢ (w·φᵢ − yᵢ)² + α ‖w‖²) / 2N

It is the objective of every solver, divided by 2N.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

from ..core.descent import gradient, small_weights
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..scalars.arithmetic import all_finite, dot
from ..scalars.portability import EPSILON, mul
from ..scalars.seeded_random import Random


class Loss:
    """The rows are times √s already. `penalties` holds α for each weight, or 0 for an intercept."""

    def __init__(self, Phi: Matrix, y: Vector[float], penalties: Sequence[float]) -> None:
        self.Phi = Phi
        self.y = y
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
    v = small_weights(size, Random(1))
    value = 0.0
    for _ in range(200):
        v = times(v / v.norm())
        if not all_finite(v.entries):
            return float("inf")
        previous, value = value, v.norm()
        if abs(value - previous) <= EPSILON**0.5 * value:
            break
    return value
