"""What every model of one target shares: fit, predict and score."""

from __future__ import annotations

from ..core.vector import Vector
from ..errors import PureRegressError
from ..metrics import r2_score
from ..parameters import Self
from ..scalars.argument_checks import require_weight
from ..scalars.row_labels import require_same_rows
from ..scalars.type_aliases import Features, Row, Scalar, Values, Weights
from .estimator import Estimator, learned
from .fit_record import Fit
from .input_data import Data
from .matching_columns import read_first, with_columns

OVERFLOW = "a number overflowed the range of floats: rescale X or y"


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
            y: The target of each row. Rows pair by position, and pandas indexes must agree.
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

        Where large terms would cancel, it works from the unrounded weights, so that at least 9
        digits are right, measured against how much y varies.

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
            y: The target of each row. Rows pair by position, and pandas indexes must agree.
            sample_weight: How much each row counts, 0 or more. By default, every row counts once.

        Returns:
            1 for perfect predictions, 0 for ones as good as the mean of y, and less for worse. It
            is NaN, with a warning, if y is constant.

        >>> from pureregress import LinearRegression
        >>> LinearRegression().fit([1, 2], [3, 5]).score([0, 1, 2], [2, 3, 4])
        0.0
        """
        require_same_rows([("X", X), ("y", y), ("sample_weight", sample_weight)])
        return r2_score(y, self.predict(X), sample_weight)
