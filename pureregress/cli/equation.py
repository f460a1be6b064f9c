"""A fitted model as an equation that a person can copy.

Copied as printed, it must give what `predict` gives. So we try its rounded coefficients across the
range of the data. If they lose the curve, we write it about a round point, or with more digits.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..core.vector import Vector
from ..errors import PureRegressError
from ..export.accuracy import SMALL, TOO_LARGE, Trial
from ..export.expressions import Form
from ..export.simulation import DOUBLE
from ..models.estimator import fit_of
from ..models.fit_record import Fit

LONGEST_FRACTION = 200  # Characters. A longer one is shown as a decimal.
USUAL_DIGITS = 12
ALL_DIGITS = 17  # These give any double back.
LINE_LENGTH = 90
NO_EQUATION = (
    "no equation is shown, because its terms cancel and a calculator would lose their sum.",
    "    Use --save and `pureregress predict`, or fit with fewer terms or a larger --alpha.",
)


def equation(model: Any, found: dict[str, Any]) -> list[str]:
    """The fitted equation, broken into lines."""
    start = f"{found['target']} ="
    fit = fit_of(model)
    fractions = found.get("exact_coefficients")
    if fractions and max(map(len, fractions)) > LONGEST_FRACTION:
        fractions = None
    form, digits = _right_form(model, ALL_DIGITS if fractions else USUAL_DIGITS) or (None, 0)
    if hasattr(form or fit, "kernel"):
        constant = f" {float(fit.intercept):.{digits or USUAL_DIGITS}g} +" * fit.fit_intercept
        return [f"{start}{constant} sum of a[i] * k(row i, x), with k = {fit.kernel}"]
    if form is fit or (fractions and not form):
        texts = fractions or [f"{float(w):.{digits}g}" for w in found["coefficients"]]
        terms = [""] * fit.fit_intercept + fit.terms
        return _lines(start, list(zip(texts, terms)))
    if not form:
        return [f"{found['target']}: {NO_EQUATION[0]}", NO_EQUATION[1]]
    pairs = [(form.intercept, "")] + [(w, term) for w, term in zip(form.coef, form.terms) if w]
    return _lines(start, [(f"{w:.{digits}g}", term) for w, term in pairs])


def _right_form(model: Any, first_digits: int) -> tuple[Fit, int] | None:
    """The plainest form of the model that is right, and how many digits it needs."""
    try:
        trial = Trial(model)
    except PureRegressError:  # Its numbers are past the range of doubles, or `predict` refuses.
        return None
    for fit, digits, allowed in _candidates(trial, first_digits):
        if trial.error(Form(_as_printed(fit, digits)), DOUBLE) <= allowed:
            return fit, digits
    return None


def _candidates(trial: Trial, first_digits: int) -> Iterator[tuple[Fit, int, float]]:
    """Each form with a number of digits and the error that it may have, the plainest first."""
    yield trial.fit, first_digits, SMALL
    for digits in range(USUAL_DIGITS, ALL_DIGITS):
        yield trial.rewritten.fit, digits, SMALL
    yield trial.rewritten.fit, ALL_DIGITS, TOO_LARGE
    yield trial.fit, ALL_DIGITS, TOO_LARGE


def _as_printed(fit: Fit, digits: int) -> Fit:
    """The fit with its printed numbers rounded. Those of a kernel's rows are not printed."""
    intercept = float(f"{float(fit.intercept):.{digits}g}")
    if hasattr(fit, "kernel"):
        return fit.replace(intercept=intercept)
    coef = [float(f"{float(w):.{digits}g}") for w in fit.coef]
    return fit.replace(intercept=intercept, coef=Vector.unchecked(coef))


def _lines(start: str, parts: list[tuple[str, str]]) -> list[str]:
    """The sum of these coefficients, each times its term. The intercept's term is empty."""
    lines = [start]
    for i, (text, term) in enumerate(parts):
        part = text if i == 0 else f"- {text[1:]}" if text[0] == "-" else f"+ {text}"
        part += f" * {term}" if term else ""
        if i and len(lines[-1]) + len(part) > LINE_LENGTH:
            lines.append("   ")
        lines[-1] += " " + part
    return lines
