"""Figures as self-contained SVG: a fit, its residuals, comparisons of models, and descents."""

from .comparing import compare, panels, path, validation
from .descending import descent
from .figures import fit, residuals

__all__ = ["compare", "descent", "fit", "panels", "path", "residuals", "validation"]
