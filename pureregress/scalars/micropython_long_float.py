"""Long floats for MicroPython, which has no Decimals. See long_floats.py."""

from __future__ import annotations

from .portability import bit_length


class LongFloat:
    """The number m × 2ᵉ, for ints m and e. It mixes with ints.

    When m grows past twice the `bits` of the precision, its lowest `bits` are dropped. That is far
    quicker than counting its bits after every operation.

    >>> with precision(3):
    ...     top, bottom = (LongFloat(2) / 3 + 1).as_integer_ratio()
    >>> round(top / bottom, 3)
    1.667
    """

    digits = 0
    bits = 4
    least, limit = -256, 256

    def __init__(self, m: int, e: int = 0) -> None:
        while not LongFloat.least < m < LongFloat.limit:
            m >>= LongFloat.bits
            e += LongFloat.bits
        self.m = m
        self.e = e

    def __add__(self, other: LongFloat | int) -> LongFloat:
        if isinstance(other, int):
            return self + LongFloat(other) if other else self
        if self.e > other.e:
            return LongFloat((self.m << self.e - other.e) + other.m, other.e)
        return LongFloat((other.m << other.e - self.e) + self.m, self.e)

    def __mul__(self, other: LongFloat | int) -> LongFloat:
        if isinstance(other, int):
            return LongFloat(self.m * other, self.e)
        return LongFloat(self.m * other.m, self.e + other.e)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: LongFloat | int) -> LongFloat:
        if isinstance(other, int):
            other = LongFloat(other)
        shift = 3 * self.bits  # The divisor has at most two thirds as many.
        return LongFloat((self.m << shift) // other.m, self.e - other.e - shift)

    def __rtruediv__(self, other: int) -> LongFloat:
        return LongFloat(other) / self

    def __neg__(self) -> LongFloat:
        return LongFloat(-self.m, self.e)

    def __sub__(self, other: LongFloat | int) -> LongFloat:
        return self + -other

    def __rsub__(self, other: int) -> LongFloat:
        return -self + other

    def __abs__(self) -> LongFloat:
        return -self if self.m < 0 else self

    def __bool__(self) -> bool:
        return self.m != 0

    def _compared(self, other: LongFloat | int) -> int:
        """An int with the sign of self − other."""
        m, e = (other, 0) if isinstance(other, int) else (other.m, other.e)
        return (self.m << self.e - e) - m if self.e > e else self.m - (m << e - self.e)

    def __eq__(self, other: LongFloat | int) -> bool:  # type: ignore[override]
        return self._compared(other) == 0

    def __lt__(self, other: LongFloat | int) -> bool:
        return self._compared(other) < 0

    def __le__(self, other: LongFloat | int) -> bool:
        return self._compared(other) <= 0

    def __gt__(self, other: LongFloat | int) -> bool:
        return self._compared(other) > 0

    def __ge__(self, other: LongFloat | int) -> bool:
        return self._compared(other) >= 0

    def as_integer_ratio(self) -> tuple[int, int]:
        return (self.m << self.e, 1) if self.e > 0 else (self.m, 1 << -self.e)

    def sqrt(self) -> LongFloat:
        """Newton's method, r ← (r + x / r) / 2. It starts above the root, and falls to it."""
        root = LongFloat(1, (bit_length(self.m) + self.e + 1) // 2)
        while self:
            better = (root + self / root) / 2
            if root - better <= LongFloat(root.m, root.e - self.bits):
                return better
            root = better
        return self


class precision:
    """Inside `with precision(50):`, each result is rounded to 50 digits."""

    def __init__(self, digits: int) -> None:
        self.digits = digits

    def __enter__(self, *error: object) -> None:
        LongFloat.digits, self.digits = self.digits, LongFloat.digits
        LongFloat.bits = LongFloat.digits * 10 // 3 + 4
        LongFloat.limit = 1 << 2 * LongFloat.bits
        LongFloat.least = -LongFloat.limit

    __exit__ = __enter__  # The second swap puts the earlier precision back.


def digits_in_use() -> int:
    """The number of digits to which results are now rounded."""
    return LongFloat.digits
