"""Regression on rows that come and go. The model keeps only their exact sums.

`StreamingRegression` adds rows to the sums, and `Solved` turns the sums into weights when they are
needed. The functions after them are the fast path for a single row of ints and floats.
"""

from __future__ import annotations

from typing import Any

from .. import limits
from ..bases.basis import BasisLike, as_basis
from ..core.vector import Vector
from ..errors import PureRegressError, warn
from ..exact.forgetting import faded_plus_row
from ..exact.least_squares import ExactFit, solve
from ..exact.prediction_variance import prediction_sd
from ..exact.sums import Moments, plus_row
from ..parameters import Self, clone, signature
from ..scalars.argument_checks import flag, not_negative
from ..scalars.arithmetic import all_finite
from ..scalars.integer_ratios import square_root
from ..scalars.number_types import INT_OR_FLOAT, Column, number
from ..scalars.portability import MICROPYTHON
from ..scalars.type_aliases import Features, Number, Row, Scalar, Values, Weights
from ..solvers.exact import rounded
from ..solvers.problem import Problem, carry_coarseness
from .base import OVERFLOW, Fit, Reader, are_plain, read_first, read_new, stored_fit, with_columns
from .input_data import Data
from .linear import LinearModel, with_solution


class StreamingRegression(LinearModel):
    """Linear regression that learns rows as they arrive, in memory that does not grow with them.

    It keeps exact sums of the rows. Without forgetting, the result equals that of
    `LinearRegression` or `Ridge` to the last bit, in whatever order or batches the rows arrive.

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
    _cache: Solved | None = None
    forgetting: Number = 1

    def __init__(
        self,
        alpha: Number = 0,
        *,
        fit_intercept: bool = True,
        basis: BasisLike | None = None,
        forgetting: Number = 1,
    ) -> None:
        self.alpha, self.fit_intercept = alpha, fit_intercept
        self.basis, self.forgetting = basis, forgetting

    @property
    def n_samples_seen_(self) -> int:
        """The number of rows learned, less any that `forget` removed."""
        return stored_fit(self).sums.rows

    def partial_fit(self, X: Features, y: Values, sample_weight: Weights = None) -> Self:
        """Learn more rows, and keep those that were learned before.

        Args:
            X: The rows of inputs: a list of rows, a flat list for a single input, an array, a data
                frame, a dict of columns, or a list of dicts. The first rows fix the columns. A
                named column that comes later is ignored, with a warning.
            y: The target of each row. Rows are paired by position, never by a pandas index.
            sample_weight: How much each row counts, 0 or more. By default, every row counts once.

        Returns:
            The model itself.

        Raises:
            PureRegressError: If the data or a setting is not valid. The model is then unchanged.

        >>> StreamingRegression().partial_fit([1], [3]).partial_fit([2], [5]).coef_
        Vector([2.0])
        """
        fit = self._fit
        table = read_new(self, X) if fit else read_first(self, X)
        data = Data(table, y, sample_weight)
        if table.ignored:
            warn(
                f"the columns {table.ignored} are ignored, because the first rows had only "
                f"{table.names}: give every column from the first row on, or leave these out"
            )
        if data.X.rows and fit:
            fit.sums = self._added(self._further(data), fit.sums)
        elif data.X.rows:
            self._fit = with_columns(self._learn(data), table)
        return self

    def learn_one(self, x: Row, y: Number) -> Self:
        """Learn one more row.

        Args:
            x: One row of inputs: a number, a list, or a dict with any keys. The first row fixes the
                keys. A key that comes later is ignored, with a warning.
            y: The row's target.

        Returns:
            The model itself.

        Raises:
            PureRegressError: If the data or a setting is not valid. The model is then unchanged.

        >>> StreamingRegression().learn_one({"volts": 1}, 3).learn_one({"volts": 2}, 5).coef_
        Vector([2.0])
        """
        fit = self._fit or empty_fit(x, self.basis, self.alpha, self.fit_intercept)
        has_new_keys = fit and type(x) is dict and len(x) > fit.n_features  # `partial_fit` warns.
        if fit and not has_new_keys and fit.reader().maps_as(self.basis):
            sums = with_one_row(fit.sums, fit.reader(), x, y, self._factor(), self.fit_intercept)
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

        >>> StreamingRegression().fit([-1, -1, 1, 1, 0], [0, 2, 4, 6, 3]).predict_sd(0)  # √1.6
        1.2649110640673518
        """
        fit = stored_fit(self)
        solved, reader = self._solution(fit), fit.reader()
        row = reader.row(x)
        if row is None:
            row = [_bounded(column)[0] for column in read_new(self, [x]).columns]
        try:
            features = reader.phi.features(row)
            if all_finite(features):
                return prediction_sd(solved.exact(), reader.integers(row, features, 0))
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
        fit, data = stored_fit(self), Data(read_new(self, X), y, sample_weight)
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
        problem = self._chunk(data)
        return Fit(terms=list(problem.terms), basis=problem.basis, sums=self._added(problem, None))

    def _added(self, problem: Problem, sums: Moments | None) -> Moments:
        """The sums, if there are any, with the rows of this problem."""
        if self._factor() < 1 or (sums and sums.fading):
            return with_fading_rows(sums, problem, self._factor())
        return sums.plus(problem.moments()) if sums else problem.moments()

    def _chunk(self, data: Data) -> Problem:
        not_negative(self.alpha, "alpha")  # It enters only when the sums are solved.
        try:
            return self._problem(data, 0)
        except OverflowError:
            raise PureRegressError(OVERFLOW)

    def _further(self, data: Data) -> Problem:
        """The problem for further rows, whose basis must be that of the earlier ones."""
        problem, fit = self._chunk(data), stored_fit(self)
        if len(problem.terms) != len(fit.terms) or signature(problem.basis) != signature(fit.basis):
            raise PureRegressError(
                "the basis has changed since the first rows: start again with fit"
            )
        return problem

    def _solution(self, fit: Fit) -> Solved:
        """The solution, which is found again whenever the sums or the settings have changed."""
        cache = self._cache
        if not cache or not cache.is_for(fit, self.alpha, self.fit_intercept):
            self._cache = cache = Solved(fit, self.alpha, self.fit_intercept)
        return cache

    def _solved(self) -> Fit:
        return self._solution(stored_fit(self)).record()

    def _sum_at(self, fit: Fit, x: Row) -> tuple[Scalar, Scalar] | None:
        solution = self._solution(fit).solution
        return fit.reader().weighted_sum(x, solution.intercept, solution.coef)

    def _size_and_sd_of_y(self, fit: Fit) -> tuple[float, float]:
        return (self._cache or self._solution(fit)).size_and_sd_of_y()  # `_sum_at` just solved it.


