"""Turn the sums of a stream into weights, when they are needed."""

from __future__ import annotations

from math import ceil, floor

from ..bases.basis import Basis
from ..bases.polynomial import Polynomial
from ..core.vector import Vector
from ..exact.dependent_columns import Equations
from ..exact.least_squares import solve
from ..exact.sums import Moments
from ..scalars.argument_checks import flag, not_negative
from ..scalars.integer_ratios import square_root
from ..scalars.portability import MICROPYTHON
from ..scalars.type_aliases import Ratio, Scalar
from ..solvers.exact import solution_of, warn_of_rank
from .fit_record import Fit
from .linear import with_solution
from .prediction import safe_size


class StreamSolution:
    """The solution of a stream's sums, kept with all that it depends on, so it is never stale.

    The sums are read once, since another thread may be adding to them.
    """

    _record: Fit | None = None
    _safe_size: float | None = None

    def __init__(self, fit: Fit, alpha: object, intercept: object) -> None:
        self.fit = fit
        self.sums = sums = fit.sums
        self.alpha = not_negative(alpha, "alpha")
        self.intercept = flag(intercept, "fit_intercept")
        self.exact = solve(
            Equations(lambda _: sums, self.alpha, self.intercept, fit.basis, fit.n_features)
        )
        self.solution = solution_of(self.exact)
        warn_of_rank(self.exact, fit.terms)

    def is_for(self, fit: Fit, alpha: object, intercept: object) -> bool:
        """Whether it solves the sums that this `Fit` has now, with these settings."""
        if fit is not self.fit or fit.sums is not self.sums:
            return False
        if alpha is self.alpha and intercept is self.intercept:
            return True
        alpha = not_negative(alpha, "alpha")
        intercept = flag(intercept, "fit_intercept")
        return (alpha, type(alpha), intercept) == (self.alpha, type(self.alpha), self.intercept)

    def record(self) -> Fit:
        """What a batch model would have learned."""
        if not self._record:
            sums = self.sums
            fit = self.fit.replace(sums=sums, n_rows=sums.rows)
            fit.typical_y = root_mean(sums, sums.ratio(-1, -1))
            fit.y_sd = root_mean(sums, sums.spread(-1))
            if not MICROPYTHON:  # Only exports use these sizes, and MicroPython has no export.
                _add_sizes(fit, sums)
            self._record = with_solution(fit, self.solution, self.alpha, self.intercept)
        return self._record

    def safe_size(self) -> float:
        """The largest terms that floats can add up well enough: see prediction.py."""
        if self._safe_size is None:
            sums = self.sums
            spread = root_mean(sums, sums.spread(-1)) or root_mean(sums, sums.ratio(-1, -1))
            self._safe_size = safe_size(spread, len(sums.sums) + self.fit.basis.roundings())
        return self._safe_size


def _add_sizes(fit: Fit, sums: Moments) -> None:
    """Add the sizes of the features and the range of the inputs, unless they overflow a float."""
    try:
        sizes = [root_mean(sums, sums.ratio(j, j)) for j in range(1, len(fit.terms) + 1)]
        fit.typical_features = Vector.unchecked(sizes)
        fit.x_range = _range_of_inputs(fit, sums)
    except OverflowError:
        pass


def _range_of_inputs(fit: Fit, sums: Moments) -> list[list[Scalar]] | None:
    """Two standard deviations on each side of each input's mean, widened to reach any outliers.

    It is None if the sums do not hold the inputs.
    """
    basis = fit.basis
    first = 1
    shifts = [(0.0, 1.0)] * fit.n_features
    if isinstance(basis, Polynomial) and basis.degree:
        first = 1 + basis.include_bias
        shifts = basis.shifts(fit.n_features)
    elif type(basis) is not Basis:
        return None
    found: list[list[Scalar]] = []
    for j, (center, scale) in enumerate(shifts, first):
        mean = sums.sums[j][0] / (sums.denominators[j] * sums.sums[0][0])
        reach = 2 * root_mean(sums, sums.spread(j))
        ends = [mean - reach, mean + reach]
        if isinstance(basis, Polynomial) and basis.degree > 1:
            ends.append(_near_farthest(sums, basis.factors(fit.n_features), j - first))
        ends = [float(center) + float(scale) * u for u in ends]
        low, high = min(ends), max(ends)
        # An input whose sum and sum of squares are whole is taken to be whole itself.
        totals = [sums.ratio(j, 0), sums.ratio(j, j)]
        is_whole = center % 1 == 0 and scale == 1 and not any(a % b for a, b in totals)
        found.append([floor(low), ceil(high)] if is_whole else [low, high])
    return found


def _near_farthest(sums: Moments, factors: list[list[int]], j: int) -> float:
    """The mean of input j, with the weights u²ᵈ⁻², which are greatest at the farthest row."""
    powers = [k for k, inputs in enumerate(factors, 1) if set(inputs) == {j}]
    a, b = sums.ratio(powers[-1], powers[-2])
    c, d = sums.ratio(powers[-2], powers[-2])
    return a * d / (b * c) if c else 0.0


def root_mean(sums: Moments, squares: Ratio) -> float:
    """The square root of a sum of squares, given as a ratio, over the rows' total weight."""
    weight, unit = sums.ratio(0, 0)
    return square_root(max(squares[0], 0) * unit, squares[1] * weight)
