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
from ..runtime import as_ratio, divide
from ..scalars import Column, Scalar
from .elimination import Operation, Subtract

if TYPE_CHECKING:
    from .entries import Rows


def warn_of_lost_digits(A: Rows, operations: list[Operation], b: list[Scalar]) -> None:
    """Warn if these operations, which take A to I, solve A x = b to only a few digits."""
    x = _replay(operations, b)
    if not any(x) or not all_finite(x):
        return
    try:
        error = max(map(abs, _replay(operations, _residual(A, x, b)))) / max(map(abs, x))
    except OverflowError:  # The rows' scales are so far apart that floats cannot tell.
        return
    if error > TOLERABLE_ERROR:
        warn(
            f"elimination lost precision on an ill-conditioned matrix: {digits_left(error)}. "
            "Matrix.exact works in fractions, which lose none.",
            PrecisionWarning,
        )


def mixture(B: Rows, sizes: Sequence[Scalar]) -> list[Scalar]:
    """One right side to stand for all the columns of B, whose solutions have these sizes."""
    if len(sizes) == 1:
        return [row[0] for row in B]
    shares = [math.cos(k) / (size or 1) for k, size in enumerate(sizes)]  # In no pattern.
    return [dot(list(map(float, row)), shares) for row in B]


def any_right_side(A: Rows) -> list[Scalar]:
    """A right side in no pattern, and in the units of A's rows."""
    return [math.cos(i) * float(max(map(abs, row))) for i, row in enumerate(A)]


def _replay(operations: list[Operation], b: list[Scalar]) -> list[Scalar]:
    """What the operations make of one more column."""
    rows = [[float(entry)] for entry in b]
    for operation in operations:
        if isinstance(operation, Subtract):  # It would look for the columns of its own matrix.
            rows[operation.row][0] -= operation.factor * rows[operation.other][0]
        else:
            operation.apply(rows)
    return [row[0] for row in rows]


def _residual(A: Rows, x: list[Scalar], b: list[Scalar]) -> list[Scalar]:
    """b − A x, with each entry rounded once."""
    z, residual = as_integers(Column(x)), []
    for row, (top, bottom) in zip(A, map(as_ratio, b)):
        a = as_integers(Column(row))
        under = a.denominator * z.denominator
        difference = top * under - dot(a.numerators, z.numerators) * bottom
        residual.append(divide(difference, under * bottom))
    return residual


def digits_left(error: float) -> str:
    """A relative error, in words."""
    digits = int(-math.log10(min(error, 1)))
    return f"only about {digits} digits are right" if digits > 1 else "hardly a digit is right"
