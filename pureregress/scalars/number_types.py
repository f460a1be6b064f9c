"""What counts as a number, and which kind of number a computation runs in.

The kinds are int, Decimal, Fraction and float. A mixture takes the last of these that it holds:
one Fraction among ints makes them all Fractions, and one float makes them all floats.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from math import isfinite
from typing import Any, Callable

from .. import limits
from ..errors import PureRegressError
from .type_aliases import Scalar

INT_OR_FLOAT = {int, float}


def widest(kinds: Iterable[type]) -> type:
    """The kind of a mixture of these kinds."""
    found: type = int
    for kind in kinds:
        if kind is float:
            return float
        if found is int or is_fraction(kind):
            found = kind
    return found


def dividing_kind(values: Sequence[object]) -> type:
    """The kind of a quotient of these numbers: ints give floats."""
    if set(map(type, values)) <= INT_OR_FLOAT:
        return float
    kind = Column(values, lambda _: "a number").kind
    return float if kind is int else kind


def exact_kind(kind: type, otherwise: type) -> type:
    """Fraction for data in Fractions or Decimals, so that nothing is rounded, or `otherwise`."""
    return otherwise if kind in INT_OR_FLOAT else __import__("fractions").Fraction


def is_fraction(kind: type) -> bool:
    """Whether this is the kind that divides without rounding."""
    return kind.__name__ == "Fraction"


def plain(value: Any) -> Any:
    """A numpy array or scalar, or a frame's column, as Python's own lists and numbers."""
    if hasattr(value, "tolist"):
        if getattr(getattr(value, "dtype", None), "kind", "") in ("m", "M"):
            raise PureRegressError("dates and times are not numbers: convert them, as to days")
        return value.tolist()
    return value.to_list() if hasattr(value, "to_list") else value


def is_sequence(value: Any) -> bool:
    """Whether `value` holds items in an order that means something."""
    if isinstance(value, (str, bytes, bytearray, dict, set)):
        return False
    try:
        iter(value)
    except TypeError:
        return False
    return True


def sequence(given: object, what: str) -> list[Any]:
    """The items of a sequence or iterable, in a list of our own."""
    if hasattr(given, "columns") and hasattr(given, "to_numpy"):  # A data frame.
        given = given.to_numpy()
    values = plain(given)
    if not is_sequence(values) and hasattr(values, "__array__"):
        values = plain(values.__array__())
    if not is_sequence(values):
        raise PureRegressError(f"{what} must be a sequence, not {type(values).__name__}")
    return list(values)


def number(given: object, what: str) -> Scalar:
    """`value` as a finite number of one of the four kinds, or an error that names it as `what`."""
    if type(given) is int:
        return given
    value = plain(given)
    if isinstance(value, (int, bool)):
        return int(value)
    if _is_a(value, "fractions", "Fraction"):
        return sys.modules["fractions"].Fraction(value)  # type: ignore[no-any-return]
    if _is_a(value, "decimal", "Decimal"):
        if value.is_finite():  # As a ratio of integers, 1e999999999 would never end.
            limits.enforce("MAX_DECIMAL_EXPONENT", abs(value.adjusted()), f"powers of 10 in {what}")
            return sys.modules["decimal"].Decimal(value)  # type: ignore[no-any-return]
        value = float("nan" if value.is_nan() else "inf")
    if _is_a(value, "numbers", "Rational"):  # sympy's, for one.
        from fractions import Fraction

        top, bottom = int(value.numerator), int(value.denominator)
        return top if bottom == 1 else Fraction(top, bottom)  # type: ignore[return-value]
    if isinstance(value, float) or getattr(value, "is_Float", False):
        if isfinite(value):
            return float(value)
        fault = "NaN" if value != value else "infinite (infinity)"
    elif isinstance(value, (str, bytes)):
        fault = "text, " + repr(value[:40])
    else:
        fault = "missing (None)" if value is None else "of type " + type(value).__name__
    raise PureRegressError(f"{what} is {fault}, but it must be a finite real number")


def _is_a(value: object, module: str, kind: str) -> bool:
    """Test for a type without importing its module, which is loaded already if the test is true."""
    return isinstance(value, getattr(sys.modules.get(module), kind, ()))


class Column:
    """Checked numbers, as they were given, with their kind and a count of the floats among them.

    `where` turns an index into words for an error message.
    """

    coarseness = 1  # Each float's rounding error, in epsilons. It is more for float32 input.

    def __init__(self, values: Iterable[object], where: Callable[[int], str] = str) -> None:
        self.values: tuple[Scalar, ...] = tuple(values)  # type: ignore[arg-type]
        if not self._is_clean():
            self.values = tuple(number(v, where(i)) for i, v in enumerate(self.values))
            types = list(map(type, self.values))
            self.floats = types.count(float)
            self.kind = widest(set(types))

    def _is_clean(self) -> bool:
        """Pass the usual column, of finite floats and ints, without a Python loop."""
        types = list(map(type, self.values))
        self.floats = types.count(float)
        self.kind = float if self.floats else int
        if self.floats < len(types) and self.floats + types.count(int) < len(types):
            return False
        try:
            return not self.floats or isfinite(sum(self.values))
        except OverflowError:
            return False

    def part(self, start: int, stop: int) -> Column:
        """The column of these rows."""
        if self.floats < len(self.values):
            return self.like(self.values[start:stop])
        part = self.like(())  # All floats, which need no second check.
        part.values = self.values[start:stop]
        part.floats = len(part.values)
        part.kind = float
        return part

    def like(self, values: Iterable[Scalar]) -> Column:
        """A column of these values, with the same rounding error as this one's."""
        column = Column(values)
        column.coarseness = self.coarseness
        return column

    def to(self, kind: type) -> tuple[Scalar, ...]:
        """The values, all of this kind."""
        if kind is int or (kind is float and self.floats == len(self.values)):
            return self.values
        try:
            return tuple(map(kind, self.values))
        except OverflowError:
            raise PureRegressError("a number is too large for a float: rescale, or use Fractions")


def alike(columns: Sequence[Column]) -> list[tuple[Scalar, ...]]:
    """The columns in one kind. Ints stay whole beside floats, with which they mix as they are."""
    kind = widest([column.kind for column in columns])
    return [c.values if c.kind is int and kind is float else c.to(kind) for c in columns]
