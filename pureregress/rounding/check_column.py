"""The cheap guard of a square system: carry one more right side, whose answer is known.

Take a v in no pattern, and put A v beside A. Elimination must turn it back into v. It meets every
rounding that the real right sides meet, so if it comes back with digits to spare, they have too.
If not, A may be singular or ill-conditioned, and careful_elimination.py starts again.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import cos, log
from typing import Any

from ..scalars.matrix_checks import require_square, side_by_side, working_copy
from ..scalars.portability import EPSILON, mul
from ..scalars.type_aliases import Eliminate, Rows, Scalar, Tuples
from .careful_elimination import factors_with_care, solution_with_care
from .integer_determinant import are_whole, whole_determinant

DOUBT = EPSILON**0.62  # Thousands of times less than a warning needs, in case v is lucky.
FEW_ROWS = 30


def with_check_column(A: Tuples, B: Tuples | None = None) -> list[list[Scalar]]:
    """Changeable rows of [A | B | A v], where vⱼ = cos j."""
    n, rows = len(A), []
    v: list[Any] = list(map(cos, range(1, n + 1)))
    if n != len(A[0]):
        require_square(A, "a determinant" if B is None else "an inverse or a unique solution")
    B = B or [()] * n
    if type(A[0][0]) is float and len(B) == n and (not B[0] or type(B[0][0]) is float):
        for a, b in zip(A, B):  # Nothing needs converting.
            rows.append(list(a + b + (sum(map(mul, a, v)),)))
        return rows
    rows = working_copy(side_by_side(A, B))
    kind = type(rows[0][0])
    v = v if kind is float else [kind(repr(entry)) for entry in v]
    return [row + [sum(map(mul, row, v))] for row in rows]


def _passes(X: list[list[Scalar]]) -> bool:
    """Take the last column off X, and tell whether it is v, and nothing has overflowed."""
    for j, row in enumerate(X, 1):
        total, found = sum(row), row.pop()
        if total - total or not cos(j) - DOUBT < found < cos(j) + DOUBT:
            return False
    return bool(X)


def checked_solution(A: Rows, B: Rows, X: list[list[Scalar]], eliminate: Eliminate) -> Rows:
    """The solution of A X = B: this X without its check column, unless that is in doubt."""
    return X if _passes(X) else solution_with_care(A, B, eliminate)


def checked_factors(
    A: Rows, factors: list[Scalar], X: list[list[Scalar]], eliminate: Eliminate
) -> Iterable[Scalar]:
    """Numbers whose product is det A: these factors, unless the check column X is in doubt."""
    sure = _passes(X)
    # Whole numbers are worked exactly, unless that is slow and no float could show it to the unit.
    huge = sure and len(A) > FEW_ROWS and sum(log(abs(f)) for f in factors if type(f) is float) > 40
    if not huge and are_whole(A):
        return [whole_determinant(A)]
    return factors if sure else factors_with_care(A, eliminate)
