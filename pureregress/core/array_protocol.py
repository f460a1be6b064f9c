"""What a Vector and a Matrix have that is not mathematics.

They compare, print and pickle, and they answer what numpy, matplotlib, polars and scikit-learn
ask of an array.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic

from ..errors import PureRegressError
from ..pickles import VERSION, array
from ..scalars.formatting import as_text, for_notebook
from ..scalars.portability import MICROPYTHON
from ..scalars.type_aliases import Kind


class Array(Generic[Kind]):
    """Numbers in `ndim` dimensions, which `tolist` gives."""

    __slots__ = ()
    ndim: int

    def tolist(self) -> list[Any]:
        raise NotImplementedError

    def __iter__(self) -> Iterator[Any]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return tuple(self) == tuple(other) if isinstance(other, Array) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __radd__(self, zero: int) -> Any:
        """`sum` starts from 0, and an ensemble sums its members' predictions."""
        return self if type(zero) is int and zero == 0 else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tolist()})"

    def __str__(self) -> str:
        return as_text(self.tolist() if self.ndim == 2 else [self.tolist()])

    def _repr_latex_(self) -> str | None:
        return for_notebook(self.tolist() if self.ndim == 2 else [[v] for v in self.tolist()])

    def __reduce__(self) -> tuple[Any, ...]:
        return array, (type(self), VERSION, self.tolist()), getattr(self, "__dict__", None)

    if TYPE_CHECKING or not MICROPYTHON:

        def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
            if "numpy" not in sys.modules:
                raise PureRegressError("an array needs numpy: import it first, or use tolist()")
            return sys.modules["numpy"].array(self.tolist(), dtype=dtype)

        def to_numpy(self) -> Any:
            return self.__array__()

        def astype(self, dtype: Any, copy: bool = True) -> Any:
            return self.__array__(dtype)

        def reshape(self, *shape: Any) -> Any:
            return self.__array__().reshape(*shape)


if not MICROPYTHON:
    Sequence.register(Array)
