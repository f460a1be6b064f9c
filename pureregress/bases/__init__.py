"""Basis functions φ, which map a row x to the features that a linear model weighs.

Any function from a row to a list of numbers serves too.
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
