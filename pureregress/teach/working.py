"""The library's own elimination, watched and written down a step at a time."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .. import limits
from ..core.gauss_jordan import gauss_jordan, null_vector
from ..core.matrix import Matrix
from ..rounding.pivoting import CarefulPivoting
from ..rounding.with_care import require_finite
from ..scalars.aliases import Scalar
from ..scalars.aliases import Step as Operation
from ..scalars.kinds import is_fraction, is_sequence, sequence
from ..scalars.working_rows import working_copy
from . import notation
from .document import Display, Math, Page, Sentence


class Step:
    """A row operation, and the `matrix` as it stands after it."""

    def __init__(self, operation: Operation, matrix: Matrix) -> None:
        self._operation, self.matrix = operation, matrix

    def apply(self, matrix: Matrix) -> Matrix:
        """The result of this step's operation on the matrix before it."""
        rows, (operation, i, j, c) = matrix.tolist(), self._operation
        if operation == "swap":
            rows[i], rows[j] = rows[j], rows[i]
        elif operation == "divide":
            rows[i] = [a and a / c for a in rows[i]]  # 0, and never −0
        elif operation == "subtract":
            rows[i] = [a - c * b if b else a for a, b in zip(rows[i], rows[j])]
        else:
            for row in rows[i:]:
                row[j] -= row[j]
        return Matrix.unchecked(rows)

    def __repr__(self) -> str:
        return notation.operation(self._operation).text


class Explanation(Page):
    """A worked solution: the `start` of its elimination, the `steps`, and the `result`.

    The result is None where there is no single one.
    """

    def __init__(self, blocks: Iterable[Sentence | Display], work: Working, result: Any) -> None:
        super().__init__(blocks)
        self.start, self.steps, self.result = work.start, work.steps, result


def is_whole(rows: Iterable[Iterable[Any]]) -> bool:
    """Whether these are whole numbers, which are worked in fractions. Decimals stay Decimals."""
    values = (v for row in rows for v in row)
    return all(v.is_integer() if isinstance(v, float) else isinstance(v, int) for v in values)


def given_matrix(A: Any) -> Matrix:
    """The matrix, if it is small enough to work through. Text such as "1/3" makes Fractions."""
    rows = [sequence(row, "a row") if is_sequence(row) else row for row in sequence(A, "a matrix")]
    widths = [len(row) for row in rows if isinstance(row, list)]
    limits.enforce("MAX_WORKED_SIZE", max([len(rows), *widths]), "rows or columns to work through")
    if len(widths) == len(rows) and is_whole(rows):  # A float would round a big int beside it.
        rows = [[int(v) if isinstance(v, float) else v for v in row] for row in rows]
    written = any(isinstance(v, str) for row in rows if isinstance(row, list) for v in row)
    return Matrix.exact(rows) if written else Matrix(rows)


class Working:
    """The elimination of the first `width` columns. If `halt`, it ends at a dependent column."""

    def __init__(self, start: Matrix, width: int, pivoting: str | None, halt: bool = False) -> None:
        if is_whole(start):
            start = Matrix.exact([list(map(int, row)) for row in start])
        if pivoting is None:
            pivoting = "hand" if is_fraction(type(start[0, 0])) else "partial"
        rows, self.width = working_copy(start.rows), width
        rule = CarefulPivoting(rows, width, pivoting)
        self.start = self.end = Matrix.unchecked(rows)
        self.steps: list[Step] = []
        self.pivots = rule.pivots
        self.dependent: list[int] = []
        bar = width if width < start.shape[1] else None
        self.blocks: list[Sentence | Display] = [Display(self.start.rows, bar)]
        for operation in gauss_jordan(rows, width, rule):
            now = Matrix.unchecked(rows)
            if now != self.end:
                self.end = now
                self.steps.append(Step(operation, now))
                self.blocks += [Sentence(notation.operation(operation)), Display(now.rows, bar)]
            if operation[0] == "no pivot":
                self.dependent.append(operation[2])
                self.blocks.append(Sentence(f"Column {operation[2] + 1} has no pivot."))
                if halt:
                    return
        require_finite(rows)

    def null_vector(self, column: int) -> list[Scalar]:
        """The recipe of a dependent column."""
        return null_vector(self.end.rows, self.pivots, column, self.width)


def column(name: Math, values: Iterable[Any]) -> Display:
    """A named vector, upright."""
    return Display([[value] for value in values], name=name)
