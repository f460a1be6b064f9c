"""Marking a student's elimination.

Row operations, however many, keep the row space, and between two matrices with the same row space
there is always a series of them. So a step is legal exactly when the row space stays the same.
Each step is judged from the student's own matrix before it.

If the row space holds a row that is 1 in column j and 0 elsewhere, a slip in column j is legal
too. There the marker can only say what the step would have taken.
"""

from __future__ import annotations

import re
from decimal import Decimal
from itertools import zip_longest
from typing import Any

from ..core.matrix import Matrix
from ..errors import PureRegressError
from ..linalg.singular_values import svd
from ..scalars.number_types import sequence
from ..scalars.type_aliases import Rows, Scalar
from .answers import Verdict
from .floats import SLACK
from .guessing import guess, is_deliberate, recipe
from .reading import read_matrix

MACHINE_DIGITS = 13  # A number this long was rounded by a machine. A shorter one is meant exactly.
BLIND = (
    "Every step is possible, but so are many slips: the last column is independent of the "
    "others, as in a contradiction, or in a matrix with no right side beside it."
)
DOUBTFUL = "Every step is possible, but so are slips that keep the solution."


def check_work(matrices: Any) -> Verdict:
    """Find each matrix that row operations cannot make from the one before it.

    A matrix may be text, and so may the whole work, with an empty line after each matrix.

    >>> check_work(["1 2 | 5; 3 4 | 11", "1 2 | 5; 0 -2 | -5"])
    Step 1 is wrong: row 2 is not a combination of the rows before the step.
    If R₂ ← R₂ − 3R₁ was meant, then in row 2, column 3 should be −4, not −5.
    The work is not finished: the last matrix is in echelon form, but is not reduced.
    """
    given, bar = _read(matrices)
    marker, lines, slips = Marker(given), list[str](), dict[int, Any]()
    for step, (before, after) in enumerate(zip(marker.work, marker.work[1:]), 1):
        shapes = given[step - 1].shape, given[step].shape
        if shapes[0] != shapes[1]:
            slips[step] = None
            lines.append(
                f"Step {step} is wrong: the shape changes from {shapes[0]} to {shapes[1]}."
            )
        elif faults := marker.faults(before, after):
            slips[step] = min(faults)
            for i, fault in faults.items():
                lines.append(f"Step {step} is wrong: row {i + 1} {fault}.")
                meant = guess(before, after, i, marker.slack)
                lines += [meant.correction()] if meant and meant.off else []
        else:
            lines += marker.doubts(step, before, after)
    if not slips:
        blind = given[0].shape[1] - 1 in marker.blind_columns(marker.work[0])
        lines.insert(0, BLIND if blind else DOUBTFUL if lines else "Every step is right.")
    elif max(slips) < len(given) - 1:
        lines.append("The later steps follow from your own numbers.")
    finished, state = marker.progress(bar)
    wrong_row = next(iter(slips.values()), None)
    return Verdict("\n".join([*lines, state]), not slips, finished, list(slips), wrong_row)


def _read(matrices: Any) -> tuple[list[Matrix], int | None]:
    """The matrices, and the last bar that was written."""
    if isinstance(matrices, str):
        matrices = [text for text in re.split(r"\n\s*\n", matrices) if text.strip()]
    given, bar = [], None
    for index, each in enumerate(sequence(matrices, "the work")):
        try:
            matrix, written = read_matrix(each)
        except PureRegressError as error:
            raise PureRegressError(f"matrix {index} of the work: {error}") from None
        given.append(matrix)
        bar = written or bar
    if not given:
        raise PureRegressError("the work is empty: give the starting matrix, and each later one")
    return given, bar


def _was_rounded(A: Matrix) -> bool:
    written = [Decimal(str(v)) for row in A for v in row if isinstance(v, (float, Decimal))]
    return any(len(v.as_tuple().digits) >= MACHINE_DIGITS and v != int(v) for v in written)


class Marker:
    """The work in fractions or, if a machine rounded it, in floats with a slack for each column."""

    def __init__(self, given: list[Matrix]) -> None:
        self.rounded = any(map(_was_rounded, given))
        self.work: list[list[list[Any]]] = [
            [list(map(float, row)) for row in A] if self.rounded else Matrix.exact(A).tolist()
            for A in given
        ]
        columns = zip_longest(*(row for rows in self.work for row in rows), fillvalue=0)
        self.units = [max(map(abs, column)) or 1 for column in columns]
        self.slack = [SLACK * unit if self.rounded else 0 for unit in self.units]

    def rank(self, rows: Rows) -> int:
        """After rounding, it counts the singular values, with each column in its own units."""
        if not rows or not self.rounded:
            return Matrix.exact(rows).rank() if rows else 0
        scaled = [[value / unit for value, unit in zip(row, self.units)] for row in rows]
        return sum(value > SLACK for value in svd(Matrix(scaled))[1])

    def faults(self, before: list[list[Scalar]], after: list[list[Scalar]]) -> dict[int, str]:
        """The wrong rows of a step, and what is wrong with each."""
        size = self.rank(before)
        if self.rank(before + after) > size:
            strays = [i for i, row in enumerate(after) if self.rank([*before, row]) > size]
            return dict.fromkeys(strays or [0], "is not a combination of the rows before the step")
        if (left := self.rank(after)) < size:
            changed = [i for i, row in enumerate(after) if row != before[i]]
            spare = [i for i in changed if self.rank(after[:i] + after[i + 1 :]) == left]
            return {(spare or changed)[0]: "has lost what it said, so the step cannot be undone"}
        return {}

    def blind_columns(self, rows: Rows) -> list[int]:
        """The columns in which any slip is legal."""
        size, axes = self.rank(rows), Matrix.diagonal(self.units[: len(rows[0])]).rows
        return [j for j, axis in enumerate(axes) if self.rank([*rows, axis]) == size]

    def doubts(self, step: int, before: Rows, after: Rows) -> list[str]:
        """Of a legal step: the rows that no usual operations explain, if a slip could hide."""
        guesses = {i: guess(before, after, i, self.slack) for i in range(len(after))}
        odd = {
            i: meant
            for i, meant in guesses.items()
            if (not meant or meant.off) and not is_deliberate(before, after, i)
        }
        blind = self.blind_columns(before) if odd else []
        columns = "column" + "s" * (len(blind) > 1) + " " + ", ".join(str(j + 1) for j in blind)
        lines = []
        for i, meant in odd.items() if blind else ():
            lines.append(
                f"Step {step} is legal, but it would have taken {recipe(before, after, i)}, "
                f"and a slip in {columns} cannot be seen there."
            )
            lines += [meant.correction()] if meant and set(meant.off) <= set(blind) else []
        return lines

    def progress(self, bar: int | None) -> tuple[bool, str]:
        """Whether the last matrix is reduced, as far as its bar, and that in words."""
        rows = [row[:bar] for row in self.work[-1]]
        width = len(rows[0])
        filled = [[j for j, v in enumerate(row) if abs(v) > self.slack[j]] for row in rows]
        leads = [min(columns, default=width) for columns in filled]
        if not all(a < b or b == width for a, b in zip(leads, leads[1:])):
            return False, "The work is not finished: the last matrix is not in echelon form."
        for row, j in zip(rows, leads):
            if j < width and (abs(row[j] - 1) > self.slack[j] or sum(j in f for f in filled) > 1):
                state = "the last matrix is in echelon form, but is not reduced"
                return False, f"The work is not finished: {state}."
        return True, "The work is finished: the last matrix is reduced."
