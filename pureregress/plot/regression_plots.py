"""Figures of fitted models over their data: their curves, and their residuals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from ..errors import PureRegressError
from ..models.base import Model
from ..models.input_data import Data
from ..models.matching_columns import read_new
from ..scalars.type_aliases import Features, Values
from .arguments import Models, by_name, reusable
from .axis_scales import Limits, Scale
from .panel import LIGHT, Panel, Pen, figure, pens
from .svg import BLUE, GREY, VERMILION, Figure
from .views import Curves, view_of

FIT = Pen(VERMILION)
PALE, DEEPER = "#fbe9dc", "#f2c3a0"
BAND_POINTS = 200  # A band has fewer points, since an interval takes longer than a prediction.
SMALL = 320, 190  # The size of each of several panels.


class Band(Protocol):
    """Anything that gives intervals to shade: a summary or a posterior."""

    def mean_interval(self, X: Features) -> list[tuple[float, float]]: ...
    def prediction_interval(self, X: Features) -> list[tuple[float, float]]: ...


def fit(
    model: Model,
    X: Features,
    y: Values,
    band: Band | None = None,
    xlim: Limits = None,
    ylim: Limits = None,
    *,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """Draw the data with the fitted curve.

    A model of several features has no such curve, so its predictions are drawn against y.

    Args:
        model: A fitted model of one target.
        X: The rows to draw, in any form that `fit` takes.
        y: Their targets.
        band: What `summarize` or `posterior` returns. Its 95% intervals are shaded around the
            curve. The model must have one feature.
        xlim: The range (low, high) of the x axis. An end that is None is chosen from the data.
        ylim: The same for the y axis.
        title: The text above the figure.
        xlabel: The label of the x axis, in place of the usual one.
        ylabel: The same for the y axis.

    Returns:
        A `Figure`, which shows by itself in a notebook, and has `save`.

    >>> from pureregress import LinearRegression
    >>> x, y = [1, 2, 3], [2, 4, 7]
    >>> str(fit(LinearRegression().fit(x, y), x, y))[:4]
    '<svg'
    """
    return _panel(Sample(model, X, y), title, band, xlim, ylim).alone(xlabel, ylabel)


def fit_figure(sample: Sample, title: str | None) -> Figure:
    """What `fit` draws by default, for a model whose rows have been checked already."""
    return _panel(sample, title, None, None, None).alone(None, None)


def residuals(
    model: Model,
    X: Features,
    y: Values,
    *,
    title: str = "Residuals",
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """Draw the residuals, y minus the prediction, against the predictions.

    A pattern in this figure is something that the model has missed.

    Args:
        model: A fitted model of one target.
        X: The rows to draw, in any form that `fit` takes.
        y: Their targets.
        title: The text above the figure.
        xlabel: The label of the x axis, in place of the usual one.
        ylabel: The same for the y axis.

    Returns:
        A `Figure`, which shows by itself in a notebook, and has `save`.

    >>> from pureregress import LinearRegression
    >>> x, y = [1, 2, 3], [2, 4, 7]
    >>> "predicted y" in str(residuals(LinearRegression().fit(x, y), x, y))
    True
    """
    sample = Sample(model, X, y)
    predicted = sample.predict()
    errors = [actual - value for actual, value in zip(sample.y, predicted)]
    across = Scale(predicted, f"predicted {sample.target}")
    largest = max(map(abs, errors))
    panel = Panel(across, Scale([-largest, largest], "residual"), str(title))
    panel.dots(zip(predicted, errors), BLUE, "actual − predicted")
    panel.line([(across.low, 0), (across.high, 0)], FIT, "no error")
    return panel.alone(xlabel, ylabel)


def _panel(sample: Sample, title: object, band: Band | None, xlim: Limits, ylim: Limits) -> Panel:
    """The data and the fit, over the band if there is one."""
    title = f"{type(sample.model).__name__} fit" if title is None else str(title)
    shown = view_of([sample], xlim)
    wide, narrow = ([], []) if band is None else _intervals(band, shown)
    edges = [edge for _, low, high in wide + narrow for edge in (low, high)]
    panel = Panel(shown.across, shown.up(ylim, edges), title)
    if band is not None:
        panel.band(wide, PALE, "95% for a new observation")
        panel.band(narrow, DEEPER, "95% for the mean")
    panel.dots(shown.dots[0], BLUE, shown.labels[0], shown.dot_size)
    panel.line(shown.lines[0], FIT, shown.labels[1])
    panel.legend.keys = panel.legend.keys[-2:] + panel.legend.keys[-3::-1]  # From the inside out.
    return panel


def _intervals(band: Band, shown: object) -> list[list[tuple[float, float, float]]]:
    """(x, low, high) along the curve: first for a new observation, and then for the mean."""
    if not isinstance(shown, Curves):
        raise PureRegressError("a band is drawn around a curve, so it needs a model of one feature")
    if not hasattr(band, "prediction_interval"):
        raise PureRegressError(
            "band must be what summarize(model, X, y) or posterior(model, X, y) returns, not "
            + repr(band)
        )
    grid = [*shown.grid[: -1 : len(shown.grid) // BAND_POINTS or 1], shown.grid[-1]]
    both = band.prediction_interval(grid), band.mean_interval(grid)
    return [[(x, low, high) for x, (low, high) in zip(grid, each)] for each in both]


def compare(
    models: Models,
    X: Features,
    y: Values,
    *,
    xlim: Limits = None,
    ylim: Limits = None,
    title: str = "Fits compared",
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """Draw the curves of several models over the same data. The models must have one feature.

    Args:
        models: A dict of fitted models. Its keys name them in the figure.
        X: The rows to draw, in any form that `fit` takes.
        y: Their targets.
        xlim: The range (low, high) of the x axis. An end that is None is chosen from the data.
        ylim: The same for the y axis.
        title: The text above the figure.
        xlabel: The label of the x axis, in place of the usual one.
        ylabel: The same for the y axis.

    Returns:
        A `Figure`, which shows by itself in a notebook, and has `save`.

    >>> from pureregress import Ridge
    >>> x, y = [1, 2, 3], [2, 4, 7]
    >>> models = {"weak": Ridge(0.1).fit(x, y), "strong": Ridge(9).fit(x, y)}
    >>> "strong" in str(compare(models, x, y))
    True
    """
    names, samples = samples_of(models, X, y)
    shown = view_of(samples, xlim)
    if not isinstance(shown, Curves):
        raise PureRegressError(
            "compare draws curves, so the models must all have the same one feature: "
            "for several, try plot.panels or plot.validation"
        )
    panel = Panel(shown.across, shown.up(ylim), str(title))
    panel.dots(shown.points, GREY if len(shown.points) <= 200 else LIGHT, "data", shown.dot_size)
    for name, curve, pen in zip(names, shown.lines, pens(len(names))):
        panel.line(curve, pen, name, spaced=True)
    return panel.alone(xlabel, ylabel)


def panels(
    models: Models,
    X: Features,
    y: Values,
    *,
    xlim: Limits = None,
    ylim: Limits = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """Draw each model as `fit` does, side by side and on the same axes.

    Args:
        models: A dict of fitted models. Its keys name them in the figure.
        X: The rows to draw, in any form that `fit` takes.
        y: Their targets.
        xlim: The range (low, high) of the x axis. An end that is None is chosen from the data.
        ylim: The same for the y axis.
        xlabel: The label of the x axis, in place of the usual one.
        ylabel: The same for the y axis.

    Returns:
        A `Figure`, which shows by itself in a notebook, and has `save`.

    >>> from pureregress import Ridge
    >>> x, y = [1, 2, 3], [2, 4, 7]
    >>> "weak" in str(panels({"weak": Ridge(0.1).fit(x, y), "strong": Ridge(9).fit(x, y)}, x, y))
    True
    """
    names, samples = samples_of(models, X, y)
    shown = view_of(samples, xlim)
    up = shown.up(ylim)
    drawn = [Panel(shown.across, up, name, *SMALL) for name in names]
    for panel, points, line in zip(drawn, shown.dots, shown.lines):
        panel.dots(points, BLUE, "", 0.8 * shown.dot_size)
        panel.line(line, FIT, "")
        panel.relabel(xlabel, ylabel)
    return figure(drawn, "Fits: " + ", ".join(names), 2 if len(names) == 4 else min(len(names), 3))


class Sample:
    """A fitted model and some rows, as floats, with the best names that we have for them."""

    def __init__(self, model: Model, X: Features, y: Values, target: str | None = None) -> None:
        if not isinstance(model, Model):
            raise PureRegressError("a plot takes a fitted model of one target, not " + repr(model))
        self.model = model
        self.data = Data(read_new(model, X), y, None)
        self.y = self.data.y.to(float)
        self.features: Sequence[str] | None = (
            getattr(model, "feature_names_in_", None) or self.data.X.names
        )
        names = [target, getattr(y, "name", None), *getattr(y, "columns", [])]
        self.target = next((name for name in names if name and isinstance(name, str)), "y")

    def predict(self, X: Features | None = None) -> list[float]:
        """The model's predictions, by default at these rows."""
        return list(map(float, self.model.predict(self.data.X if X is None else X)))


def samples_of(models: object, X: Features, y: Values) -> tuple[list[str], list[Sample]]:
    """The names in a dict of models, and each model with these rows."""
    named = by_name(models)
    X, y = reusable(X), reusable(y)
    return [name for name, _ in named], [Sample(model, X, y) for _, model in named]
