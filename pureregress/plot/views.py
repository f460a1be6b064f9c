"""The two ways to show a fit: as a curve over one feature, or as predictions against targets."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Protocol

from ..errors import PureRegressError
from ..models.input_data import Data
from ..scalars.type_aliases import Features
from .axis_scales import Limits, Scale, checked_limits

CURVE_POINTS = 600


class Fitted(Protocol):
    """A fitted model with the rows to draw, and the names of its features and target."""

    data: Data
    y: tuple[float, ...]
    features: Sequence[str] | None
    target: str

    def predict(self, X: Features | None = None) -> list[float]: ...


class Curves:
    """The `points` that lie within `xlim`, and each model's curve across it."""

    labels = "data", "fit"

    def __init__(self, samples: Sequence[Fitted], xlim: Limits) -> None:
        self.first = first = samples[0]
        x = first.data.X.columns[0].to(float)
        left, right = checked_limits(xlim, "xlim")
        name = first.features[0] if first.features else "x"
        self.across = across = Scale(x, name).within(xlim, "xlim")
        self.points = [point for point in zip(x, first.y) if across.low <= point[0] <= across.high]
        low = min(x) if left is None else left
        high = max(x) if right is None else right
        self.zoom = max((high - low) / (max(x) - min(x) or math.inf), 1)
        shares = [k / CURVE_POINTS for k in range(CURVE_POINTS + 1)]
        self.grid = [low + (high - low) * share for share in shares]
        try:
            values = [sample.predict(self.grid) for sample in samples]
        except PureRegressError:  # A basis such as 1/x may have no value between the points.
            self.grid = sorted(set(x))
            values = [sample.predict(self.grid) for sample in samples]
        self.lines = [list(zip(self.grid, curve)) for curve in values]
        self.dots = [self.points] * len(samples)
        self.dot_size = 4 if len(self.points) <= 30 else 2.6  # Few points get large dots.

    def up(self, ylim: Limits, more: Iterable[float] = ()) -> Scale:
        """A y axis for the points and, as far as they stay near those, the curves and `more`."""
        y = [value for _, value in self.points]
        drawn = [value for curve in self.lines for _, value in curve]
        # An overfitted curve may leave the picture, so that the data do not shrink to a line.
        low, high = min(y or drawn), max(y or drawn)
        reach = (high - low) * (self.zoom - 0.5) or math.inf
        near = [value for value in [*drawn, *more] if low - reach <= value <= high + reach]
        return Scale([low, high, *(near or drawn)], self.first.target).within(ylim, "ylim")


class Agreement:
    """Each model's predictions against the targets, and the diagonal on which the two are equal."""

    labels = "rows", "predicted = actual"
    dot_size = 2.6

    def __init__(self, samples: Sequence[Fitted], xlim: Limits) -> None:
        self.dots = [list(zip(samples[0].y, sample.predict())) for sample in samples]
        self.values = [value for points in self.dots for point in points for value in point]
        self.target = samples[0].target
        self.across = across = Scale(self.values, f"actual {self.target}").within(xlim, "xlim")
        self.lines = [[(across.low, across.low), (across.high, across.high)]] * len(samples)

    def up(self, ylim: Limits, more: Iterable[float] = ()) -> Scale:
        """A y axis that matches the x axis."""
        return Scale([*self.values, *more], f"predicted {self.target}").within(ylim, "ylim")


def view_of(samples: Sequence[Fitted], xlim: Limits) -> Curves | Agreement:
    """The models' curves if they read one feature, the same in each, or else their predictions."""
    first = samples[0].data.X.columns[0].values
    if all([c.values for c in sample.data.X.columns] == [first] for sample in samples):
        return Curves(samples, xlim)
    return Agreement(samples, xlim)
