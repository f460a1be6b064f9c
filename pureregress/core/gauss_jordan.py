"""Gauss-Jordan elimination. Three operations on rows keep the solutions of a system:

    Rᵢ ↔ Rⱼ        Rᵢ ← Rᵢ / c        Rᵢ ← Rᵢ − c Rⱼ

With them, each column in turn becomes a column of the identity. Inverses, solutions,
determinants, ranks and the worked solutions all come from this one loop.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..scalars.arithmetic import dot
from ..scalars.type_aliases import PivotRule, Rows, Scalar, Step


def gauss_jordan(
    rows: list[list[Scalar]], width: int, choose_pivot: PivotRule, below_only: bool = False
) -> Iterator[Step]:
    """Reduce the first `width` columns of `rows`, in place, and yield each step once it is done.

    A step is (operation, i, j, c). With `below_only`, this is forward elimination: it divides no
    row, and leaves a triangle.

    >>> rows = [[2, 4, 2], [1, 3, 0]]
    >>> list(gauss_jordan(rows, 2, partial_pivoting(rows, 2)))
    [('divide', 0, 0, 2), ('subtract', 1, 0, 1.0), ('subtract', 0, 1, 2.0)]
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
        filled = [j for j, entry in enumerate(pivot_row) if entry]  # Its zeros change nothing.
        if pivot != 1 and not below_only:
            for j in filled:
                pivot_row[j] /= pivot
            yield "divide", top, top, pivot
        for i in range(top + 1 if below_only else 0, len(rows)):
            row = rows[i]
            if row[column] and i != top:
                factor = row[column] / pivot_row[column]
                for j in filled:
                    row[j] -= factor * pivot_row[j]
                row[column] -= row[column]  # It is 0, even if rounding left a crumb.
                yield "subtract", i, top, factor
        top += 1


def finish(steps: Iterator[Step]) -> None:
    """Run an elimination to its end, when nobody is watching."""
    for _ in steps:
        pass


def partial_pivoting(rows: Rows, width: int) -> PivotRule:
    """The rule that picks the entry which is largest for its row's scale, or None among zeros.

    Dividing by a small pivot makes a row huge, and subtracting that row drowns the others.
    """
    scales = [max(map(abs, row[:width])) or 1 for row in rows]

    def choose_pivot(top: int, column: int) -> int | None:
        best, largest = None, 0.0
        for i in range(top, len(rows)):
            size = abs(rows[i][column]) / scales[i]
            if size > largest:
                best, largest = i, size
        if best is not None:
            scales[best] = scales[top]  # The top row is about to move there.
        return best

    return choose_pivot


def back_substitution(U: Rows, c: Sequence[Scalar]) -> list[Scalar]:
    """The x with U x = c, for an upper triangle: xᵢ = (cᵢ − Σₖ Uᵢₖ xₖ) / Uᵢᵢ, from the bottom up.

    >>> back_substitution([[1, 2], [0, 4]], [7, 8])
    [3.0, 2.0]
    """
    n = len(c)
    x: list[Scalar] = []
    for i in reversed(range(n)):
        x.insert(0, (c[i] - dot(U[i][i + 1 : n], x)) / U[i][i])
    return x


def null_vector(R: Rows, pivots: list[int], column: int, width: int) -> list[Scalar]:
    """An x with R x = 0. A reduced column with no pivot is its own recipe from those with one."""
    x = [type(R[0][0])(j == column) for j in range(width)]
    for row, pivot in zip(R, pivots):
        x[pivot] -= row[column]
    return x
