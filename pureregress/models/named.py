"""Columns that come with names: in a frame, a dict of columns, or rows that carry them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import PureRegressError
from ..scalars.kinds import plain, sequence
from ..scalars.runtime import MICROPYTHON


def named_columns(X: Any, what: str) -> tuple[list[str], list[Sequence[Any]]]:
    """The names, and the unchecked columns."""
    if isinstance(X, dict):
        keys = _keys(X)
        return _checked(keys, [sequence(X[key], f"{what}'s column {key}") for key in keys], what)
    if hasattr(X, "columns"):
        return _checked(list(X.columns), list(zip(*_frame_rows(X))), what)
    keys = _keys(X[0])
    for i, row in enumerate(X):
        if not isinstance(row, dict) or set(row) != set(keys):
            raise PureRegressError(f"row {i} of {what} does not have row 0's columns, {keys}")
    return _checked(keys, [[row[key] for row in X] for key in keys], what)


def _keys(named: dict[Any, Any]) -> list[Any]:
    """Where a dict keeps no order, sorting at least gives every board and every run the same."""
    return sorted(named, key=str) if MICROPYTHON and type(named) is dict else list(named)


def without_placeholders(names: list[str], wanted: list[str] | None) -> list[str] | None:
    """A named tuple calls a field that is no identifier `_j`. Then only positions can tell."""
    real = [(j, name) for j, name in enumerate(names) if name != f"_{j}"]
    in_order = not wanted or (len(names) == len(wanted) and all(wanted[j] == n for j, n in real))
    return None if len(real) < len(names) and in_order else names


def as_dicts(rows: list[Any]) -> list[Any]:
    """The rows as dicts if they carry names, and otherwise as they are."""
    return list(map(_as_dict, rows)) if _names_of(rows[0]) else rows


def _names_of(row: Any) -> Any:
    """The names that a named tuple, a numpy record, a pandas row or a database row carries."""
    if hasattr(row, "keys"):
        names = list(row.keys())
        return None if names == list(range(len(names))) else names
    return getattr(row, "_fields", None) or getattr(getattr(row, "dtype", None), "names", None)


def _as_dict(row: Any) -> Any:
    names = _names_of(row)
    if names and len(set(names)) < len(names):
        raise PureRegressError(f"a row has more than one column of the same name: {names}")
    values = row.values() if callable(getattr(row, "values", None)) else plain(row)
    return dict(zip(names, values)) if names else row


def _frame_rows(frame: Any) -> list[Any]:
    """A frame's rows. One array for all the columns would turn big integers into floats."""
    if hasattr(frame, "itertuples"):  # pandas
        return list(frame.itertuples(index=False, name=None))
    if hasattr(frame, "iter_rows"):  # polars
        return list(frame.iter_rows())
    return sequence(frame, "a frame")


def _checked(
    labels: list[Any], columns: list[Sequence[Any]], what: str
) -> tuple[list[str], list[Sequence[Any]]]:
    names = list(map(str, labels))
    for name, column in zip(names, columns):
        if names.count(name) > 1:
            raise PureRegressError(f"{what} has more than one column named '{name}'")
        if len(column) != len(columns[0]):
            raise PureRegressError(
                f"ragged columns in {what}: '{name}' has {len(column)} values, "
                f"but '{names[0]}' has {len(columns[0])}"
            )
    return names, columns
