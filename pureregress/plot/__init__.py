"""Three figures as self-contained SVG: a fit, its residuals, and a descent."""

from .descending import descent
from .figures import fit, residuals

__all__ = ["descent", "fit", "residuals"]
