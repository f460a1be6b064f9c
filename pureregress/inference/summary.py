"""The regression table. With G = ΦᵀSΦ and σ² = RSS / (rows − rank), w has covariance σ² G⁻¹.

Everything comes from the exact sums, and is rounded last.
"""

from __future__ import annotations

import math
from fractions import Fraction
from html import escape
from typing import Any

from ..core.vector import Vector
from ..errors import PureRegressError, RankWarning, warn
from ..exact.dependent_columns import noise
from ..exact.error_bound import CERTAIN_BITS, FIRST_BITS, trimming_error
from ..exact.fit import ExactFit, describe
from ..exact.solve import solve
from ..models.base import fit_of, held_by, read_new
from ..models.lasso import Lasso
from ..models.linear import LinearModel
from ..models.streaming import StreamingRegression
from ..models.training_data import Data
from ..scalars.argument_checks import require_weight
from ..scalars.type_aliases import Scalar
from ..solvers.exact import solve_problem
from ..text_output import aligned
from .distributions import f_tail, t_tails
from .intervals import Intervals, critical_t, root

PERFECT_EPSILONS = 4  # Residuals this small are only the rounding of the data.
BITS = 5 * FIRST_BITS  # Sums of squares need more than the coefficients do.


def summarize(model: Any, X: Any = None, y: Any = None, sample_weight: Any = None) -> Summary:
    """The statistics of an unpenalised linear model, on the rows and weights it was fitted to.

    A StreamingRegression holds its sums, so it needs no rows.

    >>> from pureregress import LinearRegression
    >>> x, y = [-1, -1, 1, 1], [0, 2, 4, 6]
    >>> s = summarize(LinearRegression().fit(x, y), x, y)
    >>> print(s.coef, s.stderr, s.r_squared)
    [3  2] [0.707107  0.707107] 0.8
    """
    _require_least_squares(model)
    try:
        return Summary(model, _least_squares(model, X, y, sample_weight))
    except (OverflowError, ZeroDivisionError):
        raise PureRegressError("a statistic is past the range of floats: rescale X or y") from None


def _least_squares(model: Any, X: Any, y: Any, sample_weight: Any) -> ExactFit:
    intercept = fit_of(model).fit_intercept
    if X is None and y is None and sample_weight is None and isinstance(model, StreamingRegression):
        return solve(held_by(model).sums, 0, intercept, BITS)
    if X is None or y is None:
        raise PureRegressError("summarize needs the X and y that the model was fitted to")
    data = Data(read_new(model, X), y, sample_weight)
    require_weight(data.weights)
    problem = data.problem(held_by(model).basis, 0, intercept)
    fit = solve_problem(problem, BITS)
    return solve(problem.moments(), 0, intercept, BITS) if _tails_matter(fit) else fit


def _tails_matter(fit: ExactFit) -> bool:
    """Whether cutting the columns' far tails can show in RSS, or in what the fit explains."""
    error, rss, numbers = trimming_error(fit), fit.regression.leftover, fit.gram.numbers
    total = numbers.scaled(*fit.variation(-1), numbers.bits - 2 * fit.gram.exponents[-1])
    return bool(error and min(rss, total - rss) <= error << CERTAIN_BITS)


def _require_least_squares(model: Any) -> None:
    if hasattr(model, "models_") or hasattr(model, "model"):
        raise PureRegressError("summarize takes one target: pass each of a MultiOutput's models_")
    if not isinstance(model, LinearModel):
        raise PureRegressError(
            "only a linear model has such a table: a kernel model is penalised and has one "
            "coefficient for each row, and none for each feature. "
            "Try LinearRegression with a basis."
        )
    if isinstance(model, StreamingRegression) and held_by(model).sums.fading:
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


# A summary as a compact table, for a terminal and for a notebook.


HEADER = ["term", "coef", "std err", "t", "p", "95% low", "95% high"]


class Statistics:
    """The figures of a regression table. Each Vector follows `terms`, the intercept first."""

    terms: list[str]
    coef: Vector[float]
    stderr: Vector[float]
    t: Vector[float]
    pvalues: Vector[float]
    rows: int
    df_model: int
    df_residual: int
    centered: bool
    residual_sd: float
    r_squared: float
    adjusted_r_squared: float
    f_statistic: float
    f_pvalue: float

    def conf_int(self, level: float = 0.95) -> list[tuple[float, float]]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)


def _cells(s: Statistics) -> list[list[str]]:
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


def _footer(s: Statistics) -> list[str]:
    label = "R^2" if s.centered else "R^2 (uncentred)"
    return [
        f"{s.rows} rows; residual SD {s.residual_sd:.6g} on {s.df_residual} degrees of freedom",
        f"{label} {_share(s.r_squared)}, adjusted {_share(s.adjusted_r_squared)}; "
        f"F({s.df_model}, {s.df_residual}) {s.f_statistic:.6g}, p {_p(s.f_pvalue)}",
    ]


