"""A fit and its residuals."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..errors import PureRegressError
from ..models.data import Data
from ..models.model import Model, read_new
from .panel import Panel
from .scales import Scale
from .svg import BLUE, VERMILION, Figure

WIDTH, HEIGHT, CURVE_POINTS = 640, 420, 600


class Sample:
    """A fitted model and some rows, as floats, with the best names that we have for them."""

    def __init__(self, model: Model, X: Any, y: Any, target: str | None = None) -> None:
        if not isinstance(model, Model):
            raise PureRegressError("a plot takes a fitted model of one target, not " + repr(model))
        self.model, self.data = model, Data(read_new(model, X), y, None)
        self.y = self.data.y.to(float)
        self.features = getattr(model, "feature_names_in_", None) or self.data.X.names
        names = [target, getattr(y, "name", None), *getattr(y, "columns", [])]
        self.target = next((name for name in names if name and isinstance(name, str)), "y")

    def predict(self, X: Any) -> list[float]:
        return list(map(float, self.model.predict(X)))


def fit(
    model: Model,
    X: Any,
    y: Any,
    *,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """The data with the fitted curve or, for several features, predicted against actual.

    >>> from pureregress import LinearRegression
    >>> x, y = [1, 2, 3], [2, 4, 7]
    >>> str(fit(LinearRegression().fit(x, y), x, y))[:4]
    '<svg'
    """
    return fit_figure(Sample(model, X, y), title, xlabel, ylabel)


def fit_figure(
    sample: Sample, title: str | None = None, xlabel: str | None = None, ylabel: str | None = None
) -> Figure:
    """The same, for a sample."""
    draw = _curve if sample.model.n_features_in_ == 1 else _against_actual
    title = f"{type(sample.model).__name__} fit" if title is None else str(title)
    return _alone(draw(sample, title, WIDTH, HEIGHT), xlabel, ylabel)


def residuals(
    model: Model,
    X: Any,
    y: Any,
    *,
    title: str = "Residuals",
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """Actual less predicted, against predicted. A pattern here is what the model has missed.

    >>> from pureregress import LinearRegression
    >>> x, y = [1, 2, 3], [2, 4, 7]
    >>> "predicted y" in str(residuals(LinearRegression().fit(x, y), x, y))
    True
    """
    sample = Sample(model, X, y)
    predicted = sample.predict(sample.data.X)
    errors = [actual - value for actual, value in zip(sample.y, predicted)]
    across, largest = Scale(predicted, f"predicted {sample.target}"), max(map(abs, errors))
    panel = Panel(across, Scale([-largest, largest], "residual"), str(title), WIDTH, HEIGHT)
    panel.dots(zip(predicted, errors), BLUE, "actual − predicted")
    panel.line([(across.low, 0), (across.high, 0)], VERMILION, "no error")
    return _alone(panel, xlabel, ylabel)


def panels(models: Mapping[str, Model], x: Any, y: Any) -> Figure:
    """Several fits to one feature, three abreast."""
    width, height, parts = 320, 270, []
    for k, (name, model) in enumerate(models.items()):
        panel = _curve(Sample(model, x, y), name, width, height)
        parts.append(panel.drawn(k % 3 * width, k // 3 * height))
    return Figure(parts, 3 * width, (len(models) + 2) // 3 * height, "Fits: " + ", ".join(models))


def _curve(sample: Sample, title: str, width: int, height: int) -> Panel:
    x, y = sample.data.X.columns[0].to(float), sample.y
    low, high = min(x), max(x)
    grid = [low + (high - low) * (k / CURVE_POINTS) for k in range(CURVE_POINTS + 1)]
    try:
        curve = sample.predict(grid)
    except PureRegressError:  # A basis such as 1/x may have no value between the points.
        grid = sorted(x)
        curve = sample.predict(grid)
    # An overfitted curve may leave the picture, so that the data do not shrink to a line.
    reach = (max(y) - min(y)) / 2
    seen = [value for value in curve if min(y) - reach <= value <= max(y) + reach] or curve
    across = Scale(x, sample.features[0] if sample.features else "x")
    panel = Panel(across, Scale([*y, *seen], sample.target), title, width, height)
    panel.dots(zip(x, y), BLUE, "data", 4 if len(x) <= 30 else 2.6 if width == WIDTH else 1.9)
    panel.line(zip(grid, curve), VERMILION, "fit")
    return panel


def _against_actual(sample: Sample, title: str, width: int, height: int) -> Panel:
    predicted = sample.predict(sample.data.X)
    both = [*sample.y, *predicted]
    across, up = Scale(both, f"actual {sample.target}"), Scale(both, f"predicted {sample.target}")
    panel = Panel(across, up, title, width, height)
    panel.dots(zip(sample.y, predicted), BLUE, "rows")
    panel.line([(across.low, up.low), (across.high, up.high)], VERMILION, "predicted = actual")
    return panel


def _alone(panel: Panel, xlabel: str | None, ylabel: str | None) -> Figure:
    for scale, label in ((panel.x, xlabel), (panel.y, ylabel)):
        scale.label = scale.label if label is None else str(label)
    return Figure([panel.drawn()], WIDTH, HEIGHT, panel.title or "A regression")
