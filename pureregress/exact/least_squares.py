"""Solve the normal equations (ΦᵀΦ + αI) w = Φᵀy, and round only the answer.

In floats, rounding ΦᵀΦ can cost twice as many digits as the problem itself does. But a float is an
integer times a power of two, and Python's integers have no limit, so we need not round it.

1. Sum ΦᵀΦ and Φᵀy exactly, in integers (sums.py).
2. Scale the sums, and write them with a fixed number of bits after the point (gram_matrix.py).
3. Factor the matrix as LDLᵀ, and solve. Leave out any column that is a combination of
   earlier ones (dependent_columns.py).
4. Bound the error of the coefficients. If it could change a digit of a float, go back
   to step 2 with twice the bits.
5. Round each coefficient to a float, once.
"""

from __future__ import annotations

from typing import Any

from ..errors import PureRegressError
from ..scalars.arithmetic import dots
from ..scalars.integer_ratios import quotient, shifted
from ..scalars.number_types import INT_OR_FLOAT, widest
from ..scalars.portability import MAX_EXPONENT, PRECISION, as_ratio, bit_length
from ..scalars.type_aliases import Scalar
from .dependent_columns import has_faded, is_dependent, minimum_norm, most_noise, simplified
from .gram_matrix import LDL, Gram, Numbers, Regression
from .sums import Moments


def solve(
    moments: Moments, alpha: Scalar, intercept: bool, bits: int | None = None, reorder: bool = True
) -> ExactFit:
    """Fit the exact sums, with as many bits as it takes.

    Given `bits`, it starts from that many. Unless `reorder` is False, it may factor the columns
    in another order to save time, which changes the factors but not the coefficients.
    """
    # The candidates are the columns that may be found dependent. None stands for all of them.
    unweighted, candidates = moments.unweighted or moments, None
    if alpha:  # With a penalty there is one answer, however the columns depend on each other.
        candidates = []
    elif moments.fading:  # A column that once varied keeps its slope, even if it stops varying.
        candidates = moments.fading.suspects
    elif moments.unweighted:  # One very heavy row would make any two columns look alike.
        candidates = [step.column for step in solve(unweighted, 0, intercept, FIRST_BITS).relations]

    if bits is None and widest((moments.kind, type(alpha))) not in INT_OR_FLOAT:
        bits = 0  # Work in Fractions, which need no rounding.
    else:
        bits = (bits or FIRST_BITS) + _bits_for_integers(unweighted)
    order = _sparse_order(moments, intercept) if reorder and not moments.fading else None
    while True:
        fit = ExactFit(moments, alpha, intercept, bits)
        factored = fit.factor([] if order else candidates, order)
        if order and candidates != [] and not (factored and fit.is_far_from_dependent()):
            order = None  # Of dependent columns, the last in the user's order is the one to name.
        elif factored and is_certain(fit, fit.error):
            return fit
        else:
            bits *= 2


def _sparse_order(moments: Moments, intercept: bool) -> list[int] | None:
    """If most sums are 0, the columns with the most zeros first, which keeps L sparse."""
    sums, size = moments.sums, len(moments.sums)
    if 4 * sum([totals.count(0) for totals in sums]) < size * size:
        return None
    zeros = [sums[j].count(0) + [totals[j] for totals in sums[j:]].count(0) for j in range(size)]
    return sorted(range(0 if intercept else 1, size - 1), key=lambda j: (-zeros[j], j))


