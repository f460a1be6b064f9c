"""A fitted model as an equation that a person can copy."""

from __future__ import annotations

from typing import Any

from ..models.estimator import fit_of
from ..models.kernel_ridge import KernelModel

LONGEST_FRACTION = 200  # Characters. A longer one is shown as a decimal.


def equation(model: Any, found: dict[str, Any]) -> list[str]:
    """The fitted equation, broken into lines."""
    start = f"{found['target']} ="
    if isinstance(model, KernelModel):
        constant = f" {float(model.intercept_):.12g} +" if fit_of(model).fit_intercept else ""
        return [f"{start}{constant} sum of a[i] * k(row i, x), with k = {fit_of(model).kernel}"]
    texts = found.get("exact_coefficients")
    if not texts or max(map(len, texts)) > LONGEST_FRACTION:
        texts = [f"{float(w):.12g}" for w in found["coefficients"]]
    lines = [start]
    for i, (text, term) in enumerate(zip(texts, found["terms"])):
        part = text if i == 0 else f"- {text[1:]}" if text[0] == "-" else f"+ {text}"
        part += "" if i == 0 and fit_of(model).fit_intercept else f" * {term}"
        if i and len(lines[-1]) + len(part) > 90:
            lines.append("   ")
        lines[-1] += " " + part
    return lines
