"""Leave-one-out residuals: each row's residual under the ridge fit to all the other rows.

No refitting is needed. If r is a row's residual under the fit to all the rows, the answer is

    r / (1 − h)        where h = s φᵀG⁻¹φ is the row's leverage
"""

from __future__ import annotations

from math import isnan

from ..scalars.arithmetic import SMALLEST, dots, sqrt
from ..scalars.integer_ratios import Integers, from_ratios, quotient, weighted_sum
from ..scalars.long_floats import (
    LongFloat,
    digits_in_use,
    more_digits_unless,
    rounded_to,
    with_enough_digits,
)
from ..scalars.portability import PRECISION, as_ratio, hypot, mul
from ..scalars.type_aliases import Scalar
from .dependent_columns import Equations, factored
from .gram_matrix import GramFactors

NAN = float("nan")
FEW_EPSILONS = 100  # The error that we allow in 1 − h.


class LeaveOneOut:
    """The columns of [1 | Φ | y] and the weights s, ready for any α."""

    def __init__(self, columns: list[Integers], s: Integers) -> None:
        self.columns = columns
        self.s = s
        self.in_floats = [column.to(float) for column in columns[:-1]]
        self._long_rows: dict[tuple[int, int], list[Scalar]] = {}  # The same for every α.
        self.root_s = list(map(sqrt, s.to(float)))

    def residuals(self, equations: Equations) -> list[float]:
        """r / (1 − h) for each row."""
        return with_enough_digits(lambda: self._attempt(equations))

    def _attempt(self, equations: Equations) -> list[float]:
        """r from the exact data, and h in floats or, where 1 − h would cancel, in long floats."""
        factors = factored(equations).factors
        fit = factors.regress(len(self.columns) - 1)[0]
        weights = from_ratios([as_ratio(-w) for w in fit.coefficients] + [(1, 1)])
        r = weighted_sum(weights, [self.columns[k] for k in fit.on + [-1]])

        quick = self._quick_leverages(factors)
        found = [residual / (1 - h) for residual, h in zip(r.to(float), quick)]
        least_gap = LongFloat(1) / 2
        for i in [i for i, h in enumerate(quick) if isnan(h)]:
            gap = 1 - self._leverage(factors, i)
            more_digits_unless(gap > factors.relative_error() * (1 << PRECISION))
            found[i] = rounded_to(float, quotient(r.numerators[i], r.denominator, LongFloat) / gap)
            least_gap = min(least_gap, gap)
        # The error of the fitted values, divided by 1 − h, must be small beside the residuals.
        error = len(factors.columns) * factors.relative_error() * fit.size / least_gap
        largest = max(map(abs, map(mul, found, self.root_s)))
        more_digits_unless(error * (1 << PRECISION) <= rounded_to(LongFloat, largest or SMALLEST))
        return found

    def _leverage(self, factors: GramFactors, i: int) -> Scalar:
        """h = s φᵀG⁻¹φ for row i, in long floats."""
        key = digits_in_use(), i
        if key not in self._long_rows:
            columns = self.columns[:-1] + [self.s]
            self._long_rows[key] = [
                quotient(c.numerators[i], c.denominator, LongFloat) for c in columns
            ]
        row = self._long_rows[key]
        return row[-1] * factors.quadratic_form([row[k] for k in factors.columns])

    def _quick_leverages(self, factors: GramFactors) -> list[float]:
        """h = s ‖D^(−1/2) L⁻¹φ‖² in floats, or NaN for a row where 1 − h may have lost digits.

        The error of h is about ε √condition h. The leverages sum to at most M, so most are small.
        """
        if factors.condition > 1 << PRECISION:
            return [NAN] * len(self.root_s)
        Phi = [self.in_floats[k] for k in factors.columns]
        U = [[0.0] * len(self.root_s)]  # With no columns at all, h is 0.
        for k, pivot in enumerate(factors.D):
            v = [-w for w in factors.backward(factors.L[k]) or [0] * k] + [1]  # Row k of L⁻¹.
            root = sqrt(pivot)
            U.append(dots(list(zip(*Phi[: k + 1])), [rounded_to(float, w / root) for w in v]))
        most = min(0.5, FEW_EPSILONS / (FEW_EPSILONS + sqrt(rounded_to(float, factors.condition))))
        roots = map(mul, self.root_s, map(hypot, *U))
        return [root * root if root * root < most else NAN for root in roots]
