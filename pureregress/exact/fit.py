"""One attempt of the exact solver, at one precision."""

from __future__ import annotations

from typing import Any

from ..errors import PureRegressError
from ..scalars.integer_ratios import quotient, shifted
from ..scalars.number_types import INT_OR_FLOAT, widest
from ..scalars.portability import MAX_EXPONENT, PRECISION, as_ratio, bit_length
from ..scalars.type_aliases import Scalar
from .dependent_columns import has_faded, is_dependent, minimum_norm, most_noise, without_crumbs
from .gram_matrix import Gram
from .ldl import LDL, Numbers, Regression
from .sums import Moments

TINY = 0.5 ** (MAX_EXPONENT + 4)  # A float this small has lost digits.


class ExactFit:
    """The regression of y on [1 | Φ]. Column 0 is the ones, and the last column is y."""

    def __init__(self, moments: Moments, alpha: Scalar, intercept: bool, bits: int) -> None:
        self.moments, self.alpha, self.intercept = moments, alpha, intercept
        self.gram = Gram(moments, alpha, Numbers(bits))
        self.factors = LDL(self.gram.lower, self.gram.numbers)
        self.idle: list[int] = []  # Columns that are zero, or constant beside an intercept.
        self.relations: list[Regression] = []  # How each other dependent column depends.
        self.inverse_norm = 1  # A bound on ‖G⁻¹‖: the sum of ‖(shares, 1)‖² / leftover.

    def factor(self, suspects: list[int] | None) -> bool:
        """Take in the columns, and then regress y on them. False if the bits do not suffice.

        If there are `suspects`, no other column may be found dependent.
        """
        gram, factors = self.gram, self.factors
        unsure = 100 * gram.slack  # A pivot needs a few sure digits.
        doubtful = most_noise(gram) + unsure
        for j in range(0 if self.intercept else 1, gram.target):
            if j and self.is_idle(j):
                self.idle.append(j)
                continue
            step = factors.regress(j)
            size = gram.size(step)
            if step.leftover <= doubtful * size * size and self._is_dependent(step, suspects):
                self.relations.append(without_crumbs(gram, factors, step))
            elif step.leftover > unsure * size * size:
                factors.keep(step)
                self.inverse_norm += size * size * gram.numbers.one // step.leftover + 1
            else:
                return False
        self.regression = factors.regress(gram.target)
        self.error: int = gram.slack * self.inverse_norm * gram.size(self.regression)
        return True

    def _is_dependent(self, step: Regression, suspects: list[int] | None) -> bool:
        if (suspects is None or step.column in suspects) and is_dependent(self.gram, step):
            return True
        return has_faded(self.gram, step, self.moments)

    def variation(self, j: int) -> tuple[int, int]:
        """A column's sum of squares, as a ratio: about its mean, or with no intercept, about 0."""
        return self.moments.spread(j) if self.intercept else self.moments.ratio(j, j)

    def is_idle(self, j: int) -> bool:
        """Whether a column is exactly zero or, beside an intercept, exactly constant."""
        sums, total = self.moments.sums, self.moments.sums[j][0]
        return sums[j][j] * sums[0][0] == total * total if self.intercept else not sums[j][j]

    def weights(self) -> list[Any]:
        """The scaled weight of each column of [1 | Φ]."""
        weights, step, doubtful = [0] * self.gram.target, self.regression, bit_length(self.error)
        for i in range(len(step.on)):
            weights[step.on[i]] = _sure_part(step.shares[i], doubtful)
        if not self.relations:
            return weights
        error = self.error * self.gram.slack  # Its own solve adds to that of the weights.
        shortest = minimum_norm(self.gram, weights, self.relations)
        doubtful, large = bit_length(error), error << 2 * PRECISION
        return [_sure_part(w, doubtful) if abs(w) > large else w for w in shortest]

    def coefficients(self) -> list[Scalar]:
        """The intercept and then the slopes, in the data's units and kind of number."""
        e, one, found = self.gram.exponents, self.gram.numbers.one, []
        kind, weights = widest((self.moments.kind, type(self.alpha))), self.weights()
        for j in range(len(weights)):
            top, bottom = as_ratio(weights[j])
            found.append(coefficient(top, bottom * one, e[-1] - e[j], kind))
        return found

    def is_deficient(self) -> bool:
        """Whether other weights fit just as well. With a penalty, none do."""
        return not self.alpha and bool(self.idle or self.relations)

    def undetermined(self) -> set[int]:
        """The columns whose weights the data leave open."""
        tied = {k for relation in self.relations for k in relation.on + [relation.column]}
        constant = [j for j in self.idle if self.moments.sums[j][j]]
        return tied | set(self.idle) | ({0} if constant else set())

    def rank(self) -> int | None:
        """The rank, which counts the intercept. A penalised fit does not look for it."""
        return None if self.alpha else len(self.factors.kept)


def _sure_part(weight: Any, doubtful: int) -> Any:
    """Dropping the doubtful bits makes a true 0 exactly 0, and a true tie exactly a tie."""
    return ((weight >> doubtful) + 1) >> 1 << (doubtful + 1) if doubtful else weight


def coefficient(top: int, bottom: int, exponent: int, kind: type) -> Scalar:
    """The scaled weight top / bottom, times 2^exponent, rounded once."""
    try:
        numerator, denominator = shifted(top, bottom, exponent)
        found = quotient(numerator, denominator, kind)
    except OverflowError:
        raise PureRegressError("a coefficient is too large for a float: rescale X or y")
    if kind in INT_OR_FLOAT and abs(found) < TINY and abs(top) << PRECISION > bottom:
        raise PureRegressError("a coefficient is too small for a float: rescale X or y")
    return found


# Dependent columns, in words.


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
