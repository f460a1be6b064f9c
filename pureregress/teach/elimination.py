"""Run the library's own elimination and record each step, to make a worked solution."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from ..core.elimination import require_finite
from ..core.gauss_jordan import back_substitution, gauss_jordan, null_vector
from ..core.matrix import Matrix
from ..core.pivoting import RANK_MARGIN, CarefulPivoting, noise_of
from ..core.vector import Vector
from ..pickles import PickledAsData
from ..scalars.matrix_checks import side_by_side, working_copy
from ..scalars.number_types import is_fraction
from ..scalars.portability import EPSILON
from ..scalars.type_aliases import Rows
from ..scalars.type_aliases import Step as Operation
from .pages import notation
from .pages.document import Block, Display, Page, Sentence
from .reading.matrix_input import is_whole
from .work_limit import require_small_work

SCALED = (
    "The pivots are chosen by scaled partial pivoting: each is the largest for the scale of its "
    "row. Most textbooks take the largest as it stands, which is the rule named largest."
)


def apply_operation(operation: Operation, matrix: Matrix) -> Matrix:
    """Return the matrix after ("swap", i, j, 0), ("divide", i, i, c) or ("subtract", i, j, c).

    >>> step = ("subtract", 1, 0, 3)
    >>> notation.operation(step).text, apply_operation(step, Matrix([[1, 2], [3, 4]])).tolist()
    ('R₂ ← R₂ − 3R₁', [[1, 2], [0, -2]])
    """
    rows = matrix.tolist()
    name, i, j, c = operation
    if name == "swap":
        rows[i], rows[j] = rows[j], rows[i]
    elif name == "divide":
        rows[i] = [a and a / c for a in rows[i]]  # 0, and never −0
    elif name == "subtract":
        rows[i] = [a - c * b if b else a for a, b in zip(rows[i], rows[j])]
    else:
        for row in rows[i:]:
            row[j] -= row[j]
    return Matrix.unchecked(rows)


class Step(PickledAsData):
    """One row operation of a worked solution. It prints as, for example, R₂ ← R₂ − 3R₁.

    Attributes:
        matrix: The matrix after the operation.
    """

    def __init__(self, operation: Operation, matrix: Matrix) -> None:
        self._operation = operation
        self.matrix = matrix

    def apply(self, matrix: Matrix) -> Matrix:
        """Do this step's row operation to a matrix.

        Args:
            matrix: The matrix before the step, or any other with enough rows.

        Returns:
            A new matrix, with the operation done.

        >>> from pureregress import teach
        >>> step = teach.explain_rref("1 2; 3 4").steps[0]
        >>> step, step.apply(Matrix.identity(2)) == Matrix([[1, 0], [-3, 1]])
        (R₂ ← R₂ − 3R₁, True)
        """
        return apply_operation(self._operation, matrix)

    def __repr__(self) -> str:
        """Return the operation as a teacher writes it."""
        return notation.operation(self._operation).text


class Explanation(Page):
    """A worked solution. It prints every step, and has `markdown()` and `latex()`.

    Attributes:
        start: The matrix that the elimination starts from.
        steps: The row operations. A topic that is not one elimination has none.
        result: The answer, or None if there is no single one.
    """

    def __init__(self, blocks: Iterable[Block], work: Elimination | Matrix, result: Any) -> None:
        super().__init__(blocks)
        self.start = work if isinstance(work, Matrix) else work.start
        self.steps = [] if isinstance(work, Matrix) else work.steps
        self.result = result


class Elimination:
    """Eliminates the first `width` columns, and records the steps.

    With `halt`, it stops at the first dependent column. The bar stands after those columns,
    unless `bar` puts it earlier.
    """

    def __init__(
        self,
        start: Matrix,
        width: int,
        pivoting: str | None = None,
        *,
        halt: bool = False,
        below_only: bool = False,
        bar: int | None = None,
    ) -> None:
        if is_whole(start):
            start = Matrix.exact([list(map(int, row)) for row in start])
        require_small_work(start)
        if pivoting is None:
            pivoting = "hand" if is_fraction(type(start[0, 0])) else "partial"
        self.width = width
        self.below_only = below_only
        rows = working_copy(start.rows)
        A = [row[:width] for row in rows]
        # As for a rank, floats may have been rounded more than once already.
        noise, margin = (EPSILON, RANK_MARGIN) if type(rows[0][0]) is float else (noise_of(A), 1)
        self.rule = rule = CarefulPivoting(A, rows, noise, margin, pivoting, below_only)
        self.start = self.end = Matrix.unchecked(rows)
        self.operations: list[Operation] = []
        self.captions: list[Sentence] = []  # The sentence that names each operation.
        self.steps: list[Step] = []
        self.pivots = rule.pivots
        self.dependent: list[int] = []
        self.bar = bar or (width if width < start.shape[1] else None)
        self.blocks: list[Block] = [Display(self.start.rows, self.bar)]
        if pivoting == "partial":
            self.blocks.append(Sentence(SCALED))
        for operation in gauss_jordan(rows, width, rule, below_only):
            self._write(operation, Matrix.unchecked(rows))
            if halt and self.dependent:
                return
        require_finite(rows)

    def _write(self, operation: Operation, now: Matrix) -> None:
        if now != self.end:
            self.end = now
            self.operations.append(operation)
            self.steps.append(Step(operation, now))
            self.captions.append(Sentence(notation.operation(operation)))
            self.blocks += [self.captions[-1], Display(now.rows, self.bar)]
        if operation[0] == "no pivot" and operation[2] < (self.bar or self.width):
            self.dependent.append(operation[2])
            self.blocks.append(Sentence(f"Column {operation[2] + 1} has no pivot."))

    def reduced(self) -> Rows:
        """Return the reduced rows. After forward elimination, back substitution gives them."""
        rows = self.end.rows
        rank = len(self.pivots)
        if not self.below_only:
            return rows
        U = [[row[j] for j in self.pivots] for row in rows[:rank]]
        return [*zip(*(back_substitution(U, c) for c in zip(*rows[:rank]))), *rows[rank:]]

    def null_space(self) -> list[Vector]:
        """Return a null vector for each free variable: set it to 1, and solve for the rest."""
        R = self.reduced()
        return [
            Vector.unchecked(null_vector(R, self.pivots, j, self.width)) for j in self.dependent
        ]

    def particular(self) -> Vector:
        """Return the solution for the last column in which each free unknown is 0."""
        values = [self.end[0, -1] * 0] * self.width
        for pivot, row in zip(self.pivots, self.reduced()):
            values[pivot] = row[-1]
        return Vector.unchecked(values)


def shown_rows(work: Elimination | Explanation) -> list[Vector]:
    """Return the rows of every matrix in the working."""
    return [*work.start, *(row for step in work.steps for row in step.matrix)]


def augmented(A: Matrix, right: Matrix | Vector) -> Matrix:
    """Return [A | b] or [A | B]."""
    rows = right.rows if isinstance(right, Matrix) else [[value] for value in right]
    return Matrix(side_by_side(A.rows, rows))


def whole_multiple(v: Vector) -> Vector:
    """Return the shortest vector of ints that points as v does. v is exact, and is not 0.

    >>> print(whole_multiple(Matrix.exact([["1/2", "-3/4"]])[0]))
    [2  -3]
    """
    up, down = math.lcm(*(x.denominator for x in v)), math.gcd(*(x.numerator for x in v))
    return Vector.unchecked(x * up // down for x in v)
