"""Fitted models with their rows, and the two ways in which a figure shows a fit."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import PureRegressError
from ..models.base import Model, read_new
from ..models.input_data import Data
from ..scalars.type_aliases import Features, Values
from .axis_scales import Limits, Scale, checked_limits

CURVE_POINTS = 600


class Sample:
    """A fitted model and some rows, as floats, with the best names that we have for them."""

    def __init__(self, model: Model, X: Features, y: Values, target: str | None = None) -> None:
        if not isinstance(model, Model):
            raise PureRegressError("a plot takes a fitted model of one target, not " + repr(model))
        self.model, self.data = model, Data(read_new(model, X), y, None)
        self.y = self.data.y.to(float)
        self.features = getattr(model, "feature_names_in_", None) or self.data.X.names
        names = [target, getattr(y, "name", None), *getattr(y, "columns", [])]
        self.target = next((name for name in names if name and isinstance(name, str)), "y")

    def predict(self, X: Features | None = None) -> list[float]:
        """The model's predictions, by default at these rows."""
        return list(map(float, self.model.predict(self.data.X if X is None else X)))


def by_name(models: object) -> list[tuple[str, Any]]:
    """The name, as text, and the model, for each entry of a dict."""
    if not isinstance(models, Mapping) or not models:
        raise PureRegressError(
            'models must be a dict of fitted models by name, such as {"line": model}, not '
            + repr(models)
        )
    return [(f"{key:g}" if isinstance(key, float) else str(key), models[key]) for key in models]


def reusable(values: Any) -> Any:
    """The values, in a form that can be read more than once, as an iterator cannot."""
    return list(values) if isinstance(values, Iterator) else values


def samples_of(models: object, X: Features, y: Values) -> tuple[list[str], list[Sample]]:
    """The names in a dict of models, and each model with these rows."""
    named, X, y = by_name(models), reusable(X), reusable(y)
    return [name for name, _ in named], [Sample(model, X, y) for _, model in named]


class Curves:
    """The `points` that lie within `xlim`, and each model's curve across it."""

    labels = "data", "fit"

    def __init__(self, samples: Sequence[Sample], xlim: Limits) -> None:
        self.first = first = samples[0]
        x, (left, right) = first.data.X.columns[0].to(float), checked_limits(xlim, "xlim")
        name = first.features[0] if first.features else "x"
        self.across = across = Scale(x, name).within(xlim, "xlim")
        self.points = [point for point in zip(x, first.y) if across.low <= point[0] <= across.high]
        low, high = min(x) if left is None else left, max(x) if right is None else right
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

    labels, dot_size = ("rows", "predicted = actual"), 2.6

    def __init__(self, samples: Sequence[Sample], xlim: Limits) -> None:
        self.dots = [list(zip(samples[0].y, sample.predict())) for sample in samples]
        self.values = [value for points in self.dots for point in points for value in point]
        self.target = samples[0].target
        self.across = across = Scale(self.values, f"actual {self.target}").within(xlim, "xlim")
        self.lines = [[(across.low, across.low), (across.high, across.high)]] * len(samples)

    def up(self, ylim: Limits, more: Iterable[float] = ()) -> Scale:
        """A y axis that matches the x axis."""
        return Scale([*self.values, *more], f"predicted {self.target}").within(ylim, "ylim")


def view_of(samples: Sequence[Sample], xlim: Limits) -> Curves | Agreement:
    """The models' curves if they read one feature, the same in each, or else their predictions."""
    first = samples[0].data.X.columns[0].values
    if all([c.values for c in sample.data.X.columns] == [first] for sample in samples):
        return Curves(samples, xlim)
    return Agreement(samples, xlim)
