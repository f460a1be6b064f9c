"""The checked Vector. `@` is the inner product, and `*` multiplies by a number."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, overload

from ..errors import PureRegressError
from ..scalars.arithmetic import dot, norm
from ..scalars.number_types import Column, is_sequence, number, sequence
from ..scalars.portability import add, sub
from ..scalars.type_aliases import Kind, Number, Scalar
from .array_protocol import Array


class Vector(Array[Kind]):
    """A sequence of numbers that cannot be changed.

    Args:
        values: Finite ints, floats, Fractions or Decimals, in a list, an array or any iterable.
            A mixture is converted to one type: floats if there are any.

    Attributes:
        ndim: The number of dimensions, which is 1.

    >>> v = Vector([3, 4])
    >>> v + 2 * v, v @ v, v.norm()
    (Vector([9, 12]), 25, 5.0)
    """

    __slots__ = ("_values",)
    ndim = 1

    @overload
    def __init__(self: Vector[float], values: Iterable[float]) -> None: ...
    @overload
    def __init__(self, values: Iterable[Kind | int]) -> None: ...
    def __init__(self, values: Iterable[object]) -> None:
        column = Column(sequence(values, "a Vector's entries"), lambda i: f"entry {i}")
        self._values: tuple[Any, ...] = column.to(column.kind)

    @staticmethod
    def unchecked(values: Iterable[object]) -> Vector:
        """Make a vector without checking its entries. This is for the package's own use.

        Args:
            values: Numbers of one type.

        Returns:
            The Vector.
        """
        vector = object.__new__(Vector)
        vector._values = tuple(values)
        return vector

    def __add__(self, other: Vector) -> Vector[Kind]:
        """Add two vectors, entry by entry.

        Args:
            other: A Vector of the same length.

        Returns:
            The sum.
        """
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector.unchecked(map(add, self._values, self._matching(other, "add")))

    def __sub__(self, other: Vector) -> Vector[Kind]:
        """Subtract a vector, entry by entry.

        Args:
            other: A Vector of the same length.

        Returns:
            The difference.
        """
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector.unchecked(map(sub, self._values, self._matching(other, "subtract")))

    def __neg__(self) -> Vector[Kind]:
        """Change the sign of each entry."""
        return Vector.unchecked([-a for a in self._values])

    def __mul__(self, factor: Number) -> Vector[Kind]:
        """Multiply each entry by a number.

        Args:
            factor: The number to multiply by.

        Returns:
            A new Vector.
        """
        c = _scalar(factor)
        return Vector.unchecked([c * a for a in self._values])

    __rmul__ = __mul__

    def __truediv__(self, divisor: Number) -> Vector[Kind]:
        """Divide each entry by a number.

        Args:
            divisor: The number to divide by.

        Returns:
            A new Vector.
        """
        c = _scalar(divisor)
        return Vector.unchecked([a / c for a in self._values])

    def __matmul__(self, other: Vector) -> Kind:
        """Compute the inner product x·z = Σ xᵢzᵢ.

        Args:
            other: A Vector of the same length.

        Returns:
            A number.

        >>> Vector([1, 2]) @ Vector([3, 4])
        11
        """
        if not isinstance(other, Vector):
            return NotImplemented
        product: Kind = dot(self._values, self._matching(other, "multiply"))
        return product

    def norm(self) -> float:
        """Compute the length ‖x‖ = √(x·x).

        Returns:
            A float, or a Decimal if the entries are Decimals.

        >>> Vector([3, 4]).norm()
        5.0
        """
        return norm(self._values)

    def _matching(self, other: Vector, verb: str) -> tuple[Scalar, ...]:
        """Return the other vector's entries, or refuse it if its length differs."""
        if len(self._values) != len(other._values):
            raise PureRegressError(f"cannot {verb} vectors of lengths {len(self)} and {len(other)}")
        return other._values

    # The rest makes it a Python sequence.

    @property
    def entries(self) -> tuple[Kind, ...]:
        """The entries, as a tuple."""
        return self._values

    @property
    def shape(self) -> tuple[int]:
        """A tuple that holds the number of entries, as in numpy."""
        return (len(self._values),)

    def tolist(self) -> list[Kind]:
        """Copy the entries into a list.

        Returns:
            A new list of numbers.
        """
        return list(self._values)

    def __len__(self) -> int:
        """Count the entries."""
        return len(self._values)

    def __iter__(self) -> Iterator[Kind]:
        """Iterate over the entries."""
        return iter(self._values)

    @overload
    def __getitem__(self, index: int) -> Kind: ...
    @overload
    def __getitem__(self, index: slice) -> Vector[Kind]: ...
    def __getitem__(self, index: int | slice) -> object:
        """Pick out an entry or a slice.

        Args:
            index: A position, counted from 0, or a slice.

        Returns:
            A number, or a Vector for a slice.
        """
        if isinstance(index, slice):
            return Vector.unchecked(self.tolist()[index])
        return self._values[index]


def _scalar(value: object) -> Scalar:
    """The other side of `*` or `/`, which must be one number."""
    if type(value) is float or type(value) is int:
        return value
    if is_sequence(value):
        raise PureRegressError("* and / take a scalar; the product of vectors or matrices is @")
    return number(value, "the scalar")
