"""The default solver, which passes a problem's exact sums to the code in exact/."""

from __future__ import annotations

from ..errors import RankWarning, warn
from ..exact.dependent_columns import factored
from ..exact.least_squares import ExactFit, rounded_weights, solve
from ..exact.rank_message import cure, describe
from ..exact.wide_ridge import WideRidge
from ..scalars.arithmetic import norm
from ..scalars.integer_ratios import Integers
from ..scalars.long_floats import LongFloat, with_enough_digits
from ..scalars.number_types import exact_kind
from ..scalars.portability import EPSILON
from ..scalars.type_aliases import Scalar
from .problem import Problem, Solution, Solver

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
            return wide_solution(problem)
        if problem.alpha and problem.is_coarse:
            _warn_of_fitted_noise(problem)
        fit = solve(problem.equations(problem.alpha))
        solution = solution_of(fit)
        warn_of_rank(fit, problem.terms)
        return solution


def is_wide(problem: Problem) -> bool:
    """Whether ridge is quicker with an unknown for each row than with one for each feature."""
    return len(problem.features) > problem.rows + WIDE


def wide_solution(problem: Problem) -> Solution:
    """Solve ridge by the dual."""
    dual = WideRidge(problem.integers(0, problem.rows), problem.whole_weights(), problem.intercept)
    weights = dual.weights(problem.alpha, exact_kind(problem.kind, LongFloat))
    return unrounded_solution(rounded_weights(weights, problem.kind, dual.squares), weights, None)


def solution_of(fit: ExactFit) -> Solution:
    """What a model keeps of an exact fit."""
    return unrounded_solution(fit.coefficients(), fit.weights, fit.rank())


def unrounded_solution(rounded: list[Scalar], weights: Integers, rank: int | None) -> Solution:
    """A solution that holds its intercept and slopes both rounded and unrounded."""
    solution = Solution(rounded[1:], rounded[0], rank)
    solution.unrounded = weights
    return solution


def warn_of_rank(fit: ExactFit, terms: list[str]) -> None:
    """Warn if other coefficients fit just as well."""
    if fit.is_deficient():
        choice = ". Many fits are equally good. This one has the smallest (minimum-norm) slopes"
        warn(describe(fit.system, terms) + choice, RankWarning, cure(fit.system, terms))


def _warn_of_fitted_noise(problem: Problem) -> None:
    """Warn of dependent columns if the penalty is too small to outweigh float32's rounding."""
    coarsest = max(column.coarseness for column in problem.inputs) * EPSILON
    longest = max(norm(column.to(float)) for column in problem.features or [problem.y])
    if problem.alpha < coarsest * longest * longest and len(problem.features) < problem.rows:
        plain = with_enough_digits(lambda: factored(problem.equations(0)))
        if any(any(relation.on) for relation in plain.relations):
            cause = describe(plain, problem.terms)
            cause += f". alpha={problem.alpha} is so small that it may fit noise"
            warn(cause, RankWarning, cure(plain, problem.terms))
