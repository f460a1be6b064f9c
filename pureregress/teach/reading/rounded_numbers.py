"""Decimals that may have been rounded: 0.667 can stand for any number from 0.6665 to 0.6675.

An answer is marked at up to three levels. Each allows for more rounding than the one before:

    MACHINE      the rounding of decimals so long that a machine printed them
    ENOUGH       also that of decimals with three significant digits or more
    ANY_DIGITS   that of every decimal
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, cast

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...linalg.singular_values import svd
from ...scalars.matrix_checks import fraction
from ...scalars.type_aliases import Number, Rows, Scalar

MACHINE, ENOUGH, ANY_DIGITS = LEVELS = range(3)
ENOUGH_DIGITS = 3
MACHINE_DIGITS = 7  # The significant digits that R prints.
MACHINE_PLACES = 8  # The decimal places that numpy prints.
# The errors of rounding to so many places.
NO_PLACES, FIRST_PLACE, THIRD_PLACE = Fraction(1, 2), Fraction(1, 20), Fraction(1, 2000)


class Rounded(Fraction):
    """A number that may have been rounded.

    Attributes:
        errors: How far it may be from the number that was meant, at each level.
        level: The level at which it is being marked.
    """

    errors: Sequence[Fraction] = (Fraction(0),) * len(LEVELS)
    level = MACHINE


def rounded(value: Scalar | Fraction, errors: Iterable[Fraction], level: int = MACHINE) -> Scalar:
    """Return the value with these errors. If they are all 0, it is a plain Fraction."""
    number = Rounded(value)
    number.errors = tuple(errors)
    number.level = level
    return cast(Scalar, number if any(number.errors) else Fraction(value))


def errors_of(value: Scalar | Fraction) -> Sequence[Fraction]:
    """Return how far a number may be from the one that was meant, at each level."""
    return value.errors if isinstance(value, Rounded) else Rounded.errors


def rounding_error(value: Scalar, highest_level: int = ANY_DIGITS) -> Fraction:
    """Return the error that a number is allowed at its own level, or at `highest_level`."""
    return errors_of(value)[min(getattr(value, "level", MACHINE), highest_level)]


def digits_and_places(decimal: str) -> tuple[int, int]:
    """Return the numbers of significant digits and of decimal places. A whole number has none.

    >>> digits_and_places("0.0250"), digits_and_places("2.5e-3"), digits_and_places("25")
    ((3, 4), (2, 4), (0, 0))
    """
    mantissa, _, exponent = decimal.lower().partition("e")
    whole, _, decimals = mantissa.partition(".")
    places = len(decimals) - int(exponent[:5] or 0)
    if not decimals and places <= 0:
        return 0, 0
    return len((whole + decimals).lstrip("-0")), places


def is_machine_rounded(decimal: str) -> bool:
    """Return whether a decimal is so long that a machine must have rounded it.

    >>> [is_machine_rounded(text) for text in ("0.3333333", "0.33", "12345678")]
    [True, False, False]
    """
    digits, places = digits_and_places(decimal)
    return digits >= MACHINE_DIGITS or places >= MACHINE_PLACES


def from_machine(value: Scalar, last_digit: Fraction = Fraction(0)) -> Scalar:
    """Return a result of floats. It may be off by one in its last digit, and by their noise."""
    error = last_digit + Fraction(1, 10**9) + abs(Fraction(value)) / 10**12
    return rounded(value, [error] * len(LEVELS))


def from_decimal(decimal: str, by_machine: bool) -> Scalar:
    """Return a number of an answer, which may be off by half of its last place.

    >>> print(*errors_of(from_decimal("0.67", False)), *errors_of(from_decimal("0.667", False)))
    0 0 1/200 0 1/2000 1/2000
    """
    value: Scalar = fraction(decimal, "an entry")
    digits, places = digits_and_places(decimal)
    if by_machine:
        return from_machine(value, Fraction(10) ** -places)
    if not places and "." not in decimal:
        return value
    half = Fraction(10) ** -places / 2
    return rounded(value, [Fraction(0), half * (digits >= ENOUGH_DIGITS), half])


def plus(a: Scalar, b: Scalar) -> Scalar:
    """Return a + b, with its errors."""
    return rounded(a + b, (p + q for p, q in zip(errors_of(a), errors_of(b))))


def times(a: Scalar, b: Scalar) -> Scalar:
    """Return a b, with its errors."""
    pairs = zip(errors_of(a), errors_of(b))
    return rounded(a * b, (Fraction(abs(a) * q + abs(b) * p + p * q) for p, q in pairs))


def one_over(a: Scalar) -> Scalar:
    """Return 1 / a, with its errors."""
    if abs(a) <= max(errors_of(a)):
        raise PureRegressError("the text divides by 0")
    return rounded(1 / Fraction(a), (Fraction(e / abs(a) / (abs(a) - e)) for e in errors_of(a)))


def square_root(a: Scalar) -> Scalar:
    """Return √a, with its errors. It is exact if it can be."""
    if a < 0:
        raise PureRegressError("the text has the root of a negative number")
    root = Fraction(math.sqrt(a))
    carried = rounded(0, (e / (root or 1) for e in errors_of(a)))
    return plus(
        rounded(root, Rounded.errors) if root**2 == a else from_machine(math.sqrt(a)), carried
    )


def at_level(part: Any, level: int) -> Any:
    """Return the nested lists of one part of an answer, with each number set to this level.

    Programs drop final zeros. So beside 0.667, the entries 0.5 and 1 stand for 0.500 and 1.000.
    """
    numbers = list(_flattened(part))
    finest = [
        min(filter(None, (errors_of(v)[k] for v in numbers)), default=Fraction(0)) for k in LEVELS
    ]

    def with_level(item: Any) -> Any:
        if isinstance(item, (list, tuple)):
            return list(map(with_level, item))
        machine, enough, any_digits = errors_of(item)
        if not enough and any_digits in (0, NO_PLACES):  # As in 2, and numpy's "2.".
            any_digits = min(finest[ANY_DIGITS], FIRST_PLACE)
        enough = enough or min(finest[ENOUGH], THIRD_PLACE, any_digits)
        return rounded(item, [machine, enough, any_digits], level)

    return with_level(part)


def _flattened(item: Any) -> Iterator[Scalar]:
    if isinstance(item, (list, tuple)):
        for each in item:
            yield from _flattened(each)
    else:
        yield item


def certain_rank(rows: Rows) -> int:
    """Return the rank, leaving out each singular value that may be only the entries' rounding.

    An error E in the entries moves the singular value uᵀA v by about uᵀE v.
    """
    errors = [[rounding_error(v, ENOUGH) for v in row] for row in rows]
    if not any(map(any, errors)):
        return Matrix.exact(rows).rank() if rows else 0
    sizes = [Fraction(max(map(abs, row)) or 1) for row in rows]
    A = Matrix([float(v / size) for v in row] for row, size in zip(rows, sizes))
    E = Matrix([float(min(e, size) / size) for e in row] for row, size in zip(errors, sizes))
    U, singular_values, Vt = svd(A)
    return sum(
        value > Vector(map(abs, u)) @ (E @ Vector(map(abs, v))) + 1e-14
        for u, value, v in zip(U.T, singular_values, Vt)
    )


def as_decimal(value: Scalar, error: Fraction) -> Decimal:
    """Return the value to the last place of which half is at least the error."""
    places = len(str(int(1 / (2 * error)))) - 1 if error <= 0.5 else 0
    return Decimal(f"{round(value * 10**places)}e-{places}")


def shown(value: Scalar) -> Number:
    """Return a number as it is shown back to the student. It is read the same way again.

    >>> print(*(shown(from_decimal(text, len(text) > 8)) for text in ("0.3333333", "0.333", "0.5")))
    1/3 0.333 1/2
    """
    machine, enough, any_digits = errors_of(value)
    near = Fraction(value).limit_denominator(100 if machine else 10)
    if not any_digits or (abs(near - value) <= machine and enough == machine):
        return near if any_digits else Fraction(value)
    if machine == any_digits:  # A whole unit of the last place is allowed, and not half of one.
        return as_decimal(value, machine / 20)
    return as_decimal(value, enough or any_digits)
