"""Split X into columns, whatever its form: rows, a flat sequence, a frame, or dicts.

Its form is looked at once, here. Besides the columns, we note what plain columns would lose: their
names, the labels of the rows, and whether the numbers were short floats, such as float32, whose
rounding the test for dependent columns must allow for.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import PureRegressError
from ..scalars.number_types import is_sequence, plain, sequence
from ..scalars.portability import MICROPYTHON, PRECISION
from ..scalars.row_labels import pandas_index, require_same_rows

BITS = {"float32": 24, "f": 24, "float16": 11, "bfloat16": 8}  # The precision of the short floats.
MARGIN = 12  # The rank test allows 48 epsilons. With so few digits, short floats can spare only 4.


class Unchecked:
    """The columns of X, whose entries have not been checked, and their `names`, if any."""

    index: object = None  # The labels of the rows, if they came from pandas.
    dtypes: Sequence[object] = (None,)  # The type of each column's entries, or one for them all.
    from_dicts = False  # Whether the names are the keys of dicts.
    unordered = False  # Whether those dicts kept no order, as on MicroPython.

    def __init__(
        self, columns: list[Sequence[object]], labels: Sequence[object] | None, what: str
    ) -> None:
        self.columns = columns
        self.names = None if labels is None else list(map(str, labels))
        names = self.names or []
        for name, column in zip(names, columns):
            if names.count(name) > 1:
                raise PureRegressError(f"{what} has more than one column named '{name}'")
            if len(column) != len(columns[0]):
                raise PureRegressError(
                    f"ragged columns in {what}: '{name}' has {len(column)} values, "
                    f"but '{names[0]}' has {len(columns[0])}"
                )

    def coarseness(self, j: int, values: Sequence[float]) -> int:
        """The rounding error of column j, given its checked values, in epsilons of a float."""
        dtype = self.dtypes[j % len(self.dtypes)]
        bits = BITS.get(str(getattr(dtype, "name", dtype)).lower().split(".")[-1])
        # Short floats hold small whole numbers exactly.
        if bits and any(value % 1 or abs(value) > 1 << bits for value in values):
            return (1 << PRECISION) // (MARGIN << bits)
        return 1


def split(X: Any, wanted: list[str] | None, what: str) -> Unchecked:
    """The columns of X. `wanted` names those that a model expects, and `what` is X's own name."""
    if hasattr(X, "toarray"):
        raise PureRegressError(f"{what} is sparse, which is not supported: pass {what}.toarray()")
    if isinstance(X, dict):
        return _dict_of_columns(X, what)
    if hasattr(X, "columns"):
        return _frame(X, what)
    rows = sequence(X, what)
    found = _rows(X, rows, wanted, what)
    if not MICROPYTHON:
        found.index = pandas_index(X)
        found.dtypes = _dtypes(X if hasattr(X, "dtype") or hasattr(X, "typecode") else rows)
    return found


def _dict_of_columns(X: dict[object, object], what: str) -> Unchecked:
    keys = _keys(X)
    found = Unchecked([sequence(X[key], f"{what}'s column {key}") for key in keys], keys, what)
    if not MICROPYTHON:
        require_same_rows([(f"{what}[{key!r}]", X[key]) for key in keys])
        found.index = next((i for i in map(pandas_index, X.values()) if i is not None), None)
        found.dtypes = list(map(_dtype, X.values()))
    return _from_dicts(found, X)


def _frame(X: Any, what: str) -> Unchecked:
    """A data frame, read by rows. One array for all its columns would turn big ints into floats."""
    if hasattr(X, "itertuples"):  # pandas
        rows = list(X.itertuples(index=False, name=None))
    else:
        rows = list(X.iter_rows()) if hasattr(X, "iter_rows") else sequence(X, "a frame")
    found = Unchecked(list(zip(*rows)), list(X.columns), what)
    found.index = pandas_index(X)
    found.dtypes = list(getattr(X, "dtypes", [None]))
    return found


