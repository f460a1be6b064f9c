"""Five ways to find the w and b that minimise Σ sᵢ (yᵢ − w·φ(xᵢ) − b)² + α ‖w‖²."""

from typing import TYPE_CHECKING

from ..lazy_imports import exports

__all__ = ["QR", "Dual", "Exact", "GradientDescent", "NormalEquation"]

if TYPE_CHECKING:
    from .accuracy_check import solve_with as solve_with
    from .dual import Dual
    from .exact import Exact
    from .gradient_descent import GradientDescent
    from .normal_equation import NormalEquation
    from .qr import QR
else:
    _HOMES = {
        "accuracy_check": "solve_with",
        "dual": "Dual",
        "exact": "Exact",
        "gradient_descent": "GradientDescent",
        "normal_equation": "NormalEquation",
        "qr": "QR",
    }
    __getattr__ = exports(__name__, _HOMES)
