"""The default solver: the normal equations (ΦᵀΦ + αI) w = Φᵀy, without their rounding.

1. Sum ΦᵀΦ and Φᵀy exactly, in integers (moments.py).
2. Scale them, and write them in long fixed point (gram.py).
3. Factor as LDLᵀ (ldl.py), setting aside each column that depends on earlier ones (rank.py).
4. If the error bound leaves a digit in doubt, go back to 2 with twice the bits.
5. Round to float, once.
"""

from __future__ import annotations

from typing import Any

from ..errors import PureRegressError, RankWarning, warn
from ..ratios import quotient, shifted
from ..runtime import MAX_EXPONENT, PRECISION, as_ratio, bit_length
from ..scalars import Scalar, widest
from .gram import Gram
from .ldl import LDL, Numbers, Regression
from .moments import Moments
from .problem import Problem, Solution, Solver
from .rank import is_dependent

CERTAIN_BITS = PRECISION + 32  # What each coefficient must be sure of before it is rounded.
FIRST_BITS = 2 * PRECISION + 42  # Enough unless the columns are nearly dependent.
COLUMN_BITS = 3 * PRECISION + 20  # What is kept of a column's range, until more proves needed.


class Exact(Solver):
    """The true minimum for the numbers given, rounded once. Fractions in give Fractions out.

    Where columns are dependent, it returns the minimum-norm slopes and warns.

    >>> from fractions import Fraction
    >>> from pureregress import LinearRegression
    >>> LinearRegression(solver=Exact()).fit([0, 1, 2], [Fraction(0), 1, 1]).intercept_
    Fraction(1, 6)
    """

    def __call__(self, problem: Problem) -> Solution:
        return solve_problem(problem).solution(problem.terms)


def solve_problem(problem: Problem) -> ExactFit:
    """Fit a problem. The far tails of its columns are cut, unless they turn out to matter."""
    most_bits = COLUMN_BITS
    while True:
        fit = solve(Moments.of(problem, most_bits), problem.alpha, problem.intercept)
        if fit.is_certain(fit.error + fit.trimming_error()):
            return fit
        most_bits *= 2


def solve(moments: Moments, alpha: Scalar, intercept: bool, bits: int | None = None) -> ExactFit:
    """Fit exact sums, with as many bits as it takes. Given `bits`, start from those."""
    if bits is None and widest([moments.kind, type(alpha)]) not in (int, float):
        return ExactFit(moments, alpha, intercept, 0)
    # A column of exact numbers may differ from the others in its very last digit.
    plain = moments.unweighted or moments
    exact_sums = [row[-1] for row, floats in zip(plain.sums[1:-1], plain.floats[1:]) if not floats]
    bits = (bits or FIRST_BITS) + bit_length(max(exact_sums, default=0))
    while True:
        fit = ExactFit(moments, alpha, intercept, bits)
        if fit.is_certain(fit.error):
            return fit
        bits *= 2


