"""The default solver, which hands a problem's exact sums to exact/."""

from __future__ import annotations

from ..errors import RankWarning, warn
from ..exact.error_bound import is_certain, trimming_error
from ..exact.fit import ExactFit, describe
from ..exact.ridge_dual import Wide
from ..exact.solve import solve
from ..scalars.arithmetic import norm
from ..scalars.portability import EPSILON, PRECISION
from .problem import Problem, Solution, Solver

COLUMN_BITS = 3 * PRECISION + 20  # What is kept of a column's range, until more proves needed.
WIDE = 10  # With this many more features than rows, the dual repays its setting up.


class Exact(Solver):
    """The true minimum for the numbers given, rounded once. Fractions in give Fractions out.

    Where columns are dependent, it returns the minimum-norm slopes and warns.

    >>> from fractions import Fraction
    >>> from pureregress import LinearRegression
    >>> LinearRegression(solver=Exact()).fit([0, 1, 2], [Fraction(0), 1, 1]).intercept_
    Fraction(1, 6)
    """

    def __call__(self, problem: Problem) -> Solution:
        if problem.alpha and is_wide(problem):
            columns = problem.integers(0, problem.rows)
            dual = Wide(columns, problem.whole_weights(), problem.intercept)
            intercept, *slopes = dual.coefficients(problem.alpha, problem.kind)
            return Solution(slopes, intercept)
        if problem.alpha and problem.is_coarse:
            _warn_of_fitted_noise(problem)
        return rounded(solve_problem(problem), problem.terms)


def _warn_of_fitted_noise(problem: Problem) -> None:
    """A penalty hides that columns are dependent, unless it is lost in float32's rounding."""
    coarsest = max(column.coarseness for column in problem.inputs) * EPSILON
    longest = max(norm(column.to(float)) for column in problem.features or [problem.y])
    if problem.alpha < coarsest * longest * longest and len(problem.features) < problem.rows:
        plain = solve(problem.moments(), 0, problem.intercept)
        if any(any(relation.on) for relation in plain.relations):
            message = describe(plain, problem.terms)
            warn(f"{message} alpha={problem.alpha} is so small that it may fit noise.", RankWarning)


def is_wide(problem: Problem) -> bool:
    """Whether ridge is quicker with an unknown for each row than with one for each feature."""
    return len(problem.features) > problem.rows + WIDE


def solve_problem(problem: Problem, bits: int | None = None) -> ExactFit:
    """Fit a problem. The far tails of its columns are cut, unless they turn out to matter."""
    most_bits = COLUMN_BITS
    while True:
        fit = solve(problem.moments(most_bits), problem.alpha, problem.intercept, bits)
        if not fit.moments.trimmed_to or is_certain(fit, fit.error + trimming_error(fit)):
            return fit
        most_bits *= 2


def rounded(fit: ExactFit, terms: list[str]) -> Solution:
    """The rounded answer, with a warning if it is one of many."""
    intercept, *slopes = fit.coefficients()
    if fit.is_deficient():
        warn(describe(fit, terms) + " These are the minimum-norm slopes.", RankWarning)
    return Solution(slopes, intercept, fit.rank())
