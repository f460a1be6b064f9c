"""The checked version of textbook.py: the same mathematics, with checks on input and rounding.

It works in floats, Fractions or Decimals. The functions fit no intercept: for one, add a column
of ones to `Phi`.
"""

from typing import TYPE_CHECKING

from ..lazy_imports import exports

__all__ = ["dual", "gradient_descent", "normal_equation", "ridge"]

if TYPE_CHECKING:
    from .descent import gradient_descent
    from .least_squares import dual, normal_equation, ridge
else:
    _HOMES = {"least_squares": "dual normal_equation ridge", "descent": "gradient_descent"}
    __getattr__ = exports(__name__, _HOMES)
