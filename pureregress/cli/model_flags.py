"""The model that the flags of `fit` ask for."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from typing import Any

from .. import bases, kernels, solvers
from ..errors import PureRegressError
from ..models.base import Model
from ..models.kernel_ridge import KernelRidge
from ..models.linear import LinearRegression, Ridge
from ..models.ridge_cv import KernelRidgeCV, RidgeCV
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


def chosen_model(options: Namespace) -> Model:
    """The unfitted model. For --alpha auto, its alphas are set once the data are known."""
    auto = options.alpha == "auto"
    alpha: Scalar = 1 if options.kernel else 0
    if options.alpha is not None and not auto:
        alpha = flag_number(options.alpha, "--alpha", options.exact)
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


def leaves_gamma_open(options: Namespace) -> bool:
    """Whether the kernel's γ is to be taken from the data."""
    return (options.kernel or "").lower() in ("rbf", "tanh")


def flag_number(text: str, what: str, exact: bool) -> Scalar:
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
        values = [flag_number(part, f"the {slot} of {flag}", exact) for part in text.split(",")]
        settings[slot] = values if slot.endswith("s") or len(values) > 1 else values[0]
    return cls(**settings)


def _solver(name: str) -> object:
    """The solver with this short name or class name, as in normal or normal-equation."""
    plain = name.lower().replace("-", "").replace("_", "")
    for short, cls in SOLVERS.items():
        if plain in (short, cls.__name__.lower()):
            return cls()
    raise PureRegressError(f"--solver has no '{name}': choose from {', '.join(SOLVERS)}")
