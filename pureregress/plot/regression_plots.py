"""Figures of fitted models: their curves, residuals and errors, and their weights as α grows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

from ..errors import PureRegressError
from ..metrics import root_mean_squared_error
from ..models.base import Model, read_new
from ..models.input_data import Data, read_table
from ..models.linear import Lasso, Ridge
from ..parameters import clone
from ..scalars.argument_checks import numbers, positive
from ..scalars.portability import as_ratio
from ..scalars.type_aliases import Features, Number, Values, Weights
from .axis_scales import Limits, Names, Scale, checked_limits
from .panel import CIRCLE, LIGHT, RING, SQUARE, WIDTH, Panel, Pen, figure, pens
from .svg import BLUE, GREY, INK, VERMILION, WHITE, Figure, shortened, width

FIT = Pen(VERMILION)
PALE, DEEPER = "#fbe9dc", "#f2c3a0"
CURVE_POINTS = 600
BAND_POINTS = 200  # A band has fewer points, since an interval takes longer than a prediction.
SMALL = 320, 190  # The size of each of several panels.
NAMED_WEIGHTS = 10  # If there are more, only the largest are coloured and named.

Models = Mapping[Any, Model]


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


def validation(
    models: Models,
    X: Features,
    y: Values,
    X_test: Features,
    y_test: Values,
    *,
    title: str = "Training and test error",
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """Draw each model's root mean squared error on the training rows and on the test rows.

    The models keep the order of the dict. If their names do not fit side by side, they are listed
    down the left.

    Args:
        models: A dict of fitted models. Its keys name them in the figure.
        X: The rows that the models were fitted to.
        y: Their targets.
        X_test: Rows that the models have not seen.
        y_test: Their targets.
        title: The text above the figure.
        xlabel: The label of the x axis, in place of the usual one.
        ylabel: The same for the y axis.

    Returns:
        A `Figure`, which shows by itself in a notebook, and has `save`.

    >>> from pureregress import Ridge
    >>> x, y = [1, 2, 3], [2, 4, 7]
    >>> "training" in str(validation({"ridge": Ridge().fit(x, y)}, x, y, [4, 5], [9, 11]))
    True
    """
    (names, train), (_, test) = samples_of(models, X, y), samples_of(models, X_test, y_test)
    found = [[root_mean_squared_error(s.y, s.predict()) for s in each] for each in (train, test)]
    errors, heights = _error_axis(found, ylabel)
    places = list(map(float, range(len(names))))
    panel = Panel(Names(names, "model" if xlabel is None else str(xlabel)), errors, str(title))
    series = [list(zip(places, values)) for values in heights]
    if (max(map(width, names)) + 8) * len(names) > panel.width:
        listed = Names([shortened(name, 540) for name in names[::-1]], str(xlabel or ""))
        outer = max(WIDTH, max(map(width, listed.names)) + 480)
        panel = Panel(errors, listed, str(title), outer, max(26 * len(names), 120))
        series = [list(zip(values, places[::-1])) for values in heights]
    panel.line(series[0], Pen(BLUE, 1.6, "6 4", CIRCLE, WHITE), "training")
    panel.line(series[1], Pen(VERMILION, 2, "", SQUARE), "test")
    best = series[1][heights[1].index(min(heights[1]))]
    panel.line([best], Pen(INK, 0, shape=RING, fill="none"), "least test error")
    return figure([panel], panel.title or "Training and test error")


def _error_axis(errors: list[list[float]], label: str | None) -> tuple[Scale, list[list[float]]]:
    """The axis, and the errors' places on it. It is logarithmic if test errors differ widely."""
    (train, test), label = errors, "root mean squared error" if label is None else str(label)
    if not max(test) > 20 * min(test) > 0:
        return Scale([0, *train, *test], label), errors
    # A curve through every point has only rounding for its error, which may leave the picture.
    logs = [[math.log10(error or math.ulp(0)) for error in each] for each in errors]
    near = [value for each in logs for value in each if value > min(logs[1]) - 3]
    return Scale(near, label + " (log scale)", log=True), logs


def path(
    model: Ridge | Lasso,
    X: Features,
    y: Values,
    alphas: Iterable[Number],
    sample_weight: Weights = None,
    *,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
) -> Figure:
    """Draw how each weight shrinks as the penalty α grows.

    Args:
        model: A `Ridge` or a `Lasso`. It need not be fitted, because a copy is fitted for each α.
        X: The rows to fit, in any form that `fit` takes.
        y: Their targets.
        alphas: The values of α to try. They must be above 0, since the axis is logarithmic.
        sample_weight: How much each row counts. By default, they all count the same.
        title: The text above the figure.
        xlabel: The label of the x axis, in place of the usual one.
        ylabel: The same for the y axis.

    Returns:
        A `Figure`, which shows by itself in a notebook, and has `save`.

    >>> "x0" in str(path(Lasso(), [1, 2, 3], [2, 4, 7], alphas=[0.01, 0.1, 1, 10]))
    True
    """
    if not isinstance(model, (Ridge, Lasso)):
        raise PureRegressError("path takes a Ridge or a Lasso, not " + repr(model))
    checked = sorted({positive(alpha, "each of alphas") for alpha in numbers(alphas, "alphas")})
    table = read_new(model, X) if hasattr(model, "coef_") else read_table(X)
    y, s = reusable(y), reusable(sample_weight)
    fits = [clone(model).set_params(alpha=alpha).fit(table, y, s) for alpha in checked]
    weights = list(zip(*[map(float, fit.coef_) for fit in fits]))
    logs = [math.log10(top) - math.log10(bottom) for top, bottom in map(as_ratio, checked)]

    up = Scale([0, *(w for each in weights for w in each)], "weight")
    title = f"{type(model).__name__} path" if title is None else str(title)
    panel = Panel(Scale(logs, "alpha (log scale)", log=True), up, title)
    panel.line([(panel.x.low, 0), (panel.x.high, 0)], Pen(GREY, 1), "")
    by_size = sorted(range(len(weights)), key=lambda j: -max(map(abs, weights[j])))
    named, others = sorted(by_size[:NAMED_WEIGHTS]), by_size[NAMED_WEIGHTS:]
    for j in others:
        label = f"{len(others)} smaller" if j == others[0] else ""
        panel.line(zip(logs, _until_dropped(weights[j])), Pen(LIGHT, 1), label)
    for j, pen in zip(named, pens(len(named), marked=len(logs) == 1)):
        panel.line(zip(logs, _until_dropped(weights[j])), pen, fits[0].terms_[j], spaced=True)
    return panel.alone(xlabel, ylabel)


def _until_dropped(weights: tuple[float, ...]) -> tuple[float, ...]:
    """A line ends where its weight reaches 0 for good, so that lines do not pile up there."""
    last = max((k for k, weight in enumerate(weights) if weight), default=-1)
    return weights[: last + 2]


# Fitted models with their rows, and the two ways in which a figure shows a fit.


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
