"""The few operations that everything else is made of, for any kind of number."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Callable

from .number_types import is_fraction
from .portability import (
    EPSILON,
    MAX_EXPONENT,
    MICROPYTHON,
    PRECISION,
    dist,
    hypot,
    mul,
    sub,
    sum_of_products,
)
from .type_aliases import Rows, Scalar

WHOLE_FLOATS = 2.0**PRECISION  # Every whole number up to here is a float.
SMALL_ERROR: float = EPSILON**0.6  # The most that we allow: 9 of 16 digits are right, or 4 of 7.
SURE = int(1 / SMALL_ERROR)  # So a result must be this many times its error.
TOLERABLE_ERROR: float = EPSILON**0.4  # Where more digits cannot be had: 6 of 16, or 3 of 7.
TINY = 0.5 ** (MAX_EXPONENT // 3)  # Products of smaller numbers might lose digits by underflow.
SMALLEST = 0.5 ** (MAX_EXPONENT + 4)  # A float below this has lost digits to underflow.


# The inner product Σ xᵢzᵢ of two sequences of the same length.
dot: Callable[[Sequence[Any], Sequence[Any]], Any] = getattr(math, "sumprod", sum_of_products)


def dots(rows: Rows, z: Sequence[Scalar]) -> list[Scalar]:
    """Each row's inner product with z. The cases save a function call for each row."""
    if len(z) == 1:  # As for a batch of one row.
        return [0 + row[0] * z[0] for row in rows]
    if dot is sum_of_products:
        return [sum(map(mul, row, z)) for row in rows]
    return [dot(row, z) for row in rows]


def epsilon(kind: type) -> Scalar:
    """The gap between 1 and the next number of this kind: 0 for Fractions.

    >>> epsilon(float) == 2**-52
    True
    """
    if kind.__name__ == "Decimal":
        import decimal

        gap: Scalar = kind(10) ** (1 - decimal.getcontext().prec)
        return gap
    if MICROPYTHON:
        return kind(1, 1 - kind.bits) if hasattr(kind, "bits") else EPSILON
    return 0 if is_fraction(kind) else EPSILON


def digits_left(error: float) -> str:
    """Say in words how many right digits a relative error leaves."""
    digits = int(-math.log(min(error, 1), 10))
    return f"only about {digits} digits are right" if digits > 1 else "hardly a digit is right"


def sqrt(value: Any) -> Scalar:
    """The square root, of the same kind where there is one.

    >>> from fractions import Fraction
    >>> sqrt(Fraction(9, 4)), sqrt(2.25)
    (Fraction(3, 2), 1.5)
    """
    root: Scalar
    if is_fraction(type(value)):
        root = type(value)(math.isqrt(value.numerator), math.isqrt(value.denominator))
        return root if root * root == value else math.sqrt(value)
    root = value.sqrt() if hasattr(value, "sqrt") else math.sqrt(value)
    return root


def norm(x: Sequence[Scalar]) -> Scalar:
    """The length ‖x‖, even where the squares would overflow.

    >>> norm([3, 4])
    5.0
    """
    return sqrt(dot(x, x)) if x and hasattr(x[0], "sqrt") else hypot(*x)


def distances(x: Sequence[Scalar], points: Sequence[Sequence[Scalar]]) -> Iterable[float]:
    """The length ‖x − z‖ for each point z.

    >>> list(distances([10**20 + 3, 0], [[10**20, 4]]))
    [5.0]
    """
    if hypot(*x) < WHOLE_FLOATS:
        return map(dist, [x] * len(points), points)
    # `dist` would round big integers before it subtracts them.
    return [hypot(*[a - b for a, b in zip(x, z)]) for z in points]


def mean(values: Sequence[Scalar], weights: Sequence[Scalar]) -> Scalar:
    """The weighted mean, taken about the first value so that a constant's mean is that constant.

    >>> mean([0.7] * 7, [1] * 7)
    0.7
    """
    first = values[0]
    offset: Scalar = dot(weights, [value - first for value in values]) / sum(weights)
    return first + offset


def root_mean_square(values: Sequence[Scalar]) -> float:
    """The typical size of the values, as a float.

    >>> root_mean_square([3, -3, 3, 3])
    3.0
    """
    root = math.sqrt(len(values))
    return hypot(*[float(value) / root for value in values])


def all_finite(values: Collection[Scalar]) -> bool:
    """Whether no value is infinite or NaN."""
    return not any(map(sub, values, values))
