"""Matrix factorisations (LU, Cholesky, QR, eigenvalues and SVD), and what follows from them."""

from typing import TYPE_CHECKING

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..lazy_imports import exports

__all__ = ["Matrix", "Vector", "cholesky", "cond", "eigh", "lstsq", "lu", "pinv", "qr", "svd"]

if TYPE_CHECKING:
    from .cholesky_factor import cholesky
    from .eigen import eigh
    from .householder import qr
    from .plu import lu
    from .pseudo_inverse import cond, lstsq, pinv
    from .singular_values import svd
else:
    _HOMES = {
        "cholesky_factor": "cholesky",
        "eigen": "eigh",
        "householder": "qr",
        "plu": "lu",
        "pseudo_inverse": "cond lstsq pinv",
        "singular_values": "svd",
    }
    __getattr__ = exports(__name__, _HOMES)
