"""Checking a student's elimination.

Row operations, however many, keep the row space, and between two matrices with the same row space
there is always a series of them. So a step is right exactly when the row space stays the same.
"""

from __future__ import annotations

from typing import Any

from ..errors import PureRegressError
from ..linalg.consequences import reduced
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..scalars import sequence
from .working import given_matrix, is_whole

FLOAT_SLACK = 1e-9  # What a machine's rounding explains, and a slip of the pen does not.


class Verdict:
    """`first_wrong` is an index into the list of matrices, and `wrong_row` into that matrix."""

    def __init__(
        self, message: str, first_wrong: int | None = None, wrong_row: int | None = None
    ) -> None:
        self._message, self.first_wrong, self.wrong_row = message, first_wrong, wrong_row
        self.ok = first_wrong is None

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self._message


def check_work(matrices: Any) -> Verdict:
    """Find the first matrix that row operations cannot make from the one before it.

    >>> check_work([[[1, 2, 5], [3, 4, 11]], [[1, 2, 5], [0, -2, -5]]])
    Step 1 is wrong: row 2 is not a combination of the rows before the step.
    """
    work = [_read(matrix, i) for i, matrix in enumerate(sequence(matrices, "the work"))]
    if not work:
        raise PureRegressError(
            "the work is empty: give the starting matrix, and then each later one"
        )
    for step, (before, after) in enumerate(zip(work, work[1:]), 1):
        if before.shape != after.shape:
            change = f"the shape changes from {before.shape} to {after.shape}"
            return Verdict(f"Step {step} is wrong: {change}.", step)
        for i, row in enumerate(after):
            if not _spans(before, row, before[i]):
                fault = "is not a combination of the rows before the step"
                return Verdict(f"Step {step} is wrong: row {i + 1} {fault}.", step, i)
        if not all(_spans(after, row, row) for row in before):
            i = _lost_row(before, after)
            fault = "has lost what it said, so the step cannot be undone"
            return Verdict(f"Step {step} is wrong: row {i + 1} {fault}.", step, i)
    if work[0].rank() == work[0].shape[1]:
        return Verdict(
            "Every step is possible, but with these independent columns so are most slips. "
            "To catch those, carry the identity or the right side along."
        )
    return Verdict("Every step is right.")


def _read(matrix: Any, index: int) -> Matrix:
    try:
        A = given_matrix(matrix)
    except PureRegressError as error:
        raise PureRegressError(f"matrix {index} of the work: {error}") from None
    return A if isinstance(A[0, 0], float) and not is_whole(A) else Matrix.exact(A)


def _spans(A: Matrix, row: Vector, source: Vector) -> bool:
    """Whether the row, which was made from `source`, is a combination of A's rows."""
    form = reduced(A._rows)
    rounds = isinstance(A[0, 0], float) or isinstance(row[0], float)
    for j, entry in enumerate(row):
        terms = [row[pivot] * basis[j] for pivot, basis in zip(form.pivots, form.rows)]
        slack = FLOAT_SLACK * (sum(map(abs, terms)) + abs(source[j])) if rounds else 0
        if abs(entry - sum(terms)) > slack:
            return False
    return True


def _lost_row(before: Matrix, after: Matrix) -> int:
    """A changed row that the other rows make redundant."""
    rows = after.tolist()
    changed = [i for i in range(len(rows)) if after[i] != before[i]]
    for i in changed:
        others = Matrix(rows[:i] + rows[i + 1 :] + [[0] * len(rows[0])])
        if _spans(others, after[i], before[i]):
            return i
    return changed[0]
