"""Gauss-Jordan elimination. Three operations on rows keep the solutions of a system:

    Rᵢ ↔ Rⱼ        Rᵢ ← Rᵢ / c        Rᵢ ← Rᵢ − c Rⱼ

With them, each column in turn becomes a column of the identity. Inverses, solutions,
determinants, ranks and the worked solutions all come from this one loop.
"""

from collections.abc import Iterable, Iterator, Sequence

from ..scalars.arithmetic import dot
from ..scalars.type_aliases import PivotRule, Rows, Scalar, Step


def gauss_jordan(
    rows: list[list[Scalar]], width: int, choose_pivot: PivotRule, below_only: bool = False
) -> Iterator[Step]:
    """Reduce the first `width` columns of `rows`, in place, and yield each step once it is done.

    A step is (operation, i, j, c). `choose_pivot(top, column)` gives the row of the next pivot, or
    None. With `below_only`, this is forward elimination: it divides no row, and leaves a triangle.

    >>> rows = [[2.0, 4.0, 2.0], [1.0, 3.0, 0.0]]
    >>> list(gauss_jordan(rows, 2, lambda top, column: top))
    [('divide', 0, 0, 2.0), ('subtract', 1, 0, 1.0), ('subtract', 0, 1, 2.0)]
    >>> rows
    [[1.0, 0.0, 3.0], [0.0, 1.0, -1.0]]
    """
    top = 0  # The rows above this one have their pivots.
    for column in range(width):
        best = choose_pivot(top, column)
        if best is None:
            yield "no pivot", top, column, 0
            continue
        if best != top:
            rows[top], rows[best] = rows[best], rows[top]
            yield "swap", top, best, 0
        pivot_row, pivot = rows[top], rows[top][column]
        nonzero = [j for j, entry in enumerate(pivot_row) if entry]  # Its zeros change nothing.
        if pivot != 1 and not below_only:
            for j in nonzero:
                pivot_row[j] /= pivot
            yield "divide", top, top, pivot
        for i in range(top + 1 if below_only else 0, len(rows)):
            row = rows[i]
            if row[column] and i != top:
                factor = row[column] / pivot_row[column]
                for j in nonzero:
                    row[j] = row[j] - factor * pivot_row[j]
                row[column] -= row[column]  # Make it exactly 0, whatever rounding left.
                yield "subtract", i, top, factor
        top += 1


def lower_factor(
    steps: Iterator[Step], height: int, width: int
) -> tuple[list[list[Scalar]], list[tuple[int, int]]]:
    """Run a forward elimination. Return L, which holds its multipliers, and the swaps of rows.

    >>> rows = [[2, 1], [6, 8]]
    >>> lower_factor(gauss_jordan(rows, 2, lambda top, column: top, below_only=True), 2, 2)
    ([[1, 0], [3.0, 1]], [])
    """
    L: list[list[Scalar]] = [[0] * width for _ in range(height)]
    swaps = []
    for operation, i, j, multiplier in steps:
        if operation == "subtract":
            L[i][j] = multiplier
        elif operation == "swap":
            L[i], L[j] = L[j], L[i]
            swaps.append((i, j))
    for k in range(width):
        L[k][k] = 1
    return L, swaps


def forward_substitution(L: Rows, b: Iterable[Scalar]) -> list[Scalar]:
    """Solve L x = b for a lower triangle: xᵢ = (bᵢ − Σₖ Lᵢₖ xₖ) / Lᵢᵢ, from the top down.

    >>> forward_substitution([[2, 0], [1, 4]], [6, 11])
    [3.0, 2.0]
    """
    x: list[Scalar] = []
    for i, (row, entry) in enumerate(zip(L, b)):
        x.append((entry - dot(row[:i], x)) / row[i])
    return x


def back_substitution(U: Rows, c: Sequence[Scalar]) -> list[Scalar]:
    """Solve U x = c for an upper triangle: xᵢ = (cᵢ − Σₖ Uᵢₖ xₖ) / Uᵢᵢ, from the bottom up.

    >>> back_substitution([[1, 2], [0, 4]], [7, 8])
    [3.0, 2.0]
    """
    n = len(c)
    x: list[Scalar] = []
    for i in reversed(range(n)):
        x.insert(0, (c[i] - dot(U[i][i + 1 : n], x)) / U[i][i])
    return x


def null_vector(R: Rows, pivots: list[int], column: int, width: int) -> list[Scalar]:
    """Solve R x = 0: set this column's free variable to 1, and solve for the pivot variables."""
    x = [type(R[0][0])(j == column) for j in range(width)]
    for row, pivot in zip(R, pivots):
        x[pivot] -= row[column]
    return x
