"""Figures as self-contained SVG: a fit, its residuals, comparisons of models, and descents."""

from .gradient_descent import descent
from .regression_plots import compare, fit, panels, residuals
from .validation_errors import validation
from .weight_paths import path

__all__ = ["compare", "descent", "fit", "panels", "path", "residuals", "validation"]
