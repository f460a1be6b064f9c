"""Regression on rows that come and go. The model keeps only their exact sums."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..errors import PureRegressError
from ..parameters import clone, flag, not_negative, signature
from ..ratios import square_root
from ..solvers.exact import solve
from ..solvers.moments import Moments
from ..solvers.problem import Problem
from .data import Data
from .linear import LinearModel, attributes
from .model import OVERFLOW, columns_of
from .table import read_table

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..bases.basis import BasisLike
    from ..scalars import Number


class StreamingRegression(LinearModel):
    """Least squares, or ridge with `alpha`, in memory that does not grow with the rows.

    However the rows arrive, the result is the batch fit's, to the bit. It is solved when asked for.

    >>> model = StreamingRegression().partial_fit([1, 2], [3, 5]).partial_fit([3], [99])
    >>> model.forget([3], [99]).coef_
    Vector([2.0])
    """

    _parameters = ("alpha", "fit_intercept", "basis")
    n_samples_seen_: int
    _moments: Moments
    _cache: tuple[Any, dict[str, Any]] | None

    def __init__(
        self, alpha: Number = 0, *, fit_intercept: bool = True, basis: BasisLike | None = None
    ) -> None:
        self.alpha, self.fit_intercept, self.basis = alpha, fit_intercept, basis

    def partial_fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Add rows. If they are refused, the model is unchanged."""
        started = self.__sklearn_is_fitted__()
        data = Data(self._read(X) if started else read_table(X), y, sample_weight)
        if data.X.rows and started:
            self._hold(self._moments.plus(self._sums(data)))
        elif data.X.rows:
            self._adopt(dict(self._learn(data), **columns_of(data.X)))
        return self

    def forget(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Remove rows that were added before, with the same weights."""
        data = Data(self._read(X), y, sample_weight)
        if data.X.rows > self.n_samples_seen_:
            raise PureRegressError(
                f"cannot forget {data.X.rows} rows: the model holds only {self.n_samples_seen_}"
            )
        rest = self._moments.plus(self._sums(data), -1) if data.X.rows else self._moments
        if not rest.are_possible():
            raise PureRegressError(
                "cannot forget these rows: they are not all rows that were added"
            )
        if rest.rows:
            self._hold(rest)
        else:
            self._adopt({})
        return self

    def merge(self, other: StreamingRegression) -> StreamingRegression:
        """A new model that holds the rows of both. Neither is changed."""
        if not isinstance(other, StreamingRegression):
            raise PureRegressError("only a StreamingRegression can be merged, not " + repr(other))
        for name in self._parameters:
            if signature(getattr(self, name)) != signature(getattr(other, name)):
                raise PureRegressError(f"cannot merge models whose {name} differs")
        merged: StreamingRegression = clone(self)
        parts = [model for model in (self, other) if model.__sklearn_is_fitted__()]
        if not parts:
            return merged
        first, last = parts[0], parts[-1]
        if first._columns() != last._columns() or signature(first._basis) != signature(last._basis):
            raise PureRegressError(
                f"cannot merge models with other columns or bases: {first.terms_}, {last.terms_}"
            )
        merged._adopt(dict(first._columns(), terms_=list(first.terms_), _basis=first._basis))
        merged._hold(first._moments.plus(last._moments) if len(parts) == 2 else first._moments)
        return merged

    def _columns(self) -> dict[str, Any]:
        names = ("n_features_in_", "feature_names_in_")
        return {name: clone(self.__dict__[name]) for name in names if name in self.__dict__}

    def _learn(self, data: Data) -> dict[str, Any]:
        problem = self._chunk(data)
        return {
            "terms_": list(problem.terms),
            "n_samples_seen_": problem.rows,
            "_basis": problem.basis,
            "_moments": Moments.of(problem),
            "_cache": None,
        }

    def _chunk(self, data: Data) -> Problem:
        not_negative(self.alpha, "alpha")  # It enters only when the sums are solved.
        try:
            return self._problem(data, 0)
        except OverflowError:
            raise PureRegressError(OVERFLOW)

    def _sums(self, data: Data) -> Moments:
        """The sums of further rows, which must be mapped as the earlier ones were."""
        problem = self._chunk(data)
        same_size = len(problem.terms) == len(self.terms_)
        if not same_size or signature(problem.basis) != signature(self._basis):
            raise PureRegressError(
                "the basis has changed since the first rows: start again with fit"
            )
        return Moments.of(problem)

    def _hold(self, moments: Moments) -> None:
        self._moments, self.n_samples_seen_, self._cache = moments, moments.rows, None

    def __getattr__(self, name: str) -> Any:
        """What needs a solution. `alpha` and `fit_intercept` may change at any time."""
        if name == "_alpha":
            return not_negative(self.alpha, "alpha")
        if name == "_intercept":
            return flag(self.fit_intercept, "fit_intercept")
        if name in ("coef_", "intercept_", "rank_", "_typical") and name in self._solved():
            return self._solved()[name]
        raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")

    def _solved(self) -> dict[str, Any]:
        """The attributes that a batch model would learn from the same rows."""
        self._require_fitted()
        moments, alpha, intercept = self._moments, self._alpha, self._intercept
        settings = alpha, type(alpha), intercept
        if not self._cache or self._cache[0] != settings:
            solution = solve(moments, alpha, intercept).solution(self.terms_)
            (squares, under), (weight, unit) = moments.ratio(-1, -1), moments.ratio(0, 0)
            typical = square_root(squares * unit, under * weight)
            found = attributes(solution, self.terms_, self._basis, alpha, intercept, typical)
            self._cache = settings, dict(found, **self._columns())
        return self._cache[1]
