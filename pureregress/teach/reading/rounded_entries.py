"""The fractions that the rounded entries of a matrix stand for.

A float may have been rounded, so a topic that works in fractions takes the simple fraction that it
stands for: 0.96 − 1 is −0.040000000000000036, which stands for −1/25.
"""

from __future__ import annotations

import struct
from decimal import Decimal
from fractions import Fraction

from ...core.matrix import Matrix
from ...scalars.type_aliases import Scalar
from ..pages.document import Block
from ..pages.notation import formula, listed, say, scalar

TYPED_DIGITS = 13  # A float that prints longer than this was rounded by a machine.
SLACK = 1e-9  # The relative error that rounding in floats can explain.
SINGLE_SLACK = 1e-5  # The same in float32.
ZERO = 1e-15  # An entry this small, relative to its row and column, is rounding error.
CHANCE = 1e-3  # Every number is within 1/q² of some p/q, but few are this many times closer.
NEARBY = "Rounded floats are read as the simple fractions nearby: "
AS_PRINTED = (
    "A rounded float that is near no simple fraction is read as it prints. Its rounding can hide "
    "a dependent column or a rational eigenvalue."
)


def _is_rounded(value: Scalar) -> bool:
    """Whether a float prints many digits. A difference prints fewer, and its last bits are 0."""
    if not isinstance(value, float) or value.is_integer():
        return False
    printed = Decimal(repr(value))
    cancelled = value.as_integer_ratio()[0].bit_length() < 40 and printed != value
    return len(printed.as_tuple().digits) > (9 if cancelled else TYPED_DIGITS)


def _nearby(value: float, scale: float) -> Fraction:
    """A simple fraction or decimal that is too close to be chance, or the float as it prints."""
    if abs(value) < ZERO * scale:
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
    """Return A in fractions, with each rounded float replaced by the simple fraction near it.

    >>> print(simplified(Matrix([[0.1, 1 / 3, 0.96 - 1, 0.1 + 0.2 - 0.3]])))
    [1/10  1/3  -1/25  0]
    """
    across, down = ([max(map(abs, line)) for line in lines] for lines in (A, A.T))
    return Matrix.exact(
        [_nearby(v, max(a, d)) if _is_rounded(v) else v for v, d in zip(row, down)]
        for row, a in zip(A, across)
    )


def _rounded_entries(given: Matrix, read: Matrix) -> list[tuple[Decimal, Fraction]]:
    """Each rounded float as it prints, and the fraction that it was read as."""
    pairs = (pair for rows in zip(given, read) for pair in zip(*rows))
    return list(dict.fromkeys((Decimal(repr(v)), f) for v, f in pairs if _is_rounded(v)))


def has_unknown_noise(given: Matrix, read: Matrix) -> bool:
    """Return whether a rounded float was near no simple fraction."""
    return any(v == f for v, f in _rounded_entries(given, read))


def how_read(given: Matrix, read: Matrix) -> list[Block]:
    """Return sentences that tell the reader how the rounded floats were read."""
    pairs = _rounded_entries(given, read)
    moved = [formula(scalar(v), " ≈ ", scalar(f)) for v, f in pairs if v != f]
    blocks: list[Block] = [say(NEARBY, *listed(moved), ".")] if moved else []
    return [*blocks, say(AS_PRINTED)] if len(moved) < len(pairs) else blocks
