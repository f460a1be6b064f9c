"""Elimination in floats, and a quick estimate of its error from the condition number.

Elimination gives the exact answer for a slightly different matrix. Each row is changed by about
ε g times its largest entry, where ε is the precision of a float and the growth g says how large
the rows became on the way. The answer then has a relative error of at most about

    ε g ‖A⁻¹S‖

where the diagonal matrix S holds the largest entry of each row. The last factor is the condition
number of A, with its rows scaled to one size. Each function here returns None if this estimate is
not small, and elimination.py then runs the same elimination in long floats.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import cos

from ..scalars.arithmetic import SMALL_ERROR, TINY, all_finite, norm
from ..scalars.matrix_checks import identity_rows
from ..scalars.portability import EPSILON, hypot, mul
from ..scalars.type_aliases import Rows, Scalar
from .gauss_jordan import back_substitution, forward_substitution, gauss_jordan, lower_factor
from .pivoting import PartialPivoting

SAFE_ERROR = SMALL_ERROR / 2  # This leaves room for the constants that the estimate leaves out.


def reduce_all(rows: list[list[Scalar]]) -> PartialPivoting:
    """Reduce [A | B] to [I | A⁻¹B], in place and with no check."""
    pivoting = PartialPivoting(rows, len(rows))
    for _ in gauss_jordan(rows, len(rows), pivoting.choose):
        pass
    return pivoting


def unchecked_inverse(A: Rows) -> Rows | None:
    """A⁻¹ as its own kind of number rounds it, for a solver that checks its own accuracy."""
    I = identity_rows(len(A), type(A[0][0]))
    rows = [list(a) + list(b) for a, b in zip(A, I)]
    is_found = not reduce_all(rows).is_singular and all(map(all_finite, rows))
    return [row[len(A) :] for row in rows] if is_found else None


def quick_inverse(rows: list[list[Scalar]]) -> Rows | None:
    """Reduce [A | I] to [I | A⁻¹], and return A⁻¹."""
    pivoting = reduce_all(rows)
    X = [row[len(rows) :] for row in rows]
    condition = hypot(*[sum(map(abs, map(mul, row, pivoting.given_scales))) for row in X])
    error = EPSILON * pivoting.growth * condition
    return X if error < SAFE_ERROR and pivoting.is_usable() else None


def quick_solution(U: list[list[Scalar]], n: int) -> Rows | None:
    """Reduce [A | B], where A has n columns, to [U | C]. Solve U X = C, and return X."""
    if eliminate_forward(U, n) is None:
        return None
    C = list(zip(*[row[n:] for row in U[:n]]))
    columns = [back_substitution(U, c) for c in C]
    for c, x in zip(C, columns):
        if not all_finite(x) or (any(c) and min(norm(c), norm(x)) < TINY):
            return None
    return [[x[i] for x in columns] for i in range(n)]


def quick_pivots(U: list[list[Scalar]]) -> list[Scalar] | None:
    """Return the pivots and the sign, whose product is the determinant."""
    swaps = eliminate_forward(U, len(U))
    return None if swaps is None else [row[i] for i, row in enumerate(U)] + [(-1) ** swaps]


def eliminate_forward(U: list[list[Scalar]], n: int) -> int | None:
    """Make the first n columns of U triangular, in place, and return the number of swaps."""
    pivoting = PartialPivoting(U, n)
    L, swaps = lower_factor(gauss_jordan(U, n, pivoting.choose, below_only=True), len(U), n)
    if pivoting.is_usable() and is_well_conditioned(L[:n], U, pivoting.scales[:n], pivoting.growth):
        return len(swaps)
    return None


def is_well_conditioned(L: Rows, U: Rows, scales: Sequence[Scalar], growth: Scalar) -> bool:
    """Whether ε g ‖(LU)⁻¹S‖ is small.

    No entry of S⁻¹LU exceeds 1, so by Cramer's rule the norm is at most nⁿ / |det S⁻¹LU|. That
    bound nearly always settles it for a small matrix. For a large one, we estimate the norm.
    """
    error = EPSILON * growth
    volume = 1.0
    for i, scale in enumerate(scales):
        volume *= abs(L[i][i] * U[i][i]) / scale / len(L)
    return error < SAFE_ERROR * volume or error * inverse_norm(L, U, scales) < SAFE_ERROR


def inverse_norm(L: Rows, U: Rows, scales: Sequence[Scalar]) -> Scalar:
    """Estimate the norm of M = (LU)⁻¹S by a step of inverse iteration, as LINPACK does.

    For nearly any v, y = Mv points in the direction that Mᵀ stretches most, so ‖Mᵀy‖ / ‖y‖ is near
    the norm. The larger the norm is, the less the choice of v matters.

    >>> round(inverse_norm([[1, 0], [0, 1]], [[1.0, 0.0], [0.0, 0.001]], [1, 1]))
    1000
    """
    v = [cos(k * k) for k in range(len(L))]  # Numbers with no pattern.
    y = back_substitution(U, forward_substitution(L, map(mul, scales, v)))
    z = back_substitution(list(zip(*L)), forward_substitution(list(zip(*U)), y))
    return norm(list(map(mul, scales, z))) / norm(y)
