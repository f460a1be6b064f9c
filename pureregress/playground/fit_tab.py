"""The Fit tab: a curve through the points, its 95% band, its errors, and Python that repeats it."""

import cmath
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Callable, Union

from .. import bases, kernels
from ..bases.basis import Basis, BasisLike
from ..errors import PureRegressError
from ..inference.posterior import posterior
from ..inference.summary import summarize
from ..metrics import root_mean_squared_error
from ..models.base import Model
from ..models.kernel_ridge import KernelModel, KernelRidge
from ..models.linear import Ridge
from ..models.ridge_cv import KernelRidgeCV, RidgeCV
from .points_and_axes import Axis, Points, significant
from .request_fields import FieldError, Reply, Request

Features = Union[Basis, kernels.Kernel]
Interval = tuple[float, float]
Band = list[list[float]]

MAX_DEGREE, MAX_WAVES = 9, 5  # About ten features, which a slider can keep up with.
NEARLY_ZERO = 1e-100  # RidgeCV needs α > 0, and its errors tend to those of α = 0.
ERROR_DECIMALS = 50  # A left-out error smaller than this comes only from NEARLY_ZERO.

WIDTH, HEIGHT = 640, 380  # The largest size of the plot, in pixels.
TOLERANCE = 0.75  # About how many pixels a straight line may stray from the edge.
BAND_GRID = 41
MAX_HALVINGS = 5  # The last halving leaves samples half a pixel apart.
CURVE_GRID = 193  # A curve costs far less than a band, so it also gets a fine, even grid.

# Each makes its basis or kernel from a range `a` around the data's x, the degree and the width.
FAMILIES: dict[str, Callable[[Axis, int, float], Features]] = {
    "polynomial": lambda a, degree, _: bases.Polynomial(
        degree, center=a.middle, scale=significant(a.span / 2, 1)
    ),
    "gaussian": lambda a, count, width: bases.Gaussian(a.centers(count), width),
    "sigmoid": lambda a, count, width: bases.Sigmoid(a.centers(count), width),
    "fourier": lambda a, count, _: bases.Fourier(  # The slowest makes half a wave across `a`.
        [significant(k / a.span, 3) for k in range(1, count + 1)]
    ),
    "rbf": lambda a, _, width: kernels.RBF(significant(0.5 / width**2, 3)),
    "polynomial-kernel": lambda a, degree, _: kernels.Polynomial(
        degree, significant(max(-a.low, a.high) ** -2, 2)
    ),
}


def fit(request: Request) -> Reply:
    """Fit the chosen model to the points.

    Args:
        request: The points, the `family` of the model, and its `degree`, `width` and `alpha`.

    Returns:
        The points and their axes, and the fit if there is one. There is none for a single point,
        for a kernel with no penalty, or if rounding errors would spoil it.
    """
    points = Points(request)
    family = request.choice("family", FAMILIES)
    around = Axis.around(points.x)  # Not the plot's own axis: a fit depends on the data alone.
    width = significant(request.number("width", 0.01, 1) * around.span, 2)
    degree = request.whole("degree", 1, MAX_WAVES if family == "fourier" else MAX_DEGREE)
    origin = _origin(around) if family == "polynomial-kernel" else 0
    features = FAMILIES[family](Axis(around.low - origin, around.high - origin), degree, width)
    alpha = request.number("alpha", 0, 1000)
    reply = points.data() | {"width": width}
    if 0 < alpha < 1e-12:  # The exact solver would work to as many digits as it has zeros.
        raise FieldError("alpha must be 0, or at least 1e-12", "alpha")
    if len(points.x) > 1:
        with suppress(PureRegressError):  # The page says why there is no curve.
            reply |= _results(features, alpha, points, origin)
    return reply


def _origin(around: Axis) -> float:
    """Where the polynomial kernel measures x from: 0 if that is on the axis, or else its middle.

    Far from 0, as years are, (γxz + 1)ᵈ is nearly the same for every two points. Only huge weights
    could then tilt the curve, and even a small penalty would hold it flat.
    """
    return 0 if around.low <= 0 <= around.high else around.middle


def _minus(name: str, origin: float) -> str:
    """The Python for this name measured from the origin, such as "x - 2018"."""
    sign = "-" if origin > 0 else "+"
    return f"{name} {sign} {abs(origin)!r}".removesuffix(".0") if origin else name


def _results(features: Features, alpha: float, points: Points, origin: float) -> Reply:
    """Given only one α to choose from, a CV model is the plain fit with its leave-one-out error."""
    x = [v - origin for v in points.x]
    y = points.y
    model: Ridge | RidgeCV | KernelRidgeCV
    dual: KernelModel
    if isinstance(features, Basis):
        validated = RidgeCV([alpha or NEARLY_ZERO], basis=features).fit(x, y)
        model = validated if alpha else Ridge(0, basis=features).fit(x, y)
        terms = [term.replace("x0", "x") for term in model.terms_]
        errors = validated.loo_errors_
        weights = [model.intercept_, *model.coef_]
    else:
        if isinstance(features, kernels.Polynomial):
            model = RidgeCV([alpha], basis=_feature_map(features)).fit(x, y)
            dual = KernelRidge(alpha, kernel=features, fit_intercept=True).fit(x, y)
        else:
            model = dual = KernelRidgeCV([alpha], kernel=features, fit_intercept=True).fit(x, y)
        terms = [f"k({_minus('x', origin)}, {_minus(f'{v:.15g}', origin)})" for v in points.x]
        errors = model.loo_errors_
        weights = [dual.intercept_, *dual.dual_coef_]
    fitted = model.predict(x).tolist()
    spread, band = _spread(model, alpha, points, origin)
    left_out = round(errors[0] ** 0.5, ERROR_DECIMALS)
    figures = {"training": root_mean_squared_error(y, fitted), "left_out": left_out} | spread
    along = sorted({*points.across.grid(CURVE_GRID), *points.x, *(row[0] for row in band)})
    return {
        "curve": list(zip(along, model.predict([v - origin for v in along]))),
        "band": band if all(math.isfinite(high - low) for _, low, high in band) else [],
        "fitted": fitted,
        "weights": list(zip(["intercept", *terms], weights)),
        "figures": {name: value for name, value in figures.items() if math.isfinite(value)},
        "code": _python(features, alpha, points, origin, has_spread=bool(spread)),
    }


