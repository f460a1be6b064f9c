"""What every model shares: fit, predict and score, and the `Fit` that holds what it learned."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..bases.basis import Basis
from ..core.vector import Vector
from ..errors import NotFittedError, PureRegressError
from ..exact.sums import Moments
from ..metrics import r2_score
from ..parameters import Parameterised, Self, signature
from ..pickles import VERSION, upgraded
from ..scalars.argument_checks import flat_column, require_weight, warn_of_row_order
from ..scalars.integer_ratios import Integers, one_integer
from ..scalars.number_types import is_sequence, number
from ..scalars.portability import MICROPYTHON
from ..scalars.type_aliases import Features, Row, Scalar, Values, Weights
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


def stored_fit(model: Estimator) -> Fit:
    """What a fitted model has learned. For a stream that is its sums, which are not solved."""
    if model._fit is None or not model.__sklearn_is_fitted__():
        raise NotFittedError(f"this {type(model).__name__} is not fitted yet: call fit first")
    return model._fit


def fit_of(model: Estimator) -> Fit:
    """What a fitted model has learned, with its weights."""
    held = stored_fit(model)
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
    fit = stored_fit(model)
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

    def predict_one(self, x: Row) -> Scalar:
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


# All that a model has learned, in one object, so that one assignment replaces a whole fit.
#
# A linear model's `Fit` also keeps a `Reader`, which applies it quickly to one row at a time.


if TYPE_CHECKING:
    from ..core.matrix import Matrix
    from ..kernels import Kernel

ONE = Integers([1], 1)


class Fit:
    """The fields have the names that saved files give them, and each model has only its own.

    The settings are copies made by `fit`, so changing the model's later does not affect them.
    """

    n_features: int
    feature_names: list[str] | None = None
    unordered = False  # Whether the names came from a dict that kept no order.
    alpha: Scalar
    fit_intercept: bool
    intercept: Scalar
    typical_y = 0.0  # The root mean square of y. Cancellation is judged by this and the next.
    y_sd = 0.0  # The standard deviation of y. Older files and pickles lack it.
    table: dict[str, Any] | None = None  # How `pureregress fit` made a table into features.

    basis: Basis  # Of a linear model.
    terms: list[str]
    coef: Vector
    typical_features: Vector | None = None  # The root mean square of each, for exports.
    sums: Moments  # Of a stream. This field alone is replaced in place, as rows come and go.

    kernel: Kernel  # Of a kernel model.
    training_rows: Matrix
    dual_coef: Vector

    _reader: Reader | None = None

    def __init__(self, **fields: object) -> None:
        self.update(fields)

    def update(self, fields: dict[str, object]) -> Fit:
        """Set the fields that are not None. This is for a fit that no model holds yet."""
        for name, value in fields.items():
            if value is not None:
                setattr(self, name, value)
        return self

    def fields(self) -> dict[str, Any]:
        """The fields that this fit has, by name."""
        return {name: value for name, value in dict(self.__dict__).items() if name != "_reader"}

    def replace(self, **changes: object) -> Fit:
        """A copy with these fields changed."""
        return Fit(**dict(self.fields(), **changes))

    def reader(self) -> Reader:
        """The fast reader of single rows, for a linear model."""
        if not self._reader:
            self._reader = Reader(self.basis, self.n_features, self.feature_names, self.unordered)
        return self._reader


class Reader:
    """The fast path for single rows, with all that is the same for every row prepared once.

    It handles only numbers, lists and dicts of ints and floats. For anything else a method returns
    None, and the model then checks the row in full, as a table of one row. If `by_name`, a row
    without names would be ambiguous.
    """

    def __init__(
        self, basis: Basis, width: int, names: list[str] | None = None, by_name: bool = False
    ) -> None:
        self.width, self.names, self.by_name = width, names, by_name
        self.phi = basis.for_rows(width)
        # The signature of what the user gave as a basis.
        self.given = None if type(basis) is Basis else signature(getattr(basis, "function", basis))

    def maps_as(self, basis: object) -> bool:
        """Whether this setting of `basis` is still the one that the fit began with."""
        return bool(self.given == (basis and signature(basis)))

    def row(self, x: Any) -> Sequence[Scalar] | None:
        """A number, a list or a dict as a row of finite ints and floats."""
        kind = type(x)
        if kind is int or kind is float or x is None:
            if self.width == 1 and x is not None and not x - x:
                return (x,)
            x = (x,)
        elif kind is dict and self.names:
            try:
                x = [x[name] for name in self.names]
            except KeyError:  # A column's name is its key as text, and the key may be anything.
                x = list(map({str(key): x[key] for key in x}.get, self.names))
        elif self.by_name or not (kind is list or kind is tuple):
            return None
        if len(x) != self.width:
            raise PureRegressError(f"x has {len(x)} features, but the model expects {self.width}")
        if are_plain(x):
            return x  # type: ignore[no-any-return]
        for j in range(len(x)):
            number(x[j], f"x at column {self.names[j] if self.names else j!r}")
        return None

    def weighted_sum(
        self, x: object, intercept: Scalar, coef: Sequence[Scalar]
    ) -> tuple[Scalar, Scalar] | None:
        """b + w·φ(x), added in the order that `predict` adds it, and the size of its terms."""
        row = self.row(x)
        if row is None or type(intercept) is not float:
            return None
        try:
            features, total, size = self.phi.features(row), intercept, abs(intercept)
            if len(features) != len(coef):
                return None
            for j in range(len(coef)):
                term = coef[j] * features[j]
                total += term
                size += abs(term)
        except (OverflowError, TypeError):
            return None
        return None if size - size else (total, size)

    def integers(
        self, row: Sequence[Scalar], features: Sequence[Scalar], y: Scalar
    ) -> list[Integers]:
        """The row of [1 | Φ | y], with no rounding."""
        return [ONE] + self.phi.integers(row, features) + [one_integer(y)]


def are_plain(values: Sequence[object]) -> bool:
    """Whether all are ints or finite floats."""
    for value in values:  # noqa: SIM110 - On MicroPython, a generator would double the time.
        if type(value) is not int and (type(value) is not float or value - value):
            return False
    return True
