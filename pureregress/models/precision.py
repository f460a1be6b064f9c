"""How coarse each column of X was before it became Python's floats, as float32 is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..scalars.kinds import is_sequence
from ..scalars.runtime import PRECISION

BITS = {"float32": 24, "f": 24, "float16": 11, "bfloat16": 8}
MARGIN = 12  # The rank test allows 48 epsilons. Of so few digits, it can spare only 4.


def coarseness(X: Any) -> list[int]:
    """Each column's rounding, in epsilons of a float. A single number stands for all columns."""
    return [max((1 << PRECISION) // (MARGIN << _bits(dtype)), 1) for dtype in _dtypes(X)]


def were_rounded(values: Sequence[float], epsilons: int) -> bool:
    """Whole numbers were not, as long as they are so small that every one of them can be held."""
    largest = (1 << PRECISION) // (MARGIN * epsilons)
    return any(value % 1 or abs(value) > largest for value in values)


def _bits(dtype: Any) -> int:
    name = str(getattr(dtype, "name", dtype)).lower()
    return BITS.get(name.split(".")[-1], PRECISION)


def _dtype(value: Any) -> Any:
    """The type of an array's entries, or of a numpy scalar, or of a list's first item."""
    value = value[0] if isinstance(value, (list, tuple)) and value else value
    return getattr(value, "dtype", getattr(value, "typecode", None))


def _dtypes(X: Any) -> list[Any]:
    if hasattr(X, "columns"):
        return list(getattr(X, "dtypes", [None]))
    if isinstance(X, dict):  # Of columns, or one row.
        return list(map(_dtype, X.values()))
    if isinstance(X, (list, tuple)):
        first = X[0]
        if isinstance(first, (list, tuple)):
            return list(map(_dtype, first))
        return _dtypes(first) if isinstance(first, dict) or is_sequence(first) else [_dtype(first)]
    dtype = _dtype(X)
    return [dtype[name] for name in getattr(dtype, "names", None) or ()] or [dtype]
