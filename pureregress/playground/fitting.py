"""The Fit tab: a curve through the points, its band, its errors, and the code that gives it."""

from __future__ import annotations

import math
from typing import Callable, NamedTuple

from .. import bases, kernels
from ..bases.basis import Basis
from ..errors import PureRegressError, warn
from ..inference.posterior import posterior
from ..inference.summary import summarize
from ..metrics import root_mean_squared_error
from ..models.base import Model
from ..models.cross_validation import KernelRidgeCV, RidgeCV
from ..models.kernel_ridge import KernelRidge
from ..models.linear import Ridge
from .points import Axis, Points, significant
from .request import FieldError, Reply, Request

MAX_DEGREE, MAX_WAVES = 9, 5  # About ten features, which a slider can keep up with.
CURVE_POINTS, BAND_POINTS = 193, 49  # A band costs far more, and the page draws it smoothly.


class Shape(NamedTuple):
    """What a basis or kernel is made from: the x axis, and the sliders."""

    axis: Axis
    degree: int
    width: float

    def centers(self) -> list[float]:
        """As many as the degree, evenly spaced."""
        return list(map(self.axis.rounded, self.axis.grid(2 * self.degree + 1)[1::2]))

    def frequencies(self) -> list[float]:
        """The slowest wave makes half a turn across the view."""
        return [significant(k / self.axis.span, 3) for k in range(1, self.degree + 1)]

    def reach(self) -> float:
        return max(abs(self.axis.low), abs(self.axis.high))


FAMILIES: dict[str, Callable[[Shape], Basis | kernels.Kernel]] = {
    "polynomial": lambda s: bases.Polynomial(
        s.degree, center=s.axis.middle, scale=significant(s.axis.span / 2, 1)
    ),
    "gaussian": lambda s: bases.Gaussian(s.centers(), s.width),
    "sigmoid": lambda s: bases.Sigmoid(s.centers(), s.width),
    "fourier": lambda s: bases.Fourier(s.frequencies()),
    "rbf": lambda s: kernels.RBF(significant(0.5 / s.width**2, 3)),
    "polynomial-kernel": lambda s: kernels.Polynomial(s.degree, significant(s.reach() ** -2, 2)),
}


def fit(request: Request) -> Reply:
    """The points and their axes, and then the fit, or the reason why there is none."""
    points, family = Points(request), request.choice("family", FAMILIES)
    width = significant(request.number("width", 0.01, 1) * points.across.span, 2)
    degree = request.whole("degree", 1, MAX_WAVES if family == "fourier" else MAX_DEGREE)
    features = FAMILIES[family](Shape(points.across, degree, width))
    alpha, reply = request.number("alpha", 0, 1000), {**points.data(), "width": width}
    if 0 < alpha < 1e-12:  # The exact solver would work to as many digits as it has zeros.
        raise FieldError("alpha must be 0, or at least 1e-12", "alpha")
    if len(points.x) < 2:
        return reply
    try:
        model = _model(features, alpha).fit(points.x, points.y)
        curve = model.predict(points.across.grid(CURVE_POINTS)).tolist()
    except PureRegressError as error:
        return {**reply, "unfitted": str(error)}
    fitted = model.predict(points.x).tolist()
    left_out = getattr(model, "loo_errors_", [math.inf])[0]
    errors = {"training": root_mean_squared_error(points.y, fitted), "left_out": left_out**0.5}
    spread, band = _spread(model, points, alpha)
    figures = {name: value for name, value in (errors | spread).items() if math.isfinite(value)}
    code = _code(features, alpha, points)
    return reply | {
        "curve": curve,
        "fitted": fitted,
        "band": band,
        "figures": figures,
        "code": code,
    }


def _model(features: Basis | kernels.Kernel, alpha: float) -> Model:
    """Given one α to choose from, a CV model is the plain fit, with its leave-one-out error."""
    if isinstance(features, Basis):
        return RidgeCV([alpha], basis=features) if alpha else Ridge(0, basis=features)
    if alpha:
        return KernelRidgeCV([alpha], kernel=features, fit_intercept=True)
    return KernelRidge(0, kernel=features, fit_intercept=True)


def _spread(
    model: Model, points: Points, alpha: float
) -> tuple[dict[str, float], list[float] | None]:
    """The posterior's figures, and half the height of the 95% band along the x axis."""
    grid, figures = points.across.grid(BAND_POINTS), {}
    try:
        if alpha:
            spread = posterior(model, points.x, points.y)
            figures = {"noise": spread.noise_sd, "evidence": spread.log_evidence}
            intervals = spread.mean_interval(grid)
        else:
            intervals = summarize(model, points.x, points.y).mean_interval(grid)
    except PureRegressError as error:
        warn(f"there is no band: {error}")
        return {}, None
    halves = [(high - low) / 2 for low, high in intervals]
    return figures, halves if all(map(math.isfinite, halves)) else None


def _code(features: Basis | kernels.Kernel, alpha: float, points: Points) -> str:
    if isinstance(features, Basis):
        model, module, name, intercept = "Ridge", "bases", "basis", ""
    else:
        model, module, name, intercept = "KernelRidge", "kernels", "kernel", ", fit_intercept=True"
    spread = "posterior" if alpha else "summarize"
    lines = [
        f"from pureregress import {model}, {module}, {spread}",
        "",
        f"x = {points.x}",
        f"y = {points.y}",
        f"{name} = {module}.{features!r}",
        f"model = {model}(alpha={alpha!r}, {name}={name}{intercept}).fit(x, y)",
        "curve = model.predict(x)",
        f"band = {spread}(model, x, y).mean_interval(x)",
    ]
    return "\n".join(lines)
