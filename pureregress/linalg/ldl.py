"""A = L D Lᵀ for a symmetric A, where L is lower triangular with 1s on its diagonal.

D is diagonal, and its entries are the pivots. This is Cholesky's factorisation without the square
roots, so it runs on every kind of number. It is built one row at a time: if g is the next row of A,
left of its diagonal entry c, then

    u = L⁻¹g        the next row of L is D⁻¹u        the next pivot is c − uᵀD⁻¹u
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..core.matrix import Matrix
from ..scalars.arithmetic import dot
from ..scalars.portability import truediv
from ..scalars.type_aliases import Scalar


class LDL:
    """The factors for some `columns` of A, and the same rows. It starts with none.

    `L` holds each row of L up to the diagonal. A row of zeros is left empty, which saves much time
    on columns that mark categories.

    >>> factors = LDL(Matrix([[2, 6], [6, 20]]))
    >>> factors.keep_all(), factors.L, factors.D, factors.solve([8, 26])
    (True, [[], [3.0]], [2, 2.0], [1.0, 1.0])
    """

    def __init__(self, A: Matrix) -> None:
        self.A = A
        self.columns: list[int] = []
        self.L: list[list[Scalar]] = []
        self.D: list[Scalar] = []
        self._below: list[list[Scalar]] = []  # Each column of L, without the rows of zeros.
        self._inverse_diagonal: list[Scalar] = []

    def next_row(self, j: int) -> tuple[list[Scalar], Scalar]:
        """The row of L and the pivot that column j would add."""
        entries = self.A.rows[j]
        g = [entries[k] for k in self.columns]
        if not any(g):
            return [], entries[j]
        u = self.forward(g)
        row = list(map(truediv, u, self.D))
        return row, entries[j] - dot(row, u)

    def keep(self, j: int, row: list[Scalar], pivot: Scalar) -> None:
        """Add column j, given what `next_row` found for it."""
        for k in range(len(row)):
            self._below[k].append(row[k])
        self._below.append([])
        self.L.append(row)
        self.D.append(pivot)
        self.columns = self.columns + [j]  # A new list, since callers keep the old one.

    def keep_all(self, allow_negative: bool = False) -> bool:
        """Factor all of A. Return False at a pivot of 0, or at a negative one unless allowed."""
        for j in range(len(self.A)):
            self.keep(j, *self.next_row(j))
            if not (abs(self.D[j]) if allow_negative else self.D[j]) > 0:
                return False
        return True

    def forward(self, b: Iterable[Scalar]) -> list[Scalar]:
        """L⁻¹b, by forward substitution: uᵢ = bᵢ − Σₖ Lᵢₖ uₖ."""
        u: list[Scalar] = []
        for row, entry in zip(self.L, b):
            u.append(entry - dot(row, u) if row else entry)
        return u

    def backward(self, c: Iterable[Scalar]) -> list[Scalar]:
        """L⁻ᵀc, by back substitution: xᵢ = cᵢ − Σₖ Lₖᵢ xₖ.

        If c has only n entries, this uses the first n rows of L.
        """
        x = list(c)
        later: list[Scalar] = []
        for i in range(len(x) - 1, -1, -1):
            if later:
                x[i] -= dot(self._below[i][: len(later)], later)
            if self.L[i]:
                later.insert(0, x[i])
        return x

    def solve(self, b: Iterable[Scalar]) -> list[Scalar]:
        """A⁻¹b = L⁻ᵀ D⁻¹ L⁻¹ b."""
        return self.backward(map(truediv, self.forward(b), self.D))

    def quadratic_form(self, b: Sequence[Scalar]) -> Scalar:
        """bᵀA⁻¹b = uᵀD⁻¹u, for u = L⁻¹b."""
        u = self.forward(b)
        total: Scalar = dot(u, list(map(truediv, u, self.D)))
        return total

    def inverse_diagonal(self) -> list[Scalar]:
        """The diagonal of A⁻¹ = Σ vvᵀ / d, where each row v of L⁻¹ goes with its pivot d."""
        found = self._inverse_diagonal[:]  # The earlier rows are summed already.
        for k in range(len(found), len(self.D)):
            for i, v in enumerate(self.backward(self.L[k])):
                found[i] += v * v / self.D[k]
            found.append(1 / self.D[k])
        self._inverse_diagonal = found
        return found
