"""Figures of one model: its fitted curve, and its residuals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import PureRegressError
from ..models.base import Model
from ..scalars.type_aliases import Features, Values
from .axis_scales import Limits, Scale
from .models_and_data import Curves, Sample
from .panel import Panel, Pen, figure
from .svg import BLUE, VERMILION, Figure

if TYPE_CHECKING:
    from typing import Protocol

    class Band(Protocol):  # A summary or a posterior.
        def mean_interval(self, X: Features) -> list[tuple[float, float]]: ...
        def prediction_interval(self, X: Features) -> list[tuple[float, float]]: ...


FIT = Pen(VERMILION)
PALE, DEEPER = "#fbe9dc", "#f2c3a0"
BAND_POINTS = 200  # An interval costs far more than a prediction.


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
    return fit_figure(Sample(model, X, y), title, xlabel, ylabel, band, xlim, ylim)


def fit_figure(
    sample: Sample,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    band: Band | None = None,
    xlim: Limits = None,
    ylim: Limits = None,
) -> Figure:
    """What `fit` draws, for a model whose rows have been checked already."""
    title = f"{type(sample.model).__name__} fit" if title is None else str(title)
    if sample.model.n_features_in_ == 1:
        return one_panel_figure(_curve(Curves([sample], xlim), band, ylim, title), xlabel, ylabel)
    if band is not None:
        raise PureRegressError("a band is drawn around a curve, so it needs a model of one feature")
    predicted = sample.predict(sample.data.X)
    panel = Panel(*actual_and_predicted(sample, predicted, xlim, ylim), title)
    panel.dots(zip(sample.y, predicted), BLUE, "rows")
    panel.line([(panel.x.low,) * 2, (panel.x.high,) * 2], FIT, "predicted = actual")
    return one_panel_figure(panel, xlabel, ylabel)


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
    predicted = sample.predict(sample.data.X)
    errors = [actual - value for actual, value in zip(sample.y, predicted)]
    across, largest = Scale(predicted, f"predicted {sample.target}"), max(map(abs, errors))
    panel = Panel(across, Scale([-largest, largest], "residual"), str(title))
    panel.dots(zip(predicted, errors), BLUE, "actual − predicted")
    panel.line([(across.low, 0), (across.high, 0)], FIT, "no error")
    return one_panel_figure(panel, xlabel, ylabel)


def _curve(shown: Curves, band: Band | None, ylim: Limits, title: str) -> Panel:
    grid = [*shown.grid[: -1 : len(shown.grid) // BAND_POINTS or 1], shown.grid[-1]]
    bands = [] if band is None else _bands(band, grid)
    edges = [edge for intervals, _, _ in bands for interval in intervals for edge in interval]
    panel = Panel(shown.across, shown.up(ylim, edges), title)
    for intervals, colour, label in bands:
        panel.band([(x, *interval) for x, interval in zip(grid, intervals)], colour, label)
    panel.dots(shown.points, BLUE, "data", shown.dot_size())
    panel.line(shown.curves[0], FIT, "fit")
    panel.legend.keys = panel.legend.keys[-2:] + panel.legend.keys[-3::-1]  # From the inside out.
    return panel


def _bands(band: Band, grid: list[float]) -> list[tuple[list[tuple[float, float]], str, str]]:
    """The intervals, colour and label of the wide band, and then of the narrow one."""
    if not hasattr(band, "prediction_interval"):
        raise PureRegressError(
            "band must be what summarize(model, X, y) or posterior(model, X, y) returns, not "
            + repr(band)
        )
    return [
        (band.prediction_interval(grid), PALE, "95% for a new reading"),
        (band.mean_interval(grid), DEEPER, "95% for the mean"),
    ]


def actual_and_predicted(
    sample: Sample, predicted: Sequence[float], xlim: Limits, ylim: Limits
) -> tuple[Scale, Scale]:
    """Two equal axes, which hold the targets and these predictions."""
    both = [*sample.y, *predicted]
    across, up = Scale(both, f"actual {sample.target}"), Scale(both, f"predicted {sample.target}")
    return across.within(xlim, "xlim"), up.within(ylim, "ylim")


def relabel(panel: Panel, xlabel: str | None, ylabel: str | None) -> None:
    """Put the labels that were asked for in place of the usual ones."""
    for scale, label in ((panel.x, xlabel), (panel.y, ylabel)):
        scale.label = scale.label if label is None else str(label)


def one_panel_figure(panel: Panel, xlabel: str | None, ylabel: str | None) -> Figure:
    """A figure of one panel."""
    relabel(panel, xlabel, ylabel)
    return figure([panel], panel.title or "A regression")