def _bits_for_integers(moments: Moments) -> int:
    """The extra bits for columns of integers, in which even the last digit counts."""
    features = range(1, len(moments.sums) - 1)
    largest = max([moments.sums[j][j] for j in features if not moments.floats[j]], default=0)
    return bit_length(largest // moments.fading.lightest if moments.fading else largest)


# Step 4: decide whether the coefficients are accurate enough to round to the right floats.
#
# If each entry of G has an error of δ, the solution of Gw = g has an error of about
# ‖G⁻¹‖ δ (1 + ‖w‖). A coefficient is certain if it is far larger than that bound. One that is not
# may be truly 0, and we prove that it rounds to 0 by iterative refinement.
#
# All sizes here are in units of the fixed point, for the scaled matrix, whose diagonal is about 1.


CERTAIN_BITS = PRECISION + 32  # The correct bits that a coefficient needs before it is rounded.
FIRST_BITS = 2 * PRECISION + 42  # Enough for that, unless the columns are nearly dependent.
ZERO_EXPONENT = -MAX_EXPONENT - PRECISION - 4  # Below this power of two, a number rounds to 0.


def trimming_error(fit: ExactFit) -> int:
    """A bound on the error of the coefficients from truncating the columns' tiniest entries.

    Changing the columns by δ moves least squares by δ (√‖G⁻¹‖ (1 + ‖w‖) + ‖G⁻¹‖ ‖r‖). Scaled, the
    residual r is at most about 1 long.
    """
    moments, gram = fit.moments, fit.gram
    if not moments.trimmed_to:
        return 0
    root = 1 << (bit_length(fit.inverse_norm) + 1) // 2
    magnified: int = gram.entry_error * root * (gram.size(fit.regression) + root)
    kept_bits = max(moments.trimmed_to - bit_length(moments.rows) // 2, 0)  # δ adds N errors.
    return ((magnified << gram.numbers.bits) >> kept_bits) + 1  # Rounded up, so never 0.


def _minimum_norm_is_certain(fit: ExactFit, error: int) -> bool:
    """Whether the minimum-norm solution, which takes further steps, has enough correct bits."""
    bits, e = fit.gram.numbers.bits, fit.gram.exponents
    related = {k for relation in fit.relations for k in [relation.column] + relation.on}
    # Those steps undo the scaling of the columns and square it, which uses up bits.
    scales = [e[k] for k in related if k]
    if scales and bit_length(error) + FIRST_BITS + 4 * (max(scales) - min(scales)) > bits:
        return False
    # They also take a sum that cancels to be 0, which is safe only if no tiny entry was lost.
    longest = max(bit_length(row[-1]) for row in fit.moments.sums) // 2
    if error == fit.error and longest + CERTAIN_BITS < 2 * bits // 3:
        return True
    return all(abs(w) > error << CERTAIN_BITS for k, w in enumerate(fit.weights()) if k in related)


def is_certain(fit: ExactFit, error: int) -> bool:
    """Whether coefficients with this error bound still round to the right floats."""
    if not error:  # Fractions have no error.
        return True
    if fit.relations and not _minimum_norm_is_certain(fit, error):
        return False
    large = error << CERTAIN_BITS
    return min(map(abs, fit.regression.coefficients), default=0) > large or _are_zero(fit, error)


def _are_zero(fit: ExactFit, error: int) -> bool:
    """Whether each coefficient that is not far above the error bound must round to 0."""
    bits, e = fit.gram.numbers.bits, fit.gram.exponents

    def missing_bits(k: int) -> int:
        """How many more bits would show that this coefficient, which looks like 0, rounds to 0."""
        if fit.is_constant(-1) and (k or not fit.moments.sums[-1][-1]):  # y is constant.
            return 0
        exponent = bit_length(error) - bits + e[-1] - e[k]  # Of the error, in the data's units.
        return max(exponent + 1 - ZERO_EXPONENT, 0)

    weights = zip(fit.regression.on, fit.regression.coefficients)
    small = [k for k, weight in weights if abs(weight) <= error << CERTAIN_BITS and missing_bits(k)]
    if not small or error > fit.error:  # Refining cannot bring back truncated entries.
        return not small
    return stay_zero(fit, set(small), max(map(missing_bits, small)) + 2)


def stay_zero(fit: ExactFit, columns: set[int], more_bits: int) -> bool:
    """Whether the coefficients of these columns are 0 for `more_bits` beyond the fit's own.

    Floats reach down to 2⁻¹⁰⁷⁴, so this takes over a thousand bits of w. Factoring with that many
    would cost M³ long multiplications. But the error e of w solves Ge = g − Gw, so the factors that
    we have give the next bits of w in M² steps, again and again. This is iterative refinement. Only
    the residual g − Gw needs G with all the bits.
    """
    on, bits = fit.regression.on, fit.gram.numbers.bits
    gain = bits - bit_length(2 * len(on) * fit.error)  # The correct bits that each round adds.

    def looks_zero(step: list[int]) -> bool:
        return all(abs(w) <= fit.error for k, w in zip(on, step) if k in columns)

    if 2 * gain < bits or not looks_zero(fit.regression.coefficients):
        return False
    long_bits = 2 * bits + more_bits + gain
    lower = Gram(fit.moments, fit.alpha, Numbers(long_bits)).lower
    G = [[lower[i][j] if j < i else lower[j][i] for j in on] for i in on]
    residual, step = [lower[-1][i] << bits for i in on], fit.regression.coefficients
    for _ in range(0, more_bits, gain):
        step = [0 if k in columns else w for k, w in zip(on, step)]
        residual = [(r - fitted) << gain for r, fitted in zip(residual, dots(G, step))]
        step = fit.factors.solve([r >> long_bits for r in residual])[0]
        if not looks_zero(step):
            return False
    return True


# Steps 3 and 5: one attempt at the solution, with a given number of bits, and what it found.
# Besides the coefficients, a fit knows which columns the data cannot tell apart. `describe` puts
# that into words for a warning.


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
