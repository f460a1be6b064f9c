"""What differs between Pythons: the size of a float, and stand-ins for what MicroPython lacks."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Callable

MICROPYTHON = sys.implementation.name == "micropython"

PRECISION = 1  # Bits in a float: 53 on most machines, 24 on many boards.
while 1 + 0.5**PRECISION > 1:
    PRECISION += 1
EPSILON = 0.5 ** (PRECISION - 1)
MAX_EXPONENT = 1024 if PRECISION > 24 else 128

if TYPE_CHECKING or not MICROPYTHON:
    from math import dist, gcd, hypot
    from operator import add, floordiv, mul, sub, truediv

    WarningBase = UserWarning
    ExtraAttributeError = AttributeError
    bit_length = int.bit_length
    divide = truediv

    def as_ratio(value: float) -> tuple[int, int]:
        return value.as_integer_ratio()

else:
    WarningBase = Exception

    class ExtraAttributeError:
        """MicroPython allows a class only one built-in base."""

    def add(a: float, b: float) -> float:
        return a + b

    def sub(a: float, b: float) -> float:
        return a - b

    def mul(a: float, b: float) -> float:
        return a * b

    def floordiv(a: int, b: int) -> int:
        return a // b

    def gcd(a: int, b: int) -> int:
        while b:
            a, b = b, a % b
        return abs(a)

    def hypot(*values: float) -> float:
        largest = max(map(abs, values)) if values else 0
        return largest * math.sqrt(sum((v / largest) ** 2 for v in values)) if largest else 0.0

    def dist(x: list[float], z: list[float]) -> float:
        return hypot(*[a - b for a, b in zip(x, z)])

    def bit_length(n: int) -> int:
        digits = hex(abs(n))
        return 4 * len(digits) + len(bin(int(digits[2], 16))) - 14 if n else 0

    def as_ratio(value: float) -> tuple[int, int]:
        if isinstance(value, int):
            return value, 1
        mantissa, exponent = math.frexp(value)
        whole, exponent = int(math.ldexp(mantissa, PRECISION)), exponent - PRECISION
        return (whole << exponent, 1) if exponent >= 0 else (whole, 1 << -exponent)

    def divide(top: int, bottom: int) -> float:
        """top / bottom, correctly rounded. The built-in misrounds big integers."""
        shift = PRECISION + 2 - bit_length(top) + bit_length(bottom)
        whole, rest = divmod(abs(top) << max(shift, 0), bottom << max(-shift, 0))
        extra = max(bit_length(whole) - PRECISION, 1)
        whole, lost = divmod(whole, 1 << extra)
        if 2 * lost + (1 if rest else whole & 1) > 1 << extra:  # A tie goes to the even float.
            whole += 1
        result = math.ldexp(-whole if top < 0 else whole, extra - shift)
        if math.isinf(result):
            raise OverflowError("too large for a float")
        return result


add_in_order: Callable[[Iterable[float], float], float] = sum
if sys.version_info >= (3, 12):  # Its `sum` corrects its own rounding, which changes the last bit.
    from functools import partial, reduce

    add_in_order = partial(reduce, add)

__all__ = ["add", "dist", "floordiv", "gcd", "hypot", "mul", "sub"]
