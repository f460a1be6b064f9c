"""Bases for the linear models. A basis φ turns a row x into features, and each gets a weight.

That lets a linear model fit a curve. Any function from a row to a list of numbers works too.
"""

from typing import TYPE_CHECKING

from ..lazy_imports import exports

__all__ = ["Fourier", "Gaussian", "Heaviside", "Polynomial", "Sigmoid"]

if TYPE_CHECKING:
    from .fourier import Fourier
    from .gaussian_and_steps import Gaussian, Heaviside, Sigmoid
    from .polynomial import Polynomial
else:
    _HOMES = {"gaussian_and_steps": "Gaussian Heaviside Sigmoid", "fourier": "Fourier"}
    __getattr__ = exports(__name__, dict(_HOMES, polynomial="Polynomial"))