def _rows(X: Any, rows: list[Any], wanted: list[str] | None, what: str) -> Unchecked:
    """Rows, which may be sequences, dicts, other rows that carry names, or single numbers."""
    first = rows[0] if rows else ()
    if isinstance(first, dict):
        return _from_dicts(_named_rows(rows, what), first)
    fields = getattr(getattr(X, "dtype", None), "names", None)
    if fields and isinstance(first, tuple):  # A record array.
        return Unchecked(_transposed(rows, what), fields, what)
    if type(first) not in (list, tuple, int, float) and _names_of(first):
        found = _named_rows(list(map(_as_dict, rows)), what)
        if found.names and isinstance(first, tuple):
            found.names = _without_placeholders(found.names, wanted)
        return found
    if is_sequence(plain(first)):
        return Unchecked(_transposed(rows, what), None, what)
    name = getattr(X, "name", None)
    return Unchecked([rows], [name] if name and isinstance(name, str) else None, what)


def _transposed(rows: list[Any], what: str) -> list[Sequence[object]]:
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [sequence(row, f"row {i} of {what}") for i, row in enumerate(rows)]
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        raise PureRegressError(
            f"ragged rows in {what}: row {i} has length {len(rows[i])}, "
            f"but row 0 has length {len(rows[0])}"
        )
    # `zip(*rows)` would make an iterator for each row, which is slow for a million of them.
    cells: list[object] = []
    for row in rows:
        cells.extend(row)
    width = len(rows[0]) if rows else 0
    return [cells[j::width] for j in range(width)]


def _named_rows(rows: list[Any], what: str) -> Unchecked:
    keys = _keys(rows[0])
    for i, row in enumerate(rows):
        if not isinstance(row, dict) or set(row) != set(keys):
            found = list(row) if isinstance(row, dict) else "none"
            raise PureRegressError(
                f"row {i} of {what} does not have row 0's columns, {keys}: it has {found}"
            )
    return Unchecked([[row[key] for row in rows] for key in keys], keys, what)


def _from_dicts(found: Unchecked, named: dict[object, object]) -> Unchecked:
    found.from_dicts = True
    found.unordered = MICROPYTHON and type(named) is dict and len(named) > 1
    return found


def _keys(named: dict[object, object]) -> list[object]:
    """A dict's keys. MicroPython keeps them in no fixed order, so there they are sorted."""
    return sorted(named, key=str) if MICROPYTHON and type(named) is dict else list(named)


def _without_placeholders(names: list[str], wanted: list[str] | None) -> list[str] | None:
    """The names, or None if a named tuple has renamed a field to `_j`, so that order must do."""
    real = [(j, name) for j, name in enumerate(names) if name != f"_{j}"]
    in_order = not wanted or (len(names) == len(wanted) and all(wanted[j] == n for j, n in real))
    return None if len(real) < len(names) and in_order else names


def _names_of(row: Any) -> Any:
    """The names that a named tuple, a numpy record, a pandas row or a database row carries."""
    if hasattr(row, "keys"):
        names = list(row.keys())
        return None if hasattr(row, "tolist") and names == list(range(len(names))) else names
    return getattr(row, "_fields", None) or getattr(getattr(row, "dtype", None), "names", None)


def _as_dict(row: Any) -> object:
    names = _names_of(row)
    if names and len(set(names)) < len(names):
        raise PureRegressError(f"a row has more than one column of the same name: {names}")
    values = row.values() if callable(getattr(row, "values", None)) else plain(row)
    return dict(zip(names, values)) if names else row


def _dtype(value: object) -> Any:
    """The type of an array's entries, or of a numpy scalar, or of a list's first item."""
    value = value[0] if isinstance(value, (list, tuple)) and value else value
    return getattr(value, "dtype", getattr(value, "typecode", None))


def _dtypes(X: Any) -> list[object]:
    """The type of each column's entries, or one type for all, given an array or a list of rows."""
    if type(X) is not list:
        dtype = _dtype(X)
        return [dtype[name] for name in getattr(dtype, "names", None) or ()] or [dtype]
    first = X[0] if X else None
    if isinstance(first, (list, tuple, dict)):
        return list(map(_dtype, first.values() if isinstance(first, dict) else first))
    return _dtypes(first)
