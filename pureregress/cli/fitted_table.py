"""Fit a model to the selected columns of a table.

Least squares and ridge need only sums over the rows, so they take one block at a time, and the
file may be larger than memory. The other models hold all the rows.
"""

from __future__ import annotations

from itertools import compress
from random import Random

from .. import kernels, limits
from ..models.base import Model
from ..models.estimator import adopt, fit_of
from ..models.fit_record import range_of
from ..models.input_data import Table
from ..models.kernel_ridge import KernelModel
from ..models.linear import LinearRegression, Ridge
from ..models.streaming import StreamingRegression
from ..progress import progress
from ..scalars.number_types import Column
from ..scalars.type_aliases import Scalar
from ..solvers.exact import Exact
from ..tables.column_selection import Selection
from ..tables.column_types import encode
from .automatic_gamma import rbf_gamma, tanh_gamma

SAMPLE_ROWS = 5000  # Of a streamed file, about this many rows are kept, for the plot.


class Fitted:
    """A model fitted to the selected columns.

    Args:
        model: The model to fit.
        selection: The table, and the columns to use.
        exact: Whether to read the cells as fractions.
        choose_gamma: Whether to take the γ of the model's kernel from the data.

    Attributes:
        X: The rows of the features, or a sample of them.
        y: Their targets.
        rows: How many rows were fitted.
        gamma: The γ that was taken from the data, if any.
    """

    def __init__(self, model: Model, selection: Selection, exact: bool, choose_gamma: bool) -> None:
        self.model = model
        self.selection = selection
        self.rows = 0
        self.gamma: float | None = None
        self.stream = stream = _stream_for(model)
        share = SAMPLE_ROWS / selection.survey.rows if stream else 1
        random = Random(0)
        kept: list[list[Scalar]] = [[] for _ in range(len(selection.terms) + 1)]
        ranges: list[list[Scalar]] = [[] for _ in selection.terms]
        for block in selection.source.blocks("fitting"):
            columns = encode(block, selection.uses, selection.source.date_format, exact)[0]
            if stream and columns[0]:
                stream.partial_fit(_table(columns[:-1], selection.terms), columns[-1])
                ranges = [range_of([*ends, *column]) for ends, column in zip(ranges, columns)]
            chosen = [random.random() < share or not self.rows + i for i in range(len(columns[0]))]
            for values, column in zip(kept, columns):
                values += compress(column, chosen)
            self.rows += len(columns[0])
            if isinstance(model, KernelModel) and self.rows > limits.MAX_KERNEL_ROWS:
                limits.enforce("MAX_KERNEL_ROWS", selection.survey.rows, "rows for a kernel")
        if not self.rows:
            raise selection.no_rows()
        self.X = _table(kept[:-1], selection.terms)
        self.y = kept[-1]
        if choose_gamma:
            kernel = model.get_params()["kernel"]
            choose = rbf_gamma if isinstance(kernel, kernels.RBF) else tanh_gamma
            self.gamma = kernel.gamma = choose(kept[:-1])
        progress.text = f"solving for {self.rows:,} rows"
        if stream:
            adopt(model, fit_of(stream).replace(sums=None, x_range=ranges))
        else:
            model.fit(self.X, self.y)
        table = {  # What `predict` needs, to read a new table as this one was read.
            "header": selection.source.header,
            "target": selection.target.name,
            "missing": selection.source.missing.given,
            "comment": selection.source.dialect.comment,
            "strip": selection.source.strip,
            "date_format": selection.source.date_format,
            "columns": [use.saved() for use in selection.features],
        }
        adopt(model, fit_of(model).replace(table=table))


def _table(columns: list[list[Scalar]], names: list[str]) -> Table:
    return Table([Column(column) for column in columns], names)


def _stream_for(model: Model) -> StreamingRegression | None:
    """A stream that gives the same fit, if the model needs only the exact sums."""
    if isinstance(model, (LinearRegression, Ridge)) and isinstance(model.solver or Exact(), Exact):
        alpha = getattr(model, "alpha", 0)
        return StreamingRegression(alpha, fit_intercept=model.fit_intercept, basis=model.basis)
    return None
