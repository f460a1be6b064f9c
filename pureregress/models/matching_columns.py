"""Match the columns of a user's rows with those of a model, by name or by position."""

from __future__ import annotations

from typing import Any

from ..errors import PureRegressError
from ..parameters import Parameterised
from ..scalars.number_types import is_sequence
from .estimator import Estimator, stored_fit
from .fit_record import Fit
from .input_data import Table, read_table


def read_first(model: Estimator, X: object) -> Table:
    """Check the rows from which a model learns its columns."""
    table = read_table(X)
    if table.unordered:
        for path, value in model.get_params().items():
            if _goes_by_position(path.split("__")[-1], value):
                raise no_order(f"this model's {path}", "pass lists, or a collections.OrderedDict")
    return table


def read_new(model: Estimator, X: object) -> Table:
    """Check new rows, and take the columns that the model was fitted on."""
    fit = stored_fit(model)
    table = read_table(X, fit.feature_names)
    width = len(table.columns)
    if width != fit.n_features:
        raise PureRegressError(
            f"X has {width} features, but {type(model).__name__} is expecting "
            f"{fit.n_features} features as input"
            + (": a flat list is one column, so one row is [[a, b]]" if width == 1 else "")
        )
    if table.from_dicts and width > 1 and not fit.feature_names:
        raise PureRegressError(
            "the model was fitted without names, so it cannot tell which key of a dict is which "
            "column: pass lists, in the order of the fit, or fit it with named columns"
        )
    if fit.unordered and not table.names:
        raise no_order("a row without names", f"pass dicts with the keys {fit.feature_names}")
    return table


def with_columns(fit: Fit, X: Table) -> Fit:
    """Add the number and the names of X's columns to a new `Fit`."""
    names = X.names and list(X.names)
    fit.n_features = len(X.columns)
    return fit.update({"feature_names": names, "unordered": X.unordered or None})


def no_order(what: str, advice: str) -> PureRegressError:
    """The error for a MicroPython dict, which has no order, where the columns' order matters."""
    return PureRegressError(
        f"MicroPython's dicts keep no order, but {what} goes by the order of the columns: {advice}"
    )


def _goes_by_position(name: str, value: Any) -> bool:
    """Whether this setting tells the columns apart by their order."""
    if name in ("basis", "kernel"):  # A plain function is given rows.
        return callable(value) and not isinstance(value, Parameterised)
    if name == "centers":  # Numbers serve every column alike, but a point does not.
        return is_sequence(value) and any(map(is_sequence, value))
    return name in ("center", "scale", "start") and is_sequence(value)
