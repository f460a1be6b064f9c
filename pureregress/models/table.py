"""X as checked columns, from rows, a flat sequence, a frame, a dict of columns or dict rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Callable

from ..errors import PureRegressError
from ..scalars.aliases import Scalar
from ..scalars.kinds import INT_OR_FLOAT, Column, is_sequence, plain, sequence, widest
from ..scalars.runtime import MICROPYTHON


class Table:
    """Columns of equal length, with names if the user gave any."""

    unordered = False  # Whether the columns came from a dict that kept no order.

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
    """Check X. If it has names, and some are `wanted`, take those columns in that order."""
    if isinstance(X, Table) and (wanted is None or X.names == wanted):
        return X
    if hasattr(X, "__next__"):
        X = list(X)
    names, columns = _split(X, what)
    coarse = _coarseness(X, columns)
    if names and type(X) is list and isinstance(X[0], tuple):
        from .named import without_placeholders

        names = without_placeholders(names, wanted)
    if names is not None and wanted and columns:
        missing = [name for name in wanted if name not in names]
        if missing:
            raise PureRegressError(f"{what} lacks the columns {missing}; it has {names}")
        order = [names.index(name) for name in wanted]
        names, columns, coarse = wanted, [columns[j] for j in order], [coarse[j] for j in order]
    if not columns or not len(columns[0]):
        raise PureRegressError(f"{what} is empty: it needs at least one row and one column")

    def where(j: int) -> Callable[[int], str]:
        column = "'" + names[j] + "'" if names else j
        return lambda i: f"{what} at row {i}, column {column}"

    checked = [Column(values, where(j)) for j, values in enumerate(columns)]
    for column, epsilons in zip(checked, coarse):
        if epsilons > 1:
            from .precision import were_rounded

            column.coarseness = epsilons if were_rounded(column.values, epsilons) else 1
    table = Table(checked, names)
    if MICROPYTHON:
        in_dicts = type(X) is dict or (type(X) in (list, tuple) and type(X[0]) is dict)
        table.unordered = in_dicts and len(columns) > 1 and not wanted
    return table


def _coarseness(X: Any, columns: list[Sequence[Any]]) -> list[int]:
    if isinstance(X, Table):
        return [column.coarseness for column in X.columns]
    if MICROPYTHON:
        return [1] * len(columns)
    usual = type(X) is list and X and type(X[0]) is list and set(map(type, X[0])) <= INT_OR_FLOAT
    if usual or not columns or not len(columns[0]):
        return [1] * len(columns)
    from .precision import coarseness

    return (coarseness(X) * len(columns))[: len(columns)]


def _split(X: Any, what: str) -> tuple[list[str] | None, list[Sequence[Any]]]:
    """The names, if any, and the unchecked columns."""
    if isinstance(X, Table):
        return X.names, [column.values for column in X.columns]
    if hasattr(X, "toarray"):
        raise PureRegressError(f"{what} is sparse, which is not supported: pass {what}.toarray()")
    if not isinstance(X, dict) and not hasattr(X, "columns"):
        name, fields = getattr(X, "name", None), getattr(getattr(X, "dtype", None), "names", None)
        X = sequence(X, what)
        if fields and X and isinstance(X[0], tuple):  # A record array.
            return list(fields), _transposed(X, what)
        if X and type(X[0]) not in (list, tuple, int, float) and not isinstance(X[0], dict):
            from .named import as_dicts

            X = as_dicts(X)
        if not X or is_sequence(plain(X[0])):
            return None, _transposed(X, what)
        if not isinstance(X[0], dict):
            return [name] if name and isinstance(name, str) else None, [X]
    from .named import named_columns

    return named_columns(X, what)


def _transposed(rows: list[Any], what: str) -> list[Sequence[Any]]:
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [sequence(row, f"row {i} of {what}") for i, row in enumerate(rows)]
    if len(set(map(len, rows))) > 1:
        i = next(i for i, row in enumerate(rows) if len(row) != len(rows[0]))
        raise PureRegressError(
            f"ragged rows in {what}: row {i} has length {len(rows[i])}, "
            f"but row 0 has length {len(rows[0])}"
        )
    # `zip(*rows)` would make an iterator for each row, which is slow for a million of them.
    cells: list[Any] = []
    for row in rows:
        cells.extend(row)
    width = len(rows[0]) if rows else 0
    return [cells[j::width] for j in range(width)]
