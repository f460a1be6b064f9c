"""An immutable vector. `@` is the inner product, `*` takes a scalar, and nothing broadcasts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, overload

from ..errors import PureRegressError
from ..scalars.arithmetic import dot, norm
from ..scalars.matrix_checks import checked_entries, scalar
from ..scalars.portability import add, sub
from ..scalars.type_aliases import Kind, Number
from .array_protocol import Array


class Vector(Array[Kind]):
    """A fixed sequence of numbers.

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
        self._values: tuple[Any, ...] = checked_entries(values)

    @staticmethod
    def unchecked(values: Iterable[Any]) -> Vector:
        """A vector of numbers that the package has computed, which need no check."""
        vector = object.__new__(Vector)
        vector._values = tuple(values)
        return vector

    def __add__(self, other: Vector) -> Vector[Kind]:
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector.unchecked(map(add, self._values, self._matching(other, "add")))

    def __sub__(self, other: Vector) -> Vector[Kind]:
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector.unchecked(map(sub, self._values, self._matching(other, "subtract")))

    def __neg__(self) -> Vector[Kind]:
        return Vector.unchecked([-a for a in self._values])

    def __mul__(self, factor: Number) -> Vector[Kind]:
        c = scalar(factor)
        return Vector.unchecked([c * a for a in self._values])

    __rmul__ = __mul__

    def __truediv__(self, divisor: Number) -> Vector[Kind]:
        c = scalar(divisor)
        return Vector.unchecked([a / c for a in self._values])

    def __matmul__(self, other: Vector) -> Kind:
        """x·z = Σ xᵢzᵢ"""
        if not isinstance(other, Vector):
            return NotImplemented
        product: Kind = dot(self._values, self._matching(other, "multiply"))
        return product

    def norm(self) -> float:
        """The length ‖x‖ = √(x·x)."""
        return norm(self._values)

    def _matching(self, other: Vector, verb: str) -> tuple[Any, ...]:
        if len(self._values) != len(other._values):
            raise PureRegressError(f"cannot {verb} vectors of lengths {len(self)} and {len(other)}")
        return other._values

    # The rest makes it a Python sequence.

    @property
    def entries(self) -> tuple[Kind, ...]:
        return self._values

    @property
    def shape(self) -> tuple[int]:
        return (len(self._values),)

    def tolist(self) -> list[Kind]:
        return list(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Kind]:
        return iter(self._values)

    @overload
    def __getitem__(self, index: int) -> Kind: ...
    @overload
    def __getitem__(self, index: slice) -> Vector[Kind]: ...
    def __getitem__(self, index: int | slice) -> object:
        if isinstance(index, slice):
            return Vector.unchecked(self.tolist()[index])
        return self._values[index]
