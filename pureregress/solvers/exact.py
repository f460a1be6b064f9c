"""The default solver: the normal equations (ΦᵀΦ + αI) w = Φᵀy, without their rounding.

1. Sum ΦᵀΦ and Φᵀy exactly, in integers (moments.py).
2. Scale them, and write them in long fixed point (gram.py).
3. Factor as LDLᵀ (ldl.py, exact_fit.py), setting aside each dependent column (rank.py).
4. If the error bound (certainty.py) leaves a digit in doubt, go back to 2 with twice the bits.
5. Round to float, once.
"""

from __future__ import annotations

from ..runtime import PRECISION, bit_length
from ..scalars import Scalar, widest
from .certainty import FIRST_BITS, is_certain, trimming_error
from .exact_fit import ExactFit
from .moments import Moments
from .problem import Problem, Solution, Solver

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
        if is_certain(fit, fit.error + trimming_error(fit)):
            return fit
        most_bits *= 2


def solve(moments: Moments, alpha: Scalar, intercept: bool, bits: int | None = None) -> ExactFit:
    """Fit exact sums, with as many bits as it takes. Given `bits`, start from those."""
    plain, suspects = moments.unweighted or moments, None
    if alpha:  # With a penalty there is one answer, however the columns depend on each other.
        suspects = []
    elif moments.unweighted:  # One very heavy row would make any two columns look alike.
        suspects = [step.column for step in solve(plain, 0, intercept, FIRST_BITS).relations]

    if bits is None and widest([moments.kind, type(alpha)]) not in (int, float):
        bits = 0  # Fractions.
    else:
        # A column of exact numbers may differ from the others in its very last digit.
        squares = [row[-1] for row, floats in zip(plain.sums[1:-1], plain.floats[1:]) if not floats]
        bits = (bits or FIRST_BITS) + bit_length(max(squares, default=0))
    while True:
        fit = ExactFit(moments, alpha, intercept, bits)
        if fit.factor(suspects) and is_certain(fit, fit.error):
            return fit
        bits *= 2
