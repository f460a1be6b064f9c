"""An immutable vector. `@` is the inner product, `*` takes a scalar, and nothing broadcasts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, overload

from ..arithmetic import dot, norm
from ..errors import PureRegressError
from ..scalars import Column, Scalar, is_sequence, number, sequence

if TYPE_CHECKING:
    from ..scalars import Number


class Vector:
    """A fixed sequence of numbers.

    >>> v = Vector([3, 4])
    >>> v + 2 * v, v @ v, v.norm()
    (Vector([9, 12]), 25, 5.0)
    """

    __slots__ = ("_values",)
    ndim = 1

    def __init__(self, values: Iterable[Number]) -> None:
        column = Column(sequence(values, "a Vector's entries"), lambda i: f"entry {i}")
        self._values = column.to(column.kind)

    @staticmethod
    def _of(values: Iterable[Scalar]) -> Vector:
        """A vector of numbers that we computed, which need no check."""
        vector = object.__new__(Vector)
        vector._values = tuple(values)
        return vector

    @property
    def shape(self) -> tuple[int]:
        return (len(self._values),)

    def tolist(self) -> list[Scalar]:
        return list(self._values)

    def norm(self) -> Scalar:
        """The length ‖v‖."""
        return norm(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[Scalar]:
        return iter(self._values)

    @overload
    def __getitem__(self, index: int) -> Scalar: ...
    @overload
    def __getitem__(self, index: slice) -> Vector: ...
    def __getitem__(self, index: int | slice) -> Scalar | Vector:
        if isinstance(index, slice):
            return Vector._of(self.tolist()[index])
        return self._values[index]

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Vector) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._values)

    def __add__(self, other: Vector) -> Vector:
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector._of([a + b for a, b in zip(self, self._matching(other, "add"))])

    def __sub__(self, other: Vector) -> Vector:
        if not isinstance(other, Vector):
            return NotImplemented
        return Vector._of([a - b for a, b in zip(self, self._matching(other, "subtract"))])

    def __mul__(self, factor: Number) -> Vector:
        scale = scalar(factor)
        return Vector._of([scale * a for a in self._values])

    __rmul__ = __mul__

    def __truediv__(self, divisor: Number) -> Vector:
        scale = scalar(divisor)
        return Vector._of([a / scale for a in self._values])

    def __neg__(self) -> Vector:
        return Vector._of([-a for a in self._values])

    def __matmul__(self, other: Vector) -> Scalar:
        if not isinstance(other, Vector):
            return NotImplemented
        product: Scalar = dot(self._values, self._matching(other, "multiply"))
        return product

    def _matching(self, other: Vector, verb: str) -> tuple[Scalar, ...]:
        if len(self._values) != len(other._values):
            raise PureRegressError(f"cannot {verb} vectors of lengths {len(self)} and {len(other)}")
        return other._values

    def __repr__(self) -> str:
        return f"Vector({self.tolist()})"

    def __str__(self) -> str:
        from .display import as_text

        return as_text([self._values])

    def _repr_latex_(self) -> str | None:
        from .display import for_notebook

        return for_notebook([[value] for value in self._values])

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return as_array(self.tolist(), dtype)


def scalar(value: Any) -> Scalar:
    """The other side of `*` or `/`, which must be one number."""
    if type(value) is float:
        return value
    if is_sequence(value):
        raise PureRegressError("* and / take a scalar; the product of vectors or matrices is @")
    return number(value, "the scalar")


def as_array(values: list[Any], dtype: Any) -> Any:
    """The answer to `numpy.asarray`. Only numpy asks, so it is loaded already."""
    import sys

    return sys.modules["numpy"].array(values, dtype=dtype)
