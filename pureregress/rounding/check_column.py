"""The cheap guard of a square system: carry one more right side, whose answer is known.

Take a v in no pattern, and put A v beside A. Elimination must turn it back into v. It meets every
rounding that the real right sides meet, so if it comes back with digits to spare, they have too.
If not, A may be singular or ill-conditioned, and with_care.py starts again.
"""

from __future__ import annotations

from math import cos
from typing import Any

from ..scalars.aliases import Eliminate, Rows, Scalar
from ..scalars.arithmetic import dot
from ..scalars.rows import require_square, side_by_side, working_copy
from ..scalars.runtime import EPSILON
from .with_care import factors_with_care, product, solution_with_care

DOUBT = EPSILON**0.62  # Thousands of times less than a warning needs, in case v is lucky.


def with_check_column(A: Rows, B: Rows | None = None) -> list[list[Scalar]]:
    """Changeable rows of [A | B | A v], where vⱼ = cos j."""
    require_square(A, "a determinant" if B is None else "an inverse or a unique solution")
    rows = working_copy(A if B is None else side_by_side(A, B), screened=False)
    n, kind = len(A), type(rows[0][0])
    v = list(map(cos, range(1, n + 1)))
    if kind is not float:
        v = [kind(repr(entry)) for entry in v]
    for row in rows:
        row.append(dot(row[:n], v))
    return rows


def _passes(X: Rows) -> bool:
    """Whether the last column of X is v, and nothing has overflowed."""
    for j, row in enumerate(X, 1):
        total = sum(row)
        if total - total or not (abs(row[-1]) < 2 and abs(float(row[-1]) - cos(j)) < DOUBT):
            return False
    return bool(X)


def checked_solution(A: Rows, B: Rows, X: Rows, eliminate: Eliminate) -> Rows:
    """The solution of A X = B: this X without its check column, unless that is in doubt."""
    return [row[:-1] for row in X] if _passes(X) else solution_with_care(A, B, eliminate)


def checked_determinant(A: Rows, factors: list[Scalar], X: Rows, eliminate: Eliminate) -> Any:
    """The determinant of A: the product of these factors, unless the check column X is in doubt."""
    return product(factors if _passes(X) else factors_with_care(A, eliminate))
