"""The formulas, which the estimators really run, on floats, Fractions or Decimals.

Read vector.py, matrix.py, gauss_jordan.py, least_squares.py, descent.py and kernel_dual.py in turn.
From other folders come `dot`, which is Σ xᵢzᵢ, and the guards against bad input and rounding.
"""

from typing import TYPE_CHECKING

from ..lazy_imports import exports

__all__ = ["dual", "gradient_descent", "normal_equation", "ridge"]

if TYPE_CHECKING:
    from .descent import gradient_descent
    from .kernel_dual import dual
    from .least_squares import normal_equation, ridge
else:
    _HOMES = {"least_squares": "normal_equation ridge", "descent": "gradient_descent"}
    __getattr__ = exports(__name__, dict(_HOMES, kernel_dual="dual"))
