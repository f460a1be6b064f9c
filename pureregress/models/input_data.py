"""Read and check a user's X, y and sample weights, once, before any solver sees them.

X may be rows, a flat sequence, a frame, a dict of columns or dict rows. `read_table` splits it into
columns and checks each number. It also notes what would be lost in plain columns: their names, the
labels of the rows, and whether the numbers were short floats, such as float32, whose rounding the
test for dependent columns must allow for. `Data` adds y and the weights.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..bases.basis import Basis
from ..errors import PureRegressError
from ..scalars.argument_checks import (
    checked_weights,
    flat_column,
    pandas_index,
    same_length,
    warn_of_row_order,
)
from ..scalars.number_types import Column, is_sequence, plain, sequence, widest
from ..scalars.portability import MICROPYTHON, PRECISION
from ..scalars.type_aliases import Scalar
from ..solvers.problem import Problem

BITS = {"float32": 24, "f": 24, "float16": 11, "bfloat16": 8}  # The precision of the short floats.
MARGIN = 12  # The rank test allows 48 epsilons. With so few digits, short floats can spare only 4.


class Table:
    """Columns of equal length, with names if the user gave any."""

    unordered = False  # Whether the columns came from a dict that kept no order.
    ignored: Sequence[str] = ()  # The names of any columns that were given but not wanted.
    index: object = None  # The labels of the rows, if they came from pandas.

    def __init__(self, columns: Sequence[Column], names: list[str] | None) -> None:
        self.columns, self.names, self.rows = columns, names, len(columns[0].values)

    def __iter__(self) -> Iterator[tuple[Scalar, ...]]:
        return zip(*[column.values for column in self.columns])

    def labels(self) -> list[str]:
        """The names. Columns that have none, or are only numbered, are x0, x1 and so on."""
        numbers = [str(j) for j in range(len(self.columns))]
        return self.names if self.names and self.names != numbers else ["x" + j for j in numbers]

    def to(self, kind: type) -> Table:
        """The table in Fractions or Decimals, if that is the kind, so that division stays exact."""
        if kind in (int, float):
            return self
        return Table([Column(c.to(widest([c.kind, kind]))) for c in self.columns], self.names)


def read_table(X: Any, wanted: list[str] | None = None, what: str = "X") -> Table:
    """Check X. If it has names, and some are `wanted`, take those columns in that order.

    A `Table` is left as it is, since its columns have been chosen and checked already.
    """
    if isinstance(X, Table):
        return X
    if hasattr(X, "__next__"):
        X = list(X)
    given, columns = _split(X, what)
    if not columns or not len(columns[0]):
        raise PureRegressError(f"{what} is empty: it needs at least one row and one column")
    if given and type(X) is list and isinstance(X[0], tuple):
        given = _without_placeholders(given, wanted)
    names, order = given, list(range(len(columns)))
    if given and wanted:
        missing = [name for name in wanted if name not in given]
        if missing:
            raise PureRegressError(f"{what} lacks the columns {missing}; it has {given}")
        names, order = wanted, [given.index(name) for name in wanted]

    def checked(j: int) -> Column:
        label = "'" + given[j] + "'" if given else j
        return Column(columns[j], lambda i: f"{what} at row {i}, column {label}")

    table = Table(list(map(checked, order)), names)
    table.ignored = sorted(set(given or ()) - set(names or ()))
    if MICROPYTHON:
        in_dicts = type(X) is dict or (type(X) in (list, tuple) and type(X[0]) is dict)
        table.unordered = in_dicts and len(columns) > 1 and not wanted
    else:
        table.index, dtypes = pandas_index(X), _dtypes(X)
        for j, column in zip(order, table.columns):  # A single type stands for all the columns.
            column.coarseness = _coarseness(column.values, dtypes[j % len(dtypes)])
    return table


def _split(X: Any, what: str) -> tuple[list[str] | None, list[Sequence[object]]]:
    """The names, if any, and the unchecked columns."""
    if hasattr(X, "toarray"):
        raise PureRegressError(f"{what} is sparse, which is not supported: pass {what}.toarray()")
    if not isinstance(X, dict) and not hasattr(X, "columns"):
        name, fields = getattr(X, "name", None), getattr(getattr(X, "dtype", None), "names", None)
        X = sequence(X, what)
        if fields and X and isinstance(X[0], tuple):  # A record array.
            return list(fields), _transposed(X, what)
        if X and type(X[0]) not in (list, tuple, int, float) and not isinstance(X[0], dict):
            X = list(map(_as_dict, X)) if _names_of(X[0]) else X
        if not X or is_sequence(plain(X[0])):
            return None, _transposed(X, what)
        if not isinstance(X[0], dict):
            return [name] if name and isinstance(name, str) else None, [X]
    return _named_columns(X, what)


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


def _named_columns(X: Any, what: str) -> tuple[list[str], list[Sequence[object]]]:
    """The names and the unchecked columns of a frame, a dict of columns, or rows that are dicts."""
    if isinstance(X, dict):
        keys = _keys(X)
        warn_of_row_order([(f"{what}'s column {key}", X[key]) for key in keys])
        return _checked(keys, [sequence(X[key], f"{what}'s column {key}") for key in keys], what)
    if hasattr(X, "columns"):
        return _checked(list(X.columns), list(zip(*_frame_rows(X))), what)
    keys = _keys(X[0])
    for i, row in enumerate(X):
        if not isinstance(row, dict) or set(row) != set(keys):
            found = list(row) if isinstance(row, dict) else "none"
            raise PureRegressError(
                f"row {i} of {what} does not have row 0's columns, {keys}: it has {found}"
            )
    return _checked(keys, [[row[key] for row in X] for key in keys], what)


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


def _frame_rows(frame: Any) -> list[Any]:
    """A frame's rows. One array for all the columns would turn big integers into floats."""
    if hasattr(frame, "itertuples"):  # pandas
        return list(frame.itertuples(index=False, name=None))
    if hasattr(frame, "iter_rows"):  # polars
        return list(frame.iter_rows())
    return sequence(frame, "a frame")


