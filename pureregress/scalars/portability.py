"""What differs between Pythons: the size of a float, and functions that MicroPython lacks."""

import math
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Callable

MICROPYTHON = sys.implementation.name in ("micropython", "circuitpython")

PRECISION = 1  # Bits in a float: 53 on most machines, 24 on many microcontrollers.
while 1 + 0.5**PRECISION > 1:
    PRECISION += 1
EPSILON = 0.5 ** (PRECISION - 1)
MAX_EXPONENT = 1024 if PRECISION > 24 else 128

if TYPE_CHECKING or not MICROPYTHON:
    from _thread import RLock as new_lock
    from math import dist, gcd, hypot, tanh
    from operator import add, mul, sub, truediv

    WarningBase = UserWarning
    ExtraAttributeError = AttributeError
    bit_length = int.bit_length
    divide = truediv

    def as_ratio(value: float) -> tuple[int, int]:
        return value.as_integer_ratio()

    def sum_of_products(x: Sequence[float], z: Sequence[float]) -> float:
        total: float = sum(map(mul, x, z))
        return total

else:
    WarningBase = Exception
    LONG = 1 << 126  # Every float type holds this.

    class ExtraAttributeError:
        """MicroPython allows a class only one built-in base."""

    class NoLock:
        """A build with no threads needs no lock."""

        def __enter__(self, *error: object) -> None:
            pass

        __exit__ = __enter__

    def new_lock() -> object:
        try:
            return __import__("_thread").allocate_lock()
        except ImportError:
            return NoLock()

    def add(a: float, b: float) -> float:
        return a + b

    def sub(a: float, b: float) -> float:
        return a - b

    def mul(a: float, b: float) -> float:
        return a * b

    def sum_of_products(x: list[float], z: list[float]) -> float:
        total = 0
        for i in range(len(x)):  # Twice as fast here as `zip` or `map`.
            total += x[i] * z[i]
        return total

    def truediv(a: float, b: float) -> float:
        return a / b

    def gcd(a: int, b: int) -> int:
        while b:
            a, b = b, a % b
        return abs(a)

    def hypot(*values: float) -> float:
        largest = max(map(abs, values)) if values else 0
        return largest * math.sqrt(sum((v / largest) ** 2 for v in values)) if largest else 0.0

    def dist(x: list[float], z: list[float]) -> float:
        return hypot(*[a - b for a, b in zip(x, z)])

    def tanh(t: float) -> float:
        """An ESP8266 has none. Near 0, where 1 − e⁻²ᵗ cancels, this is Lambert's fraction."""
        if abs(t) > 1:
            small = math.exp(-2 * abs(t))
            return math.copysign((1 - small) / (1 + small), t)
        below = 21.0
        for odd in range(19, 0, -2):
            below = odd + t * t / below
        return t / below

    def declined(operator: str, left: Any, right: Any) -> Any:
        """What Python does with `NotImplemented`. The bundler calls this in its place."""
        if operator == "__eq__":
            return False
        if hasattr(right, "__r" + operator[2:]):
            return getattr(right, "__r" + operator[2:])(left)
        raise TypeError(f"unsupported types for {operator}: {type(left)}, {type(right)}")

    def bit_length(n: int) -> int:
        """A float's exponent tells it, unless rounding has carried into the next bit."""
        n = abs(n)
        bits = 0
        while n > LONG:
            n, bits = n >> 120, bits + 120
        exponent = math.frexp(n)[1]
        return bits + exponent - (not n >> exponent - 1) if n else 0

    def as_ratio(value: float) -> tuple[int, int]:
        if isinstance(value, int):
            return value, 1
        if not isinstance(value, float):
            return value.as_integer_ratio()
        mantissa, exponent = math.frexp(value)
        whole, exponent = int(math.ldexp(mantissa, PRECISION)), exponent - PRECISION
        return (whole << exponent, 1) if exponent >= 0 else (whole, 1 << -exponent)

    def divide(top: int, bottom: int) -> float:
        """top / bottom, correctly rounded. The built-in misrounds big integers.

        exactfit.py's `rounded` does the same in less memory, but takes far longer on long integers.
        """
        shift = PRECISION + 2 - bit_length(top) + bit_length(bottom)
        size = abs(top)
        whole, rest = divmod(size << shift, bottom) if shift > 0 else divmod(size, bottom << -shift)
        extra = 2 + (whole >> PRECISION + 2)  # The bits past a float's.
        whole, lost = whole >> extra, whole & (1 << extra) - 1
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

__all__ = ["add", "dist", "gcd", "hypot", "mul", "new_lock", "sub", "tanh", "truediv"]
