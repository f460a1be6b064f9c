"""Figures as self-contained SVG: a fit, its residuals, comparisons of models, and descents."""

from .comparisons import compare, panels, path, validation
from .fit_and_residuals import fit, residuals
from .gradient_descent import descent

__all__ = ["compare", "descent", "fit", "panels", "path", "residuals", "validation"]
