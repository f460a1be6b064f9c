"""Gradient descent for a straight line b + wx through the points, on a contour map of the loss.

With m the mean of x and s its standard deviation, a move (Δb, Δw) from the minimum raises the loss
by ((Δb + m Δw)² + (s Δw)²) / 2. So a contour is a circle in Δb + m Δw and s Δw.
"""

import math
from statistics import fmean, pstdev

from ..core.descent import gradient
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..models.linear import LinearRegression
from ..solvers.loss import Loss
from .points_and_axes import Axis, Points, significant
from .request_fields import Reply, Request

STEPS = 80
CONTOURS = 12
CORNERS = 72
NO_PENALTY = [0, 0]


def descend(request: Request) -> Reply:
    """Run gradient descent on the points.

    Args:
        request: The points; `pace`, the learning rate as a share of the largest stable one; `b`
            and `w`, the start's place on the map from -1 to 1; and `standard`, which is set if x
            is to be centred and scaled.

    Returns:
        The contour map, every step, and x at the two `ends` of the plot. The map, the `ends` and a
        step's `weights` are for the scaled x. Its `intercept` and `slope` are in the points' units.
    """
    points = Points(request)
    if len(set(points.x)) < 2:
        raise PureRegressError("a line needs two points with different x")
    center, scale = (fmean(points.x), pstdev(points.x)) if request.text("standard") else (0, 1)
    x = [(v - center) / scale for v in points.x]
    y = points.y
    ends = [(v - center) / scale for v in (points.across.low, points.across.high)]
    best = LinearRegression().fit(x, y)
    minimum = Vector([best.intercept_, best.coef_[0]])
    y_span = Axis.around(y).span
    reach = max(2 * max(y_span / 3, *map(abs, minimum)), 1e-9)
    path = [minimum + reach * Vector([request.number(name, -1, 1) for name in ("b", "w")])]

    loss = Loss(Matrix([[1, v] for v in x]), Vector(y), NO_PENALTY)
    stable = 2 / loss.curvature()
    rate = significant(request.number("pace", 0.01, 1.2) * stable, 3)
    for _ in range(STEPS):
        path.append(path[-1] - rate * gradient(loss.Phi, loss.y, path[-1], NO_PENALTY))

    return points.data() | {
        "axes": [Axis(weight - reach, weight + reach).data() for weight in minimum],
        "contours": _contours(minimum, fmean(x), pstdev(x), reach),
        "minimum": minimum.tolist(),
        "least": loss(minimum),
        "near_least": 1.01 * loss(minimum) + 1e-9 * y_span**2,  # Up to this, it has converged.
        "ends": ends,
        "rate": rate,
        "stable": stable,
        "path": [{"weights": w.tolist(), "loss": loss(w)} | _line(w, center, scale) for w in path],
    }


def _line(weights: Vector, center: float, scale: float) -> Reply:
    """The intercept and the slope, against x itself, of b + w (x − center) / scale."""
    b, w = weights
    return {"intercept": b - w * center / scale, "slope": w / scale}


def _contours(minimum: Vector, m: float, s: float, reach: float) -> list[list[tuple[float, float]]]:
    """Ellipses of equal loss out to the corners of the map, closer together near the minimum."""
    b, w = minimum
    widest = reach * math.hypot(1 + abs(m), s)
    turns = [math.tau * k / CORNERS for k in range(CORNERS + 1)]
    ring = [(math.cos(t) - m * math.sin(t) / s, math.sin(t) / s) for t in turns]
    radii = [widest * (k / CONTOURS) ** 1.7 for k in range(1, CONTOURS + 1)]
    return [[(b + r * db, w + r * dw) for db, dw in ring] for r in radii]