class Solved:
    """The solution of a stream's sums, kept with all that it depends on, so it is never stale.

    The sums are read once, since another thread may be adding to them.
    """

    _exact: ExactFit | None = None
    _record: Fit | None = None
    _of_y: tuple[float, float] | None = None

    def __init__(self, fit: Fit, alpha: object, intercept: object) -> None:
        self.fit, self.sums = fit, fit.sums
        self.alpha, self.intercept = not_negative(alpha, "alpha"), flag(intercept, "fit_intercept")
        exact = self.exact()
        self.solution = rounded(exact, fit.terms)
        if not MICROPYTHON:  # Its many small pieces would fragment a microcontroller's memory.
            self._exact = exact

    def exact(self) -> ExactFit:
        """The factors and the unrounded weights."""
        return self._exact or solve(self.sums, self.alpha, self.intercept)

    def is_for(self, fit: Fit, alpha: object, intercept: object) -> bool:
        """Whether it solves the sums that this `Fit` has now, with these settings."""
        if fit is not self.fit or fit.sums is not self.sums:
            return False
        if alpha is self.alpha and intercept is self.intercept:
            return True
        alpha, intercept = not_negative(alpha, "alpha"), flag(intercept, "fit_intercept")
        return (alpha, type(alpha), intercept) == (self.alpha, type(self.alpha), self.intercept)

    def record(self) -> Fit:
        """What a batch model would have learned."""
        if not self._record:
            fit = self.fit.replace(sums=self.sums)
            fit.typical_y, fit.y_sd = self.size_and_sd_of_y()
            if not MICROPYTHON:  # Only exports use these sizes, and MicroPython has no export.
                fit.typical_features = _typical_features(self.sums, len(fit.terms))
            self._record = with_solution(fit, self.solution, self.alpha, self.intercept)
        return self._record

    def size_and_sd_of_y(self) -> tuple[float, float]:
        """The root mean square of y, and its standard deviation."""
        if not self._of_y:
            sums = self.sums
            size, sd = root_mean(sums, sums.ratio(-1, -1)), root_mean(sums, sums.spread(-1))
            # With forgetting, the sd fades to 0 whenever the rows repeat, though nothing is wrong.
            self._of_y = size, max(sd, size / 100) if sums.fading else sd
        return self._of_y


