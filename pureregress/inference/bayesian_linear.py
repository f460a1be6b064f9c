"""Bayesian linear regression: the posterior of a ridge fit with a basis.

It uses the exact solver's factors of G = ΦᵀSΦ + αI = LDLᵀ.
The variance φᵀG⁻¹φ is the squared length of D^(−1/2) L⁻¹φ, so it cannot be negative. No float
enters before that length, so it keeps its digits far from 0 and under any α. For the evidence,

    yᵀC⁻¹y = Σ s (y − w·φ − b)² + α ‖w‖²        log |C| = Σ log (D / α) − Σ log s
"""

from __future__ import annotations

import math

from ..exact import prediction_variance
from ..exact.least_squares import FIRST_BITS, ExactFit, solve
from ..exact.sums import Moments
from ..models.base import Fit
from ..models.input_data import Data, Table
from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import Integers, shifted, square_root
from ..scalars.number_types import Column
from ..scalars.portability import PRECISION, as_ratio, mul
from ..scalars.type_aliases import Scalar


class BayesianLinear:
    """`misfit` is √(yᵀC⁻¹y), and `log_det` is log |C|. Standard deviations are in units of σ."""

    def __init__(self, model: Fit, moments: Moments, weights: Column | None = None) -> None:
        self.basis, self.alpha, intercept = model.basis, model.alpha, model.fit_intercept
        self.fit = fit = _solved(moments, self.alpha, intercept)
        one, e = fit.gram.numbers.one, fit.gram.exponents
        rss = 0 if fit.is_constant(-1) else fit.regression.rss
        self.misfit = square_root(*shifted(rss, one, 2 * e[-1]))
        self.roots = [square_root(*shifted(d.rss, one, -2 * e[0])) for d in fit.factors.kept]

        D = [shifted(d.rss, one, 2 * e[d.column]) for d in fit.factors.kept]
        s = weights.values if weights else ()
        self.log_det = math.fsum(_log(*pivot) for pivot in D)
        self.log_det -= (len(D) - intercept) * _log(*as_ratio(self.alpha))
        self.log_det -= math.fsum(_log(*as_ratio(weight)) for weight in s)

    def means(self, X: Table) -> list[float]:
        """w·φ + b at each row."""
        return self._means(list(prediction_variance.scaled_rows(self.fit, self._columns(X))))

    def spread(self, X: Table, own: list[float]) -> tuple[list[float], list[float]]:
        """The means, and the standard deviations once each row's `own` noise is added."""
        means, R = self.root(X)
        return means, [math.hypot(noise, *row) for noise, row in zip(own, R)]

    def root(self, X: Table) -> tuple[list[float], list[list[float]]]:
        """The means, and an R whose RRᵀ is their covariance. Its rows are D^(−1/2) L⁻¹φ."""
        fit, columns = self.fit, self._columns(X)
        rows, one, R = list(prediction_variance.scaled_rows(fit, columns)), fit.gram.numbers.one, []
        for row in rows:
            over_D = fit.factors.project([row[k] for k in fit.regression.on])[0]
            R.append(list(map(mul, [entry / one for entry in over_D], self.roots)))
        for j in fit.constant_columns:
            for entries, spread in zip(R, self._unseen(j, columns[j])):
                entries.append(spread)
        return self._means(rows), R

    def _unseen(self, j: int, column: Integers) -> list[float]:
        """A feature that was a constant c in the data keeps its prior, and adds (φ − c) / √α."""
        (top, bottom), (total, unit) = self.fit.moments.ratio(j, 0), self.fit.moments.ratio(0, 0)
        top, bottom, under = top * unit, bottom * total, column.denominator  # c
        root = square_root(*as_ratio(self.alpha))
        return [(n * bottom - top * under) / (under * bottom) / root for n in column.numerators]

    def _columns(self, X: Table) -> list[Integers]:
        problem = Data(X, [0] * X.rows, None).problem(self.basis, self.alpha, self.fit.intercept)
        return problem.integers(0, X.rows)

    def _means(self, rows: list[tuple[int, ...]]) -> list[float]:
        weights, one = self.fit.weights(), self.fit.gram.numbers.one
        return [
            prediction_variance.in_units_of_y(self.fit, dot(row[:-1], weights), one) for row in rows
        ]


def _solved(moments: Moments, alpha: Scalar, intercept: bool) -> ExactFit:
    """The fit, with enough bits for G⁻¹ and for the misfit, which can be far smaller than y."""
    bits = FIRST_BITS
    while True:
        fit = solve(moments, alpha, intercept, bits, reorder=False)  # Seeded draws follow L.
        gram, step = fit.gram, fit.regression
        sure_misfit = fit.is_constant(-1) or step.rss > gram.rss_error(step) << PRECISION
        if sure_misfit and fit.error << PRECISION < gram.numbers.one:
            return fit
        bits = 2 * gram.numbers.bits


def _log(top: int, bottom: int) -> float:
    return math.log(top) - math.log(bottom)
