"""Matrix factorisations (LU, Cholesky, QR, eigenvalues and SVD), and what follows from them."""

from ..core.matrix import Matrix
from ..core.vector import Vector
from .eigen import eigh
from .householder import qr
from .lu_and_cholesky import cholesky, lu
from .singular_values import cond, pinv, svd

__all__ = ["Matrix", "Vector", "cholesky", "cond", "eigh", "lu", "pinv", "qr", "svd"]
