"""Gradient descent: the loss by epoch and, for two weights, the path over the loss's contours."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError, warn
from ..exact.least_squares import solve
from ..linalg.eigen import eigh
from ..models.estimator import fit_of
from ..models.input_data import Data
from ..models.linear import LinearModel
from ..models.matching_columns import read_new
from ..scalars.argument_checks import require_weight
from ..scalars.arithmetic import TOLERABLE_ERROR
from ..scalars.type_aliases import Features, Values, Weights
from ..solvers.design_matrix import Design
from ..solvers.loss import Loss
from ..solvers.problem import Problem
from .arguments import by_name, reusable
from .axis_scales import Scale
from .panel import CIRCLE, CROSS, LIGHT, RING, WIDTH, Panel, Pen, figure, pens
from .svg import INK, Figure

HALF = 470
CONTOURS = 10
CONTOUR = Pen(LIGHT, 0.8)


def descent(
    model: LinearModel | Mapping[Any, LinearModel] | None = None,
    X: Features | None = None,
    y: Values | None = None,
    sample_weight: Weights = None,
    *,
    models: Mapping[Any, LinearModel] | None = None,
) -> Figure:
    """Draw how the loss fell, epoch by epoch, in gradient descent.

    If there are just two weights, and all the models minimise the same loss, it also draws the
    path of the weights over the contours of that loss.

    Args:
        model: A model that was fitted with `solvers.GradientDescent`, or a dict of such models.
        X: The rows that they were fitted to.
        y: The targets that they were fitted to.
        sample_weight: The weights of the rows, if the fit had any.
        models: Another way to pass the dict of models.

    Returns:
        A `Figure`, which shows by itself in a notebook, and has `save`.

    >>> from pureregress import LinearRegression, solvers
    >>> x, y = [1, 2, 3], [2, 4, 7]
    >>> model = LinearRegression(solver=solvers.GradientDescent(0.1)).fit(x, y)
    >>> "contours" in str(descent(model, x, y))
    True
    """
    given = model if models is None else models
    named = by_name(given) if isinstance(given, (Mapping, list, tuple)) else [("", given)]
    runs = [Run(name, run, pen) for (name, run), pen in zip(named, pens(len(named)))]
    X, y, sample_weight = reusable(X), reusable(y), reusable(sample_weight)
    first, *others = [run.problem(X, y, sample_weight) for run in runs]
    if len(runs[0].path[0]) == 2 and all(_loss_of(other) == _loss_of(first) for other in others):
        design = Design(first, float)
        loss = Loss(*design.without_weights(design.Phi, design.y), design.penalties)
        if all(run.minimised(loss) for run in runs):
            both = [_losses(runs, HALF), _paths(runs, first, loss)]
            return figure(both, "Loss by epoch, and the path of the weights", columns=2)
        warn("a run was fitted to other rows or weights than these, so no paths are drawn")
    return figure([_losses(runs, WIDTH)], "Loss by epoch")


class Run:
    """One model's descent. Its `path` begins at its start or, if it tuned itself, at epoch 1."""

    def __init__(self, name: str, model: object, pen: Pen) -> None:
        if not isinstance(model, LinearModel) or not hasattr(model, "history_"):
            raise PureRegressError(
                f"{repr(name) if name else 'this model'} has no history of descent: fit it with "
                "solver=solvers.GradientDescent()"
            )
        self.name = name
        self.model = model
        self.fit = fit_of(model)
        self.pen = replace(pen, width=1.6)
        self.losses: list[float] = [entry.loss for entry in model.history_]
        self.start: Vector | None = getattr(self.fit, "start", None)
        self.path: list[Vector] = [entry.weights for entry in model.history_]
        if self.start:
            self.path.insert(0, self.start)

    def problem(self, X: object, y: object, sample_weight: object) -> Problem:
        """The problem that this model was given, if it was fitted to these rows."""
        data = Data(read_new(self.model, X), y, sample_weight)
        require_weight(data.weights)
        return data.problem(self.fit.basis, self.fit.alpha, self.fit.fit_intercept)

    def minimised(self, loss: Loss) -> bool:
        """Whether this is the loss that it recorded last."""
        tolerance = TOLERABLE_ERROR * (loss(0 * self.path[-1]) + self.losses[-1])
        return not abs(loss(self.path[-1]) - self.losses[-1]) > tolerance


