"""Mark the steps of a student's elimination.

Row operations, however many, keep the row space, and between two matrices with the same row space
there is always a series of them. So a step is legal exactly when the row space stays the same.
Each step is judged from the student's own matrix before it.

If the row space holds a row that is 1 in column j and 0 elsewhere, a slip in column j is legal
too. There we can only remark on a step that no usual operations explain.
"""

from __future__ import annotations

import re
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple

from ...core.matrix import Matrix
from ...errors import PureRegressError
from ...linalg.singular_values import svd
from ...scalars.number_types import sequence
from ...scalars.type_aliases import Rows, Scalar
from ..reading.matrix_input import read_matrix
from ..reading.rounded_entries import SLACK
from ..reading.rounded_numbers import is_machine_rounded
from ..reading.tokeniser import tokenise
from .guesses import Guess, guess, is_usual, right_side_slip, terms_of, written_operation
from .verdict import Verdict

FLOAT_DIGITS = 13  # A float this long was rounded by a machine. A shorter one is meant exactly.
PRINTED_SLACK = 1e-6  # The relative error of decimals that a machine printed to seven digits.
HIDDEN_SLIP = "in a system with no solution, a slip in the right side cannot be seen"
DOUBTFUL = "Every step is possible, but check the rows below: some slips make a legal step."


class Remark(NamedTuple):
    """A sentence on a legal step. It needs no look if right work also gives that matrix."""

    text: str
    needs_a_look: bool = True


def check_work(matrices: object) -> Verdict:
    """Mark the steps of an elimination: find each matrix that row operations cannot give.

    A step may hold any number of row operations. It is judged from the matrix before it.

    Args:
        matrices: The starting matrix and each later one, as rows of numbers or as text. The whole
            work may also be one text, with an empty line after each matrix.

    Returns:
        The verdict. It names each wrong row and, where it can, the wrong entry.

    Raises:
        PureRegressError: If there is no matrix, or one cannot be read.

    >>> check_work(["1 2 | 5; 3 4 | 11", "1 2 | 5; 0 -2 | -5"])
    Step 1 is wrong: row 2 is not a combination of the rows before the step.
    If R₂ ← R₂ − 3R₁ was meant, then in row 2, column 3 should be −4, not −5.
    The work is not finished: the last matrix is in echelon form, but is not reduced.
    """
    given, bar, slack = _read(matrices)
    marker = Marker(given, slack)
    lines: list[str] = []
    slips: dict[int, int | None] = {}
    doubts: list[int] = []
    needs_a_look = False
    for step, (before, after) in enumerate(zip(marker.work, marker.work[1:]), 1):
        old, new = given[step - 1].shape, given[step].shape
        if old != new:
            slips[step] = None
            lines.append(f"Step {step} is wrong: the shape changes from {old} to {new}.")
        elif faults := marker.faults(before, after):
            slips[step] = min(faults)
            for i, fault in faults.items():
                lines.append(f"Step {step} is wrong: row {i + 1} {fault}.")
                meant = guess(before, after, i, marker.slack)
                lines += [meant.correction()] if meant and meant.off else []
        elif remarks := marker.doubts(step, before, after, bar):
            doubts.append(step)
            lines += [remark.text for remark in remarks]
            needs_a_look = needs_a_look or any(remark.needs_a_look for remark in remarks)
    shortfall = marker.shortfall(bar)
    if not shortfall and (slips or needs_a_look):
        shortfall = "the last matrix is reduced, but look again at the steps named above"
    if not slips:
        lines.insert(0, DOUBTFUL if lines else "Every step is right.")
    elif max(slips) < len(given) - 1:
        lines.append("The later steps follow from your own numbers.")
    state = f"not finished: {shortfall}" if shortfall else "finished: the last matrix is reduced"
    return Verdict(
        "\n".join([*lines, f"The work is {state}."]),
        ok=not slips,
        finished=not shortfall,
        score=float(not shortfall),
        slips=list(slips),
        doubts=doubts,
        first_wrong=min(slips, default=None),
        wrong_row=next(iter(slips.values()), None),
    )


def _read(matrices: object) -> tuple[list[Matrix], int | None, float]:
    """The matrices, the last bar that was written, and the relative error of any rounding."""
    if isinstance(matrices, str):
        matrices = [text for text in re.split(r"\n\s*\n", matrices) if text.strip()]
    given = []
    bar = None
    slack = 0.0
    for index, each in enumerate(sequence(matrices, "the work")):
        try:
            matrix, written = read_matrix(each)
        except PureRegressError as error:
            raise PureRegressError(f"matrix {index} of the work: {error}") from None
        given.append(matrix)
        bar = written or bar
        slack = max(slack, _rounding(each, matrix))
    if not given:
        raise PureRegressError("the work is empty: give the starting matrix, and each later one")
    return given, bar, slack


