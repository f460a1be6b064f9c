"""Gauss-Jordan elimination, as a sequence of row operations.

For each column in turn: swap a good pivot to the top of the unused rows, divide its row so that
the pivot is 1, and subtract multiples of that row from all the others. What is left is the
reduced row echelon form. Inverses, solutions, determinants, ranks, null spaces and the worked
solutions all come from this one loop.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..arithmetic import epsilon
from ..errors import PureRegressError
from ..scalars import Scalar
from .entries import fraction_rows, working_copy
from .pivoting import Pivoting

if TYPE_CHECKING:
    from .entries import Rows


class Operation:
    """Something done to the rows of a matrix."""

    def apply(self, rows: list[list[Scalar]]) -> None:
        """Change `rows` in place."""
        raise NotImplementedError


class Swap(Operation):
    """Rᵢ ↔ Rⱼ"""

    def __init__(self, row: int, other: int) -> None:
        self.row, self.other = row, other

    def apply(self, rows: list[list[Scalar]]) -> None:
        rows[self.row], rows[self.other] = rows[self.other], rows[self.row]


class Divide(Operation):
    """Rᵢ ← Rᵢ / divisor"""

    def __init__(self, row: int, divisor: Scalar) -> None:
        self.row, self.divisor = row, divisor

    def apply(self, rows: list[list[Scalar]]) -> None:
        rows[self.row] = [a and a / self.divisor for a in rows[self.row]]  # 0, and never −0


class Subtract(Operation):
    """Rᵢ ← Rᵢ − factor Rⱼ. Only the `columns` where row j is not zero can change."""

    def __init__(self, row: int, factor: Scalar, other: int, columns: list[int]) -> None:
        self.row, self.factor, self.other, self.columns = row, factor, other, columns

    def apply(self, rows: list[list[Scalar]]) -> None:
        row, factor, other = rows[self.row], self.factor, rows[self.other]
        for j in self.columns:
            row[j] -= factor * other[j]


class NoPivot(Operation):
    """The column depends on earlier ones. From `row` down it is zero, once crumbs are swept."""

    def __init__(self, row: int, column: int) -> None:
        self.row, self.column = row, column

    def apply(self, rows: list[list[Scalar]]) -> None:
        for row in rows[self.row :]:
            row[self.column] -= row[self.column]


class Elimination:
    """Reduces the first `width` columns of `rows`. Any further columns are carried along.

    >>> elimination = Elimination([[2, 4, 2], [1, 3, 0]], width=2)
    >>> [type(operation).__name__ for operation in elimination.steps()]
    ['Divide', 'Subtract', 'Subtract']
    >>> elimination.rows
    [[1.0, 0.0, 3.0], [0.0, 1.0, -1.0]]
    """

    def __init__(self, rows: Rows, width: int, pivoting: str = "partial") -> None:
        self.rows = working_copy(rows)
        self.width = width
        self.pivots: list[int] = []  # The column of each row's leading 1.
        self._pivoting = Pivoting(self.rows, width, pivoting, self._true_pivots())

    def _true_pivots(self) -> list[int] | None:
        """With the few digits of a hand calculation, no test can tell a crumb. Fractions can."""
        if isinstance(self.rows[0][0], float) or epsilon(type(self.rows[0][0])) < 1e-6:
            return None
        return Elimination(fraction_rows(self.rows), self.width, "hand").finished().pivots

    def steps(self) -> Iterator[Operation]:
        """Apply each operation to `rows`, and then yield it."""
        for column in range(self.width):
            for operation in self._clear(column):
                operation.apply(self.rows)
                yield operation
        if any(sum(a - a for a in row) != 0 for row in self.rows):
            raise PureRegressError("the result overflows a float: rescale, or use Matrix.exact")

    def finished(self) -> Elimination:
        """This elimination, run to its end."""
        for _ in self.steps():
            pass
        return self

    def _clear(self, column: int) -> Iterator[Operation]:
        """The operations that turn this column into a column of the identity."""
        rows, top = self.rows, len(self.pivots)
        best = self._pivoting.choose(self.pivots, column)
        if best is None:
            yield NoPivot(top, column)
            return
        self._pivoting.record(best, top, column)
        if best != top:
            yield Swap(top, best)
        if rows[top][column] != 1:
            yield Divide(top, rows[top][column])
        filled = [j for j, entry in enumerate(rows[top]) if entry]
        for i, row in enumerate(rows):
            if i != top and row[column] != 0:
                yield Subtract(i, row[column], top, filled)
        self.pivots.append(column)

    def null_vector(self, column: int) -> list[Scalar]:
        """An x with A x = 0. A column with no pivot holds its recipe from the earlier columns."""
        kind = type(self.rows[0][0])
        x = [kind(j == column) for j in range(self.width)]
        for row, pivot in zip(self.rows, self.pivots):
            x[pivot] -= row[column]
        return x

    def null_vectors(self) -> list[list[Scalar]]:
        """One null vector for each column with no pivot."""
        return [self.null_vector(j) for j in range(self.width) if j not in self.pivots]
