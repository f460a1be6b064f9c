"""Guess the row operations that a student meant, from the matrices before and after a step."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...scalars.type_aliases import Rows, Scalar
from ..elimination import Elimination
from ..pages.notation import combination, formula, indexed, operation, scalar

MAX_REPAIRED_ROWS = 10  # Each repair takes an elimination, which is slow past this size.

Terms = list[tuple[Scalar, int]]  # Factors, and the rows that they multiply.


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
        is_copy = [c for c, _ in self.terms] == [1]
        if is_copy and only_signs and _lead(self.expected) < 0:
            mistakes += (
                1  # Signs have changed in a row with a negative pivot: it was being negated.
            )
        return mistakes + 0.4 * operations - 0.2 * progress + digits / 1000

    def correction(self) -> str:
        """Return the sentence that tells the student of those columns."""
        meant = "it was meant to be copied"
        if self.terms != [(1, self.i)]:
            meant = f"{written_operation(self.i, self.terms)} was meant"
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
    new = after[i]
    near = []
    for terms, expected in chain(_one_operation(before, after, i), _one_repair(before, after, i)):
        off = [j for j, (a, b) in enumerate(zip(expected, new)) if abs(a - b) > slack[j]]
        if not off:
            return Guess(i, terms, expected, new, off)
        usual = is_usual(before, expected, terms) if len(off) <= max(2, len(new) / 2) else None
        if (usual and len(off) < len(new)) or (usual is not None and len(off) == 1):
            meant = Guess(i, terms, expected, new, off)
            near.append((meant.cost() + 1.5 * (not usual), meant))
    return min(near, key=lambda pair: pair[0])[1] if near else None


def right_side_slip(before: Rows, after: Rows, i: int, slack: Sequence[Scalar]) -> Guess | None:
    """Return the simplest operation that gives the left of row i, if it gives another right side.

    A row that says 0 = c may be scaled to say 0 = 1, and may then clear the other right sides.
    """
    new = after[i]
    last = len(new) - 1

    def agree(row: Sequence[Scalar], columns: Iterable[int]) -> bool:
        return all(abs(row[j] - new[j]) <= slack[j] for j in columns)

    def is_contradiction(row: Sequence[Scalar]) -> bool:
        return [j for j, entry in enumerate(row) if abs(entry) > slack[j]] == [last]

    if new[last] == is_contradiction(new):  # It is 0, or the 1 of 0 = 1.
        says_one = any(is_contradiction(row) and row[last] == 1 for row in after)
        cleared = any(old[last] and not row[last] for old, row in zip(before, after))
        if any(map(is_contradiction, before)) or (says_one and cleared):
            return None
    found = [
        Guess(i, terms, expected, new, [last])
        for terms, expected in _one_operation(before, after, i)
        if agree(expected, range(last))
        and is_usual(before, expected, terms)
        and (len(terms) == 1 or terms[0][0] > 0)
    ]
    unchanged = [each for each in found if each.terms == [(1, i)]]
    if unchanged and before[i] not in after:  # Its left is as it was, and it was not swapped.
        found = unchanged
    if not found or any(agree(each.expected, [last]) for each in found):
        return None
    return found[0]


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
            yield terms_of(before, repaired, i), repaired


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
    """The fraction that a float stands for, if it is a simple one."""
    near = Fraction(value).limit_denominator(100)
    is_near = isinstance(value, float) and abs(near - value) <= 1e-8 + 1e-6 * abs(value)
    return near if is_near else Fraction(value)


def terms_of(before: Rows, row: Sequence[Scalar], i: int) -> Terms:
    """Return the row as a combination of the rows before the step, starting with row i."""
    order = [i] + [k for k in range(len(before)) if k != i]
    work = Elimination(Matrix.from_columns([*(before[k] for k in order), row]), len(order))
    return [(c, k) for c, k in zip(work.particular(), order) if c]


def written_operation(i: int, terms: Terms) -> str:
    """Write the row operation that makes row i from these terms."""
    (factor, source), *others = terms or [(0, i)]
    if not others and source == i and factor:
        return operation(("divide", i, i, 1 / factor)).text
    if not others and factor == 1:
        return operation(("swap", min(i, source), max(i, source), 0)).text
    total = combination((c, indexed("R", k)) for c, k in terms)
    return formula(indexed("R", i), " ← ", total).text
