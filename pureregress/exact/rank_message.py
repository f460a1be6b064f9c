"""Words for a fit whose columns depend on each other."""

from ..advice import ADD_ROWS, DROP_COLUMN, LOWER_DEGREE
from .dependent_columns import Factored

SHOWN = 8  # A message names no more than this many columns in a list.


def describe(fit: Factored, terms: list[str]) -> str:
    """Say which columns the data cannot tell apart."""
    names = ["the intercept"] + ["'" + term + "'" for term in terms]
    constant = sorted(fit.constant_columns + [r.column for r in fit.relations if not any(r.on)])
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
    size = len(terms) + int(fit.equations.intercept)
    rows = f". There are only {fit.moments.rows} rows" if fit.moments.rows < size else ""
    return (
        f"the data have rank {len(fit.factors.columns)}, too low to determine {size} coefficients: "
        f"to the precision of the data, {'; '.join(causes)}{rows}"
    )


def cure(fit: Factored, terms: list[str]) -> str:
    """Say what to try."""
    if fit.moments.rows < len(terms) + int(fit.equations.intercept):
        return ADD_ROWS
    is_power = any("^" in terms[relation.column - 1] for relation in fit.relations)
    return LOWER_DEGREE if is_power else DROP_COLUMN


def _listed(names: list[str]) -> str:
    """The names as a phrase, such as "a, b and c"."""
    if len(names) > SHOWN:
        names = names[:SHOWN] + [f"{len(names) - SHOWN} more"]
    return names[0] if len(names) == 1 else ", ".join(names[:-1]) + " and " + names[-1]
