"""The row operation that a student probably meant: the one that explains most of the new row."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..core.matrix import Matrix
from ..scalars.type_aliases import Rows, Scalar
from .answers import read_number
from .notation import BECOMES, combination, formula, indexed, listed, operation, scalar
from .working import Working

Terms = list[tuple[Scalar, int]]  # Factors, and the rows that they multiply.


class Guess(NamedTuple):
    """What row i should have been, by these terms, and the columns where it is not."""

    i: int
    terms: Terms
    expected: Sequence[Scalar]
    written: Sequence[Scalar]
    off: list[int]

    def correction(self) -> str:
        meant = "it was meant to be copied"
        if self.terms != [(1, self.i)]:
            meant = f"{_written(self.i, self.terms)} was meant"
        entries = [
            formula(
                f"column {j + 1} should be ",
                scalar(self.expected[j]),
                ", not ",
                scalar(self.written[j]),
            )
            for j in self.off
        ]
        return f"If {meant}, then in row {self.i + 1}, {formula(*listed(entries, '; ')).text}."


def guess(before: Rows, after: Rows, i: int, slack: Sequence[Scalar]) -> Guess | None:
    """The likeliest one operation behind row i, or None if none comes near."""
    new, near = after[i], []
    for terms, expected, cleared in _candidates(before, after, i):
        off = [j for j, (a, b) in enumerate(zip(expected, new)) if abs(a - b) > slack[j]]
        if not off:
            return Guess(i, terms, expected, new, off)
        purposeful = cleared is not None or (
            len(terms) == 1 and _lead(expected) == 1 != terms[0][0]
        )
        if purposeful or 2 * len(off) <= len(new):
            # Likeliest is one that makes the student's new zero. Then the nearest, then one with a
            # purpose, and then the plainest.
            plainness = sum(len(str(abs(c))) for c, _ in terms)
            rank = (cleared is None or cleared in off, len(off), not purposeful, plainness)
            near.append((rank, Guess(i, terms, expected, new, off)))
    return min(near, key=lambda pair: pair[0])[1] if near else None


def _candidates(
    before: Rows, after: Rows, i: int
) -> Iterator[tuple[Terms, Sequence[Scalar], int | None]]:
    """Copies, multiples and sums that match an entry, and the column that each clears, if any."""
    new = after[i]
    moved = [s for s, row in enumerate(before) if s != i and after[s] != row]
    for s in [i, *moved]:
        yield [(1, s)], before[s], None
    for s in [i, *(s for s in moved if after[s] == before[i])]:  # It may have been swapped first.
        old = before[s]
        for j in (j for j, entry in enumerate(old) if entry and new[j]):
            c = new[j] / old[j]
            yield [(c, s)], [c * a for a in old], None
        # The other row may have been changed first, in the same step.
        others = [(k, row) for k, row in enumerate(before) if k != s]
        others += [(k, row) for k, row in enumerate(after) if k != i and row not in before]
        for k, other in others:
            lead = other.index(_lead(other))
            for j in (j for j, entry in enumerate(other) if entry and new[j] != old[j]):
                c = (new[j] - old[j]) / other[j]
                expected = [a + c * b for a, b in zip(old, other)]
                yield [(1, s), (c, k)], expected, lead if expected[lead] == 0 else None
            if other[lead] and old[lead] and not new[lead]:  # Cross-multiplied, to stay whole.
                p, q = other[lead], old[lead]
                yield [(p, s), (-q, k)], [p * a - q * b for a, b in zip(old, other)], lead


def _lead(row: Sequence[Scalar]) -> Scalar:
    return next((entry for entry in row if entry), 0)


def is_deliberate(before: Rows, after: Rows, i: int) -> bool:
    """Whether row i is what several sound operations leave, however many were done at once.

    Each further row that went into it has bought a zero. And its scale has a reason: a row was
    taken as it stood, it leads with 1, or it or its factors are whole with no common divisor.
    """
    new: list[Any] = list(map(read_number, after[i]))
    used = {k: factor for c, k in _terms(before, after, i) if (factor := read_number(c))}
    zeros = sum(not v and any(before[k][j] for k in used) for j, v in enumerate(new))
    lowest = any(
        all(v.denominator == 1 for v in values) and math.gcd(*map(int, values)) == 1
        for values in (new, list(used.values()))
    )
    return len(used) - 1 <= zeros and (lowest or 1 in (_lead(new), *used.values()))


def recipe(before: Rows, after: Rows, i: int) -> str:
    """Row i as a combination of the rows before the step, such as R₂ ← 2R₂ − 3R₁."""
    return _written(i, _terms(before, after, i))


def _terms(before: Rows, after: Rows, i: int) -> Terms:
    order = [i] + [k for k in range(len(before)) if k != i]
    work = Working(Matrix.from_columns([*(before[k] for k in order), after[i]]), len(order))
    return list(zip(work.particular(), order))


def _written(i: int, terms: Terms) -> str:
    (factor, source), *others = terms
    if not others and source == i and factor:
        return operation(("divide", i, i, 1 / factor)).text
    if not others and factor == 1:
        return operation(("swap", min(i, source), max(i, source), 0)).text
    total = combination((c, indexed("R", k)) for c, k in terms)
    return formula(indexed("R", i), BECOMES, total).text