def _loss_of(problem: Problem) -> object:
    """Something that is equal for problems on the same targets whose contours are the same."""
    return problem.alpha, problem.intercept, [column.values for column in problem.features]


def _losses(runs: list[Run], width: int) -> Panel:
    losses = [v for run in runs for v in run.losses]
    lengths = [len(run.losses) for run in runs]
    if not math.isfinite(max(losses)):
        raise PureRegressError("the loss is too large for a float: rescale y")
    least = min(filter(None, losses), default=0)
    log = max(losses) > 30 * least > 0
    uneven = max(lengths) > 30 * min(lengths)
    heights = [[math.log10(v or least) if log else v for v in run.losses] for run in runs]
    up = Scale([v for run in heights for v in run], "loss (log scale)" if log else "loss", log)
    epochs = [math.log10(k) if uneven else k for k in range(1, max(lengths) + 1)]
    across = Scale(epochs, "epoch (log scale)", True) if uneven else Scale([0, 5, *epochs], "epoch")
    panel = Panel(across, up, "Loss by epoch", width)
    for run, values in zip(runs, heights):
        pen = run.pen if values[1:] else replace(run.pen, shape=run.pen.shape or CIRCLE)
        panel.line(zip(epochs, values), pen, run.name or "loss over all rows", spaced=True)
    return panel


def _paths(runs: list[Run], problem: Problem, loss: Loss) -> Panel:
    a, b = map(float, solve(problem.equations(problem.alpha)).coefficients()[-2:])
    names = ["intercept", *(f"weight of {term}" for term in problem.terms)][-2:]
    visited = zip(*[w for run in runs for w in run.path], (a, b))
    across, up = (Scale(_padded(values), name) for values, name in zip(visited, names))
    panel = Panel(across, up, "Path of the weights", HALF)
    for k, ring in enumerate(_rings(loss.hessian(), across.high - across.low, up.high - up.low)):
        panel.line([(a + x, b + y) for x, y in ring], CONTOUR, "" if k else "loss contours")
    for run in runs:
        panel.line([(w[0], w[1]) for w in run.path], run.pen, "", spaced=True)
        panel.line([(run.path[0][0], run.path[0][1])], replace(run.pen, width=0), "")
    label = " or ".join(sorted({"start" if run.start else "epoch 1" for run in runs})[::-1])
    starts = [(run.path[0][0], run.path[0][1]) for run in runs]
    panel.line(starts, Pen(INK, 0, shape=RING, fill="none"), label)
    panel.line([(a, b)], Pen(INK, 0, shape=CROSS), "minimum")
    return panel


def _padded(values: tuple[float, ...]) -> list[float]:
    margin = (max(values) - min(values)) / 6
    return [min(values) - margin, max(values) + margin]


def _rings(hessian: Matrix, width: float, height: float) -> Iterator[list[Vector]]:
    """The contours about the minimum: ellipses whose axes are the Hessian's eigenvectors."""
    view = Matrix.diagonal([width, height])
    values, vectors = eigh(view @ hessian @ view)
    stretch = math.sqrt(values[1] / max(values[0], values[1] / 1e5)) if values[1] else 1
    shape = view @ vectors @ Matrix.diagonal([stretch, 1])
    angles = [k * math.tau / 120 for k in range(121)]
    ellipse = [shape @ Vector([math.cos(angle), math.sin(angle)]) for angle in angles]
    for k in range(1, CONTOURS + 1):
        yield [(k / CONTOURS) ** 1.5 * point for point in ellipse]
