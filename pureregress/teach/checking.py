"""Checking a student's elimination.

Row operations, however many, keep the row space, and between two matrices with the same row space
there is always a series of them. So a step is right exactly when the row space stays the same.
"""

from __future__ import annotations

from decimal import Decimal
from itertools import zip_longest
from typing import Any, Callable

from ..core.matrix import Matrix
from ..errors import PureRegressError
from ..linalg.singular_values import svd
from ..scalars.aliases import Rows
from ..scalars.kinds import sequence
from .working import given_matrix

SLACK = 1e-9  # What a machine's rounding explains, and a slip of the pen does not.
MACHINE_DIGITS = 13  # A number this long was rounded by a machine. A shorter one is meant exactly.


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
    given = [_read(matrix, i) for i, matrix in enumerate(sequence(matrices, "the work"))]
    if not given:
        raise PureRegressError("the work is empty: give the starting matrix, and each later one")
    rank = _rough_rank(given) if any(map(_was_rounded, given)) else _exact_rank
    work = [matrix.tolist() for matrix in given]
    for step, (before, after) in enumerate(zip(work, work[1:]), 1):
        if given[step].shape != given[0].shape:
            change = f"the shape changes from {given[0].shape} to {given[step].shape}"
            return Verdict(f"Step {step} is wrong: {change}.", step)
        size = rank(before)
        if rank(before + after) > size:
            i = next((i for i, row in enumerate(after) if rank([*before, row]) > size), 0)
            fault = "is not a combination of the rows before the step"
        elif (left := rank(after)) < size:
            changed = [i for i, row in enumerate(after) if row != before[i]]
            i = next((i for i in changed if rank(after[:i] + after[i + 1 :]) == left), changed[0])
            fault = "has lost what it said, so the step cannot be undone"
        else:
            continue
        return Verdict(f"Step {step} is wrong: row {i + 1} {fault}.", step, i)
    # Where the rows can make (0, …, 0, 1), they can put anything in the last column.
    if rank([*work[0], [0] * (given[0].shape[1] - 1) + [1]]) == rank(work[0]):
        return Verdict(
            "Every step is possible, but so are many slips: the last column is independent of the "
            "others, as in a contradiction, or in a matrix with no right side beside it."
        )
    return Verdict("Every step is right.")


def _read(matrix: Any, index: int) -> Matrix:
    try:
        return given_matrix(matrix)
    except PureRegressError as error:
        raise PureRegressError(f"matrix {index} of the work: {error}") from None


def _was_rounded(A: Matrix) -> bool:
    written = [Decimal(str(v)) for row in A for v in row if isinstance(v, (float, Decimal))]
    return any(len(v.as_tuple().digits) >= MACHINE_DIGITS and v != int(v) for v in written)


def _exact_rank(rows: Rows) -> int:
    return Matrix.exact(rows).rank() if rows else 0


def _rough_rank(work: list[Matrix]) -> Callable[[Rows], int]:
    """A rank that counts the singular values above rounding, with each column in its own units."""
    columns = zip_longest(*(row for matrix in work for row in matrix), fillvalue=0)
    units = [max(abs(float(value)) for value in column) or 1 for column in columns]

    def rank(rows: Rows) -> int:
        scaled = [[float(value) / unit for value, unit in zip(row, units)] for row in rows]
        return sum(value > SLACK for value in svd(Matrix(scaled))[1]) if rows else 0

    return rank
