"""Regression on rows that come and go. The model keeps only their exact sums."""

from __future__ import annotations

from ..bases.basis import Basis, BasisLike, as_basis
from ..errors import PureRegressError
from ..exact.prediction_variance import prediction_sd
from ..exact.sums import Moments
from ..parameters import Self, clone, signature
from ..scalars.argument_checks import flag, not_negative
from ..scalars.arithmetic import all_finite
from ..scalars.integer_ratios import Integers
from ..scalars.number_types import number
from ..scalars.portability import new_lock
from ..scalars.type_aliases import Features, Number, Row, Scalar, Values, Weights
from ..solvers.problem import Problem
from .base import OVERFLOW
from .estimator import stored_fit
from .fit_record import Fit
from .input_data import Data
from .linear import LinearModel, basis_to_fit
from .matching_columns import read_first, read_new, with_columns
from .stream_rows import empty_fit, ints_and_floats, with_fading_rows, with_one_row
from .stream_solution import StreamSolution


class StreamingRegression(LinearModel):
    """Linear regression that learns rows as they arrive, in memory that does not grow with them.

    It keeps exact sums of the rows. Without forgetting, the result equals that of
    `LinearRegression` or `Ridge` to the last bit, in whatever order or batches the rows arrive.
    Several threads may add rows to it at once.

    Args:
        alpha: The strength of a ridge penalty, 0 or more. The default, 0, is least squares.
        fit_intercept: Whether to learn the constant term b. If False, b is 0.
        basis: Turns each row of X into features, as `bases.Polynomial(3)` does. Any function
            from a row to a list of numbers works too. By default, the features are X's columns.
        forgetting: A factor λ, above 0 and at most 1, that lets the fit follow a drift. The
            newest row has weight 1, the one before it λ, the one before that λ², and so on.

    Attributes:
        coef_: The weights w, one for each feature.
        intercept_: The constant term b.
        terms_: The name of each feature, in the order of `coef_`.
        rank_: The number of independent features, counting the intercept. Only a fit with no
            penalty has it.
        n_samples_seen_: The number of rows learned, less any that `forget` removed.
        n_features_in_: The number of columns of X.
        feature_names_in_: The names of X's columns. It is absent if they had none.

    >>> model = StreamingRegression().partial_fit([1, 2], [3, 5]).learn_one(3, 99)
    >>> model.forget([3], [99]).predict_one(4)
    9.0
    """

    _parameters = ("alpha", "fit_intercept", "basis", "forgetting")
    _cache: StreamSolution | None = None
    _lock = new_lock()  # Held while the sums change. An unpickled model has only this one.
    forgetting: Number = 1

    def __init__(
        self,
        alpha: Number = 0,
        *,
        fit_intercept: bool = True,
        basis: BasisLike | None = None,
        forgetting: Number = 1,
    ) -> None:
        self.alpha = alpha
        self.fit_intercept = fit_intercept
        self.basis = basis
        self.forgetting = forgetting
        self._lock = new_lock()

    @property
    def n_samples_seen_(self) -> int:
        """The number of rows learned, less any that `forget` removed."""
        return stored_fit(self).sums.rows

    def partial_fit(self, X: Features, y: Values, sample_weight: Weights = None) -> Self:
        """Learn more rows, and keep those that were learned before.

        Args:
            X: The rows of inputs: a list of rows, a flat list for a single input, an array, a data
                frame, a dict of columns, or a list of dicts. The first rows fix the columns. A
                named column that comes later is refused.
            y: The target of each row. Rows pair by position, and pandas indexes must agree.
            sample_weight: How much each row counts, 0 or more. By default, every row counts once.

        Returns:
            The model itself.

        Raises:
            PureRegressError: If the data or a setting is not valid. The model is then unchanged.

        >>> StreamingRegression().partial_fit([1], [3]).partial_fit([2], [5]).coef_
        Vector([2.0])
        """
        with self._lock:
            fit = self._fit
            table = read_new(self, X) if fit else read_first(self, X)
            if table.ignored:
                raise PureRegressError(
                    f"the columns {table.ignored} are new, since the first rows had only "
                    f"{table.names}: give every column from the first row on, or leave these out"
                )
            data = Data(table, y, sample_weight)
            if data.X.rows and fit:
                fit.sums = self._added(self._further(data), fit.sums)
            elif data.X.rows:
                self._fit = with_columns(self._learn(data), table)
        return self

    def learn_one(self, x: Row, y: Number) -> Self:
        """Learn one more row.

        Args:
            x: One row of inputs: a number, a list, or a dict with any keys. The first row fixes the
                keys. A key that comes later is refused.
            y: The row's target.

        Returns:
            The model itself.

        Raises:
            PureRegressError: If the data or a setting is not valid. The model is then unchanged.

        >>> StreamingRegression().learn_one({"volts": 1}, 3).learn_one({"volts": 2}, 5).coef_
        Vector([2.0])
        """
        with self._lock:
            fit = self._fit or empty_fit(x, self.basis, self.alpha, self.fit_intercept)
            has_new_keys = fit and type(x) is dict and len(x) > fit.n_features
            if fit and not has_new_keys and fit.reader().maps_as(self.basis):
                factor = self._factor()
                sums = with_one_row(fit.sums, fit.reader(), x, y, factor, self.fit_intercept)
                if sums:
                    fit.sums = sums
                    self._fit = fit
                    return self
        return self.partial_fit([x], [y])  # type: ignore[arg-type]

    def predict_sd(self, x: Row) -> float:
        """Estimate how far a new measurement of y at x is likely to be from the prediction.

        Args:
            x: One row of inputs: a number, a list, or a dict with any keys.

        Returns:
            The standard deviation of that difference. It is infinite until there are enough rows
            to estimate it.

        Raises:
            NotFittedError: If the model has not been fitted.

        >>> model = StreamingRegression().fit([-1, -1, 1, 1, 0], [0, 2, 4, 6, 3])
        >>> round(model.predict_sd(0), 6)  # √1.6
        1.264911
        """
        fit = stored_fit(self)
        solved = self._solution(fit)
        reader = fit.reader()
        row = reader.row(x)
        if row is None:
            row = [ints_and_floats(column)[0] for column in read_new(self, [x]).columns]
        try:
            features = reader.phi.features(row)
            if all_finite(features):
                return prediction_sd(solved.exact, reader.integers(row, features, 0)[:-1])
        except OverflowError:
            pass
        raise PureRegressError(OVERFLOW)

    def forget(self, X: Features, y: Values, sample_weight: Weights = None) -> Self:
        """Remove rows that were learned before, as if they had never been given.

        Args:
            X: The rows to remove, exactly as they were learned.
            y: Their targets.
            sample_weight: The weights that they were learned with.

        Returns:
            The model itself.

        Raises:
            PureRegressError: If `forgetting` is below 1, or if the sums show that these rows were
                not all learned. The model is then unchanged.

        >>> StreamingRegression().fit([1, 2, 3], [3, 5, 99]).forget([3], [99]).coef_
        Vector([2.0])
        """
        self._require_no_forgetting("forget rows of")
        with self._lock:
            fit = stored_fit(self)
            data = Data(read_new(self, X), y, sample_weight)
            if data.X.rows > fit.sums.rows:
                raise PureRegressError(
                    f"cannot forget {data.X.rows} rows: the model holds only {fit.sums.rows}"
                )
            rest = fit.sums.plus(self._further(data).moments(), -1) if data.X.rows else fit.sums
            if not rest.are_possible():
                raise PureRegressError(
                    "cannot forget these rows: they are not all rows that were added"
                )
            self._fit = fit.replace(sums=rest) if rest.rows else None
        return self

    def merge(self, other: StreamingRegression) -> StreamingRegression:
        """Combine the rows of two models into a new model, and change neither.

        Args:
            other: A `StreamingRegression` with the same settings and columns.

        Returns:
            A model that is the same as one that had learned the rows of both.

        Raises:
            PureRegressError: If the settings or the columns differ, or if `forgetting` is below 1.

        >>> first, second = StreamingRegression(), StreamingRegression()
        >>> first.learn_one(1, 3).merge(second.learn_one(2, 5)).coef_
        Vector([2.0])
        """
        if not isinstance(other, StreamingRegression):
            raise PureRegressError("only a StreamingRegression can be merged, not " + repr(other))
        for model in (self, other):
            model._require_no_forgetting("merge")
        for name, value in self.get_params(deep=False).items():
            if signature(value) != signature(getattr(other, name)):
                raise PureRegressError(f"cannot merge models whose {name} differs")
        merged: StreamingRegression = clone(self)
        parts = [model._fit for model in (self, other) if model._fit]
        if parts:
            first, last = parts[0], parts[-1]
            shapes = [(p.n_features, p.feature_names, signature(p.basis)) for p in (first, last)]
            if shapes[0] != shapes[1]:
                raise PureRegressError(
                    f"cannot merge models with other columns or bases: {first.terms}, {last.terms}"
                )
            sums = first.sums.plus(last.sums) if len(parts) == 2 else first.sums
            merged._fit = first.replace(
                sums=sums,
                terms=list(first.terms),
                feature_names=clone(first.feature_names),
                unordered=first.unordered or last.unordered or None,
            )
        return merged

    def _require_no_forgetting(self, action: str) -> None:
        if self._factor() < 1 or (self._fit and self._fit.sums.fading):
            raise PureRegressError(
                f"cannot {action} a model with forgetting, since each row's weight depends on "
                "when it came: use forgetting=1"
            )

    def _factor(self) -> float:
        """The forgetting factor λ, checked."""
        factor = self.forgetting
        if type(factor) is not float:
            factor = 1 if factor == 1 else float(number(factor, "forgetting"))
        if not 0 < factor <= 1:
            raise PureRegressError(f"forgetting must be above 0 and at most 1, not {factor}")
        return factor

    def _learn(self, data: Data) -> Fit:
        problem = self._problem_for_sums(data, basis_to_fit(self.basis, len(data.X.columns)))
        return Fit(terms=list(problem.terms), basis=problem.basis, sums=self._added(problem, None))

    def _added(self, problem: Problem, sums: Moments | None) -> Moments:
        """The sums, if there are any, with the rows of this problem."""
        if self._factor() < 1 or (sums and sums.fading):
            return with_fading_rows(sums, problem, self._factor())
        return sums.plus(problem.moments()) if sums else problem.moments()

    def _problem_for_sums(self, data: Data, basis: Basis) -> Problem:
        not_negative(self.alpha, "alpha")  # It enters only when the sums are solved.
        try:
            return data.problem(basis, 0, flag(self.fit_intercept, "fit_intercept"))
        except OverflowError:
            raise PureRegressError(OVERFLOW)

    def _further(self, data: Data) -> Problem:
        """The problem for further rows, whose basis must be that of the earlier ones."""
        problem = self._problem_for_sums(data, as_basis(self.basis))
        fit = stored_fit(self)
        if len(problem.terms) != len(fit.terms) or signature(problem.basis) != signature(fit.basis):
            raise PureRegressError(
                "the basis has changed since the first rows: start again with fit"
            )
        return problem

    def _solution(self, fit: Fit) -> StreamSolution:
        """The solution, which is found again whenever the sums or the settings have changed."""
        cache = self._cache
        if not cache or not cache.is_for(fit, self.alpha, self.fit_intercept):
            self._cache = cache = None  # A small heap may have no room for two.
            self._cache = cache = StreamSolution(fit, self.alpha, self.fit_intercept)
        return cache

    def _solved(self) -> Fit:
        return self._solution(stored_fit(self)).record()

    def _sum_at(self, fit: Fit, x: Row) -> tuple[Scalar, Scalar] | None:
        solution = self._solution(fit).solution
        return fit.reader().weighted_sum(x, solution.intercept, solution.coef)

    def _safe_size(self, fit: Fit) -> float:
        return (self._cache or self._solution(fit)).safe_size()  # `_sum_at` has just solved it.

    def _unrounded(self, fit: Fit) -> Integers | None:
        return self._solution(fit).solution.unrounded