def _feature_map(kernel: kernels.Polynomial) -> BasisLike:
    """The features φ for which φ(x)·φ(z) = (γxz + 1)ᵈ − 1, by the binomial theorem.

    The intercept stands for the 1, so ridge on φ has the kernel's curve, band and errors. It is
    several times quicker under a small α, where the kernel's own sums cancel and need long floats.
    """
    powers = range(1, kernel.degree + 1)
    sizes = [math.sqrt(math.comb(kernel.degree, k)) for k in powers]
    scale = math.sqrt(kernel.gamma)
    return lambda row: [size * (scale * row[0]) ** k for size, k in zip(sizes, powers)]


def _spread(
    model: Model, alpha: float, points: Points, origin: float
) -> tuple[dict[str, float], Band]:
    """The noise, the evidence and the band, as far as they can be computed."""
    x = [v - origin for v in points.x]
    try:
        if not alpha:
            summary = summarize(model, x, points.y)
            return {"noise": summary.residual_sd}, _sample_band(
                summary.mean_interval, points, origin
            )
        spread = posterior(model, x, points.y)
        figures = {"noise": spread.noise_sd, "evidence": spread.log_evidence}
        return figures, _sample_band(spread.mean_interval, points, origin)
    except PureRegressError:
        return {}, []


def _sample_band(
    intervals: Callable[[list[float]], list[Interval]], points: Points, origin: float
) -> Band:
    """Choose the values of x at which to compute a band, so that straight lines can draw it.

    Start with an even grid and the data's own x, where a band is at its narrowest. Wherever an edge
    turns a corner, add a sample halfway along, until no line strays visibly from the true edge.
    While a slider moves there is time to halve only once. The page asks again on release.

    Args:
        intervals: Given values of x, it returns the band's low and high edge at each.
        points: The data, with the axes of the plot.
        origin: Where `intervals` measures x from.

    Returns:
        Rows of x, low and high, from left to right.
    """
    found: dict[float, Interval] = {}
    wanted = {*points.across.grid(BAND_GRID), *points.x}
    for _ in range(1 + (1 if points.moving else MAX_HALVINGS)):
        if new := sorted(wanted - found.keys()):
            found.update(zip(new, intervals([v - origin for v in new])))
            xs = sorted(found)
            across = points.across.pixels(xs, WIDTH)
            for edge in zip(*(found[x] for x in xs)):
                pixels = list(map(complex, across, points.up.pixels(edge, HEIGHT)))
                wanted.update((xs[k] + xs[k + 1]) / 2 for k in _too_long(pixels))
    return [[x, *found[x]] for x in xs]


def _too_long(pixels: list[complex]) -> Iterator[int]:
    """The lines to halve. One of length L strays κL²/8 from a curve of curvature κ."""
    lines = [cmath.polar(b - a) for a, b in zip(pixels, pixels[1:])]
    for k, ((left, angle), (right, next_angle)) in enumerate(zip(lines, lines[1:])):
        curvature = abs(next_angle - angle) * 2 / (left + right or 1)
        for j, length in ((k, left), (k + 1, right)):
            if curvature * length * length / 8 > TOLERANCE:
                low, high = sorted([pixels[j].imag, pixels[j + 1].imag])
                if low < 2 * HEIGHT and high > -HEIGHT:  # Far outside the plot, nobody sees it.
                    yield j


def _python(
    features: Features, alpha: float, points: Points, origin: float, has_spread: bool
) -> str:
    """A program that repeats the fit, and prints the figures that the page shows."""
    model, module, weights, arguments = "Ridge", "bases", "coef_", "basis=features"
    if not isinstance(features, Basis):
        model, module, weights = "KernelRidge", "kernels", "dual_coef_"
        arguments = "kernel=features, fit_intercept=True"
    spread, noise = ("posterior", "noise_sd") if alpha else ("summarize", "residual_sd")
    shift = (
        f"x = [{_minus('v', origin)} for v in x]  # This kernel needs x near 0.\n" if origin else ""
    )
    code = f"""from pureregress import {model}, {model}CV, {module}, metrics, {spread}\n
x = {points.x}
y = {points.y}
{shift}features = {module}.{features!r}
model = {model}(alpha={alpha!r}, {arguments}).fit(x, y)
validated = {model}CV([{alpha or NEARLY_ZERO!r}], {arguments}).fit(x, y)
left_out = round(validated.loo_errors_[0] ** 0.5, {ERROR_DECIMALS})\n
print("Weights:", *(f"{{w:.4g}}" for w in [model.intercept_, *model.{weights}]))
print(f"Error on these points: {{metrics.root_mean_squared_error(y, model.predict(x)):.3g}}")
print(f"Error on a point left out: {{left_out:.3g}}")\n"""
    if has_spread:
        code += f"spread = {spread}(model, x, y)\nband = spread.mean_interval(x)\n"
        code += f'print(f"Noise: {{spread.{noise}:.3g}}")\n'
        code += 'print(f"Log evidence: {spread.log_evidence:.3g}")\n' if alpha else ""
    return code
