"""Five ways to find the w and b that minimise Σ sᵢ (yᵢ − w·φ(xᵢ) − b)² + α ‖w‖²."""

from typing import TYPE_CHECKING

from ..lazy_imports import exports

__all__ = ["QR", "Dual", "Exact", "GradientDescent", "NormalEquation"]

if TYPE_CHECKING:
    from .dual import Dual
    from .exact import Exact
    from .gradient_descent import GradientDescent
    from .normal_equation import NormalEquation
    from .qr import QR
else:
    _HOMES = {"dual": "Dual", "exact": "Exact", "qr": "QR", "normal_equation": "NormalEquation"}
    __getattr__ = exports(__name__, dict(_HOMES, gradient_descent="GradientDescent"))
