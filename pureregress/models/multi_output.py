"""One model for each of several targets."""

from __future__ import annotations

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..parameters import Self, clone
from ..scalars.argument_checks import checked_weights
from ..scalars.row_labels import require_same_rows
from ..scalars.type_aliases import Features, Row, Scalar, Weights
from .base import Model
from .estimator import Estimator, learned
from .fit_record import Fit
from .input_data import Table, read_table
from .matching_columns import no_order, read_first, read_new, with_columns


class MultiOutput(Estimator):
    """A model of several targets, which fits a separate copy of one model to each.

    Args:
        model: The model to copy, such as `Ridge(alpha=0.1)`. It is not itself changed.

    Attributes:
        models_: The fitted model of each target.
        target_names_: The names of Y's columns. It is absent if they had none.
        n_features_in_: The number of columns of X.
        feature_names_in_: The names of X's columns. It is absent if they had none.

    >>> from pureregress import LinearRegression
    >>> both = MultiOutput(LinearRegression()).fit([0, 1], [[0, 5], [2, 4]])
    >>> both.predict([2])
    Matrix([[4.0, 3.0]])
    """

    _parameters = ("model",)
    _multi_output = True
    models_: list[Model] = learned("models", "The fitted model of each target.")
    target_names_: list[str] = learned("target_names", "The names of Y's columns, if any.")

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
        """Learn from rows of inputs and rows of targets, replacing any earlier fit.

        Args:
            X: The rows of inputs: a list of rows, a flat list for a single input, an array, a data
                frame, a dict of columns, or a list of dicts.
            Y: The targets, with a row for each row of X and a column for each target, in any form
                that X may take.
            sample_weight: How much each row counts, 0 or more. By default, every row counts once.
            y: Another name for Y, which scikit-learn uses.

        Returns:
            The model itself.

        Raises:
            PureRegressError: If the data or a setting is not valid. The model is then unchanged.

        >>> from pureregress import LinearRegression
        >>> both = MultiOutput(LinearRegression()).fit([0, 1], [[0, 5], [2, 4]])
        >>> both.models_[1].coef_
        Vector([-1.0])
        """
        if not isinstance(self.model, Model):
            raise PureRegressError("model must be a model such as Ridge(), not " + repr(self.model))
        table = read_first(self, X)
        targets = _targets(y if Y is None else Y, None)
        weights = _row_weights(table, targets, sample_weight)
        models = [clone(self.model).fit(table, t.values, weights) for t in targets.columns]
        self._fit = with_columns(Fit(models=models, target_names=targets.names), table)
        return self

    def predict(self, X: Features) -> Matrix[float]:
        """Predict every target for each row.

        Args:
            X: Rows of inputs, in any form that `fit` takes. Named columns are matched by name, and
                extra ones are ignored.

        Returns:
            A Matrix with a row for each row of X and a column for each target.

        >>> from pureregress import LinearRegression
        >>> both = MultiOutput(LinearRegression()).fit([0, 1], [[0, 5], [2, 4]])
        >>> both.predict([2, 3])
        Matrix([[4.0, 3.0], [6.0, 2.0]])
        """
        table = read_new(self, X)
        return Matrix.from_columns(model.predict(table) for model in self.models_)

    def predict_one(self, x: Row) -> Vector[float]:
        """Predict every target for one row.

        Args:
            x: One row of inputs: a number, a list, or a dict with any keys.

        Returns:
            A Vector with one prediction for each target.

        >>> from pureregress import LinearRegression
        >>> both = MultiOutput(LinearRegression()).fit([0, 1], [[0, 5], [2, 4]])
        >>> both.predict_one(2)
        Vector([4.0, 3.0])
        """
        return self.predict([x])[0]  # type: ignore[arg-type]

    def score(
        self,
        X: Features,
        Y: Features | None = None,
        sample_weight: Weights = None,
        *,
        y: Features | None = None,
    ) -> Scalar:
        """Measure R², the share of the variation that the predictions explain, for each target.

        Args:
            X: Rows of inputs, in any form that `fit` takes. Named columns are matched by name, and
                extra ones are ignored.
            Y: The targets, with a row for each row of X and a column for each target, in any form
                that X may take.
            sample_weight: How much each row counts, 0 or more. By default, every row counts once.
            y: Another name for Y, which scikit-learn uses.

        Returns:
            The mean of the targets' R².

        >>> from pureregress import LinearRegression
        >>> both = MultiOutput(LinearRegression()).fit([0, 1], [[0, 5], [2, 4]])
        >>> both.score([2, 3], [[4, 3], [6, 2]])
        1.0
        """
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
    require_same_rows([("X", X), ("Y", Y), ("sample_weight", sample_weight)])
    return weights.values if weights else None
