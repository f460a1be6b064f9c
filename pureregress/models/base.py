"""The fit, predict and score that every model shares."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from ..core.vector import Vector
from ..errors import NotFittedError, PureRegressError
from ..exact.sums import Moments
from ..metrics import r2_score
from ..parameters import Parameterised, Self
from ..pickles import VERSION, upgraded
from ..scalars.argument_checks import flat_column, require_weight, warn_of_row_order
from ..scalars.number_types import is_sequence
from ..scalars.portability import MICROPYTHON
from ..scalars.type_aliases import Features, Reading, Scalar, Values, Weights
from .fitted_state import Fit
from .input_data import Data, Table, read_table

OVERFLOW = "a number overflowed the range of floats: rescale X or y"


def learned(field: str, doc: str, solved: bool = False) -> Any:
    """An attribute that shows one field of the `Fit`. If `solved`, a stream is solved first."""

    def get(model: Estimator) -> Any:
        value = getattr(model._solved() if solved else model._fit, field, None)
        if value is None:
            advice = "" if model._fit else ": call fit first"
            raise AttributeError(f"this {type(model).__name__} has learned no {field}{advice}")
        return value

    def put(model: Estimator, value: Any) -> None:
        changes = {field: Vector(value) if field.endswith("coef") else value}
        model._fit = (model._fit or Fit()).replace(**changes)

    return property(get, put, None, doc)


class Estimator(Parameterised):
    """What all models share: their `Fit`, and what scikit-learn and pickle ask of them."""

    _estimator_type = "regressor"
    _multi_output = False
    _fit: Fit | None = None
    n_features_in_: int = learned("n_features", "The number of columns of X.")
    feature_names_in_: list[str] = learned("feature_names", "The names of X's columns, if any.")

    def _solved(self) -> Fit | None:
        return self._fit

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self._fit, "n_features")

    def __sklearn_tags__(self) -> object:
        from sklearn.utils import RegressorTags, Tags, TargetTags

        several = self._multi_output
        target = TargetTags(required=True, multi_output=several, single_output=not several)
        return Tags("regressor", target, regressor_tags=RegressorTags())

    if TYPE_CHECKING or not MICROPYTHON:

        def get_metadata_routing(self) -> object:
            """Tell scikit-learn's pipelines that this model always wants the sample weights.

            Returns:
                A `MetadataRequest` of scikit-learn's.
            """
            routing = sys.modules["sklearn.utils.metadata_routing"]  # Only scikit-learn calls this.
            request = routing.MetadataRequest(owner=type(self).__name__)
            for method in (request.fit, request.partial_fit, request.score):
                method.add_request(param="sample_weight", alias=True)
            return request

    def __getstate__(self) -> tuple[int, dict[str, object], dict[str, object]]:
        fields = self._fit.fields() if self._fit else {}
        if "sums" in fields:
            fields["sums"] = fields["sums"].fields()
        ours = ["_fit"] + ["_cache"] * hasattr(self, "learn_one")
        return VERSION, {k: v for k, v in vars(self).items() if k not in ours}, fields

    def __setstate__(self, state: object) -> None:
        attributes, fields = upgraded(state, type(self))
        vars(self).update(attributes)
        if "sums" in fields:
            fields["sums"] = Moments.from_fields(fields["sums"])
        if fields:
            self._fit = Fit(**fields)


def held_by(model: Estimator) -> Fit:
    """What a fitted model has learned. For a stream that is its sums, which are not solved."""
    if model._fit is None or not model.__sklearn_is_fitted__():
        raise NotFittedError(f"this {type(model).__name__} is not fitted yet: call fit first")
    return model._fit


def fit_of(model: Estimator) -> Fit:
    """What a fitted model has learned, with its weights."""
    held = held_by(model)
    return model._solved() or held


def adopt(model: Estimator, fit: Fit) -> None:
    """Give a model a `Fit` that was made elsewhere, as by loading a file."""
    model._fit = fit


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
    fit = held_by(model)
    table = read_table(X, fit.feature_names)
    width = len(table.columns)
    if width != fit.n_features:
        raise PureRegressError(
            f"X has {width} features, but {type(model).__name__} is expecting "
            f"{fit.n_features} features as input"
            + (": a flat list is one column, so one row is [[a, b]]" if width == 1 else "")
        )
    if table.unordered:
        raise no_order("a model that was fitted without names", "pass lists, as in the fit")
    if fit.unordered and not table.names:
        raise no_order("a row without names", f"pass dicts with the keys {fit.feature_names}")
    return table


def with_columns(fit: Fit, X: Table) -> Fit:
    """Add the number and the names of X's columns to a new `Fit`."""
    names = X.names and list(X.names)
    fit.n_features = len(X.columns)
    return fit.update({"feature_names": names, "unordered": X.unordered or None})


