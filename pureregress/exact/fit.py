"""One attempt at the exact solution, with a given number of bits, and what it found.

Besides the coefficients, a fit knows which columns the data cannot tell apart. `describe` puts
that into words for a warning.
"""

from __future__ import annotations

from typing import Any

from ..errors import PureRegressError
from ..scalars.integer_ratios import quotient, shifted
from ..scalars.number_types import INT_OR_FLOAT, widest
from ..scalars.portability import MAX_EXPONENT, PRECISION, as_ratio, bit_length
from ..scalars.type_aliases import Scalar
from .dependent_columns import has_faded, is_dependent, minimum_norm, most_noise, simplified
from .gram_matrix import Gram
from .ldl import LDL, Numbers, Regression
from .sums import Moments

TINY = 0.5 ** (MAX_EXPONENT + 4)  # A float this small has lost digits to underflow.
SHOWN = 8  # A warning names no more than this many columns in a list.


class ExactFit:
    """The regression of y on [1 | Φ]. Column 0 is the ones, and the last column is y."""

    def __init__(self, moments: Moments, alpha: Scalar, intercept: bool, bits: int) -> None:
        self.moments, self.alpha, self.intercept = moments, alpha, intercept
        self.gram = Gram(moments, alpha, Numbers(bits))
        self.factors = LDL(self.gram.lower, self.gram.numbers)
        self.constant_columns: list[int] = []  # With no intercept, only columns of zeros.
        self.relations: list[Regression] = []  # Each other dependent column, as a combination.
        self.inverse_norm = 1  # A bound on ‖G⁻¹‖: the sum of ‖(coefficients, 1)‖² / RSS.

    def factor(self, candidates: list[int] | None, order: list[int] | None = None) -> bool:
        """Factor the columns in this order, and regress y on them. Return False if bits run short.

        Only the `candidates` may be found dependent, or any column if that is None. Afterwards,
        `regression` holds the coefficients, and `error` bounds the error of each, in units.
        """
        gram, factors = self.gram, self.factors
        least_pivot = 100 * gram.entry_error  # A pivot needs a few correct digits.
        near_zero = most_noise(gram) + least_pivot
        for j in order or range(0 if self.intercept else 1, gram.target):
            if j and self.is_constant(j):
                self.constant_columns.append(j)
                continue
            step = factors.regress(j)
            size = gram.size(step)
            if step.rss <= near_zero * size * size and self._is_dependent(step, candidates):
                self.relations.append(simplified(gram, factors, step))
            elif step.rss > least_pivot * size * size:
                factors.keep(step)
                self.inverse_norm += size * size * gram.numbers.one // step.rss + 1
            else:
                return False
        self.regression = factors.regress(gram.target)
        self.error: int = gram.entry_error * self.inverse_norm * gram.size(self.regression)
        return True

    def _is_dependent(self, step: Regression, candidates: list[int] | None) -> bool:
        if (candidates is None or step.column in candidates) and is_dependent(self.gram, step):
            return True
        return has_faded(self.gram, step, self.moments)

    def is_far_from_dependent(self) -> bool:
        """Whether no column could be found dependent, in whatever order they were taken.

        A regression with coefficients v has a residual sum of squares of at least ‖v‖² / ‖G⁻¹‖,
        and its size² is at most 4M ‖v‖² for M columns.
        """
        gram = self.gram
        limit = 4 * gram.target * (most_noise(gram) + gram.entry_error)
        return bool(self.inverse_norm * limit < gram.numbers.one)

    def variation(self, j: int) -> tuple[int, int]:
        """A column's sum of squares, as a ratio: about its mean, or with no intercept, about 0."""
        return self.moments.spread(j) if self.intercept else self.moments.ratio(j, j)

    def is_constant(self, j: int) -> bool:
        """Whether a column is exactly 0 or, if there is an intercept, exactly constant."""
        sums, total = self.moments.sums, self.moments.sums[j][0]
        return sums[j][j] * sums[0][0] == total * total if self.intercept else not sums[j][j]

    def weights(self) -> list[Any]:
        """The coefficient of each scaled column of [1 | Φ], in fixed point."""
        weights, step, error_bits = [0] * self.gram.target, self.regression, bit_length(self.error)
        for i in range(len(step.on)):
            weights[step.on[i]] = _without_error_bits(step.coefficients[i], error_bits)
        if not self.relations:
            return weights
        error = self.error * self.gram.entry_error  # Finding the minimum norm adds some error.
        shortest = minimum_norm(self.gram, weights, self.relations)
        error_bits, large = bit_length(error), error << 2 * PRECISION
        return [_without_error_bits(w, error_bits) if abs(w) > large else w for w in shortest]

    def coefficients(self) -> list[Scalar]:
        """The intercept and then the slopes, in the data's units and kind of number."""
        e, one, found = self.gram.exponents, self.gram.numbers.one, []
        kind, weights = widest((self.moments.kind, type(self.alpha))), self.weights()
        for j in range(len(weights)):
            top, bottom = as_ratio(weights[j])
            found.append(coefficient(top, bottom * one, e[-1] - e[j], kind))
        return found

    def is_deficient(self) -> bool:
        """Whether other coefficients fit just as well. With a penalty, none do."""
        return not self.alpha and bool(self.constant_columns or self.relations)

    def undetermined(self) -> set[int]:
        """The columns whose coefficients the data do not determine."""
        related = {k for relation in self.relations for k in relation.on + [relation.column]}
        constant = [j for j in self.constant_columns if self.moments.sums[j][j]]
        return related | set(self.constant_columns) | ({0} if constant else set())

    def rank(self) -> int | None:
        """The rank, which counts the intercept. A penalised fit does not look for it."""
        return None if self.alpha else len(self.factors.kept)


def _without_error_bits(weight: Any, error_bits: int) -> Any:
    """Round off the bits that may be wrong, so that a true 0, or a true tie, is exactly that."""
    return ((weight >> error_bits) + 1) >> 1 << (error_bits + 1) if error_bits else weight


def coefficient(top: int, bottom: int, exponent: int, kind: type) -> Scalar:
    """Undo the scaling of a coefficient: top / bottom × 2^exponent, rounded once."""
    try:
        numerator, denominator = shifted(top, bottom, exponent)
        found = quotient(numerator, denominator, kind)
    except OverflowError:
        raise PureRegressError("a coefficient is too large for a float: rescale X or y")
    if kind in INT_OR_FLOAT and abs(found) < TINY and abs(top) << PRECISION > bottom:
        raise PureRegressError("a coefficient is too small for a float: rescale X or y")
    return found


def describe(fit: ExactFit, terms: list[str]) -> str:
    """Say which columns the data cannot tell apart, and what to try."""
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
    """The names as a phrase, such as "a, b and c"."""
    if len(names) > SHOWN:
        names = names[:SHOWN] + [f"{len(names) - SHOWN} more"]
    return names[0] if len(names) == 1 else ", ".join(names[:-1]) + " and " + names[-1]
