"""The report on a fit, as text or as JSON."""

from __future__ import annotations

import json
import math
from fractions import Fraction
from typing import Any

from ..inference.summary import summarize
from ..models.estimator import fit_of
from ..models.fit_record import Fit
from ..models.kernel_ridge import KernelModel
from ..progress import note
from ..tables.cells import short
from ..tables.column_types import UsedColumn
from ..text_output import printable
from .equation import equation
from .fitted_table import Fitted

STATISTICS = "stderr t pvalues r_squared adjusted_r_squared residual_sd f_statistic f_pvalue"


def facts(fitted: Fitted) -> dict[str, Any]:
    """The fields of the JSON object, and the `summary` where there is one."""
    model: Any = fitted.model
    selection = fitted.selection
    is_kernel = isinstance(model, KernelModel)
    terms = [f"k(row {i + 1}, x)" for i in range(fitted.rows)] if is_kernel else model.terms_
    weights = [model.intercept_, *(model.dual_coef_ if is_kernel else model.coef_)]
    first = 0 if fit_of(model).fit_intercept else 1
    found: dict[str, Any] = {
        "target": selection.target.name,
        "features": [column.name for column in selection.features],
        "dropped_columns": list(selection.dropped),
        "rows_used": fitted.rows,
        "rows_dropped": selection.survey.rows - fitted.rows,
        "alpha": fit_of(model).alpha,
        "terms": ["intercept", *terms][first:],
        "coefficients": weights[first:],
    }
    if is_kernel and hasattr(model.kernel, "gamma"):
        found["gamma"] = model.kernel.gamma
    if isinstance(model.intercept_, Fraction):
        found["exact_coefficients"] = list(map(str, weights[first:]))
    if hasattr(model, "alpha_") and model.alpha_ in (model.alphas_[0], model.alphas_[-1]):
        note(f"the best alpha, {float(model.alpha_):g}, is the smallest or the largest one tried")

    if is_kernel or fit_of(model).alpha:
        score = (
            _r_squared(fit_of(fitted.stream)) if fitted.stream else model.score(fitted.X, fitted.y)
        )
        return {**found, "r_squared": score}
    summary = summarize(fitted.stream) if fitted.stream else summarize(model, fitted.X, fitted.y)
    found.update({name: getattr(summary, name) for name in STATISTICS.split()})
    return {**found, "r_squared_centered": summary.centered, "summary": summary}


def _r_squared(fit: Fit) -> float:
    """R² of a stream, from its sums alone."""
    assert fit.unrounded  # A stream always has them.
    rss = Fraction(*fit.sums.residual_squares(fit.unrounded))
    total = Fraction(*fit.sums.spread(-1))
    if not total:
        note("R^2 is undefined (NaN), because the target is constant", "warning")
    return float(1 - rss / total) if total else math.nan


def as_json(found: dict[str, Any]) -> str:
    """The report as one JSON object. A value that is undefined or infinite is null."""

    def written(value: Any) -> Any:
        if isinstance(value, (str, int)):
            return value
        if hasattr(value, "__iter__"):
            return list(map(written, value))
        return float(value) if math.isfinite(value) else None

    fields = {name: written(value) for name, value in found.items() if name != "summary"}
    return json.dumps(fields, indent=2)


def remarks(fitted: Fitted) -> list[str]:
    """What was left out and why, and what was chosen for the user."""
    selection = fitted.selection
    lines = [f"dropped column {short(name)}: {why}" for name, why in selection.dropped.items()]
    missing = selection.survey.rows - fitted.rows
    if missing:
        rows = "1 row" if missing == 1 else f"{missing} rows"
        lines.append(f"dropped {rows} with missing values, in {selection.gaps()}")
    for use in selection.features:
        if use.is_date:
            zone = ", in UTC" if use.has_zone else ""
            lines.append(f"{short(use.name)} counts in days since 1970-01-01{zone}")
    if fitted.gamma:
        lines.append(f"gamma: {fitted.gamma:.12g}, from the spread of the features")
    if not selection.source.header:
        lines.append("the first row is data, so the columns are named c1, c2 and so on")
    return lines


def _described(column: UsedColumn) -> str:
    """A feature's name and, if it is text, the level that the others are compared with."""
    if not column.levels:
        return short(column.name)
    first = short(column.levels[0]) or "blank"
    coding = "every level" if column.every_level else f"compared with {first}"
    return f"{short(column.name)} (text, {coding})"


def as_text(fitted: Fitted, found: dict[str, Any]) -> str:
    """The report as text, with the equation and the table of coefficients."""
    lines = [
        f"target: {short(found['target'])}",
        f"features: {', '.join(map(_described, fitted.selection.features))}",
        f"rows used: {fitted.rows}",
        *remarks(fitted),
        "",
        *equation(fitted.model, found),
        "",
    ]
    closing = found.get("summary") or (
        f"alpha {float(found['alpha']):g}; R^2 on these rows {float(found['r_squared']):.6g}\n"
        "A penalised fit has no standard errors or p values."
    )
    return "\n".join([*map(printable, lines), str(closing)])
