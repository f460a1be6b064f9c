"""Dependent columns, in words."""

from __future__ import annotations

from .fit import ExactFit

SHOWN = 8


def describe(fit: ExactFit, terms: list[str]) -> str:
    """Which columns the data cannot tell apart, and what to try."""
    names = ["the intercept"] + ["'" + term + "'" for term in terms]
    constant = sorted(fit.idle + [r.column for r in fit.relations if not any(r.on)])
    causes = []
    if constant:
        verb = "is" if len(constant) == 1 else "are"
        causes.append(f"{_listed([names[j] for j in constant])} {verb} constant")
    for relation in fit.relations:
        if any(relation.on):
            others = _listed([names[k] for k in relation.on])
            causes.append(f"{names[relation.column]} is a combination of {others}")
    if len(causes) > SHOWN:
        causes[SHOWN:] = [f"and {len(causes) - SHOWN} more columns are combinations too"]

    size, rows = len(terms) + int(fit.intercept), fit.moments.rows
    advice = "Drop a column, or use a ridge penalty (alpha)."
    if rows < size:
        advice = f"There are only {rows} rows: add more, or use a ridge penalty (alpha)."
    elif any("^" in terms[relation.column - 1] for relation in fit.relations):
        advice = "Lower the degree, or give Polynomial a center and scale if x is far from 0."
    return (
        f"the data have rank {len(fit.factors.kept)}, too low to determine {size} coefficients: "
        f"to the precision of the data, {'; '.join(causes)}. {advice}"
    )


def _listed(names: list[str]) -> str:
    if len(names) > SHOWN:
        names = names[:SHOWN] + [f"{len(names) - SHOWN} more"]
    return names[0] if len(names) == 1 else ", ".join(names[:-1]) + " and " + names[-1]
