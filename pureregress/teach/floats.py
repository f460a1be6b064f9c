"""The fractions that rounded floats stand for: 0.96 − 1 is −0.040000000000000036, or −1/25."""

from __future__ import annotations

import struct
from decimal import Decimal
from fractions import Fraction

from ..core.matrix import Matrix
from ..scalars.type_aliases import Scalar
from .document import Block, Math, Sentence
from .notation import formula, listed, scalar

TYPED_DIGITS = 13  # A float that prints longer than this was rounded by a machine.
SLACK = 1e-9  # What a machine's rounding explains, and a slip of the pen does not.
SINGLE_SLACK = 1e-5  # The same in float32.
CRUMB = 1e-15  # For the size of its row and column, what is left where a 0 should be.
CHANCE = 1e-3  # Any number is within 1/q² of some p/q. Few are within this share of that.
NEAR = Math(" ≈ ", " \\approx ")
NEARBY = "Rounded floats are read as the simple fractions nearby: "
AS_PRINTED = (
    "A rounded float that is near no simple fraction is read as it prints. Its rounding can hide "
    "a dependent column or a rational eigenvalue."
)


def _is_rounded(value: Scalar) -> bool:
    """It prints long. So, nearly, does what a subtraction leaves, whose last bits are all 0."""
    if not isinstance(value, float) or value.is_integer():
        return False
    printed = Decimal(repr(value))
    cancelled = value.as_integer_ratio()[0].bit_length() < 40 and printed != value
    return len(printed.as_tuple().digits) > (9 if cancelled else TYPED_DIGITS)


def _nearby(value: float, scale: float) -> Fraction:
    """A fraction or a decimal that is too near for chance, or else the float as it prints."""
    if abs(value) < CRUMB * scale:
        return Fraction(0)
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


def simplified(A: Matrix) -> Matrix:
    """A in fractions.

    >>> print(simplified(Matrix([[0.1, 1 / 3, 0.96 - 1, 0.1 + 0.2 - 0.3]])))
    [1/10  1/3  -1/25  0]
    """
    across, down = ([max(map(abs, line)) for line in lines] for lines in (A, A.T))
    return Matrix.exact(
        [_nearby(v, max(a, d)) if _is_rounded(v) else v for v, d in zip(row, down)]
        for row, a in zip(A, across)
    )


def has_unknown_noise(given: Matrix, read: Matrix) -> bool:
    """Whether a rounded float was near no simple fraction."""
    pairs = (pair for rows in zip(given, read) for pair in zip(*rows))
    return any(_is_rounded(v) and f == Fraction(repr(v)) for v, f in pairs)


def how_read(given: Matrix, read: Matrix) -> list[Block]:
    """A sentence for the rounded floats that were simplified, and one for those that were not."""
    moved = dict.fromkeys(
        formula(scalar(Decimal(repr(v))), NEAR, scalar(f))
        for rows in zip(given, read)
        for v, f in zip(*rows)
        if _is_rounded(v) and f != Fraction(repr(v))
    )
    blocks: list[Block] = [Sentence(NEARBY, *listed(moved), ".")] if moved else []
    return [*blocks, Sentence(AS_PRINTED)] if has_unknown_noise(given, read) else blocks
