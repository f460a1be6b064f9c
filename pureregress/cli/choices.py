"""The model that the flags of `fit` ask for."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import Any, Callable

from .. import bases, kernels, solvers
from ..errors import PureRegressError
from ..models.kernel import KernelRidge
from ..models.linear import LinearRegression, Ridge
from ..models.model import Model
from ..models.selection import KernelRidgeCV, RidgeCV
from ..scalars.rows import fraction
from ..scalars.settings import not_negative

# For each name: the class, and its settings in order. A plural takes a list, and ? may be left out.
BASES = {
    "poly": (bases.Polynomial, "degree center? scale?"),
    "fourier": (bases.Fourier, "frequencies"),
    "gaussian": (bases.Gaussian, "centers width?"),
    "sigmoid": (bases.Sigmoid, "centers scale?"),
    "heaviside": (bases.Heaviside, "centers"),
}
KERNELS = {
    "rbf": (kernels.RBF, "gamma?"),
    "linear": (kernels.Linear, ""),
    "poly": (kernels.Polynomial, "degree gamma? coef0?"),
    "tanh": (kernels.Tanh, "gamma? coef0?"),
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

    def read(text: str, what: str) -> Any:
        value = fraction(text, what)
        if abs(value) > sys.float_info.max:
            raise PureRegressError(f"{what} is '{text[:40]}', which is too large for a float")
        if value.denominator == 1:
            return int(value)
        return value if options.exact else float(value)

    auto = options.alpha == "auto"
    alpha = 1 if options.kernel else 0
    if options.alpha is not None and not auto:
        alpha = read(options.alpha, "--alpha")
        not_negative(alpha, "--alpha")
    settings: dict[str, Any] = {"fit_intercept": not options.no_intercept}
    if options.kernel:
        if options.basis or options.solver:
            raise PureRegressError("--kernel goes with neither --basis nor --solver")
        settings["kernel"] = _built(options.kernel, "--kernel", KERNELS, read)
        return KernelRidgeCV(**settings) if auto else KernelRidge(alpha, **settings)
    if options.basis:
        settings["basis"] = _built(options.basis, "--basis", BASES, read)
    if options.solver:
        settings["solver"] = _solver(options.solver)
    if auto:
        return RidgeCV(**settings)
    return Ridge(alpha, **settings) if alpha else LinearRegression(**settings)


def _built(spec: str, flag: str, choices: dict[str, Any], read: Callable[[str, str], Any]) -> Any:
    name, *given = spec.lower().split(":")
    name = "poly" if name == "polynomial" else name
    if name not in choices:
        raise PureRegressError(f"{flag} has no '{name}': choose from {', '.join(choices)}")
    cls, form = choices[name]
    slots = form.split()
    if not sum(not slot.endswith("?") for slot in slots) <= len(given) <= len(slots):
        usage = "".join(
            f"[:{s[:-1]}]" if s.endswith("?") else f":{s}" for s in map(str.upper, slots)
        )
        raise PureRegressError(f"write {flag} {name}{usage}, not '{spec}'")
    settings = {}
    for slot, text in zip(slots, given):
        slot = slot.rstrip("?")
        values = [read(part, f"the {slot} of {flag}") for part in text.split(",")]
        settings[slot] = values if slot.endswith("s") or len(values) > 1 else values[0]
    return cls(**settings)


def _solver(name: str) -> Any:
    """By its short name, or by its class's in any spelling: normal-equation."""
    plain = name.lower().replace("-", "").replace("_", "")
    for short, cls in SOLVERS.items():
        if plain in (short, cls.__name__.lower()):
            return cls()
    raise PureRegressError(f"--solver has no '{name}': choose from {', '.join(SOLVERS)}")
