"""One model for each of several targets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..parameters import clone
from ..scalars.argument_checks import checked_weights
from ..scalars.type_aliases import Features, Reading, Scalar, Weights
from .base import Estimator, Model, learned, no_order, read_first, read_new, with_columns
from .fitted_state import Fit
from .input_columns import Table, read_table, warn_of_row_order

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
    models_: list[Model] = learned("models")
    target_names_: list[str] = learned("target_names")

    def __init__(self, model: Model) -> None:
        self.model = model

    def fit(
        self,
        X: Features,
        Y: Features | None = None,
        sample_weight: Weights = None,
        *,
        y: Features | None = None,
    ) -> Self:
        """Learn from rows X and rows of targets Y, or y. A failure leaves the model as it was."""
        if not isinstance(self.model, Model):
            raise PureRegressError(
                "model must be an object such as Ridge(), not " + repr(self.model)
            )
        table, targets = read_first(self, X), _targets(y if Y is None else Y, None)
        weights = _row_weights(table, targets, sample_weight)
        models = [clone(self.model).fit(table, t.values, weights) for t in targets.columns]
        names = targets.names and list(targets.names)
        self._fit = with_columns(Fit(models=models, target_names=names), table)
        return self

    def predict(self, X: Features) -> Matrix[float]:
        """A row of predictions for each row of X."""
        table = read_new(self, X)
        return Matrix.from_columns(model.predict(table) for model in self.models_)

    def predict_one(self, x: Reading) -> Vector[float]:
        """The prediction of each target, for one number, row or dict."""
        return self.predict([x])[0]  # type: ignore[arg-type]

    def score(
        self,
        X: Features,
        Y: Features | None = None,
        sample_weight: Weights = None,
        *,
        y: Features | None = None,
    ) -> Scalar:
        """The mean of the targets' R²."""
        table = read_new(self, X)
        targets = _targets(y if Y is None else Y, getattr(self, "target_names_", None))
        if len(targets.columns) != len(self.models_):
            raise PureRegressError(
                f"Y has {len(targets.columns)} columns, but had {len(self.models_)} in the fit"
            )
        weights = _row_weights(table, targets, sample_weight)
        scores = [m.score(table, t.values, weights) for m, t in zip(self.models_, targets.columns)]
        return sum(scores) / len(scores)


def _targets(Y: object, names: list[str] | None) -> Table:
    targets = read_table(Y, names, "Y")
    if targets.unordered:
        raise no_order("each row of predictions", "pass Y as lists, or a collections.OrderedDict")
    return targets


def _row_weights(X: Table, Y: Table, sample_weight: Weights) -> tuple[Scalar, ...] | None:
    """Check that the rows pair up, and give weights that can be read once for each target."""
    weights = checked_weights(sample_weight, Y.rows)
    warn_of_row_order([("X", X), ("Y", Y), ("sample_weight", sample_weight)])
    return weights.values if weights else None
