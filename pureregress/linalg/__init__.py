"""Vectors, matrices and their factorisations."""

from typing import TYPE_CHECKING

from ..lazy import exports

__all__ = ["Matrix", "Vector", "cholesky", "cond", "eigh", "lu", "pinv", "qr", "svd"]

if TYPE_CHECKING:
    from .eigen import eigh
    from .householder import qr
    from .matrix import Matrix
    from .singular_values import cond, pinv, svd
    from .triangular import cholesky, lu
    from .vector import Vector
else:
    __getattr__ = exports(
        __name__,
        {
            "eigen": "eigh",
            "householder": "qr",
            "matrix": "Matrix",
            "singular_values": "cond pinv svd",
            "triangular": "cholesky lu",
            "vector": "Vector",
        },
    )
