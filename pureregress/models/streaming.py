"""Regression on rows that come and go. The model keeps only their exact sums."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import PureRegressError
from ..exact.moments import Moments
from ..exact.solving import solve
from ..parameters import clone, signature
from ..scalars.aliases import Features, Number, Values, Weights
from ..scalars.ratios import square_root
from ..scalars.settings import flag, not_negative
from ..solvers.exact import rounded
from ..solvers.problem import Problem
from .data import Data
from .linear import LinearModel, with_solution
from .model import OVERFLOW, held_by, read_new, with_columns
from .record import Fit
from .table import read_table

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..bases.basis import BasisLike


class StreamingRegression(LinearModel):
    """Least squares, or ridge with `alpha`, in memory that does not grow with the rows.

    However the rows arrive, the result is the batch fit's, to the bit. It is solved when asked for.

    >>> model = StreamingRegression().partial_fit([1, 2], [3, 5]).partial_fit([3], [99])
    >>> model.forget([3], [99]).coef_
    Vector([2.0])
    """

    _parameters = ("alpha", "fit_intercept", "basis")
    _cache: tuple[object, Fit] | None = None  # A solution, and all that it depended on.

    def __init__(
        self, alpha: Number = 0, *, fit_intercept: bool = True, basis: BasisLike | None = None
    ) -> None:
        self.alpha, self.fit_intercept, self.basis = alpha, fit_intercept, basis

    @property
    def n_samples_seen_(self) -> int:
        return held_by(self).sums.rows

    def partial_fit(self, X: Features, y: Values, sample_weight: Weights = None) -> Self:
        """Add rows. If they are refused, the model is unchanged."""
        fit = self._fit
        data = Data(read_new(self, X) if fit else read_table(X), y, sample_weight)
        if data.X.rows and fit:
            self._fit = fit.replace(sums=fit.sums.plus(self._sums(data)))
        elif data.X.rows:
            self._fit = with_columns(self._learn(data), data.X)
        return self

    def forget(self, X: Features, y: Values, sample_weight: Weights = None) -> Self:
        """Remove rows that were added before, with the same weights."""
        fit, data = held_by(self), Data(read_new(self, X), y, sample_weight)
        if data.X.rows > fit.sums.rows:
            raise PureRegressError(
                f"cannot forget {data.X.rows} rows: the model holds only {fit.sums.rows}"
            )
        rest = fit.sums.plus(self._sums(data), -1) if data.X.rows else fit.sums
        if not rest.are_possible():
            raise PureRegressError(
                "cannot forget these rows: they are not all rows that were added"
            )
        self._fit = fit.replace(sums=rest) if rest.rows else None
        return self

    def merge(self, other: StreamingRegression) -> StreamingRegression:
        """A new model that holds the rows of both. Neither is changed."""
        if not isinstance(other, StreamingRegression):
            raise PureRegressError("only a StreamingRegression can be merged, not " + repr(other))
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
            names = clone(first.feature_names)
            merged._fit = first.replace(sums=sums, terms=list(first.terms), feature_names=names)
        return merged

    def _learn(self, data: Data) -> Fit:
        problem = self._chunk(data)
        return Fit(terms=list(problem.terms), basis=problem.basis, sums=problem.moments())

    def _chunk(self, data: Data) -> Problem:
        not_negative(self.alpha, "alpha")  # It enters only when the sums are solved.
        try:
            return self._problem(data, 0)
        except OverflowError:
            raise PureRegressError(OVERFLOW)

    def _sums(self, data: Data) -> Moments:
        """The sums of further rows, which must be mapped as the earlier ones were."""
        problem, fit = self._chunk(data), held_by(self)
        if len(problem.terms) != len(fit.terms) or signature(problem.basis) != signature(fit.basis):
            raise PureRegressError(
                "the basis has changed since the first rows: start again with fit"
            )
        return problem.moments()

    def _solved(self) -> Fit:
        """What a batch model would learn. `alpha` and `fit_intercept` may change at any time."""
        fit, cache = held_by(self), self._cache
        alpha, intercept = (
            not_negative(self.alpha, "alpha"),
            flag(self.fit_intercept, "fit_intercept"),
        )
        given = fit, alpha, type(alpha), intercept
        if not cache or cache[0] != given:
            solution = rounded(solve(fit.sums, alpha, intercept), fit.terms)
            (squares, under), (weight, unit) = fit.sums.ratio(-1, -1), fit.sums.ratio(0, 0)
            fit = fit.replace(typical_y=square_root(squares * unit, under * weight))
            self._cache = cache = given, with_solution(fit, solution, alpha, intercept)
        return cache[1]
