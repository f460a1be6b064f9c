"""Gradient descent: the loss by epoch and, for two weights, the path over the loss's contours."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from ..core.matrix import Matrix, scale_rows
from ..core.vector import Vector
from ..errors import PureRegressError
from ..linalg.eigen import eigh
from ..models.data import Data
from ..models.linear import LinearModel
from ..models.model import fit_of, read_new
from ..scalars.targets import require_weight
from ..solvers.design import Design
from ..solvers.exact import solve_problem
from .figures import HEIGHT, WIDTH
from .panel import Panel
from .scales import Scale
from .svg import BLUE, GREY, INK, VERMILION, Figure

HALF, CONTOURS = 470, 10


def descent(model: LinearModel, X: Any, y: Any, sample_weight: Any = None) -> Figure:
    """The history of a model that GradientDescent fitted to these rows.

    >>> from pureregress import LinearRegression, solvers
    >>> x, y = [1, 2, 3], [2, 4, 7]
    >>> model = LinearRegression(solver=solvers.GradientDescent(0.1)).fit(x, y)
    >>> "contours" in str(descent(model, x, y))
    True
    """
    if not hasattr(model, "history_"):
        raise PureRegressError(
            "this model has no history of descent: fit it with solver=solvers.GradientDescent()"
        )
    data = Data(read_new(model, X), y, sample_weight)
    require_weight(data.weights)
    if len(model.history_[0].weights) != 2:
        return Figure([_losses(model, WIDTH).drawn()], WIDTH, HEIGHT, "Loss by epoch")
    parts = [_losses(model, HALF).drawn(), _path(model, data).drawn(HALF)]
    return Figure(parts, 2 * HALF, HEIGHT, "Loss by epoch, and the path of the weights")


def _losses(model: LinearModel, width: int) -> Panel:
    epochs, losses = [e.epoch for e in model.history_], [e.loss for e in model.history_]
    if not math.isfinite(max(losses)):
        raise PureRegressError("the loss is too large for a float: rescale y")
    least = min(filter(None, losses), default=0)
    log = max(losses) > 100 * least > 0
    if log:
        losses = [math.log10(loss or least) for loss in losses]
    up = Scale(losses, "loss (log scale)" if log else "loss", log)
    panel = Panel(Scale([0, 5, *epochs], "epoch"), up, "Loss by epoch", width, HEIGHT)
    draw = panel.line if len(epochs) > 1 else panel.dots
    draw(zip(epochs, losses), BLUE, "loss over all rows")
    return panel


def _path(model: LinearModel, data: Data) -> Panel:
    fit = fit_of(model)
    problem = data.problem(fit.basis, fit.alpha, fit.fit_intercept)
    a, b = map(float, solve_problem(problem).coefficients()[-2:])
    path = [(w[0], w[1]) for w in (entry.weights for entry in model.history_)]
    names = ["intercept", *(f"weight of {term}" for term in model.terms_)][-2:]
    across, up = (Scale(_padded(v), name) for v, name in zip(zip(*path, (a, b)), names))
    panel = Panel(across, up, "Path of the weights", HALF, HEIGHT)
    design = Design(problem, float)
    gram = scale_rows(design.weights, design.Phi).T @ design.Phi + Matrix.diagonal(design.penalties)
    for k, ring in enumerate(_rings(gram, across.high - across.low, up.high - up.low)):
        panel.line([(a + x, b + y) for x, y in ring], GREY, "" if k else "loss contours", 0.8)
    panel.line(path, VERMILION, "path")
    panel.dots(path[:1], VERMILION, "epoch 1", 4)
    panel.dots([(a, b)], INK, "minimum", 4)
    return panel


def _padded(values: tuple[float, ...]) -> list[float]:
    margin = (max(values) - min(values)) / 3
    return [min(values) - margin, max(values) + margin]


def _rings(gram: Matrix, width: float, height: float) -> Iterator[list[Vector]]:
    """The contours about the minimum: ellipses whose axes are the Gram matrix's eigenvectors."""
    view = Matrix.diagonal([width, height])
    values, vectors = eigh(view @ gram @ view)
    stretch = math.sqrt(values[1] / max(values[0], values[1] / 1e5)) if values[1] else 1
    shape = view @ vectors @ Matrix.diagonal([stretch, 1])
    circle = [
        Vector([math.cos(k * math.tau / 120), math.sin(k * math.tau / 120)]) for k in range(121)
    ]
    for k in range(1, CONTOURS + 1):
        yield [(k / CONTOURS) ** 1.5 * (shape @ point) for point in circle]