def _typical_features(sums: Moments, count: int) -> Vector | None:
    """The root mean square of each feature, or None if one is too large for a float."""
    try:
        return Vector.unchecked(root_mean(sums, sums.ratio(j, j)) for j in range(1, count + 1))
    except OverflowError:
        return None


def root_mean(sums: Moments, squares: tuple[int, int]) -> float:
    """The square root of a sum of squares, given as a ratio, over the rows' total weight."""
    weight, unit = sums.ratio(0, 0)
    return square_root(max(squares[0], 0) * unit, squares[1] * weight)


def empty_fit(x: Any, basis: BasisLike | None, alpha: object, intercept: object) -> Fit | None:
    """The `Fit` of no rows yet, as wide as x, or None if x needs the full checks of a table."""
    not_negative(alpha, "alpha")
    flag(intercept, "fit_intercept")
    width = len(x) if type(x) in (list, tuple) else int(x is None or type(x) in INT_OR_FLOAT)
    basis = as_basis(basis)
    size = width and basis.size(width)
    if not 0 < size <= limits.MAX_FEATURES:
        return None
    terms = basis.names([f"x{j}" for j in range(width)], size)
    return Fit(n_features=width, basis=basis, terms=terms, sums=_no_rows(size + 2))


def _no_rows(size: int) -> Moments:
    return Moments([[0] * (i + 1) for i in range(size)], [1] * size, 1, 0, [0] * size, int)


def with_one_row(
    sums: Moments, reader: Reader, x: object, y: Any, forgetting: float, intercept: bool
) -> Moments | None:
    """The sums with one more row, or None if the row needs the full checks of a table."""
    row = reader.row(x)
    if row is None or not are_plain((y,)):
        if y is None or type(y) is float:
            number(y, "y")
        return None
    try:
        features = reader.phi.features(row)
    except OverflowError:
        return None
    if len(features) + 2 != len(sums.sums) or not are_plain(features):
        return None
    integers = reader.integers(row, features, y)
    if forgetting < 1 or sums.fading:
        return faded_plus_row(sums, integers, 1, forgetting, intercept)
    has_floats = type(y) is float or float in map(type, features)
    return plus_row(sums, integers, float if has_floats else sums.kind)


def with_fading_rows(sums: Moments | None, problem: Problem, forgetting: float) -> Moments:
    """The sums with these rows, oldest first, each added just as `learn_one` would add it."""
    sums = sums or _no_rows(len(problem.terms) + 2)
    reader = Reader(problem.basis, len(problem.inputs))
    columns = list(problem.inputs) + [problem.y, problem.weights or Column([1] * problem.rows)]
    for values in zip(*map(_bounded, columns)):
        row, y, weight = values[:-2], values[-2], values[-1]
        integers = reader.integers(row, reader.phi.features(row), y)
        if problem.is_coarse:
            carry_coarseness(problem.basis, problem.inputs, integers[1:-1])
        sums = faded_plus_row(sums, integers, weight, forgetting, problem.intercept)
    return sums


def _bounded(column: Column) -> tuple[Scalar, ...]:
    """The column as ints and floats, since the denominators of Fractions would grow for ever."""
    return column.values if are_plain(column.values) else column.to(float)
