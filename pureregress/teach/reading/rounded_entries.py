"""The fractions that the rounded entries of a matrix stand for.

A float may have been rounded, so a topic that works in fractions takes the simple fraction that it
stands for: 0.96 − 1 is −0.040000000000000036, which stands for −1/25. Every topic does the same
with a decimal in text that a machine printed, such as 0.14285714 for 1/7.
"""

from __future__ import annotations

import math
import struct
from decimal import Context, Decimal
from fractions import Fraction

from ...core.matrix import Matrix
from ...errors import PureRegressError
from ...scalars.matrix_checks import fraction
from ...scalars.type_aliases import Rows, Scalar
from ..pages.document import Block
from ..pages.notation import formula, listed, say, scalar
from .rounded_numbers import (
    LEVELS,
    MACHINE_DIGITS,
    MACHINE_PLACES,
    Rounded,
    certain_rank,
    digits_and_places,
    rounded,
    rounding_error,
)

TYPED_DIGITS = 13  # A float that prints longer than this was rounded by a machine.
SLACK = 1e-9  # The relative error that rounding in floats can explain.
SINGLE_SLACK = 1e-5  # The same in float32.
ZERO = 1e-15  # An entry this small, relative to its row and column, is rounding error.
CHANCE = 1e-3  # Every number is within 1/q² of some p/q, but few are this many times closer.
NEARBY = "Numbers that a machine rounded are read as the simple fractions nearby: "
UNCLEAR_RANK = (
    "the decimals look rounded by a machine, and within that rounding the matrix is singular, or "
    "has fewer pivots than it seems to"
)
AS_PRINTED = (
    "A rounded number that is near no simple fraction is read as it prints. Its rounding can hide "
    "a dependent column or a rational eigenvalue."
)


def printed_entry(decimal: str) -> Scalar:
    """Return a number in the text of a problem. It is `Rounded` if a machine printed it.

    A machine prints from 7 to 19 digits. A small number may have fewer, in numpy's 8 places.

    >>> [type(printed_entry(text)).__name__ for text in ("0.14285714", "0.00333333", "1e-20")]
    ['Rounded', 'Rounded', 'Fraction']
    """
    value: Scalar = fraction(decimal, "an entry")
    digits, places = digits_and_places(decimal)
    if not (MACHINE_DIGITS <= digits <= 19 or (places == MACHINE_PLACES and 3 <= digits <= 19)):
        return value
    # Printing errs by half of the last place, and the arithmetic before it by a little more.
    error = max(Fraction(3, 4) * Fraction(10) ** -places, Fraction(value) / 10**14)
    return rounded(value, [error] * len(LEVELS))


def _is_rounded(value: Scalar) -> bool:
    """Whether a float prints many digits. A difference prints fewer, and its last bits are 0."""
    if not isinstance(value, float) or value.is_integer():
        return isinstance(value, Rounded) and value != int(value)
    printed = Decimal(repr(value))
    cancelled = value.as_integer_ratio()[0].bit_length() < 40 and printed != value
    return len(printed.as_tuple().digits) > (9 if cancelled else TYPED_DIGITS)


def _nearby(value: Scalar, scale: Scalar) -> Fraction:
    """A simple fraction or decimal that is too close to be chance, or the value as it prints."""
    if abs(value) < Fraction(ZERO) * Fraction(scale):
        return Fraction(0)
    if isinstance(value, Rounded):
        error = rounding_error(value)
        near = value.limit_denominator(math.isqrt(int(Fraction(CHANCE) / error)) or 1)
        is_near = abs(near - value) <= error <= CHANCE
        return Fraction(near if is_near else value)
    single = abs(value) < 1e38 and struct.unpack("f", struct.pack("f", value))[0] == value
    slack, digits, epsilon = (SINGLE_SLACK, 6, 2**-23) if single else (SLACK, 12, 2**-50)
    for size in range(8):
        near = Fraction(value).limit_denominator(10**size)
        if abs(near - Fraction(value)) <= min(slack * abs(value), CHANCE / near.denominator**2):
            return near
    for size in range(1, digits + 1):
        near = Fraction(f"{value:.{size}g}")
        if abs(near - value) <= min(slack, max(CHANCE / 10**size, epsilon)) * abs(value):
            return near
    return Fraction(repr(value))


def simplified(A: Rows) -> Matrix:
    """Return A in fractions, with each rounded entry replaced by the simple fraction near it.

    >>> print(simplified([[0.1, 1 / 3, 0.96 - 1, 0.1 + 0.2 - 0.3]]))
    [1/10  1/3  -1/25  0]
    """
    across, down = ([max(map(abs, line)) for line in lines] for lines in (A, zip(*A)))
    return Matrix.exact(
        [_nearby(v, max(a, d)) if _is_rounded(v) else v for v, d in zip(row, down)]
        for row, a in zip(A, across)
    )


def _rounded_entries(given: Rows, read: Matrix) -> list[tuple[Decimal, Fraction]]:
    """Each rounded entry as it prints, and the fraction that it was read as."""
    pairs = (pair for rows in zip(given, read) for pair in zip(*rows))
    return list(dict.fromkeys((_as_printed(v), f) for v, f in pairs if _is_rounded(v)))


def _as_printed(value: Scalar) -> Decimal:
    if not isinstance(value, Rounded):
        return Decimal(repr(value))
    return Context(prec=20).divide(value.numerator, value.denominator)


def require_clear_rank(given: Rows, bar: int | None) -> None:
    """Refuse printed decimals whose rounding decides whether the columns are dependent."""
    read = simplified(given)
    for width in {bar, None} if has_unknown_noise(given, read) else ():
        if certain_rank([row[:width] for row in given]) < read[:, :width].rank():
            raise PureRegressError(UNCLEAR_RANK, "Write the entries as fractions, such as 1/7")


def has_unknown_noise(given: Rows, read: Matrix) -> bool:
    """Return whether a rounded entry was near no simple fraction."""
    return any(v == f for v, f in _rounded_entries(given, read))


def how_read(given: Rows, read: Matrix) -> list[Block]:
    """Return sentences that tell the reader how the rounded entries were read."""
    pairs = _rounded_entries(given, read)
    moved = [formula(scalar(v), " ≈ ", scalar(f)) for v, f in pairs if v != f]
    blocks: list[Block] = [say(NEARBY, *listed(moved), ".")] if moved else []
    return [*blocks, say(AS_PRINTED)] if len(moved) < len(pairs) else blocks
