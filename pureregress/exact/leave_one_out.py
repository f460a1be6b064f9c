"""Leave-one-out residuals: each row's residual under the ridge fit to all the other rows.

No refitting is needed. If r is a row's residual under the fit to all the rows, the answer is

    r / (1 − h)        where h = s φᵀG⁻¹φ is the row's leverage
"""

from __future__ import annotations

from ..scalars.arithmetic import SMALLEST, dots, sqrt
from ..scalars.integer_ratios import Integers, from_ratios, quotient, weighted_sum
from ..scalars.long_floats import LongFloat, more_digits_unless, rounded_to, with_enough_digits
from ..scalars.portability import PRECISION, as_ratio, hypot, mul
from ..scalars.type_aliases import Scalar
from .dependent_columns import Equations, factored
from .gram_matrix import GramFactors

FEW_EPSILONS = 8


class LeaveOneOut:
    """The columns of [1 | Φ | y] and the weights s, ready for any α."""

    def __init__(self, columns: list[Integers], s: Integers) -> None:
        self.columns = columns
        self.s = s
        self.in_floats = [column.to(float) for column in columns[:-1]]
        self.root_s = list(map(sqrt, s.to(float)))

    def residuals(self, equations: Equations) -> list[float]:
        """r / (1 − h) for each row."""
        return with_enough_digits(lambda: self._attempt(equations))

    def _attempt(self, equations: Equations) -> list[float]:
        factors = factored(equations).factors
        fit = factors.regress(len(self.columns) - 1)[0]
        weights = from_ratios([as_ratio(-w) for w in fit.coefficients] + [(1, 1)])
        r = weighted_sum(weights, [self.columns[k] for k in fit.on + [-1]])

        found, least_gap = [], LongFloat(1) / 2
        for i, h in enumerate(self._quick_leverages(factors)):
            if h is None:
                gap = 1 - self._leverage(factors, i)
                more_digits_unless(gap > factors.relative_error() * (1 << PRECISION))
                least_gap = min(least_gap, gap)
                found.append(
                    rounded_to(float, quotient(r.numerators[i], r.denominator, LongFloat) / gap)
                )
            else:
                found.append(quotient(r.numerators[i], r.denominator, float) / (1 - h))
        # The error of the fitted values, divided by 1 − h, must be small beside the residuals.
        error = len(factors.columns) * factors.relative_error() * fit.size / least_gap
        largest = max(map(abs, map(mul, found, self.root_s)))
        more_digits_unless(error * (1 << PRECISION) <= rounded_to(LongFloat, largest or SMALLEST))
        return found

    def _leverage(self, factors: GramFactors, i: int) -> Scalar:
        """h = s φᵀG⁻¹φ for row i, in long floats."""
        columns = [self.columns[k] for k in factors.columns] + [self.s]
        *phi, s = [quotient(c.numerators[i], c.denominator, LongFloat) for c in columns]
        return s * factors.quadratic_form(phi)

    def _quick_leverages(self, factors: GramFactors) -> list[float | None]:
        """h = s ‖D^(−1/2) L⁻¹φ‖² in floats, or None for a row where 1 − h may have lost digits.

        The error of h is about ε √condition h. The leverages sum to at most M, so most are small.
        """
        if factors.condition > 1 << PRECISION:
            return [None] * len(self.root_s)
        Phi = list(zip(*[self.in_floats[k] for k in factors.columns]))
        U = []
        for k, pivot in enumerate(factors.D):
            root = sqrt(pivot)
            v = [-w for w in factors.backward(factors.L[k]) or [0] * k] + [1]  # Row k of L⁻¹.
            U.append(dots([row[: k + 1] for row in Phi], [rounded_to(float, w / root) for w in v]))
        growth = sqrt(rounded_to(float, factors.condition))
        leverages = [(root * hypot(*u)) ** 2 for root, u in zip(self.root_s, zip(*U))]
        return [h if growth * h < FEW_EPSILONS * (1 - h) and h < 0.5 else None for h in leverages]
