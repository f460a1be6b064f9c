"""Elimination with partial pivoting, and a quick test of its accuracy from the condition number.

Elimination gives the exact answer for a slightly different matrix. Each row is changed by about
ε g times its largest entry, where ε is the precision of the numbers and the growth g says how
large the rows became on the way. The answer then has a relative error of at most about

    ε g ‖A⁻¹S‖

where the diagonal matrix S holds the largest entry of each row. The last factor is the condition
number of A, with its rows scaled to one size. If this estimate is small, the answer stands. If
not, rounding/careful_elimination.py works it out again and measures the actual error.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import cos

from ..rounding.careful_elimination import PartialPivoting
from ..scalars.arithmetic import TOLERABLE_ERROR, all_finite, epsilon, norm
from ..scalars.matrix_checks import identity_rows, square_system, working_copy
from ..scalars.portability import mul
from ..scalars.type_aliases import Rows, Scalar, Tuples
from .gauss_jordan import back_substitution, forward_substitution, gauss_jordan, lower_factor

SAFE_ERROR = TOLERABLE_ERROR / 10  # The factor of 10 allows for the constants left out above.


def quick_inverse(A: Tuples) -> Rows | None:
    """Reduce [A | I] to [I | A⁻¹]. Return A⁻¹, or None if it cannot be trusted."""
    n = len(A)
    rows = square_system(A, identity_rows(n, type(A[0][0])))
    pivoting = PartialPivoting(rows, n)
    for _ in gauss_jordan(rows, n, pivoting.choose):
        pass
    X = [row[n:] for row in rows]
    condition: Scalar = 0  # Here, the norm is the sum of the entries' sizes.
    for row in X:
        condition += sum(map(abs, map(mul, row, pivoting.given_scales)))
    error = epsilon(type(condition)) * pivoting.growth * condition
    return X if pivoting.is_usable() and error < SAFE_ERROR else None


def quick_solution(A: Tuples, B: Tuples) -> Rows | None:
    """Reduce [A | B] to [U | C] and solve U X = C. Return X, or None if it cannot be trusted."""
    n, U = len(A), square_system(A, B)
    _, accurate = eliminate_forward(U)
    if not accurate:
        return None
    columns = [back_substitution(U, c) for c in zip(*[row[n:] for row in U])]
    return list(zip(*columns)) if all(map(all_finite, columns)) else None


def quick_pivots(A: Rows) -> tuple[list[Scalar], bool]:
    """Return the pivots and the sign, whose product is det A, and whether they can be trusted."""
    U = working_copy(A)
    swaps, accurate = eliminate_forward(U)
    return [row[i] for i, row in enumerate(U)] + [(-1) ** swaps], accurate


def eliminate_forward(U: list[list[Scalar]]) -> tuple[int, bool]:
    """Make U triangular, in place. Return the number of swaps, and whether U can be trusted."""
    n, pivoting = len(U), PartialPivoting(U, len(U))
    L, swaps = lower_factor(gauss_jordan(U, n, pivoting.choose, below_only=True), n, n)
    scales, growth = pivoting.scales, pivoting.growth
    return len(swaps), pivoting.is_usable() and is_well_conditioned(L, U, scales, growth)


def is_well_conditioned(L: Rows, U: Rows, scales: Sequence[Scalar], growth: Scalar) -> bool:
    """Whether ε g ‖(LU)⁻¹S‖ is small. It always is for Fractions, whose ε is 0.

    No entry of S⁻¹LU exceeds 1, so by Cramer's rule the norm is at most nⁿ / |det S⁻¹LU|. That
    bound nearly always settles it for a small matrix. For a large one, we estimate the norm.
    """
    precision = epsilon(type(U[0][0]))
    if not precision:
        return True
    error, volume = precision * growth, 1.0
    for i, scale in enumerate(scales):
        volume *= float(abs(L[i][i] * U[i][i]) / scale) / len(L)
    return bool(error < SAFE_ERROR * volume or error * inverse_norm(L, U, scales) < SAFE_ERROR)


def inverse_norm(L: Rows, U: Rows, scales: Sequence[Scalar]) -> Scalar:
    """Estimate the norm of M = (LU)⁻¹S by a step of inverse iteration, as LINPACK does.

    For nearly any v, y = Mv points in the direction that Mᵀ stretches most, so ‖Mᵀy‖ / ‖y‖ is near
    the norm. The larger the norm is, the less the choice of v matters.

    >>> round(inverse_norm([[1, 0], [0, 1]], [[1.0, 0.0], [0.0, 0.001]], [1, 1]))
    1000
    """
    v = [type(U[0][0])(cos(k * k)) for k in range(len(L))]  # Numbers with no pattern.
    y = back_substitution(U, forward_substitution(L, map(mul, scales, v)))
    z = back_substitution(list(zip(*L)), forward_substitution(list(zip(*U)), y))
    return norm(list(map(mul, scales, z))) / norm(y)
