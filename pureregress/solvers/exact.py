"""The default solver, which passes a problem's exact sums to the code in exact/."""

from __future__ import annotations

from ..errors import RankWarning, warn
from ..exact.least_squares import ExactFit, describe, is_certain, solve, trimming_error
from ..exact.ridge_dual import Wide
from ..scalars.arithmetic import norm
from ..scalars.portability import EPSILON, PRECISION
from .problem import Problem, Solution, Solver

COLUMN_BITS = 3 * PRECISION + 20  # The bits kept below a column's largest entry, at first.
WIDE = 10  # With this many more features than rows, the dual is quicker.


class Exact(Solver):
    """Solve the normal equations with no rounding error, and round only the answer.

    This is the default solver, and it takes no arguments. Each coefficient is the float nearest to
    the true solution for the numbers given. If the data hold Fractions, so does the answer.

    If some columns are combinations of others, many sets of slopes fit equally well. It then
    returns the set with the least sum of squares, and gives a `RankWarning` that names the columns.

    >>> from fractions import Fraction
    >>> from pureregress import LinearRegression
    >>> LinearRegression(solver=Exact()).fit([0, 1, 2], [Fraction(0), 1, 1]).intercept_
    Fraction(1, 6)
    """

    def __call__(self, problem: Problem) -> Solution:
        """Solve a problem. A model calls this from its `fit`.

        Args:
            problem: The checked data and settings, which the model prepares.

        Returns:
            The slopes, the intercept and, if there is no penalty, the rank.
        """
        if problem.alpha and is_wide(problem):
            columns = problem.integers(0, problem.rows)
            dual = Wide(columns, problem.whole_weights(), problem.intercept)
            intercept, *slopes = dual.coefficients(problem.alpha, problem.kind)
            return Solution(slopes, intercept)
        if problem.alpha and problem.is_coarse:
            _warn_of_fitted_noise(problem)
        return rounded(solve_problem(problem), problem.terms)


def _warn_of_fitted_noise(problem: Problem) -> None:
    """Warn of dependent columns if the penalty is too small to outweigh float32's rounding."""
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
    """Fit a problem. Its columns' tiniest entries are truncated, unless they prove to matter."""
    most_bits = COLUMN_BITS
    while True:
        fit = solve(problem.moments(most_bits), problem.alpha, problem.intercept, bits)
        if not fit.moments.trimmed_to or is_certain(fit, fit.error + trimming_error(fit)):
            return fit
        most_bits *= 2


def rounded(fit: ExactFit, terms: list[str]) -> Solution:
    """The rounded coefficients, with a warning if others fit just as well."""
    intercept, *slopes = fit.coefficients()
    if fit.is_deficient():
        warn(
            describe(fit, terms)
            + " Many fits are equally good. This one has the smallest (minimum-norm) slopes.",
            RankWarning,
        )
    return Solution(slopes, intercept, fit.rank())
