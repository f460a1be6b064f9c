"""One model for each of several targets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..errors import PureRegressError
from ..linalg.matrix import Matrix
from ..parameters import clone
from ..scalars import Scalar
from ..targets import checked_weights
from .model import Estimator, Model, columns_of
from .table import read_table

if TYPE_CHECKING:
    from typing_extensions import Self


class MultiOutput(Estimator):
    """Fits a copy of `model` to each column of Y. The copies are `models_`.

    >>> from pureregress import LinearRegression
    >>> both = MultiOutput(LinearRegression()).fit([0, 1], [[0, 5], [2, 4]])
    >>> both.predict([2])
    Matrix([[4.0, 3.0]])
    """

    _parameters = ("model",)
    _multi_output = True
    models_: list[Model]

    def __init__(self, model: Model) -> None:
        self.model = model

    def fit(self, X: Any, Y: Any, sample_weight: Any = None) -> Self:
        """Learn from rows X and rows of targets Y. A failure leaves the model as it was."""
        if not isinstance(self.model, Model):
            raise PureRegressError(
                "model must be an object such as Ridge(), not " + repr(self.model)
            )
        table, targets = read_table(X), read_table(Y, what="Y")
        weights = _listed(sample_weight, targets.rows)
        learned = columns_of(table)
        learned["models_"] = [
            clone(self.model).fit(table, y.values, weights) for y in targets.columns
        ]
        if targets.names:
            learned["target_names_"] = list(targets.names)
        self._adopt(learned)
        return self

    def predict(self, X: Any) -> Matrix:
        """A row of predictions for each row of X."""
        table = self._read(X)
        return Matrix.from_columns(model.predict(table) for model in self.models_)

    def score(self, X: Any, Y: Any, sample_weight: Any = None) -> Scalar:
        """The mean of the targets' R²."""
        table, targets = self._read(X), read_table(Y, self.__dict__.get("target_names_"), "Y")
        if len(targets.columns) != len(self.models_):
            raise PureRegressError(
                f"Y has {len(targets.columns)} columns, but had {len(self.models_)} in the fit"
            )
        weights = _listed(sample_weight, targets.rows)
        scores = [m.score(table, y.values, weights) for m, y in zip(self.models_, targets.columns)]
        return sum(scores) / len(scores)


def _listed(sample_weight: Any, rows: int) -> Any:
    """The weights in a form that can be read more than once."""
    weights = checked_weights(sample_weight, rows)
    return weights and weights.values
