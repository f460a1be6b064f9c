"""How many digits an elimination in floats has lost.

If x is the computed solution of A x = b, its error e solves A e = b − A x. That residual is summed
without rounding, and then the same row operations that gave x give e.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..arithmetic import TOLERABLE_ERROR, all_finite, dot
from ..errors import PrecisionWarning, warn
from ..ratios import as_integers
from ..runtime import MICROPYTHON, as_ratio, divide
from ..scalars import Column, Scalar
from .elimination import Divide, Operation, Subtract, Swap

if TYPE_CHECKING:
    from .entries import Rows


USE_FRACTIONS = "Matrix.exact works in fractions, which lose nothing unless they meet a float."
if MICROPYTHON:
    USE_FRACTIONS = "MicroPython has no fractions, but Matrix.exact on a desktop loses nothing."


class Record:
    """The operations that take a matrix of n rows to I, as bare numbers, to save memory."""

    def __init__(self, n: int) -> None:
        self.swaps = list(range(n))  # For each pivot: the row that it came from,
        self.divisors: list[Scalar] = [1] * n  # its value,
        self.factors: list[list[Scalar]] = [[0] * n for _ in range(n)]  # and what it cleared.

    def add(self, operation: Operation) -> None:
        """Take in the next operation."""
        if isinstance(operation, Subtract):
            self.factors[operation.other][operation.row] = operation.factor
        elif isinstance(operation, Divide):
            self.divisors[operation.row] = operation.divisor
        elif isinstance(operation, Swap):
            self.swaps[operation.row] = operation.other

    def replay(self, b: Sequence[Scalar]) -> list[Scalar]:
        """What the operations make of one more column."""
        x: list[Scalar] = [float(entry) for entry in b]
        for k, other in enumerate(self.swaps):
            x[k], x[other] = x[other], x[k]
            x[k] = pivot = x[k] / self.divisors[k]
            x = [entry - factor * pivot for entry, factor in zip(x, self.factors[k])]
        return x


def warn_of_lost_digits(A: Rows, record: Record, b: list[Scalar]) -> None:
    """Warn if these operations, which take A to I, solve A x = b to only a few digits."""
    n = len(A[0])
    x = record.replay(b)[:n]
    if not any(x) or not all_finite(x):
        return
    try:
        e = record.replay(_residual(A, x, b))[:n]
    except OverflowError:  # The rows' scales are so far apart that floats cannot tell.
        return
    error = max(map(abs, e)) / max(map(abs, x))
    if error > TOLERABLE_ERROR:
        message = "elimination lost precision, as on an ill-conditioned matrix: "
        warn(f"{message}{digits_left(error)}. {USE_FRACTIONS}", PrecisionWarning)


def mixture(B: Rows, X: Rows) -> list[Scalar]:
    """One right side to stand for all the columns of B, whatever the sizes of their solutions X."""
    sizes = [max(map(abs, x)) for x in zip(*X)]
    if len(sizes) == 1:
        return [row[0] for row in B]
    shares = [math.cos(k) / (size or 1) for k, size in enumerate(sizes)]  # In no pattern.
    return [dot(list(map(float, row)), shares) for row in B]


def any_right_side(A: Rows) -> list[Scalar]:
    """A right side in no pattern, and in the units of A's rows."""
    return [math.cos(i) * float(max(map(abs, row))) for i, row in enumerate(A)]


def _residual(A: Rows, x: list[Scalar], b: list[Scalar]) -> list[Scalar]:
    """b − A x, with each entry rounded once."""
    z, residual = as_integers(Column(x)), []
    for row, (top, bottom) in zip(A, map(as_ratio, b)):
        a = as_integers(Column(row))
        over, under = dot(a.numerators, z.numerators), a.denominator * z.denominator  # a·x
        residual.append(divide(top * under - over * bottom, bottom * under))  # bᵢ − a·x
    return residual


def digits_left(error: float) -> str:
    """A relative error, in words."""
    digits = int(-math.log10(min(error, 1)))
    return f"only about {digits} digits are right" if digits > 1 else "hardly a digit is right"