def _rounding(given: object, A: Matrix) -> float:
    if isinstance(given, str):
        numbers = [token.text for token in tokenise(given) if token.kind == "number"]
        return PRINTED_SLACK * any(map(is_machine_rounded, numbers))
    written = [Decimal(str(v)) for row in A for v in row if isinstance(v, (float, Decimal))]
    return SLACK * any(len(v.as_tuple().digits) >= FLOAT_DIGITS and v != int(v) for v in written)


class Marker:
    """Holds the work in fractions or, if a machine rounded it, in floats with a tolerance."""

    def __init__(self, given: list[Matrix], rounding: float) -> None:
        self.rounding = rounding
        self.work: list[list[list[Any]]] = [
            [list(map(float, row)) for row in A] if self.rounding else Matrix.exact(A).tolist()
            for A in given
        ]
        columns = zip_longest(*(row for rows in self.work for row in rows), fillvalue=0)
        self.units = [max(map(abs, column)) or 1 for column in columns]
        self.slack = [rounding and rounding * unit for unit in self.units]

    def rank(self, rows: Rows) -> int:
        """Return the rank. For rounded rows, count the singular values, with scaled columns."""
        if not rows or not self.rounding:
            return Matrix.exact(rows).rank() if rows else 0
        scaled = [[value / unit for value, unit in zip(row, self.units)] for row in rows]
        return sum(value > self.rounding for value in svd(Matrix(scaled))[1])

    def faults(self, before: list[list[Scalar]], after: list[list[Scalar]]) -> dict[int, str]:
        """Return the wrong rows of a step, and what is wrong with each."""
        size = self.rank(before)
        if self.rank(before + after) > size:
            strays = [i for i, row in enumerate(after) if self.rank([*before, row]) > size]
            return dict.fromkeys(strays or [0], "is not a combination of the rows before the step")
        if (left := self.rank(after)) < size:
            changed = [i for i, row in enumerate(after) if row != before[i]]
            spare = [i for i in changed if self.rank(after[:i] + after[i + 1 :]) == left]
            return {(spare or changed)[0]: "has lost what it said, so the step cannot be undone"}
        return {}

    def unchecked_columns(self, rows: Rows) -> list[int]:
        """Return the columns in which any slip leaves the row space the same."""
        size = self.rank(rows)
        axes = Matrix.diagonal(self.units[: len(rows[0])]).rows
        return [j for j, axis in enumerate(axes) if self.rank([*rows, axis]) == size]

    def is_inconsistent(self, rows: Rows, bar: int | None) -> bool:
        """Return whether the rows are a system with no solution. With no bar, it must be square."""
        is_system = len(rows[0]) == (bar or len(rows)) + 1
        return is_system and self.rank([row[:-1] for row in rows]) < self.rank(rows)

    def doubts(self, step: int, before: Rows, after: Rows, bar: int | None) -> list[Remark]:
        """Return remarks on the rows of a legal step that may hold a slip that keeps it legal."""
        remarks: list[Remark] = []
        unchecked: list[int] = []
        hides_right_side = self.is_inconsistent(before, bar)
        for i, row in enumerate(after):
            if hides_right_side and (meant := right_side_slip(before, after, i, self.slack)):
                remarks += self._on_right_side(step, meant)
                continue
            meant = guess(before, after, i, self.slack)
            if (meant and not meant.off) or is_usual(
                before, row, terms := terms_of(before, row, i)
            ):
                continue
            if not (unchecked := unchecked or self.unchecked_columns(before)):
                break
            numbers = ", ".join(str(j + 1) for j in unchecked)
            columns = f"columns {numbers}" if len(unchecked) > 1 else f"column {numbers}"
            remark = f"Step {step} is legal, but it would have taken {written_operation(i, terms)}"
            remarks.append(Remark(f"{remark}, and a slip in {columns} cannot be seen there."))
            if meant and set(meant.off) <= set(unchecked):
                remarks.append(Remark(meant.correction()))
        return remarks

    def _on_right_side(self, step: int, meant: Guess) -> list[Remark]:
        """To make the row 0 = c and scale it to 0 = 1 is right, but a slip may look the same."""
        *left, right = meant.written
        is_scaled = right == 1 and not any(left) and abs(meant.expected[-1]) > self.slack[len(left)]
        opening = f"Step {step} is legal, but {HIDDEN_SLIP}."
        if is_scaled:
            opening = f"Step {step} needs no change if you scaled row {meant.i + 1} to say 0 = 1."
        return [Remark(text, not is_scaled) for text in (opening, meant.correction())]

    def shortfall(self, bar: int | None) -> str:
        """Return why the last matrix is not reduced as far as its bar, or "" if it is."""
        rows = [row[:bar] for row in self.work[-1]]
        width = len(rows[0])
        filled = [[j for j, v in enumerate(row) if abs(v) > self.slack[j]] for row in rows]
        leads = [min(columns, default=width) for columns in filled]
        if not all(a < b or b == width for a, b in zip(leads, leads[1:])):
            return "the last matrix is not in echelon form"
        for row, j in zip(rows, leads):
            if j < width and (abs(row[j] - 1) > self.slack[j] or sum(j in f for f in filled) > 1):
                return "the last matrix is in echelon form, but is not reduced"
        return ""
