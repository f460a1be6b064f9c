"""A warning for pandas objects whose rows are in different orders.

pandas pairs rows by their labels, but we pair them by position, as scikit-learn does.
"""

from __future__ import annotations

from typing import Any

from .errors import warn
from .scalars.portability import MICROPYTHON


def warn_of_row_order(given: list[tuple[str, object]]) -> None:
    """Warn if two of these named pandas objects have the same row labels in different orders."""
    if MICROPYTHON:  # It has no pandas.
        return
    indexes = [(name, index) for name, v in given if (index := pandas_index(v)) is not None]
    if all(index.equals(indexes[0][1]) for _, index in indexes):
        return
    first_with_labels: dict[frozenset[object], tuple[str, object]] = {}
    for name, index in indexes:
        other, others_index = first_with_labels.setdefault(frozenset(index), (name, index))
        if not index.equals(others_index):
            return warn(
                f"the indexes of {other} and {name} hold the same labels in different orders, but "
                "rows are paired by position. To pair them by label, reorder one first, as with "
                "y.loc[X.index]"
            )


def pandas_index(value: object) -> Any:
    """The row labels of a Series, a DataFrame, a Table or a dict's first column, or else None."""
    if isinstance(value, dict):
        value = next(iter(value.values()), None)
    index = getattr(value, "index", None)
    return index if hasattr(index, "equals") else None
