"""What a Vector and a Matrix have that is not mathematics: printing, pickling and numpy."""

from __future__ import annotations

import sys
from typing import Any, Generic

from .aliases import Kind


class Array(Generic[Kind]):
    """Numbers in `ndim` dimensions, which `tolist` gives."""

    __slots__ = ()
    ndim: int

    def tolist(self) -> list[Any]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.tolist()})"

    def __str__(self) -> str:
        from .display import as_text

        return as_text(self.tolist() if self.ndim == 2 else [self.tolist()])

    def _repr_latex_(self) -> str | None:
        from .display import for_notebook

        return for_notebook(self.tolist() if self.ndim == 2 else [[v] for v in self.tolist()])

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        """Only numpy asks, so it is loaded already."""
        return sys.modules["numpy"].array(self.tolist(), dtype=dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        from ..pickles import VERSION, array

        return array, (type(self), VERSION, self.tolist())
