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
from html import escape

from ..core.vector import Vector
from ..errors import PureRegressError, RankWarning, warn
from ..exact import least_squares, prediction_variance
from ..exact.dependent_columns import noise
from ..exact.least_squares import ExactFit, describe, solve, trimming_error
from ..exact.sums import Moments
from ..models.base import Model, fit_of, read_new, stored_fit
from ..models.input_data import Data
from ..models.linear import Lasso, LinearModel
from ..models.streaming import StreamingRegression
from ..pickles import PickledAsData, PlainData
from ..scalars.argument_checks import require_weight
from ..scalars.arithmetic import TOLERABLE_ERROR, dot
from ..scalars.type_aliases import Features, Scalar, Values, Weights
from ..solvers.exact import solve_problem
from ..text_output import aligned
from .confidence_intervals import critical_t, f_tail, own_noise, refusing_overflow, root, t_tails

PERFECT_EPSILONS = 4  # Residuals this small are only the rounding of the data.
BITS = 5 * least_squares.FIRST_BITS  # Sums of squares need more bits than the coefficients do.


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
        PureRegressError: If the model has a penalty, a kernel, several targets or forgetting.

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
    intercept = fit_of(model).fit_intercept
    if X is None and y is None and sample_weight is None and isinstance(model, StreamingRegression):
        return solve(stored_fit(model).sums, 0, intercept, BITS)
    if X is None or y is None:
        raise PureRegressError("summarize needs the X and y that the model was fitted to")
    data = Data(read_new(model, X), y, sample_weight)
    require_weight(data.weights)
    problem = data.problem(stored_fit(model).basis, 0, intercept)
    fit = solve_problem(problem, BITS)
    return solve(problem.moments(), 0, intercept, BITS) if _tails_matter(fit) else fit


def _tails_matter(fit: ExactFit) -> bool:
    """Whether rounding the columns' tiniest entries could change RSS or R²."""
    error, rss, numbers = trimming_error(fit), fit.regression.rss, fit.gram.numbers
    total = numbers.scaled(*fit.variation(-1), numbers.bits - 2 * fit.gram.exponents[-1])
    return bool(error and min(rss, total - rss) <= error << least_squares.CERTAIN_BITS)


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
        self._model, self._fit = copy.copy(model), fit  # A copy, so a later fit changes nothing.
        first = 0 if fit.intercept else 1
        self.terms = (["intercept"] + model.terms_)[first:]
        exact = fit if fit.moments.kind in (int, float) else solve(fit.moments, 0, fit.intercept)
        self.coef: Vector[float] = Vector.unchecked(exact.coefficients()[first:])
        self.rows = fit.moments.rows
        self.df_residual = self.rows - len(fit.factors.kept)
        self.df_model = len(fit.factors.kept) - fit.intercept
        self.centered = fit.intercept

        gram, one, regression = fit.gram, fit.gram.numbers.one, fit.regression
        scaled_rss = regression.rss if regression.rss > gram.rss_error(regression) else 0
        rss = Fraction(scaled_rss, one) * Fraction(4) ** gram.exponents[-1]
        total = Fraction(*fit.variation(-1))
        self._variance = rss / self.df_residual if self.df_residual else None
        perfect = scaled_rss <= noise(gram, regression, PERFECT_EPSILONS)

        self.residual_sd = root(self._variance)
        self._test_terms(fit, perfect)
        self._test_model(rss, total, perfect)
        self._warn(model, fit, total, perfect)

    def _test_terms(self, fit: ExactFit, perfect: bool) -> None:
        e, one = fit.gram.exponents, fit.gram.numbers.one
        stderr, tied = [math.nan] * fit.gram.target, fit.undetermined()
        for j, inverse in zip(fit.regression.on, fit.factors.inverse_diagonal()):
            if self._variance is not None and j not in tied:
                stderr[j] = root(self._variance * Fraction(inverse, one) / Fraction(4) ** e[j])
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
        # If the slopes explain nothing, RSS may still differ from the total by a rounding error.
        explains_nothing = abs(total - rss) * 4**least_squares.FIRST_BITS <= total
        explained = Fraction(0) if explains_nothing else total - rss
        self.r_squared = float(explained / total)
        if self._variance is not None:
            df_total = self.rows - self.centered
            self.adjusted_r_squared = float(1 - self._variance * df_total / total)
            if self.df_model and perfect:
                self.f_statistic = math.inf
            elif self.df_model:
                self.f_statistic = float(explained / self.df_model / self._variance)
                self.f_pvalue = f_tail(self.f_statistic, self.df_model, self.df_residual)

    def _warn(self, model: LinearModel, fit: ExactFit, total: Fraction, perfect: bool) -> None:
        if fit.is_deficient():
            message = describe(fit, model.terms_)
            warn(message + " Their standard errors are undefined (NaN).", RankWarning)
        if not total:
            warn("y is constant, so R^2, F, t and p are undefined (NaN)")
        elif not self.df_residual:
            warn(
                f"{self.rows} rows leave no residual degrees of freedom, so the standard errors, "
                "tests and intervals are undefined (NaN)"
            )
        elif perfect:
            warn("a perfect fit: the residuals are only rounding, so t and p are undefined (NaN)")
        own = ([model.intercept_] + model.coef_.tolist())[-len(self.terms) :]
        if any(map(_differ, own, self.coef, self.stderr)):
            warn(
                "the model is not the least-squares fit of these rows and weights, and the table "
                "describes that fit: pass the X, y and sample_weight that the model was fitted to"
            )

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
        fit, table, t = self._fit, read_new(self._model, X), critical_t(level, self.df_residual)
        data = Data(table, [0] * table.rows, None)
        problem = data.problem(stored_fit(self._model).basis, 0, fit.intercept)
        w, found, beyond = fit.weights(), [], 0
        rows = prediction_variance.scaled_rows(fit, problem.integers(0, table.rows))
        for row, own in zip(rows, own_noise(weights, table.rows)):
            middle = _fitted(fit, row[:-1], w)
            factor = Fraction(*prediction_variance.variance(fit, row)) + own
            half = t * root(None if self._variance is None else self._variance * factor)
            if not _is_determined(fit, row):
                half, beyond = math.nan, beyond + 1
            found.append((middle - half, middle + half))
        if beyond:
            warn(
                f"the intervals of {beyond} rows are undefined (NaN): in the training data one "
                "column depended on others (the rank was too low), and in these rows it does not",
                RankWarning,
            )
        return found

    def __repr__(self) -> str:
        return "\n".join([aligned([HEADER] + _cells(self)), ""] + _footer(self))

    def _repr_html_(self) -> str:
        head, body = _html_row(HEADER, "th"), "".join(_html_row(row, "td") for row in _cells(self))
        footer = "<br>".join(map(_escaped, _footer(self))).replace("R^2", "R&sup2;")
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table><p>{footer}</p>"

    def _to_data(self) -> PlainData:
        data = super()._to_data()
        data["sums"] = data.pop("fit").moments.fields()
        return data

    def _from_data(self, data: PlainData) -> None:
        self._model, self._variance = data.pop("model"), data.pop("variance")
        self._fit = solve(Moments.from_fields(data.pop("sums")), 0, data["centered"], BITS)
        vars(self).update(data)