class ExactFit:
    """One attempt, at one precision. Column 0 is the ones, and the last column is y."""

    def __init__(self, moments: Moments, alpha: Scalar, intercept: bool, bits: int) -> None:
        self.moments, self.alpha, self.intercept = moments, alpha, intercept
        self.gram = gram = Gram(moments, alpha, Numbers(bits))
        self.factors = factors = LDL(gram.lower, gram.numbers)
        self.idle: list[int] = []  # Columns that are zero, or constant beside an intercept.
        self.relations: list[Regression] = []  # How each other dependent column depends.
        self.error: Any = None  # How many units the weights can be out by. None: out of bits.
        self._unweighted: list[int] | None = None
        self._inverse_norm = 1  # A bound on ‖G⁻¹‖.

        for j in range(0 if intercept else 1, gram.target):
            if j and self._is_idle(j):
                self.idle.append(j)
                continue
            step = factors.regress(j)
            if not alpha and self._set_aside(step):
                continue
            if step.leftover <= gram.doubt(step) << 8:
                return
            factors.keep(step)
            self._inverse_norm += gram.size(step) ** 2 * gram.numbers.one // step.leftover + 1
        self.fit = factors.regress(gram.target)
        self.error = gram.slack * self._inverse_norm * gram.size(self.fit)

    def _is_idle(self, j: int) -> bool:
        return (self.moments.spread(j) if self.intercept else self.moments.ratio(j, j))[0] == 0

    def _set_aside(self, step: Regression) -> bool:
        """Record the column's relation to the earlier ones, if it is dependent."""
        if not is_dependent(self.gram, step):
            return False
        if self.moments.unweighted:  # One very heavy row makes any two columns look alike.
            if self._unweighted is None:
                plain = solve(self.moments.unweighted, 0, self.intercept)
                self._unweighted = [relation.column for relation in plain.relations]
            if step.column not in self._unweighted:
                return False
        from .minimum_norm import without_crumbs

        self.relations.append(without_crumbs(self.gram, self.factors, step))
        return True

    def trimming_error(self) -> int:
        """How many units the weights can have moved because tiny entries were cut."""
        if not self.moments.trimmed_to:
            return 0
        root = 1 << (bit_length(self._inverse_norm) + 1) // 2
        magnified: int = self.gram.slack * root * (root + self.gram.size(self.fit))
        cut = self.moments.trimmed_to - bit_length(self.moments.rows) // 2
        return magnified << self.gram.numbers.bits >> cut

    def is_certain(self, error: int | None) -> bool:
        """Whether weights that are out by `error` units still round to the right floats."""
        if not error:
            return error is not None
        bits, e, target = self.gram.numbers.bits, self.gram.exponents, self.gram.target
        tied = [e[k] for relation in self.relations for k in [relation.column] + relation.on if k]
        if tied and bit_length(error) + FIRST_BITS + 4 * (max(tied) - min(tied)) > bits:
            return False  # The minimum norm compares columns in their own units.
        slopes_are_zero = self._is_idle(target)
        return all(
            abs(share) > error << CERTAIN_BITS
            or (slopes_are_zero and (k or not self.moments.sums[-1][-1]))
            # A weight that looks like 0 is 0 once anything else would be too small for a float.
            or bit_length(error) - bits + e[target] - e[k] < -MAX_EXPONENT - PRECISION - 4
            for k, share in zip(self.fit.on, self.fit.shares)
        )

    def weights(self) -> list[Any]:
        """The scaled weight of each column of [1 | Φ]."""
        weights = [0] * self.gram.target
        # Dropping the doubtful bits makes a true 0 exactly 0, and a true tie exactly a tie.
        doubtful = bit_length(self.error) + 1 if self.error else 0
        for k, share in zip(self.fit.on, self.fit.shares):
            weights[k] = (
                (share + (1 << doubtful - 1)) >> doubtful << doubtful if doubtful else share
            )
        if not self.relations:
            return weights
        from .minimum_norm import minimum_norm

        return minimum_norm(self.gram, weights, self.relations)

    def coefficients(self) -> list[Scalar]:
        """The intercept and then the slopes, in the data's units and kind of number."""
        e, one = self.gram.exponents, self.gram.numbers.one
        kind = widest([self.moments.kind, type(self.alpha)])
        found = []
        for j, weight in enumerate(self.weights()):
            top, bottom = as_ratio(weight)
            try:
                found.append(quotient(*shifted(top, bottom * one, e[-1] - e[j]), kind))
            except OverflowError:
                raise PureRegressError("a coefficient is too large for a float: rescale X or y")
            matters = abs(top) << PRECISION > bottom * one
            if matters and kind in (int, float) and abs(found[j]) < 0.5 ** (MAX_EXPONENT + 4):
                raise PureRegressError("a coefficient is too small for a float: rescale X or y")
        return found

    def is_deficient(self) -> bool:
        """Whether other weights fit just as well. With a penalty, none do."""
        return not self.alpha and bool(self.idle or self.relations)

    def undetermined(self) -> set[int]:
        """The columns whose weights the data leave open."""
        tied = {k for relation in self.relations for k in relation.on + [relation.column]}
        constant = [j for j in self.idle if self.moments.sums[j][j]]
        return tied | set(self.idle) | ({0} if constant else set())

    def learned(self) -> dict[str, Any]:
        """The rank, which counts the intercept. A penalised fit does not look for it."""
        return {} if self.alpha else {"rank_": len(self.factors.kept)}

    def solution(self, terms: list[str]) -> Solution:
        """The rounded answer, with a warning if it is one of many."""
        intercept, *slopes = self.coefficients()
        if self.is_deficient():
            from .deficiency import describe

            warn(describe(self, terms) + " These are the minimum-norm slopes.", RankWarning)
        return Solution(slopes, intercept, **self.learned())
