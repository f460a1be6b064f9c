"""The solution of a stream's sums, with all that it depended on, so that it is never stale."""

from __future__ import annotations

from typing import Any

from ..exact.fit import ExactFit
from ..exact.moments import Moments
from ..exact.solving import solve
from ..scalars.ratios import square_root
from ..scalars.runtime import MICROPYTHON
from ..scalars.settings import flag, not_negative
from ..solvers.exact import rounded
from .linear import with_solution
from .record import Fit


class Solved:
    """The sums are read once, since another thread may be adding to them."""

    _exact: ExactFit | None = None
    _record: Fit | None = None

    def __init__(self, fit: Fit, alpha: Any, intercept: Any) -> None:
        self.fit, self.sums = fit, fit.sums
        self.alpha, self.intercept = not_negative(alpha, "alpha"), flag(intercept, "fit_intercept")
        exact = self.exact()
        self.solution = rounded(exact, fit.terms)
        if not MICROPYTHON:  # Its many small pieces would break up a board's heap.
            self._exact = exact

    def exact(self) -> ExactFit:
        """The factors and the unrounded weights."""
        return self._exact or solve(self.sums, self.alpha, self.intercept)

    def is_for(self, fit: Fit, alpha: Any, intercept: Any) -> bool:
        """Whether it solves the sums that this record now has, with these settings."""
        if fit is not self.fit or fit.sums is not self.sums:
            return False
        if alpha is self.alpha and intercept is self.intercept:
            return True
        alpha, intercept = not_negative(alpha, "alpha"), flag(intercept, "fit_intercept")
        return (alpha, type(alpha), intercept) == (self.alpha, type(self.alpha), self.intercept)

    def record(self) -> Fit:
        """What a batch model would have learned."""
        if not self._record:
            fit = self.fit.replace(sums=self.sums, typical_y=typical_y(self.sums))
            self._record = with_solution(fit, self.solution, self.alpha, self.intercept)
        return self._record


def typical_y(sums: Moments) -> float:
    """The root mean square of y."""
    (squares, under), (weight, unit) = sums.ratio(-1, -1), sums.ratio(0, 0)
    return square_root(squares * unit, under * weight)
