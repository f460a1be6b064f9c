"""Cholesky's factorisation of a symmetric positive definite matrix, which is L√D from A = L D Lᵀ.

In numbers of precision ε it is exact for a matrix whose entries differ by about ε √(AᵢᵢAⱼⱼ). That
changes the factor by a share of about ε Σ Aᵢᵢ(A⁻¹)ᵢᵢ. If floats make that too large, we factor
again in long floats.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, overload

from ..core.conditioning import is_well_conditioned
from ..core.elimination import Reduction, is_small_and_whole, require_pivots
from ..core.matrix import Matrix, symmetric
from ..errors import PureRegressError, SingularMatrixError
from ..scalars.arithmetic import TINY, dot, epsilon, sqrt
from ..scalars.integer_ratios import quotient
from ..scalars.long_floats import (
    CERTAIN,
    LongFloat,
    digits_for,
    more_digits_unless,
    rounded_to,
    with_enough_digits,
    without_error_digits,
)
from ..scalars.matrix_checks import require_symmetric, working_copy
from ..scalars.number_types import is_fraction
from ..scalars.type_aliases import Decimal, Fraction, Ratio, Rows, Scalar
from .ldl import LDL

NEEDS = "Cholesky needs a positive definite matrix, but "


@overload
def cholesky(A: Iterable[Iterable[float]]) -> Matrix[float]: ...
@overload
def cholesky(A: Iterable[Iterable[Decimal | int]]) -> Matrix[Decimal]: ...
@overload
def cholesky(A: Iterable[Iterable[Fraction]]) -> Matrix[Fraction | float]: ...
def cholesky(A: Iterable[Iterable[Any]]) -> Matrix:
    """Factor a symmetric positive definite matrix as A = LLᵀ.

    Args:
        A: A symmetric matrix whose eigenvalues are all positive: a Matrix, lists or an array.

    Returns:
        The lower triangular L. Fractions give floats, unless every square root is a Fraction.

    Raises:
        PureRegressError: If A is not symmetric, or not positive definite.

    >>> print(cholesky(Matrix([[4, 2], [2, 10]])))
    [2  0]
    [1  3]
    """
    given = Matrix(A).rows
    rows = working_copy(given)
    require_symmetric(rows, "Cholesky")
    kind = type(rows[0][0])
    if is_fraction(kind):
        factors = LDL(Matrix.unchecked(rows))
        factors.keep_all()
        _require_positive(factors.D)
        return Matrix(lower_root(factors))
    L = _in_floats(rows) if kind is float and not is_small_and_whole(given) else None
    if L:
        return Matrix.unchecked(L)
    given = symmetric([row[: i + 1] for i, row in enumerate(given)]).rows
    _require_inverse(given, kind)
    ratios = with_enough_digits(lambda: _in_long_floats(given), digits_for(kind))
    return Matrix.unchecked([quotient(a, b, kind) for a, b in row] for row in ratios)


def lower_root(factors: LDL) -> list[list[Scalar]]:
    """The rows of L√D."""
    roots = list(map(sqrt, factors.D))
    rows = [(row or [0] * i) + [1] for i, row in enumerate(factors.L)]
    return [[a * root for a, root in zip(row + [0] * len(roots), roots)] for row in rows]


def _in_floats(rows: Rows) -> Rows | None:
    """The factor, or None if floats may be too short for it."""
    factors = LDL(Matrix.unchecked(rows))
    if not factors.keep_all() or not all(pivot > TINY for pivot in factors.D):
        return None
    L = lower_root(factors)
    scaled = Matrix.unchecked(row / row.norm() for row in Matrix.unchecked(L))  # Remove A's units.
    return L if is_well_conditioned(scaled.rows, scaled.T.rows, [1] * len(L), len(L)) else None


def _in_long_floats(A: Rows) -> list[list[Ratio]]:
    """The entries of the factor, as ratios, for an A that has an inverse."""
    factors = LDL(Matrix.unchecked([rounded_to(LongFloat, a) for a in row] for row in A))
    diagonal = [abs(row[i]) for i, row in enumerate(factors.A.rows)]
    error: Scalar = 0
    for j in range(len(A)):
        # With this error so far, and an inverse, the sign of the next pivot can be trusted.
        factors.keep(j, *factors.next_row(j))
        _require_positive(factors.D)
        error = len(A) * epsilon(LongFloat) * dot(diagonal[: j + 1], factors.inverse_diagonal())
        more_digits_unless(error * CERTAIN < 1)
    rows = zip(lower_root(factors), map(sqrt, diagonal))
    return [[without_error_digits(a, error * length) for a in row] for row, length in rows]


def _require_inverse(A: Rows, kind: type) -> None:
    """Refuse a matrix that is singular to the precision of its entries."""
    try:
        require_pivots(Reduction(A, [()] * len(A), kind).pivots, len(A))
    except SingularMatrixError as error:
        raise PureRegressError(NEEDS + str(error))


def _require_positive(pivots: list[Scalar]) -> None:
    for j, pivot in enumerate(pivots):
        if not pivot > 0:
            raise PureRegressError(
                f"{NEEDS}column {j} leaves no positive pivot; solve() takes any invertible matrix"
            )
