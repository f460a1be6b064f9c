"""What a Vector and a Matrix have that is not mathematics: comparing, printing and pickling."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic

from .aliases import Kind
from .runtime import MICROPYTHON

if TYPE_CHECKING or not MICROPYTHON:
    from .neighbours import Neighbourly
else:
    Neighbourly = object


class Array(Neighbourly, Generic[Kind]):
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

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tolist()})"

    def __str__(self) -> str:
        from .display import as_text

        return as_text(self.tolist() if self.ndim == 2 else [self.tolist()])

    def _repr_latex_(self) -> str | None:
        from .display import for_notebook

        return for_notebook(self.tolist() if self.ndim == 2 else [[v] for v in self.tolist()])

    def __reduce__(self) -> tuple[Any, ...]:
        from ..pickles import VERSION, array

        return array, (type(self), VERSION, self.tolist()), getattr(self, "__dict__", None)
