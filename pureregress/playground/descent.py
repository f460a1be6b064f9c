"""Gradient descent for a straight line b + wx through the points, over the loss's contours.

With m the mean of x and s its standard deviation, a move (Δb, Δw) from the minimum raises the loss
by ((Δb + m Δw)² + (s Δw)²) / 2. So a contour is a circle in Δb + m Δw and s Δw.
"""

from __future__ import annotations

import math
import warnings
from statistics import fmean, pstdev

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import ConvergenceWarning, PureRegressError, warn
from ..models.linear import LinearRegression
from ..solvers.gradient_descent import Epoch, GradientDescent
from ..solvers.loss import Loss
from .points import Axis, Points, significant
from .request import Reply, Request

EPOCHS, CONTOURS, CORNERS = 80, 12, 72


def descend(request: Request) -> Reply:
    """The map, and the path over it. The page gives the rate as a share of the largest stable."""
    points = Points(request)
    x, y, ends = points.x, points.y, [points.across.low, points.across.high]
    if len(set(x)) < 2:
        raise PureRegressError("a line needs two points with different x")
    if request.text("standard"):
        m, s = fmean(x), pstdev(x)
        x, ends = ([(v - m) / s for v in values] for values in (x, ends))
    best = LinearRegression().fit(x, y)
    minimum = Vector([best.intercept_, best.coef_[0]])
    reach = max(2 * max(points.up.span / 3, *map(abs, minimum)), 1e-9)
    axes = [Axis(weight - reach, weight + reach) for weight in minimum]
    start = minimum + reach * Vector([request.number(name, -1, 1) for name in ("b", "w")])

    loss = Loss(Matrix([[1, v] for v in x]), Vector(y), [0, 0])
    stable = 2 / loss.curvature()
    rate = significant(request.number("pace", 0.01, 1.2) * stable, 3)
    at_ends = Matrix([[1, v] for v in ends])
    path = [
        {"weights": w.tolist(), "loss": loss(w), "line": (at_ends @ w).tolist()}
        for w in _path(x, y, rate, start)
    ]
    return points.data() | {
        "axes": [axis.data() for axis in axes],
        "contours": _contours(minimum, fmean(x), pstdev(x), reach),
        "minimum": minimum.tolist(),
        "least": loss(minimum),
        "best": (at_ends @ minimum).tolist(),
        "rate": rate,
        "stable": stable,
        "path": path,
    }


def _path(x: list[float], y: list[float], rate: float, start: Vector) -> list[Vector]:
    """A descent that diverges is an error, but here it is the lesson: keep how far it went."""
    epochs: list[Epoch] = []
    solver = GradientDescent(rate, epochs=EPOCHS, start=start, on_epoch=epochs.append)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", ConvergenceWarning)
            LinearRegression(solver=solver).fit(x, y)
    except (PureRegressError, ConvergenceWarning) as trouble:
        cause = str(trouble).split(". ")[0]  # The rest is advice for a program.
        warn(f"{cause}. Change the rate, or centre and scale x.")
    return [start, *(epoch.weights for epoch in epochs)]


def _contours(minimum: Vector, m: float, s: float, reach: float) -> list[list[tuple[float, float]]]:
    """Rings out to the corners of the map, closer together near the minimum."""
    (b, w), widest = minimum, reach * math.hypot(1 + abs(m), s)
    turns = [math.tau * k / CORNERS for k in range(CORNERS + 1)]
    ring = [(math.cos(t) - m * math.sin(t) / s, math.sin(t) / s) for t in turns]
    radii = [widest * (k / CONTOURS) ** 1.7 for k in range(1, CONTOURS + 1)]
    return [[(b + r * db, w + r * dw) for db, dw in ring] for r in radii]
