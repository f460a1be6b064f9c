"""The pseudo-inverse A⁺, which turns b into the shortest x that makes ‖Ax − b‖ least.

From the singular value decomposition, A⁺ = V diag(1/s) Uᵀ, where a singular value of 0 gives 0.
In numbers of precision ε, each singular value has an error of about ε s₀, where s₀ is the largest.
If that is too much for the smallest one that is kept, we decompose again in long floats.

Whole numbers and Fractions need no square roots. If the columns C of A are a basis of its columns,
and the rows R a basis of its rows, then A⁺ = Rᵀ (Cᵀ A Rᵀ)⁻¹ Cᵀ, with no rounding.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Callable, overload

from ..core.elimination import IN_FRACTIONS, count_pivots, is_small_and_whole
from ..core.matrix import Matrix, checked_data
from ..core.vector import Vector
from ..errors import PureRegressError
from ..exactfit import eliminate
from ..scalars.argument_checks import not_negative
from ..scalars.arithmetic import SURE, all_finite, dots, norm
from ..scalars.integer_ratios import quotient, whole_rows
from ..scalars.long_floats import (
    CERTAIN,
    LongFloat,
    TooFewDigits,
    digits_for,
    more_digits_unless,
    rounded_to,
    with_enough_digits,
)
from ..scalars.number_types import dividing_kind, is_fraction
from ..scalars.type_aliases import Decimal, Fraction, Kind, Number, Rows, Table, Values
from .singular_values import Rotated


def pinv(A: Table[Kind], rcond: Number | None = None) -> Matrix[Kind]:
    """Find the pseudo-inverse V diag(1/s) Uᵀ, which turns b into the least-squares x of A x = b.

    Args:
        A: A matrix of any shape: a Matrix, lists or an array.
        rcond: Singular values up to this share of the largest count as 0. In any case, no more are
            kept than `A.rank()` counts.

    Returns:
        A Matrix with the shape of Aᵀ.

    >>> print(pinv(Matrix([[1, 1], [1, 1]])))
    [0.25  0.25]
    [0.25  0.25]
    """
    matrix: Matrix = Matrix(A)
    kind = dividing_kind([matrix[0, 0]])
    if rcond is None and _is_exact(matrix):
        return _exactly(matrix, None, kind)
    cut = not_negative(rcond or 0, "rcond")
    rank = matrix.rank()

    def attempt(number: type) -> Rows:
        svd = Rotated(matrix.rows, number)
        kept = sum([s > rounded_to(number, cut) * svd.s[0] for s in svd.s[:rank]]) if cut else rank
        if kept:  # The last that is kept must also stand clear of the first that is not.
            gap = svd.s[kept - 1] - (svd.s[kept] if kept < rank else 0)
            more_digits_unless(svd.error * SURE < gap)
        U, V = svd.scaled_vectors(kept)
        return [dots(U, v) for v in V]

    return Matrix.unchecked(_in_enough_digits(attempt, kind))


def lstsq(A: Table[Kind], b: Values) -> Vector[Kind]:
    """Solve A x = b by least squares: find the x that makes ‖Ax − b‖ least.

    It fits no intercept. If the columns of A are dependent, many x do equally well, and it returns
    the shortest.

    Args:
        A: A matrix of any shape: a Matrix, lists or an array.
        b: A number for each row.

    Returns:
        The Vector x, with an entry for each column of A.

    >>> lstsq([[1, 0], [1, 1], [1, 2]], [1, 3, 5])
    Vector([1.0, 2.0])
    """
    matrix, targets = checked_data(A, b, "A", "b")
    kind = dividing_kind([matrix[0, 0], targets[0]])
    if _is_exact(matrix):
        return _exactly(matrix, targets, kind)[:, 0]
    rank = matrix.rank()

    def attempt(number: type) -> Rows:
        svd = Rotated(matrix.rows, number)
        y = [rounded_to(number, t) for t in targets]
        least = svd.s[rank - 1]
        more_digits_unless(svd.error * SURE < least)
        U, V = svd.scaled_vectors(rank)
        x = dots(V, dots(list(zip(*U)), y))
        # The part of b that A cannot reach is magnified twice. A true 0 never stands clear of that.
        error = svd.error / least * (norm(y) / least)
        if error * CERTAIN * CERTAIN <= norm(y) / svd.s[0]:
            return [[entry if abs(entry) > error else 0 * entry for entry in x]]
        more_digits_unless(error * SURE < max(map(abs, x)))
        return [x]

    return Vector.unchecked(_in_enough_digits(attempt, kind)[0])


@overload
def cond(A: Iterable[Iterable[float | Fraction]]) -> float: ...
@overload
def cond(A: Iterable[Iterable[Decimal | int]]) -> Decimal | float: ...
def cond(A: Iterable[Iterable[Any]]) -> Any:
    """Find the condition number, which is the largest singular value over the smallest.

    Args:
        A: A matrix of any shape: a Matrix, lists or an array.

    Returns:
        A number from 1 up. It is infinite if the rank is not full, to the precision of the entries.

    >>> cond(Matrix([[100, 0], [0, 2]]))
    50.0
    """
    matrix = Matrix(A)
    if count_pivots(matrix.rows, margin=1) < min(matrix.shape):
        return float("inf")

    def attempt(number: type) -> Rows:
        svd = Rotated(matrix.rows, number)
        more_digits_unless(svd.error * SURE < svd.s[-1])
        return [[svd.s[0] / svd.s[-1]]]

    kind = dividing_kind([matrix[0, 0]])
    return _in_enough_digits(attempt, float if is_fraction(kind) else kind)[0][0]


def _in_enough_digits(attempt: Callable[[type], Rows], kind: type) -> Rows:
    """Make an attempt in floats and, if they fail, in long floats. Round its rows to this kind."""
    try:
        found = attempt(float) if kind is float else None
        if found and all(map(all_finite, found)):
            return [list(map(float, row)) for row in found]
    except (TooFewDigits, ArithmeticError):
        pass
    found = with_enough_digits(lambda: attempt(LongFloat), digits_for(kind))
    try:
        return [[rounded_to(kind, a) for a in row] for row in found]
    except OverflowError:
        raise PureRegressError("the result overflows a float", IN_FRACTIONS)


def _is_exact(A: Matrix) -> bool:
    return is_small_and_whole(A.rows) or is_fraction(type(A[0, 0]))


def _exactly(given: Matrix, b: Vector | None, kind: type) -> Matrix:
    """A⁺b, or with no b, A⁺. It is worked out in ints, and each entry is rounded once."""
    rows, denominator = whole_rows(given.rows)
    A = Matrix.unchecked(rows)
    C_T = _basis_of_rows(A.T)
    R = _basis_of_rows(A)
    right, under = whole_rows([[t] for t in b]) if b else ([], 1)
    if not R.rows:  # A is 0.
        return Matrix.unchecked([[kind(0)] * (1 if b else len(A))] * len(A.T))
    left = C_T @ A @ R.T
    both = [
        list(x + z) for x, z in zip(left.rows, (C_T @ Matrix.unchecked(right) if b else C_T).rows)
    ]
    _, d = eliminate(both, len(R))
    X = R.T @ Matrix.unchecked(row[len(R) :] for row in both)
    sign = 1 if d > 0 else -1
    try:
        return Matrix.unchecked(
            [quotient(sign * x * denominator, abs(d) * under, kind) for x in row] for row in X.rows
        )
    except OverflowError:
        raise PureRegressError("the result overflows a float", IN_FRACTIONS)


def _basis_of_rows(A: Matrix) -> Matrix:
    """Those rows of a matrix of ints that are not combinations of the rows before them."""
    pivots, _ = eliminate(A.T.tolist(), len(A))
    return Matrix.unchecked(A.rows[i] for i in pivots)
