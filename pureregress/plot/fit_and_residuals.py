"""Figures of one model: its fitted curve, and its residuals."""

from __future__ import annotations

from typing import Protocol

from ..errors import PureRegressError
from ..models.base import Model
from ..scalars.type_aliases import Features, Values
from .axis_scales import Limits, Scale
from .models_and_data import Curves, Sample, view_of
from .panel import Panel, Pen
from .svg import BLUE, VERMILION, Figure

FIT = Pen(VERMILION)
PALE, DEEPER = "#fbe9dc", "#f2c3a0"
BAND_POINTS = 200  # An interval costs far more than a prediction.


class Band(Protocol):
    """A summary or a posterior."""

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
    across, largest = Scale(predicted, f"predicted {sample.target}"), max(map(abs, errors))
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
