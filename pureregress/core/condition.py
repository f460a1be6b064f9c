"""A quick test of whether an elimination was accurate, from the condition number.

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

from ..rounding.pivoting import PartialPivoting
from ..scalars.arithmetic import TOLERABLE_ERROR, epsilon, norm
from ..scalars.portability import mul
from ..scalars.type_aliases import Rows, Scalar
from .gauss_jordan import back_substitution, forward_substitution

SAFE_ERROR = TOLERABLE_ERROR / 10  # The factor of 10 allows for the constants left out above.


def inverse_is_accurate(X: Rows, pivoting: PartialPivoting) -> bool:
    """Whether the computed inverse X can be trusted. The norm is the sum of the entries' sizes."""
    condition: Scalar = 0
    for row in X:
        condition += sum(map(abs, map(mul, row, pivoting.given_scales)))
    error = epsilon(type(condition)) * pivoting.growth * condition
    return pivoting.is_usable() and error < SAFE_ERROR


def factors_are_accurate(L: Rows, U: Rows, pivoting: PartialPivoting) -> bool:
    """Whether a solution or a determinant from the triangular factors L and U can be trusted."""
    return pivoting.is_usable() and is_well_conditioned(L, U, pivoting.scales, pivoting.growth)


def is_well_conditioned(L: Rows, U: Rows, scales: Sequence[Scalar], growth: Scalar) -> bool:
    """Whether ε g ‖(LU)⁻¹S‖ is small. It always is for Fractions, whose ε is 0."""
    precision = epsilon(type(U[0][0]))
    return not precision or precision * growth * inverse_norm(L, U, scales) < SAFE_ERROR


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
