"""The model that the flags of `fit` ask for."""

from __future__ import annotations

import math
import re
import sys
from argparse import Namespace
from fractions import Fraction
from typing import Any

from .. import bases, kernels, solvers
from ..bases.basis import as_basis
from ..errors import PureRegressError
from ..kernels import Kernel, as_kernel
from ..models.base import Model
from ..models.cross_validation import KernelRidgeCV, RidgeCV
from ..models.input_data import Table
from ..models.kernel_ridge import KernelRidge
from ..models.linear import LinearRegression, Ridge
from ..scalars.argument_checks import not_negative
from ..scalars.matrix_checks import fraction
from ..scalars.type_aliases import Scalar

# For each name: the class, and its settings as the user writes them. A setting whose name is plural
# takes a list, and one in brackets is optional.
BASES = {
    "poly": (bases.Polynomial, ":DEGREE[:CENTER][:SCALE]"),
    "fourier": (bases.Fourier, ":FREQUENCIES"),
    "gaussian": (bases.Gaussian, ":CENTERS[:WIDTH]"),
    "sigmoid": (bases.Sigmoid, ":CENTERS[:SCALE]"),
    "heaviside": (bases.Heaviside, ":CENTERS"),
}
KERNELS = {
    "rbf": (kernels.RBF, "[:GAMMA]"),
    "linear": (kernels.Linear, ""),
    "poly": (kernels.Polynomial, ":DEGREE[:GAMMA][:COEF0]"),
    "tanh": (kernels.Tanh, "[:GAMMA][:COEF0]"),
}
SOLVERS = {
    "exact": solvers.Exact,
    "normal": solvers.NormalEquation,
    "qr": solvers.QR,
    "dual": solvers.Dual,
    "gd": solvers.GradientDescent,
}
MOST_ALPHAS = 60  # Each alpha that `--alpha auto` tries costs a fit.


def chosen_model(options: Namespace) -> Model:
    """The unfitted model. For --alpha auto, its alphas are set once the data are known."""
    auto = options.alpha == "auto"
    alpha: Scalar = 1 if options.kernel else 0
    if options.alpha is not None and not auto:
        alpha = _number(options.alpha, "--alpha", options.exact)
        not_negative(alpha, "--alpha")
    settings: dict[str, Any] = {"fit_intercept": not options.no_intercept}
    if options.kernel:
        if options.basis or options.solver:
            raise PureRegressError("--kernel can be used with neither --basis nor --solver")
        settings["kernel"] = _built(options.kernel, "--kernel", KERNELS, options.exact)
        return KernelRidgeCV(**settings) if auto else KernelRidge(alpha, **settings)
    if options.basis:
        settings["basis"] = _built(options.basis, "--basis", BASES, options.exact)
    if options.solver:
        settings["solver"] = _solver(options.solver)
    if auto:
        return RidgeCV(**settings)
    return Ridge(alpha, **settings) if alpha else LinearRegression(**settings)


def _number(text: str, what: str, exact: bool) -> Scalar:
    """The number in a flag. A decimal becomes a float or, with --exact, a Fraction."""
    value = fraction(text, what)
    if abs(value) > sys.float_info.max:
        raise PureRegressError(f"{what} is '{text[:40]}', which is too large for a float")
    if value.denominator == 1:
        return int(value)
    return value if exact else float(value)


def _built(spec: str, flag: str, choices: dict[str, Any], exact: bool) -> Any:
    """The basis or kernel that a text such as poly:2 describes."""
    name, *given = spec.lower().split(":")
    name = "poly" if name == "polynomial" else name
    if name not in choices:
        raise PureRegressError(f"{flag} has no '{name}': choose from {', '.join(choices)}")
    cls, usage = choices[name]
    slots = re.findall(r"\w+", usage.lower())
    if not len(slots) - usage.count("[") <= len(given) <= len(slots):
        raise PureRegressError(f"write {flag} {name}{usage}, not '{spec}'")
    settings = {}
    for slot, text in zip(slots, given):
        values = [_number(part, f"the {slot} of {flag}", exact) for part in text.split(",")]
        settings[slot] = values if slot.endswith("s") or len(values) > 1 else values[0]
    return cls(**settings)


def _solver(name: str) -> object:
    """The solver with this short name or class name, as in normal or normal-equation."""
    plain = name.lower().replace("-", "").replace("_", "")
    for short, cls in SOLVERS.items():
        if plain in (short, cls.__name__.lower()):
            return cls()
    raise PureRegressError(f"--solver has no '{name}': choose from {', '.join(SOLVERS)}")


def alphas_for(model: RidgeCV | KernelRidgeCV, X: Table, exact: bool) -> list[Any]:
    """The penalties that `--alpha auto` tries: powers of ten, in ascending order.

    Ridge shrinks a weight by s / (s + α), where s is its feature's sum of squares. So the alphas
    run from far below the smallest s to well above the largest.
    """
    if isinstance(model, KernelRidgeCV):
        sizes, below, above = _kernel_sizes(as_kernel(model.kernel), X), 5, 6
    else:
        sizes, below, above = _feature_sizes(model, X), 10, 3
    powers = [round(math.log10(s.numerator) - math.log10(s.denominator)) for s in sizes if s] or [0]
    high = min(max(max(powers) + above, -280), 300)  # A float must hold them.
    low = min(max(min(powers) - below, high - MOST_ALPHAS, -300), high - 10)
    return [_number(f"1e{power}", "--alpha", exact) for power in range(low, high + 1)]


def _feature_sizes(model: RidgeCV, X: Table) -> list[Fraction]:
    """An estimate of s for each feature: its range squared, times the number of rows."""
    origin = [] if model.fit_intercept else [0]
    features = [[*column.values, *origin] for column in as_basis(model.basis).columns(X.columns)]
    ranges = [Fraction(max(values)) - Fraction(min(values)) for values in features]
    return [X.rows * size**2 for size in ranges]


def _kernel_sizes(kernel: Kernel, X: Table) -> list[Fraction]:
    """The same for a kernel, from the squared distance that φ(x) moves over a column's range."""
    x = [min(column.values) for column in X.columns]
    sizes = []
    for j, column in enumerate(X.columns):
        z = [*x[:j], max(column.values), *x[j + 1 :]]
        xx, xz, zz = (Fraction(kernel(a, b)) for a, b in ((x, x), (x, z), (z, z)))
        sizes += [abs(xx - 2 * xz + zz), abs(zz)]
    return sizes
