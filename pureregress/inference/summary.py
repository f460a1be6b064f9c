"""The regression table: standard errors, tests and confidence intervals for least squares.

Let G = ΦᵀSΦ, and let RSS be the residual sum of squares. The variance of the noise is estimated
as σ² = RSS / (rows − rank), and the weights then have the covariance σ² G⁻¹. Everything is worked
out from the exact sums, and is rounded last.

At a new row with features φ, the interval for the mean is the fitted value ± t σ √(φᵀG⁻¹φ). For a
new observation of weight s, 1/s is added under the root.
"""

from __future__ import annotations

import copy
import math
from fractions import Fraction

from ..bases.basis import exact_features
from ..core.vector import Vector
from ..errors import PureRegressError, RankWarning, warn
from ..exact.dependent_columns import Equations, factored
from ..exact.least_squares import ExactFit, solve, solve_factored
from ..exact.prediction_variance import departures, rows_of, variance_factor
from ..exact.rank_message import cure, describe
from ..exact.sums import Moments
from ..models.base import Model
from ..models.estimator import fit_of, stored_fit
from ..models.input_data import Data
from ..models.linear import Lasso, LinearModel
from ..models.matching_columns import read_new
from ..models.streaming import StreamingRegression
from ..pickles import PickledAsData, PlainData
from ..scalars.argument_checks import require_weight
from ..scalars.integer_ratios import Integers, weighted_sum
from ..scalars.long_floats import (
    CERTAIN,
    LongFloat,
    more_digits_unless,
    precision,
    with_enough_digits,
)
from ..scalars.portability import PRECISION
from ..scalars.type_aliases import Features, Values, Weights
from .confidence_intervals import critical_t, own_noise, refusing_overflow, root
from .distributions import f_tail, t_tails
from .same_rows import require_same_fit
from .summary_table import as_html, as_text

PERFECT_EPSILONS = 4  # Residuals this small are only the rounding of the data.


def summarize(
    model: Model, X: Features | None = None, y: Values | None = None, sample_weight: Weights = None
) -> Summary:
    """Work out the standard errors, tests and R² of a least-squares fit.

    A figure that is undefined is NaN, with a warning. That happens to R² if y is constant, to the
    tests if the fit is perfect or has as many coefficients as rows, and to the standard errors of
    columns that depend on each other.

    Args:
        model: A fitted linear model with no penalty, such as `LinearRegression`.
        X: The rows that it was fitted to. A `StreamingRegression` needs no X and y, because it
            keeps the sums of its rows.
        y: The targets that it was fitted to.
        sample_weight: The weights of the rows, if the fit had any.

    Returns:
        A `Summary`, which prints as a table.

    Raises:
        PureRegressError: If these are not the model's rows, or if it has a penalty, a kernel,
            several targets or forgetting.

    >>> from pureregress import LinearRegression
    >>> x, y = [-1, -1, 1, 1], [0, 2, 4, 6]
    >>> s = summarize(LinearRegression().fit(x, y), x, y)
    >>> print(s.coef, s.stderr, s.r_squared)
    [3  2] [0.707107  0.707107] 0.8
    """
    linear = _require_least_squares(model)
    try:
        return Summary(linear, _least_squares(linear, X, y, sample_weight))
    except (OverflowError, ZeroDivisionError):
        raise PureRegressError("a statistic is past the range of floats: rescale X or y") from None


def _least_squares(
    model: LinearModel, X: Features | None, y: Values | None, sample_weight: Weights
) -> ExactFit:
    fit = fit_of(model)
    if X is None and y is None and sample_weight is None and isinstance(model, StreamingRegression):
        return _solved(fit.equations(fit.sums))
    if X is None or y is None:
        raise PureRegressError("summarize needs the X and y that the model was fitted to")
    data = Data(read_new(model, X), y, sample_weight)
    require_weight(data.weights)
    exact = _solved(data.problem(fit.basis, 0, fit.fit_intercept).equations(0))
    require_same_fit(model, exact, data)
    return exact


def _solved(equations: Equations) -> ExactFit:
    """The fit in long floats, with enough digits for the RSS and for the part of y it explains."""

    def attempt() -> ExactFit:
        fit = solve_factored(factored(equations))
        total = Fraction(*fit.system.variation(-1))
        rss = Fraction(*fit.rss())
        error = Fraction(*fit.rss_error)
        is_clear = min(rss, total - rss) > error * (1 << PRECISION)
        more_digits_unless(is_clear or not total or error * CERTAIN**4 <= total)
        return fit

    return with_enough_digits(attempt)


