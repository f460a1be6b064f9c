"""A figure of how a model's weights shrink as the penalty α grows."""

from __future__ import annotations

import math
from collections.abc import Iterable

from ..errors import PureRegressError
from ..models.input_data import read_table
from ..models.linear import Lasso, Ridge
from ..models.matching_columns import read_new
from ..parameters import clone
from ..scalars.argument_checks import numbers, positive
from ..scalars.portability import as_ratio
from ..scalars.type_aliases import Features, Number, Values, Weights
from .arguments import reusable
from .axis_scales import Scale
from .panel import LIGHT, Panel, Pen, pens
from .svg import GREY, Figure

NAMED_WEIGHTS = 10  # If there are more, only the largest are coloured and named.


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
    y = reusable(y)
    s = reusable(sample_weight)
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
