"""The row operation that a student probably meant: the one that explains most of the new row."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.matrix import Matrix
from ..scalars.aliases import Rows, Scalar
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
    for terms, expected, purposeful in _candidates(before, after, i):
        off = [j for j, (a, b) in enumerate(zip(expected, new)) if abs(a - b) > slack[j]]
        if not off:
            return Guess(i, terms, expected, new, off)
        if purposeful or 2 * len(off) <= len(new):
            # Of those that are as near, one with a purpose is likelier, and then a plainer one.
            plainness = sum(len(str(abs(c))) for c, _ in terms)
            near.append(
                ((len(off), not purposeful, plainness), Guess(i, terms, expected, new, off))
            )
    return min(near, key=lambda pair: pair[0])[1] if near else None


def _candidates(
    before: Rows, after: Rows, i: int
) -> Iterator[tuple[Terms, Sequence[Scalar], bool]]:
    """Copies, multiples and sums that match an entry, and whether each makes a 0 or a 1."""
    new = after[i]
    moved = [s for s, row in enumerate(before) if s != i and after[s] != row]
    for s in [i, *moved]:
        yield [(1, s)], before[s], False
    for s in [i, *(s for s in moved if after[s] == before[i])]:  # It may have been swapped first.
        old = before[s]
        for j in (j for j, entry in enumerate(old) if entry and new[j]):
            c = new[j] / old[j]
            expected = [c * a for a in old]
            yield [(c, s)], expected, _lead(expected) == 1 != c
        # The other row may have been changed first, in the same step.
        others = [(k, row) for k, row in enumerate(before) if k != s]
        others += [(k, row) for k, row in enumerate(after) if k != i and row not in before]
        for k, other in others:
            for j in (j for j, entry in enumerate(other) if entry and new[j] != old[j]):
                c = (new[j] - old[j]) / other[j]
                expected = [a + c * b for a, b in zip(old, other)]
                cleared = next(b for a, b in zip(other, expected) if a) == 0
                yield [(1, s), (c, k)], expected, cleared


def _lead(row: Sequence[Scalar]) -> Scalar:
    return next(entry for entry in row if entry)


def recipe(before: Rows, after: Rows, i: int) -> str:
    """Row i as a combination of the rows before the step, such as R₂ ← 2R₂ − 3R₁."""
    order = [i] + [k for k in range(len(before)) if k != i]
    work = Working(Matrix.from_columns([*(before[k] for k in order), after[i]]), len(order))
    return _written(i, list(zip(work.particular(), order)))


def _written(i: int, terms: Terms) -> str:
    (factor, source), *others = terms
    if not others and source == i and factor:
        return operation(("divide", i, i, 1 / factor)).text
    if not others and factor == 1:
        return operation(("swap", min(i, source), max(i, source), 0)).text
    total = combination((c, indexed("R", k)) for c, k in terms)
    return formula(indexed("R", i), BECOMES, total).text