def _require_least_squares(model: object) -> LinearModel:
    if hasattr(model, "models_") or hasattr(model, "model"):
        raise PureRegressError("summarize takes one target: pass each of a MultiOutput's models_")
    if not isinstance(model, LinearModel):
        raise PureRegressError(
            "only a linear model has such a table: a kernel model is penalised and has one "
            "coefficient for each row, and none for each feature. "
            "Try LinearRegression with a basis."
        )
    if isinstance(model, StreamingRegression) and stored_fit(model).sums.fading:
        raise PureRegressError(
            "a stream with forgetting has no such table: its weights tell each row's age, and not "
            "its noise, so standard errors and p values would mislead. Try predict_sd."
        )
    alpha = fit_of(model).alpha
    if alpha or isinstance(model, Lasso):
        raise PureRegressError(
            f"a penalised model (alpha={alpha}) has no such table: the penalty biases its "
            "coefficients, so standard errors and p values would mislead. Try LinearRegression."
        )
    return model


class Summary(PickledAsData):
    """The statistics of a least-squares fit, as `summarize` returns them. It prints as a table.

    Attributes:
        terms: The name of each coefficient, with the intercept first. `coef`, `stderr`, `t` and
            `pvalues` are in the same order.
        coef: The coefficients.
        stderr: Their standard errors.
        t: Each coefficient divided by its standard error.
        pvalues: The chance of a t at least as far from 0, if the true coefficient were 0.
        r_squared: The share of the variation of y that the fit explains.
        adjusted_r_squared: The same, corrected for the number of coefficients.
        f_statistic: The F statistic, which tests whether all the slopes are 0.
        f_pvalue: The chance of an F at least as large, if they were.
        centered: Whether R² and F compare the fit with the mean of y. Without an intercept this is
            False, and they compare it with 0.
        residual_sd: The estimate of the standard deviation of the noise.
        rows: The number of rows.
        df_model: The model's degrees of freedom: its rank, not counting the intercept.
        df_residual: The residual degrees of freedom: the rows less the rank.
    """

    def __init__(self, model: LinearModel, fit: ExactFit) -> None:
        self._model = copy.copy(model)  # A copy, so that a later fit changes nothing.
        self._fit = fit
        system = fit.system
        self.centered = system.equations.intercept
        first = 0 if self.centered else 1
        self.terms = (["intercept"] + model.terms_)[first:]
        exact = fit if system.moments.kind in (int, float) else solve(system.equations)
        self.coef: Vector[float] = Vector.unchecked(exact.coefficients()[first:])
        self.rows = system.moments.rows
        self.df_residual = self.rows - len(system.factors.columns)
        self.df_model = len(system.factors.columns) - self.centered

        total = Fraction(*system.variation(-1))
        rss = Fraction(*fit.rss())
        error = Fraction(*fit.rss_error)
        with precision(system.digits):
            on_y, _ = system.factors.regress(len(fit.weights.numerators))
            perfect = rss <= Fraction(system.noise(on_y, PERFECT_EPSILONS))
            inverse_diagonal = list(map(Fraction, system.factors.inverse_diagonal()))
        if total - rss <= error:  # The slopes explain nothing.
            rss = total
        self._variance = rss / self.df_residual if self.df_residual else None

        self.residual_sd = root(self._variance)
        self._test_terms(inverse_diagonal, perfect)
        self._test_model(rss, total, perfect)
        self._warn(model.terms_, total, perfect)

    def _test_terms(self, inverse_diagonal: list[Fraction], perfect: bool) -> None:
        system = self._fit.system
        stderr = [math.nan] * len(self._fit.weights.numerators)
        tied = system.undetermined()
        for j, inverse in zip(system.factors.columns, inverse_diagonal):
            if self._variance is not None and j not in tied:
                stderr[j] = root(self._variance * inverse)
        self.stderr: Vector[float] = Vector.unchecked(stderr[-len(self.terms) :])
        self.t: Vector[float] = Vector.unchecked(
            math.nan if perfect else float(w) / error for w, error in zip(self.coef, self.stderr)
        )
        self.pvalues: Vector[float] = Vector.unchecked(
            t_tails(t, self.df_residual or 1) for t in self.t
        )

    def _test_model(self, rss: Fraction, total: Fraction, perfect: bool) -> None:
        self.r_squared = self.adjusted_r_squared = self.f_statistic = self.f_pvalue = math.nan
        if not total:
            return
        explained = total - rss
        self.r_squared = float(explained / total)
        if self._variance is not None:
            df_total = self.rows - self.centered
            self.adjusted_r_squared = float(1 - self._variance * df_total / total)
            if self.df_model and perfect:
                self.f_statistic = math.inf
            elif self.df_model:
                self.f_statistic = float(explained / self.df_model / self._variance)
                self.f_pvalue = f_tail(self.f_statistic, self.df_model, self.df_residual)

    def _warn(self, terms: list[str], total: Fraction, perfect: bool) -> None:
        system = self._fit.system
        if self._fit.is_deficient():
            cause = describe(system, terms) + ". Their standard errors are undefined (NaN)"
            warn(cause, RankWarning, cure(system, terms))
        if not total:
            warn("y is constant, so R^2, F, t and p are undefined (NaN)")
        elif not self.df_residual:
            warn(
                f"{self.rows} rows leave no residual degrees of freedom, so the standard errors, "
                "tests and intervals are undefined (NaN)"
            )
        elif perfect:
            warn("a perfect fit: the residuals are only rounding, so t and p are undefined (NaN)")

    def conf_int(self, level: float = 0.95) -> list[tuple[float, float]]:
        """Give a confidence interval for each coefficient.

        Args:
            level: The confidence level, between 0 and 1.

        Returns:
            A pair (low, high) for each of `terms`.
        """
        t = critical_t(level, self.df_residual)
        return [(float(w) - t * e, float(w) + t * e) for w, e in zip(self.coef, self.stderr)]

    def mean_interval(self, X: Features, level: float = 0.95) -> list[tuple[float, float]]:
        """Give a confidence interval for the mean of y at each row.

        Args:
            X: The rows, in any form that `predict` takes.
            level: The confidence level, between 0 and 1.

        Returns:
            A pair (low, high) for each row.
        """
        return self._intervals(X, level, None)

    def prediction_interval(
        self, X: Features, level: float = 0.95, sample_weight: Weights = None
    ) -> list[tuple[float, float]]:
        """Give an interval in which a new observation of y is likely to fall, at each row.

        Args:
            X: The rows, in any form that `predict` takes.
            level: The chance that the interval holds the observation, between 0 and 1.
            sample_weight: The weight s of each new observation, on the same scale as the weights
                of the fit. Its noise has the variance σ² / s. By default, s is 1.

        Returns:
            A pair (low, high) for each row.
        """
        return self._intervals(X, level, 1 if sample_weight is None else sample_weight)

    @refusing_overflow()
    def _intervals(self, X: Features, level: float, weights: Weights) -> list[tuple[float, float]]:
        """(low, high) for a new observation at each row or, with no weights, for the mean."""
        table = read_new(self._model, X)
        system = self._fit.system
        t = critical_t(level, self.df_residual)
        features = exact_features(stored_fit(self._model).basis, table.columns)
        columns = [Integers([1] * table.rows, 1), *features]
        fitted = weighted_sum(self._fit.weights, columns)
        error = Fraction(*self._fit.rss_error)
        owns = own_noise(weights, table.rows)
        found = []
        beyond = 0
        with precision(system.digits):
            for phi, top, own in zip(rows_of(columns, LongFloat), fitted.numerators, owns):
                h = Fraction(variance_factor(system, phi))
                # The error of a fitted value is at most √(h × the RSS's error), so less is 0.
                value = Fraction(top, fitted.denominator)
                middle = float(value) if value * value > h * error else 0.0
                factor = h + own
                half = t * root(None if self._variance is None else self._variance * factor)
                if any(departures(system, phi)):
                    half = math.nan
                    beyond += 1
                found.append((middle - half, middle + half))
        if beyond:
            warn(
                f"the intervals of {beyond} rows are undefined (NaN): in the training data one "
                "column depended on others (the rank was too low), and in these rows it does not",
                RankWarning,
            )
        return found

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)

    def _to_data(self) -> PlainData:
        data = super()._to_data()
        data["sums"] = data.pop("fit").system.moments.fields()
        return data

    def _from_data(self, data: PlainData) -> None:
        self._model = data.pop("model")
        self._variance = data.pop("variance")
        self._fit = _solved(fit_of(self._model).equations(Moments.from_fields(data.pop("sums"))))
        vars(self).update(data)
