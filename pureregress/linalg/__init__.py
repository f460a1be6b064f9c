"""Matrix factorisations (LU, Cholesky, QR, eigenvalues and SVD), and what follows from them."""

from typing import TYPE_CHECKING

from ..lazy_imports import exports

__all__ = ["Matrix", "Vector", "cholesky", "cond", "eigh", "lu", "pinv", "qr", "svd"]

if TYPE_CHECKING:
    from ..core.matrix import Matrix
    from ..core.vector import Vector
    from .eigen import eigh
    from .householder import qr
    from .singular_values import cond, pinv, svd
    from .triangular import cholesky, lu
else:
    _HOMES = {"eigen": "eigh", "householder": "qr", "singular_values": "cond pinv svd"}
    _HOMES.update({"triangular": "cholesky lu", ".core.matrix": "Matrix", ".core.vector": "Vector"})
    __getattr__ = exports(__name__, _HOMES)
