"""A fitted model as a standalone `predict(x)`, in Python or in C."""

from __future__ import annotations

from ..models.base import Model
from .c_source import c_source
from .python_source import python_source


def to_python(model: Model) -> str:
    """Source that defines `predict(x)` for one row. It needs only `math`.

    It runs on Python 2.7 too, and on a board with 32-bit floats, where an int is taken whole.

    >>> from pureregress import LinearRegression
    >>> space = {}
    >>> exec(to_python(LinearRegression().fit([1, 2], [3, 5])), space)
    >>> space["predict"]([10])
    21.0
    """
    return python_source(model)


def to_c(model: Model, *, name: str = "predict", dtype: str = "double") -> str:
    """C99 source that defines `dtype name(const dtype *x)`, and is C++ too. Link it with -lm.

    `dtype` is "double" or "float". With "float", it warns if most of the digits would be lost.

    >>> from pureregress import LinearRegression
    >>> model = LinearRegression().fit([1, 2], [3, 5])
    >>> "float celsius(const float *x)" in to_c(model, name="celsius", dtype="float")
    True
    """
    return c_source(model, name, dtype)
