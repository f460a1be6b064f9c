"""Bayesian linear regression: the posterior of a ridge fit with a basis.

It uses the exact solver's factors of G = ΦᵀSΦ + αI = LDLᵀ.
The variance φᵀG⁻¹φ is the squared length of D^(−1/2) L⁻¹φ, so it cannot be negative. No float
enters before that length, so it keeps its digits far from 0 and under any α. For the evidence,

    yᵀC⁻¹y = Σ s (y − w·φ − b)² + α ‖w‖²        log |C| = Σ log (D / α) − Σ log s
"""

from __future__ import annotations

import math

from ..bases.basis import exact_features
from ..exact.dependent_columns import Equations, factored
from ..exact.least_squares import ExactFit, solve_factored
from ..exact.prediction_variance import departures, rows_of
from ..models.fit_record import Fit
from ..models.input_data import Table
from ..scalars.arithmetic import dot, sqrt
from ..scalars.integer_ratios import Integers, quotient, weighted_sum
from ..scalars.long_floats import (
    CERTAIN,
    LongFloat,
    more_digits_unless,
    precision,
    rounded_to,
    with_enough_digits,
)
from ..scalars.number_types import Column
from ..scalars.portability import as_ratio, truediv
from ..scalars.type_aliases import Scalar


class BayesianLinear:
    """`misfit` is √(yᵀC⁻¹y), and `log_det` is log |C|. Standard deviations are in units of σ."""

    def __init__(self, model: Fit, equations: Equations, weights: Column | None = None) -> None:
        self.basis = model.basis
        self.alpha = model.alpha
        self.fit, self.misfit = with_enough_digits(lambda: _fit_and_misfit(equations))
        D = self.fit.system.factors.D
        self.log_det = math.fsum(map(_log, D)) - (len(D) - model.fit_intercept) * _log(self.alpha)
        self.log_det -= math.fsum(map(_log, weights.values if weights else ()))

    def spread(self, X: Table, own: list[float]) -> tuple[list[float], list[float]]:
        """The means, and the standard deviations once each row's `own` noise is added."""
        means, R = self.root(X)
        return means, [math.hypot(noise, *row) for noise, row in zip(own, R)]

    def root(self, X: Table) -> tuple[list[float], list[list[float]]]:
        """The means, and an R whose RRᵀ is their covariance. Its rows are D^(−1/2) L⁻¹φ.

        A feature that was a constant c in the data keeps its prior, and adds (φ − c) / √α.
        """
        system = self.fit.system
        R = []
        factors = system.factors
        columns = [Integers([1] * X.rows, 1), *exact_features(self.basis, X.columns)]
        with precision(system.digits):
            roots = list(map(sqrt, factors.D))
            root_alpha = sqrt(rounded_to(LongFloat, self.alpha))
            for phi in rows_of(columns, LongFloat):
                row = list(map(truediv, factors.forward(phi[k] for k in factors.columns), roots))
                row += [departure / root_alpha for departure in departures(system, phi)]
                R.append(list(map(float, row)))
        return weighted_sum(self.fit.weights, columns).to(float), R


def _fit_and_misfit(equations: Equations) -> tuple[ExactFit, float]:
    """The fit and √(yᵀC⁻¹y), which can be far smaller than y, and so may need more digits."""
    fit = solve_factored(factored(equations, reorder=False))  # Seeded draws follow the order of L.
    if not fit.system.variation(-1)[0]:
        return fit, 0.0
    w = fit.weights.to(LongFloat)[1:]
    squares = quotient(*fit.system.moments.residual_squares(fit.weights), LongFloat)
    squares += rounded_to(LongFloat, equations.alpha) * dot(w, w)
    more_digits_unless(squares > quotient(*fit.rss_error, LongFloat) * CERTAIN)
    return fit, rounded_to(float, sqrt(squares))


def _log(value: Scalar) -> float:
    """The logarithm, even of a number that is past the range of floats."""
    top, bottom = as_ratio(value)
    return math.log(top) - math.log(bottom)
