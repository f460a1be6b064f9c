"""Figures as self-contained SVG: a fit, its residuals, comparisons of models, and descents."""

from .figures import compare, fit, panels, path, residuals, validation
from .gradient_descent import descent

__all__ = ["compare", "descent", "fit", "panels", "path", "residuals", "validation"]
