"""K = L D Lᵀ for a K with no negative eigenvalue, where L has only as many columns as K's rank.

Each step takes the largest diagonal entry that is left as its pivot d, and subtracts d v vᵀ, where
v is the pivot's column divided by d. We stop when only rounding errors are left. For N rows and
rank r that takes N r² steps, where a full factorisation takes N³.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..core.matrix import Matrix, add_to_diagonal, symmetric
from ..scalars.arithmetic import dot, dots, epsilon
from ..scalars.portability import truediv
from ..scalars.type_aliases import Scalar
from .ldl import LDL


class LowRank:
    """The rows of L, and the pivots D from the largest down. It gives up after `most` pivots.

    >>> factors = LowRank(Matrix([[1.0, 2.0], [2.0, 4.0]]), most=2)
    >>> factors.L, factors.D, factors.is_complete
    ([[0.5], [1.0]], [4.0], True)
    """

    def __init__(self, K: Matrix, most: int) -> None:
        self.L: list[list[Scalar]] = [[] for _ in K.rows]
        self.D: list[Scalar] = []
        left = [row[i] for i, row in enumerate(K.rows)]  # The diagonal of K − L D Lᵀ.
        rounding = 16 * len(K) * epsilon(type(left[0])) * max(left)
        while max(left) > rounding and len(self.D) < most:
            pivot = max(left)
            j = left.index(pivot)
            subtracted = dots(self.L, [l * d for l, d in zip(self.L[j], self.D)])
            for i, entry in enumerate(K.rows[j]):
                v = (entry - subtracted[i]) / pivot
                self.L[i].append(v)
                left[i] -= pivot * v * v
            self.D.append(pivot)
        self.is_complete = max(left) <= rounding


class Woodbury:
    """Solves (L D Lᵀ + P) a = y, for a positive diagonal P, with one unknown z for each pivot:

    (D⁻¹ + LᵀP⁻¹L) z = LᵀP⁻¹y        a = P⁻¹(y − L z)
    """

    def __init__(self, factors: LowRank, P: Sequence[Scalar]) -> None:
        self.L = factors.L
        self.P = P
        columns = list(zip(*factors.L))
        self.scaled = [list(map(truediv, column, P)) for column in columns]  # LᵀP⁻¹
        products = symmetric([dots(columns[: k + 1], row) for k, row in enumerate(self.scaled)])
        self.small = LDL(add_to_diagonal(products, [1 / d for d in factors.D]))
        self.small.keep_all()

    def solve(self, b: Iterable[Scalar]) -> list[Scalar]:
        """a, for the right side y = b."""
        y = list(b)
        z = self.small.solve(dots(self.scaled, y))
        return [(target - dot(l, z)) / p for target, l, p in zip(y, self.L, self.P)]

    def inverse_diagonal(self) -> list[Scalar]:
        """(1 − lᵀ(D⁻¹ + LᵀP⁻¹L)⁻¹l / p) / p, for each row l of L and its entry p of P."""
        return [(1 - self.small.quadratic_form(l) / p) / p for l, p in zip(self.L, self.P)]
