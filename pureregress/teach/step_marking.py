"""Mark the steps of a student's elimination, and guess what a wrong row should have been.

Row operations, however many, keep the row space, and between two matrices with the same row space
there is always a series of them. So a step is legal exactly when the row space stays the same.
Each step is judged from the student's own matrix before it.

If the row space holds a row that is 1 in column j and 0 elsewhere, a slip in column j is legal
too. There we can only remark on a step that no usual operations explain.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..linalg.singular_values import svd
from ..scalars.number_types import sequence
from ..scalars.type_aliases import Rows, Scalar
from .elimination import Elimination
from .exercises import Verdict
from .matrix_input import SLACK, read_matrix
from .notation import combination, formula, indexed, operation, scalar
from .student_answers import shown
from .tokeniser import is_rounded, tokenise

MACHINE_DIGITS = 13  # A float this long was rounded by a machine. A shorter one is meant exactly.
PRINTED_SLACK = 1e-6  # The relative error of decimals that a machine printed to seven digits.
MAX_REPAIRED_ROWS = 10  # Each repair takes an elimination, which is slow past this size.
DOUBTFUL = "Every step is possible, but check the rows below: some slips make a legal step."

Terms = list[tuple[Scalar, int]]  # Factors, and the rows that they multiply.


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
    marker, lines, slips = Marker(given, slack), list[str](), dict[int, "int | None"]()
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
        else:
            lines += marker.doubts(step, before, after)
    shortfall = marker.shortfall(bar)
    if not shortfall and lines:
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
        first_wrong=min(slips, default=None),
        wrong_row=next(iter(slips.values()), None),
    )


def _read(matrices: object) -> tuple[list[Matrix], int | None, float]:
    """The matrices, the last bar that was written, and the relative error of any rounding."""
    if isinstance(matrices, str):
        matrices = [text for text in re.split(r"\n\s*\n", matrices) if text.strip()]
    given, bar, slack = [], None, 0.0
    for index, each in enumerate(sequence(matrices, "the work")):
        try:
            matrix, written = read_matrix(each)
        except PureRegressError as error:
            raise PureRegressError(f"matrix {index} of the work: {error}") from None
        given.append(matrix)
        bar, slack = written or bar, max(slack, _rounding(each, matrix))
    if not given:
        raise PureRegressError("the work is empty: give the starting matrix, and each later one")
    return given, bar, slack


def _rounding(given: object, A: Matrix) -> float:
    if isinstance(given, str):
        numbers = [token.text for token in tokenise(given) if token.kind == "number"]
        return PRINTED_SLACK * any(map(is_rounded, numbers))
    written = [Decimal(str(v)) for row in A for v in row if isinstance(v, (float, Decimal))]
    return SLACK * any(len(v.as_tuple().digits) >= MACHINE_DIGITS and v != int(v) for v in written)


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
        size, axes = self.rank(rows), Matrix.diagonal(self.units[: len(rows[0])]).rows
        return [j for j, axis in enumerate(axes) if self.rank([*rows, axis]) == size]

    def doubts(self, step: int, before: Rows, after: Rows) -> list[str]:
        """Return remarks on the rows of a legal step that may hold a slip that keeps it legal."""
        lines, unchecked = [], list[int]()
        for i, row in enumerate(after):
            meant = guess(before, after, i, self.slack)
            if (meant and not meant.off) or is_usual(before, row, terms := _terms(before, row, i)):
                continue
            if not (unchecked := unchecked or self.unchecked_columns(before)):
                break
            numbers = ", ".join(str(j + 1) for j in unchecked)
            columns = f"columns {numbers}" if len(unchecked) > 1 else f"column {numbers}"
            remark = f"Step {step} is legal, but it would have taken {_written(i, terms)}"
            lines.append(f"{remark}, and a slip in {columns} cannot be seen there.")
            lines += [meant.correction()] if meant and set(meant.off) <= set(unchecked) else []
        return lines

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


# Guessing the operation that the student meant.


class Guess(NamedTuple):
    """The row that these terms would have given as row i, and the columns that are `off`."""

    i: int
    terms: Terms
    expected: Sequence[Scalar]
    written: Sequence[Scalar]
    off: list[int]

    def cost(self) -> float:
        """Return how unlikely the guess is.

        Wrong entries count most, and then the number of operations. Zeros and a leading 1 are
        what a student aims for, so they count in its favour. Short factors break a tie.
        """
        only_signs = all(self.expected[j] == -self.written[j] for j in self.off)  # One mistake.
        operations = len(self.terms) - 1 + all(c != 1 for c, _ in self.terms)
        digits = sum(len(str(abs(c))) for c, _ in self.terms)
        mistakes = (len(self.off) - 1) * (0.1 if only_signs else 1)
        progress = list(self.expected).count(0) + (_lead(self.expected) == 1)
        return mistakes + 0.4 * operations - 0.2 * progress + digits / 1000

    def correction(self) -> str:
        """Return the sentence that tells the student of those columns."""
        meant = "it was meant to be copied"
        if self.terms != [(1, self.i)]:
            meant = f"{_written(self.i, self.terms)} was meant"
        entries = "; ".join(
            f"column {j + 1} should be {scalar(self.expected[j]).text}, "
            f"not {scalar(self.written[j]).text}"
            for j in self.off
        )
        return f"If {meant}, then in row {self.i + 1}, {entries}."


def guess(before: Rows, after: Rows, i: int, slack: Sequence[Scalar]) -> Guess | None:
    """Return the likeliest operations behind row i, or None if no guess is near.

    A guess is less likely if it is not usual.
    """
    new, near = after[i], []
    for terms, expected in chain(_one_operation(before, after, i), _one_repair(before, after, i)):
        off = [j for j, (a, b) in enumerate(zip(expected, new)) if abs(a - b) > slack[j]]
        if not off:
            return Guess(i, terms, expected, new, off)
        usual = is_usual(before, expected, terms) if len(off) <= max(2, len(new) / 2) else None
        if (usual and len(off) < len(new)) or (usual is not None and len(off) == 1):
            meant = Guess(i, terms, expected, new, off)
            near.append((meant.cost() + 1.5 * (not usual), meant))
    return min(near, key=lambda pair: pair[0])[1] if near else None


def _one_operation(before: Rows, after: Rows, i: int) -> Iterator[tuple[Terms, Sequence[Scalar]]]:
    """The copies, multiples and sums of rows that agree with row i in some entry."""
    new = after[i]
    moved = [s for s, row in enumerate(before) if s != i and after[s] != row]
    for s in [i, *moved]:
        yield [(1, s)], before[s]
    for s in [i, *(s for s in moved if after[s] == before[i])]:  # It may have been swapped first.
        old = before[s]
        for c in dict.fromkeys(b / a for a, b in zip(old, new) if a and b):
            yield [(c, s)], [c * a for a in old]
        # The other row may have been changed first, in the same step.
        others = [(k, row) for k, row in enumerate(before) if k != s]
        others += [(k, row) for k, row in enumerate(after) if k != i and row not in before]
        for k, other in others:
            lead = other.index(_lead(other))
            for c in dict.fromkeys((n - a) / b for a, b, n in zip(old, other, new) if b and n != a):
                expected = [a + c * b for a, b in zip(old, other)]
                if other in before or not expected[lead]:
                    yield [(1, s), (c, k)], expected
            if other[lead] and old[lead] and not new[lead]:  # Cross-multiplied, to stay whole.
                p, q = other[lead], old[lead]
                yield [(p, s), (-q, k)], [p * a - q * b for a, b in zip(old, other)]


def _one_repair(before: Rows, after: Rows, i: int) -> Iterator[tuple[Terms, list[Scalar]]]:
    """The rows of the row space that differ from the new row in just one entry.

    A row is in that space if it is at right angles to the null space. So a change to entry j must
    cancel the product of the row with each null vector.
    """
    new = after[i]
    if isinstance(new[0], float) or len(before) > MAX_REPAIRED_ROWS:
        return
    nulls = Matrix(before).null_space()
    products = [null @ Vector(new) for null in nulls]
    for j in range(len(new)) if any(products) else ():
        change = next((-p / null[j] for p, null in zip(products, nulls) if null[j]), 0)
        if all(p + change * null[j] == 0 for p, null in zip(products, nulls)):
            repaired = [*new[:j], new[j] + change, *new[j + 1 :]]
            yield _terms(before, repaired, i), repaired


def _lead(row: Sequence[Scalar]) -> Scalar:
    return next((entry for entry in row if entry), 0)


def is_usual(before: Rows, row: Sequence[Scalar], terms: Terms) -> bool:
    """Return whether these terms make the row in a way that an elimination would.

    Each further row that went into it has made a zero. And its scale has a reason: a row was
    taken as it stood, it starts with 1, or it or its factors are whole with no common divisor.
    """
    new = list(map(_simple_fraction, row))
    used = {k: factor for c, k in terms if (factor := _simple_fraction(c))}
    zeros = sum(not v and any(before[k][j] for k in used) for j, v in enumerate(new))
    whole = [part for part in (new, list(used.values())) if all(v == int(v) for v in part)]
    lowest = any(math.gcd(*map(int, part)) == 1 for part in whole)
    has_reason = lowest or 1 in (_simple_fraction(_lead(row)), *used.values())
    return has_reason and len(used) - 1 <= zeros


def _simple_fraction(value: Scalar) -> Fraction:
    return Fraction(shown(value) if isinstance(value, float) else value)


def _terms(before: Rows, row: Sequence[Scalar], i: int) -> Terms:
    """The row as a combination of the rows before the step, starting with row i."""
    order = [i] + [k for k in range(len(before)) if k != i]
    work = Elimination(Matrix.from_columns([*(before[k] for k in order), row]), len(order))
    return [(c, k) for c, k in zip(work.particular(), order) if c]


def _written(i: int, terms: Terms) -> str:
    (factor, source), *others = terms or [(0, i)]
    if not others and source == i and factor:
        return operation(("divide", i, i, 1 / factor)).text
    if not others and factor == 1:
        return operation(("swap", min(i, source), max(i, source), 0)).text
    total = combination((c, indexed("R", k)) for c, k in terms)
    return formula(indexed("R", i), " ← ", total).text