def _fitted(fit: ExactFit, row: tuple[int, ...], weights: list[int]) -> float:
    """φ·w, or exactly 0 if it is no more than the error of w."""
    total, gram = dot(row, weights), fit.gram
    error = gram.entry_error * fit.error * sum(abs(a) for a, w in zip(row, weights) if w)
    sure = total if abs(total) > error else 0
    return prediction_variance.in_units_of_y(fit, sure, gram.numbers.one)


def _is_determined(fit: ExactFit, row: tuple[int, ...]) -> bool:
    """Whether the row keeps each relation between the dependent columns."""
    one = fit.gram.numbers.one
    for _, terms in prediction_variance.relation_terms(fit, row):
        if abs(sum(terms)) * round(TOLERABLE_ERROR**-2) > sum(map(abs, terms)) + one:
            return False
    return True


def _differ(own: Scalar, exact: Scalar, stderr: float) -> bool:
    """Whether the gap is more than a textbook solver's rounding. False where stderr is NaN."""
    gap = abs(float(own) - float(exact))
    return gap > 1e-3 * stderr + 1e-4 * abs(float(exact)) and bool(stderr or exact)


# The summary as a table, for a terminal and for a notebook.

HEADER = ["term", "coef", "std err", "t", "p", "95% low", "95% high"]


def _cells(s: Summary) -> list[list[str]]:
    columns = zip(s.terms, s.coef, s.stderr, s.t, s.pvalues, s.conf_int())
    return [
        [term, f"{float(w):.6g}", f"{error:.4g}", f"{t:.4g}", _p(p), f"{low:.6g}", f"{high:.6g}"]
        for term, w, error, t, p, (low, high) in columns
    ]


def _p(p: float) -> str:
    return "<1e-300" if p < 1e-300 else f"{p:.3g}"


def _share(value: float) -> str:
    """Six digits, or as many more as it takes not to look like 1."""
    return next((t for n in range(6, 17) if (t := f"{value:.{n}g}") != "1"), "1")


def _footer(s: Summary) -> list[str]:
    label = "R^2" if s.centered else "R^2 (uncentred)"
    return [
        f"{s.rows} rows; residual SD {s.residual_sd:.6g} on {s.df_residual} degrees of freedom",
        f"{label} {_share(s.r_squared)}, adjusted {_share(s.adjusted_r_squared)}; "
        f"F({s.df_model}, {s.df_residual}) {s.f_statistic:.6g}, p {_p(s.f_pvalue)}",
    ]


def _html_row(cells: list[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{_escaped(cell)}</{tag}>" for cell in cells) + "</tr>"


def _escaped(text: str) -> str:
    # A notebook typesets what stands between two dollar signs, unless an element separates them.
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