def _checked(
    labels: Sequence[object], columns: list[Sequence[object]], what: str
) -> tuple[list[str], list[Sequence[object]]]:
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


def _coarseness(values: Sequence[float], dtype: object) -> int:
    """The rounding error of values that had this type, in epsilons of a Python float."""
    bits = BITS.get(str(getattr(dtype, "name", dtype)).lower().split(".")[-1])
    # Short floats hold small whole numbers exactly.
    if bits and any(value % 1 or abs(value) > 1 << bits for value in values):
        return (1 << PRECISION) // (MARGIN << bits)
    return 1


def _dtype(value: object) -> Any:
    """The type of an array's entries, or of a numpy scalar, or of a list's first item."""
    value = value[0] if isinstance(value, (list, tuple)) and value else value
    return getattr(value, "dtype", getattr(value, "typecode", None))


def _dtypes(X: Any) -> list[object]:
    """The type of each column's entries, or one type for all of them."""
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


class Data:
    """X, y and the sample weights, less the rows of weight zero, which count for nothing."""

    def __init__(self, X: Table, y: object, sample_weight: object) -> None:
        if y is None:
            raise PureRegressError("a fit requires y to be passed, but the target y is None")
        self.X, self.y = Table(X.columns, X.names), flat_column(y, "y")
        same_length(self.y.values, "y", X.rows, "X")
        self.weights = checked_weights(sample_weight, X.rows)
        warn_of_row_order([("X", X), ("y", y), ("sample_weight", sample_weight)])
        if self.weights and not all(self.weights.values):
            keep = self.weights.values

            def kept(column: Column) -> Column:
                return column.like([value for value, weight in zip(column.values, keep) if weight])

            self.X = Table([kept(column) for column in X.columns], X.names)
            self.y, self.weights = kept(self.y), kept(self.weights)

    def kind(self, alpha: Scalar) -> type:
        """The kind of number that the fit runs in."""
        columns = list(self.X.columns) + [self.y] + ([self.weights] if self.weights else [])
        return widest([column.kind for column in columns] + [type(alpha)])

    def problem(self, basis: Basis, alpha: Scalar, intercept: bool) -> Problem:
        """The problem that a solver sees."""
        X = self.X.to(self.kind(alpha))
        return Problem(X.columns, X.labels(), self.y, self.weights, basis, alpha, intercept)
