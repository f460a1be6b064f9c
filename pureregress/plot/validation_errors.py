"""A figure of several models' errors, on their training rows and on test rows."""

from __future__ import annotations

import math

from ..metrics import root_mean_squared_error
from ..scalars.type_aliases import Features, Values
from .arguments import Models
from .axis_scales import Names, Scale
from .labels import shortened, width
from .panel import CIRCLE, RING, SQUARE, WIDTH, Panel, Pen, figure
from .regression_plots import samples_of
from .svg import BLUE, INK, VERMILION, WHITE, Figure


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
    names, train = samples_of(models, X, y)
    _, test = samples_of(models, X_test, y_test)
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
    train, test = errors
    label = "root mean squared error" if label is None else str(label)
    if not max(test) > 20 * min(test) > 0:
        return Scale([0, *train, *test], label), errors
    # A curve through every point has only rounding for its error, which may leave the picture.
    logs = [[math.log10(error or math.ulp(0)) for error in each] for each in errors]
    near = [value for each in logs for value in each if value > min(logs[1]) - 3]
    return Scale(near, label + " (log scale)", log=True), logs
