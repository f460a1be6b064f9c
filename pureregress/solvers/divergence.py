"""Telling that a descent diverges, and what rate would not.

With λ the loss's largest curvature, and momentum β, full batches converge only if ηλ < 2 (1 + β).
"""

from __future__ import annotations

from ..errors import PureRegressError
from ..scalars.arithmetic import all_finite
from .loss import Loss

BLOWN_UP = 1e8  # No noise of a stable descent raises the loss this many times.


class Watch:
    """A watch on the losses of one descent, whose `usual` loss is that of small weights."""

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
