"""The fit, predict and score that every model shares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..errors import NotFittedError, PureRegressError
from ..linalg.vector import Vector
from ..parameters import Parameterised
from ..scalars import Scalar
from ..targets import require_weight
from .data import Data
from .table import Table, read_table

if TYPE_CHECKING:
    from typing_extensions import Self

OVERFLOW = "a number overflowed the range of floats: rescale X or y"


class Estimator(Parameterised):
    """What scikit-learn needs to know of a model."""

    _estimator_type = "regressor"
    _multi_output = False
    n_features_in_: int
    _table: dict[str, Any]  # After `pureregress fit`: how the table's columns became features.

    def __sklearn_is_fitted__(self) -> bool:
        return "n_features_in_" in self.__dict__

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags, Tags, TargetTags

        several = self._multi_output
        target = TargetTags(required=True, multi_output=several, single_output=not several)
        return Tags("regressor", target, regressor_tags=RegressorTags())

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet: call fit first")

    def _adopt(self, learned: dict[str, Any]) -> None:
        """Replace all that was learned before. Until now, a failure has changed nothing."""
        for name in list(self.__dict__):
            if name.endswith("_") or name == "_table":
                delattr(self, name)
        for name, value in learned.items():
            setattr(self, name, value)

    def _read(self, X: Any) -> Table:
        """New rows, with the columns that the model was fitted on."""
        self._require_fitted()
        table = read_table(X, self.__dict__.get("feature_names_in_"))
        width = len(table.columns)
        if width != self.n_features_in_:
            raise PureRegressError(
                f"X has {width} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input"
                + (": a flat list is one column, so one row is [[a, b]]" if width == 1 else "")
            )
        return table


def columns_of(table: Table) -> dict[str, Any]:
    """What a model learns of X's columns."""
    names = {"feature_names_in_": list(table.names)} if table.names else {}
    return dict(names, n_features_in_=len(table.columns))


class Model(Estimator):
    """A model of one target. Each kind supplies `_learn` and `_predict`."""

    def _learn(self, data: Data) -> dict[str, Any]:
        """The attributes that a fit to these data sets."""
        raise NotImplementedError

    def _predict(self, X: Table) -> list[Scalar]:
        raise NotImplementedError

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from rows X and targets y. A fit that fails leaves the model as it was."""
        data = Data(read_table(X), y, sample_weight)
        require_weight(data.weights)
        try:
            learned = self._learn(data)
        except OverflowError:
            raise PureRegressError(OVERFLOW)
        learned.update(columns_of(data.X))
        self._adopt(learned)
        return self

    def predict(self, X: Any) -> Vector:
        """One prediction for each row. Named columns are matched by name."""
        try:
            return Vector._of(self._predict(self._read(X)))
        except OverflowError:
            raise PureRegressError(OVERFLOW)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> Scalar:
        """R² on these rows, always about the mean of y."""
        from ..metrics import r2_score

        return r2_score(y, self.predict(X), sample_weight)
