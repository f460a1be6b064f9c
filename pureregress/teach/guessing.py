"""The row operation that a student probably meant: the one that explains most of the new row."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.matrix import Matrix
from ..scalars.aliases import Rows, Scalar
from .notation import BECOMES, combination, formula, indexed, listed, operation, scalar
from .working import Working

Terms = list[tuple[Scalar, int]]  # Factors, and the rows that they multiply.
PURPOSE = 1.5  # Making the 0 or the 1 that elimination wants counts for more than one entry does.


class Guess(NamedTuple):
    """What row i should have been, by these terms, and the columns where it is not."""

    i: int
    terms: Terms
    expected: Sequence[Scalar]
    written: Sequence[Scalar]
    off: list[int]

    def correction(self) -> str:
        meant = f"{_written(self.i, self.terms)} was meant"
        (factor, source), *others = self.terms
        if factor == 1 and not others:
            swap = operation(("swap", min(self.i, source), max(self.i, source), 0)).text
            meant = "it was meant to be copied" if source == self.i else f"{swap} was meant"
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
    new, best, least = after[i], None, len(after[i]) / 2
    for terms, expected, purposeful in _candidates(before, after, i):
        off = [j for j, (a, b) in enumerate(zip(expected, new)) if abs(a - b) > slack[j]]
        if not off:
            return Guess(i, terms, expected, new, off)
        if (cost := len(off) - PURPOSE * purposeful) < least:
            best, least = Guess(i, terms, expected, new, off), cost
    return best


def _candidates(
    before: Rows, after: Rows, i: int
) -> Iterator[tuple[Terms, Sequence[Scalar], bool]]:
    """Copies, multiples and sums that match some entry, and whether each has a purpose."""
    new = after[i]
    sources = [i] + [
        s for s, row in enumerate(before) if s != i and (row == new or after[s] != row)
    ]
    for s in sources:
        yield [(1, s)], before[s], False
    for s in sources:
        old = before[s]
        for j in (j for j, entry in enumerate(old) if entry and new[j]):
            c = new[j] / old[j]
            yield [(c, s)], [c * a for a in old], new[j] == 1 != c and not any([*old[:j], *new[:j]])
        # The other row may have been changed first, in the same step.
        others = [(k, row) for k, row in enumerate(before) if k != s]
        others += [(k, row) for k, row in enumerate(after) if k != i and row not in before]
        for k, other in others:
            for j in (j for j, entry in enumerate(other) if entry and new[j] != old[j]):
                c = (new[j] - old[j]) / other[j]
                expected = [a + c * b for a, b in zip(old, other)]
                yield [(1, s), (c, k)], expected, not new[j] and not any(other[:j])


def recipe(before: Rows, after: Rows, i: int) -> str:
    """Row i as a combination of the rows before the step, such as R₂ ← 2R₂ − 3R₁."""
    order = [i] + [k for k in range(len(before)) if k != i]
    work = Working(Matrix.from_columns([*(before[k] for k in order), after[i]]), len(order))
    return _written(i, list(zip(work.particular(), order)))


def _written(i: int, terms: Terms) -> str:
    total = combination((c, indexed("R", k)) for c, k in terms)
    return formula(indexed("R", i), BECOMES, total).text
