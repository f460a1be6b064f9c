"""What numpy, matplotlib, polars and scikit-learn ask of a Vector or a Matrix."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

from ..errors import PureRegressError


class Neighbourly:
    """Those libraries take a prediction for an array, so these methods answer with one."""

    __slots__ = ()

    def tolist(self) -> list[Any]:
        raise NotImplementedError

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

    def __radd__(self, zero: int) -> Any:
        """`sum` starts from 0, and an ensemble sums its members' predictions."""
        return self if type(zero) is int and zero == 0 else NotImplemented


Sequence.register(Neighbourly)