def as_text(s: Statistics) -> str:
    """Aligned columns, and two lines on the whole model."""
    return "\n".join([aligned([HEADER] + _cells(s)), ""] + _footer(s))


def as_html(s: Statistics) -> str:
    """The same as a table, in the page's own style."""

    def row(cells: list[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{_escaped(cell)}</{tag}>" for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in _cells(s))
    footer = "<br>".join(map(_escaped, _footer(s))).replace("R^2", "R&sup2;")
    return f"<table><thead>{row(HEADER, 'th')}</thead><tbody>{body}</tbody></table><p>{footer}</p>"


def _escaped(text: str) -> str:
    # A notebook typesets what stands between two dollar signs, unless an element parts them.
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


class Summary(Statistics):
    """What `summarize` returns."""

    def __init__(self, model: LinearModel, fit: ExactFit) -> None:
        first = 0 if fit.intercept else 1
        self.terms = (["intercept"] + model.terms_)[first:]
        exact = fit if fit.moments.kind in (int, float) else solve(fit.moments, 0, fit.intercept)
        self.coef = Vector.unchecked(exact.coefficients()[first:])
        self.rows = fit.moments.rows
        self.df_residual = self.rows - len(fit.factors.kept)
        self.df_model = len(fit.factors.kept) - fit.intercept
        self.centered = fit.intercept  # Whether R² and F compare with the mean of y, or with 0.

        gram, one, regression = fit.gram, fit.gram.numbers.one, fit.regression
        leftover = regression.leftover if regression.leftover > gram.doubt(regression) else 0
        rss = Fraction(leftover, one) * Fraction(4) ** gram.exponents[-1]
        total = Fraction(*fit.variation(-1))
        variance = rss / self.df_residual if self.df_residual else None
        perfect = leftover <= noise(gram, regression, PERFECT_EPSILONS)

        self.residual_sd = root(variance)
        self._test_terms(fit, variance, perfect)
        self._test_model(rss, total, variance, perfect)
        self._intervals = Intervals(model, fit, variance, self.df_residual)
        self._warn(model, fit, total, perfect)

    def _test_terms(self, fit: ExactFit, variance: Fraction | None, perfect: bool) -> None:
        e, one = fit.gram.exponents, fit.gram.numbers.one
        stderr, tied = [math.nan] * fit.gram.target, fit.undetermined()
        for j, inverse in zip(fit.regression.on, fit.factors.inverse_diagonal()):
            if variance is not None and j not in tied:
                stderr[j] = root(variance * Fraction(inverse, one) / Fraction(4) ** e[j])
        self.stderr = Vector.unchecked(stderr[-len(self.terms) :])
        self.t = Vector.unchecked(
            math.nan if perfect else float(w) / error for w, error in zip(self.coef, self.stderr)
        )
        self.pvalues = Vector.unchecked(t_tails(t, self.df_residual or 1) for t in self.t)

    def _test_model(
        self, rss: Fraction, total: Fraction, variance: Fraction | None, perfect: bool
    ) -> None:
        self.r_squared = self.adjusted_r_squared = self.f_statistic = self.f_pvalue = math.nan
        if not total:
            return
        # Fixed point can leave RSS a unit from the total where the slopes explain nothing.
        explained = total - rss if abs(total - rss) * 4**FIRST_BITS > total else Fraction(0)
        self.r_squared = float(explained / total)
        if variance is not None:
            self.adjusted_r_squared = float(1 - variance * (self.rows - self.centered) / total)
            if self.df_model and perfect:
                self.f_statistic = math.inf
            elif self.df_model:
                self.f_statistic = float(explained / self.df_model / variance)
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
        """(low, high) for each coefficient."""
        t = critical_t(level, self.df_residual)
        return [(float(w) - t * e, float(w) + t * e) for w, e in zip(self.coef, self.stderr)]

    def mean_interval(self, X: Any, level: float = 0.95) -> list[tuple[float, float]]:
        """(low, high) for the mean of y at each row."""
        return self._intervals.at(X, level, None)

    def prediction_interval(
        self, X: Any, level: float = 0.95, sample_weight: Any = None
    ) -> list[tuple[float, float]]:
        """(low, high) for a new observation at each row.

        One of weight s has the variance σ² / s. The weights are on the scale of the fit's own,
        and are 1 unless given.
        """
        return self._intervals.at(X, level, 1 if sample_weight is None else sample_weight)


def _differ(own: Scalar, exact: Scalar, stderr: float) -> bool:
    """Whether the gap is more than a textbook solver's rounding. False where stderr is NaN."""
    gap = abs(float(own) - float(exact))
    return gap > 1e-3 * stderr + 1e-4 * abs(float(exact)) and bool(stderr or exact)
