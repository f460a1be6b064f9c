"""What a Vector and a Matrix share: comparing, printing, pickling and converting to numpy.

The conversions are those that numpy, matplotlib, polars and scikit-learn ask of an array.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic

from ..errors import PureRegressError
from ..pickles import VERSION, array
from ..scalars.formatting import as_latex, as_text
from ..scalars.portability import MICROPYTHON
from ..scalars.type_aliases import Kind

NOTEBOOK_ENTRIES = 1000  # Past this, typesetting freezes a browser, and plain text serves better.


class Array(Generic[Kind]):
    """The base class of Vector and Matrix, which hold numbers in `ndim` dimensions."""

    __slots__ = ()
    ndim: int

    def tolist(self) -> list[Any]:
        """Return the entries as plain lists."""
        raise NotImplementedError

    def __iter__(self) -> Iterator[object]:
        """Iterate over the entries or the rows."""
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        """Tell whether two vectors, or two matrices, have the same shape and entries.

        The answer is one bool. Unlike numpy, it does not compare each entry with a number, so
        comparing with a number raises a `PureRegressError`.

        Args:
            other: The Vector or Matrix to compare with.

        Returns:
            True if all the entries are equal.
        """
        self._refuse_number(other)
        if not isinstance(other, Array):
            return NotImplemented
        return self.ndim == other.ndim and tuple(self) == tuple(other)

    def _refuse_number(self, other: object) -> None:
        is_number = isinstance(other, (int, float)) or hasattr(other, "as_integer_ratio")
        if is_number and not hasattr(other, "dtype"):  # numpy's numbers compare entry by entry.
            raise PureRegressError(
                f"a {type(self).__name__} as a whole cannot be compared with a number",
                "To compare each entry, use a loop or numpy.array(...)",
            )

    if TYPE_CHECKING or not MICROPYTHON:

        def __lt__(self, other: object) -> Any:
            """Refuse to compare with a number, as `==` does."""
            self._refuse_number(other)
            return NotImplemented

        __le__ = __gt__ = __ge__ = __lt__

    def __hash__(self) -> int:
        """Hash the entries, so that this can be a dict's key."""
        return hash(tuple(self))

    def __radd__(self, zero: int) -> Any:
        """Return this array for `0 + array`, so that the built-in `sum` can add arrays."""
        return self if type(zero) is int and zero == 0 else NotImplemented

    def __repr__(self) -> str:
        """Show every entry in full, as a call of the constructor."""
        return f"{type(self).__name__}({self.tolist()})"

    def __str__(self) -> str:
        """Show the entries in aligned columns, with floats to six digits."""
        return as_text(self.tolist() if self.ndim == 2 else [self.tolist()])

    def _repr_latex_(self) -> str | None:
        rows = self.tolist() if self.ndim == 2 else [[entry] for entry in self.tolist()]
        fits = 0 < sum(map(len, rows)) <= NOTEBOOK_ENTRIES
        return "$\\displaystyle " + as_latex(rows) + "$" if fits else None

    def __reduce__(self) -> tuple[object, ...]:
        return array, (type(self), VERSION, self.tolist()), getattr(self, "__dict__", None)

    if TYPE_CHECKING or not MICROPYTHON:

        def __array__(self, dtype: object = None, copy: object = None) -> Any:
            """Convert to a numpy array when numpy asks for one."""
            if "numpy" not in sys.modules:
                raise PureRegressError("an array needs numpy: import it first, or use tolist()")
            return sys.modules["numpy"].array(self.tolist(), dtype=dtype)

        def to_numpy(self) -> Any:
            """Convert to a numpy array. You must have imported numpy.

            Returns:
                A new array with the same entries.
            """
            return self.__array__()

        def astype(self, dtype: object, copy: bool = True) -> Any:
            """Convert to a numpy array of a given type.

            Args:
                dtype: The type of the entries, such as `float`.
                copy: Ignored, since the result is always a copy.

            Returns:
                A new numpy array.
            """
            return self.__array__(dtype)

        def reshape(self, *shape: int | Sequence[int]) -> Any:
            """Convert to a numpy array of another shape.

            Args:
                *shape: The new shape, as numpy takes it, such as `-1, 1` for a column.

            Returns:
                A new numpy array.
            """
            return self.__array__().reshape(*shape)


if not MICROPYTHON:
    Sequence.register(Array)
