"""Long floats, which have as many digits as a problem needs.

When floats have too few digits, we run the same routine on long floats. They are Decimals, under a
context of our own, so they neither use nor change the context of the user's program. MicroPython
has no Decimals, and uses the class in micropython_long_float.py.

Arithmetic on long floats must stand inside `with_enough_digits` or `with precision(...)`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Callable, TypeVar

from .integer_ratios import log2, quotient, shifted
from .portability import MICROPYTHON, PRECISION, as_ratio
from .type_aliases import Ratio, Scalar

Answer = TypeVar("Answer")

FIRST_DIGITS = 38 if PRECISION > 24 else 24  # Over twice a float's, which is usually enough.
CERTAIN = 1 << (PRECISION + 32)  # A number this many times its error rounds to the right float.

if TYPE_CHECKING or not MICROPYTHON:
    import decimal
    from contextlib import AbstractContextManager

    LongFloat: type = decimal.Decimal
    TRAPS: list[type[decimal.DecimalException]] = [decimal.InvalidOperation, decimal.DivisionByZero]
    RANGE = decimal.MIN_EMIN, decimal.MAX_EMAX

    def precision(digits: int) -> AbstractContextManager[object]:
        """Inside `with precision(50):`, each result is rounded to 50 digits."""
        ours = decimal.Context(digits, decimal.ROUND_HALF_EVEN, *RANGE, 1, 0, [], TRAPS)
        return decimal.localcontext(ours)

    def digits_in_use() -> int:
        """The number of digits to which results are now rounded."""
        return decimal.getcontext().prec

else:
    from .micropython_long_float import LongFloat, digits_in_use, precision  # noqa: F401


class TooFewDigits(Exception):
    """The long floats in use are too short to be sure of the answer."""


def with_enough_digits(attempt: Callable[[], Answer], digits: int = FIRST_DIGITS) -> Answer:
    """Call `attempt` with twice the digits each time, until it does not raise `TooFewDigits`.

    >>> def attempt():
    ...     total = LongFloat(10**50) + 1
    ...     more_digits_unless(total != 10**50)
    ...     return digits_in_use()
    >>> with_enough_digits(attempt, 20)
    80
    """
    while True:
        try:
            with precision(digits):
                return attempt()
        except TooFewDigits:
            digits *= 2


def more_digits_unless(is_accurate: bool) -> None:
    """Abandon an attempt that is not accurate, so that it starts again with more digits."""
    if not is_accurate:
        raise TooFewDigits


def digits_for(kind: type) -> int:
    """The digits to begin with, for an answer of this kind. A user's Decimals may be long too."""
    return max(FIRST_DIGITS, 2 * digits_in_use()) if kind.__name__ == "Decimal" else FIRST_DIGITS


def rounded_to(kind: type, value: Scalar) -> Scalar:
    """A number of any kind as one of this kind, such as a long float, rounded once."""
    top, bottom = as_ratio(value)
    return quotient(top, bottom, kind)


def rough_root(top: int, bottom: int, kind: type) -> Scalar:
    """A power of two that is between half of √(top / bottom) and all of it.

    That is near enough for an error bound, and far quicker than a square root.

    >>> rough_root(100, 1, float), rough_root(0, 1, float)
    (8.0, 0.0)
    """
    top, bottom = shifted(1, 1, log2(top, bottom) // 2) if top else (0, 1)
    return quotient(top, bottom, kind)


def without_error_digits(value: Scalar, error: Scalar) -> Ratio:
    """The value as a ratio, rounded to a multiple of a power of two that is above twice its error.

    So a value that is truly 0, or truly halfway between two floats, becomes exactly that.

    >>> without_error_digits(0.7501, 0.001), without_error_digits(-0.0003, 0.001)
    ((3, 4), (0, 1))
    """
    top, bottom = as_ratio(value)
    if not error:
        return top, bottom
    exponent = log2(*as_ratio(error)) + 2
    top, bottom = shifted(top, bottom, -exponent)
    top, bottom = shifted((2 * top + bottom) // (2 * bottom), 1, exponent)
    common = (top | bottom) & -(top | bottom)  # The largest power of two that divides both.
    return top // common, bottom // common