class Model(Estimator):
    """A model of one target. Each kind supplies `_learn` and `_predict`."""

    intercept_: Scalar = learned("intercept", "The constant term b.", solved=True)

    def _learn(self, data: Data) -> Fit:
        raise NotImplementedError

    def _predict(self, X: Features) -> list[Scalar]:
        raise NotImplementedError

    def fit(self, X: Features, y: Values, sample_weight: Weights = None) -> Self:
        """Learn from rows of inputs and their targets, replacing any earlier fit.

        Args:
            X: The rows of inputs: a list of rows, a flat list for a single input, an array, a data
                frame, a dict of columns, or a list of dicts.
            y: The target of each row. Rows are paired by position, never by a pandas index.
            sample_weight: How much each row counts, 0 or more. By default, every row counts once.

        Returns:
            The model itself.

        Raises:
            PureRegressError: If the data or a setting is not valid. The model is then unchanged.

        >>> from pureregress import LinearRegression
        >>> LinearRegression().fit([1, 2], [3, 5]).coef_
        Vector([2.0])
        """
        table = read_first(self, X)
        data = Data(table, y, sample_weight)
        require_weight(data.weights)
        try:
            self._fit = with_columns(self._learn(data), table)
        except OverflowError:
            raise PureRegressError(OVERFLOW)
        return self

    def predict(self, X: Features) -> Vector[float]:
        """Predict the target of each row.

        A `PrecisionWarning` tells you if large terms have cancelled and left few correct digits.

        Args:
            X: Rows of inputs, in any form that `fit` takes. Named columns are matched by name, and
                extra ones are ignored.

        Returns:
            A Vector with one prediction for each row.

        Raises:
            NotFittedError: If the model has not been fitted.

        >>> from pureregress import LinearRegression
        >>> LinearRegression().fit([1, 2], [3, 5]).predict([3, 4])
        Vector([7.0, 9.0])
        """
        try:
            return Vector.unchecked(self._predict(X))
        except OverflowError:
            raise PureRegressError(OVERFLOW)

    def predict_one(self, x: Reading) -> Scalar:
        """Predict the target of one row.

        Args:
            x: One row of inputs: a number, a list, or a dict with any keys.

        Returns:
            The prediction, as a number.

        Raises:
            NotFittedError: If the model has not been fitted.

        >>> from pureregress import LinearRegression
        >>> LinearRegression().fit([1, 2], [3, 5]).predict_one(3)
        7.0
        """
        return self.predict([x])[0]  # type: ignore[arg-type]

    def score(self, X: Features, y: Values, sample_weight: Weights = None) -> Scalar:
        """Measure R², the share of the variation in y that the predictions explain.

        Args:
            X: Rows of inputs, in any form that `fit` takes. Named columns are matched by name, and
                extra ones are ignored.
            y: The target of each row. Rows are paired by position, never by a pandas index.
            sample_weight: How much each row counts, 0 or more. By default, every row counts once.

        Returns:
            1 for perfect predictions, 0 for ones as good as the mean of y, and less for worse. It
            is NaN, with a warning, if y is constant.

        >>> from pureregress import LinearRegression
        >>> LinearRegression().fit([1, 2], [3, 5]).score([0, 1, 2], [2, 3, 4])
        0.0
        """
        warn_of_row_order([("X", X), ("y", y), ("sample_weight", sample_weight)])
        targets = flat_column(y, "y").values  # Without its index, so that the warning comes once.
        return r2_score(targets, self.predict(X), sample_weight)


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
