"""Read and check a user's X, y and sample weights, once, before any solver sees them.

`read_table` takes the columns that input_forms.py finds in X, and checks each number. `Data` adds y
and the weights.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..bases.basis import Basis
from ..errors import PureRegressError
from ..scalars.argument_checks import checked_weights, flat_column, same_length
from ..scalars.number_types import Column, widest
from ..scalars.portability import MICROPYTHON
from ..scalars.row_labels import require_same_rows
from ..scalars.type_aliases import Scalar
from ..solvers.problem import Problem
from .input_forms import split


class Table:
    """Columns of equal length, with names if the user gave any."""

    from_dicts = False  # Whether the columns came from dicts.
    unordered = False  # Whether those kept no order.
    ignored: Sequence[str] = ()  # The names of any columns that were given but not wanted.
    index: object = None  # The labels of the rows, if they came from pandas.

    def __init__(self, columns: Sequence[Column], names: list[str] | None) -> None:
        self.columns = columns
        self.names = names
        self.rows = len(columns[0].values)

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


def read_table(X: object, wanted: list[str] | None = None, what: str = "X") -> Table:
    """Check X. If it has names, and some are `wanted`, take those columns in that order.

    A `Table` is left as it is, since its columns have been chosen and checked already.
    """
    if isinstance(X, Table):
        return X
    found = split(X, wanted, what)
    given = found.names
    columns = found.columns
    if not columns or not len(columns[0]):
        raise PureRegressError(f"{what} is empty: it needs at least one row and one column")
    names = given
    order = list(range(len(columns)))
    if given and wanted:
        missing = [name for name in wanted if name not in given]
        if missing:
            raise PureRegressError(f"{what} lacks the columns {missing}; it has {given}")
        names = wanted
        order = [given.index(name) for name in wanted]

    def checked(j: int) -> Column:
        label = "'" + given[j] + "'" if given else j
        return Column(columns[j], lambda i: f"{what} at row {i}, column {label}")

    table = Table(list(map(checked, order)), names)
    table.ignored = sorted(set(given or ()) - set(names or ()))
    table.from_dicts = found.from_dicts
    table.unordered = found.unordered and not wanted
    if not MICROPYTHON:
        table.index = found.index
        for j, column in zip(order, table.columns):
            column.coarseness = found.coarseness(j, column.values)
    return table


class Data:
    """X, y and the sample weights, less the rows of weight zero, which count for nothing."""

    def __init__(self, X: Table, y: object, sample_weight: object) -> None:
        if y is None:
            raise PureRegressError("a fit requires y to be passed, but the target y is None")
        self.X = Table(X.columns, X.names)
        self.y = flat_column(y, "y")
        same_length(self.y.values, "y", X.rows, "X")
        self.weights = checked_weights(sample_weight, X.rows)
        require_same_rows([("X", X), ("y", y), ("sample_weight", sample_weight)])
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
