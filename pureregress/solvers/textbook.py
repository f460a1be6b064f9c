"""A problem as the textbook writes it, and the check that keeps the textbook's solvers honest.

Those solvers round at every step, and on hard data they lose their digits without a sign. So each
answer is compared with the exact one, which costs about as much again.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..arithmetic import TOLERABLE_ERROR, all_finite, dot, root_mean_square
from ..errors import PrecisionWarning, PureRegressError, RankWarning, SingularMatrixError, warn
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from ..runtime import EPSILON
from ..scalars import Scalar
from .deficiency import describe
from .exact import solve_problem
from .problem import Problem, Solution

DEFAULT = "The default solver, solvers.Exact(), has no such trouble."
NEGLIGIBLE = EPSILON**0.5  # A term that moves y by less than this share has no digits to compare.


class Textbook:
    """Φ, y, the sample weights s and the penalties. An intercept is a first column of ones."""

    def __init__(self, problem: Problem, kind: type | None = None) -> None:
        self.problem = problem
        self.kind = kind = kind or (float if problem.kind is int else problem.kind)
        self.alpha: Scalar = kind(problem.alpha)
        ones = (kind(1),) * problem.rows
        self.features = [Vector._of(column.to(kind)) for column in problem.features]
        self.columns = ([Vector._of(ones)] if problem.intercept else []) + self.features
        self.Phi = Matrix._of(zip(*self.columns))
        self.y = Vector._of(problem.y.to(kind))
        self.s = problem.weights.to(kind) if problem.weights else ones
        self.penalties = ([kind(0)] if problem.intercept else []) + [self.alpha] * len(
            self.features
        )

    def solution(self, w: Sequence[Scalar] | Vector) -> Solution:
        """Weights for the columns of Φ, split into slopes and an intercept."""
        values = list(w)
        return (
            Solution(values[1:], values[0])
            if self.problem.intercept
            else Solution(values, self.kind(0))
        )


def scale_rows(factors: Sequence[Scalar], A: Matrix) -> Matrix:
    """diag(factors) @ A, without the zeros."""
    return Matrix._of(row * factor for row, factor in zip(A, factors))


class Audit:
    """The exact answer to a problem, to hold a solver's answer against."""

    def __init__(self, problem: Problem, solver: str) -> None:
        self.problem, self.solver = problem, solver
        self.exact = solve_problem(problem)

    def require_full_rank(self) -> None:
        """Refuse a problem with many solutions."""
        if self.exact.is_deficient():
            error = SingularMatrixError(
                f"{self.solver} meets a singular system, because "
                f"{describe(self.exact, self.problem.terms)} "
                "The default solver, solvers.Exact(), gives the minimum-norm slopes."
            )
            error.column = min(self.exact.idle + [r.column for r in self.exact.relations]) - 1
            raise error

    def mention_rank(self) -> None:
        """Warn of a problem with many solutions."""
        if self.exact.is_deficient():
            message = describe(self.exact, self.problem.terms)
            warn(f"{message} {self.solver} found one of many equal fits.", RankWarning)

    def failure(self, error_class: type[PureRegressError] = PureRegressError) -> PureRegressError:
        """The error for a problem that has one solution, which rounding hid from the solver."""
        return error_class(
            f"{self.solver} cannot solve this: the system is singular to its precision, or "
            f"overflows, although the data have full rank. {DEFAULT}"
        )

    def passed(self, solution: Solution) -> Solution:
        """The solution, with a warning if it has lost most of its digits."""
        if not all_finite(solution.coef + [solution.intercept]):
            raise self.failure()
        error = self.error(solution)
        if error > TOLERABLE_ERROR:
            warn(f"{self.solver} lost precision: {digits_left(error)}. {DEFAULT}", PrecisionWarning)
        solution.learned.update(self.exact.learned())
        return solution

    def error(self, solution: Solution) -> float:
        """The worst relative error, among the coefficients and in the fitted values."""
        problem, right = self.problem, self.exact.coefficients()
        found = [solution.intercept] + solution.coef
        if found == right:
            return 0.0
        right = list(map(float, right))
        errors = [float(a) - b for a, b in zip(found, right)]
        y = problem.y.to(float)
        columns = [(1.0,) * problem.rows] + [column.to(float) for column in problem.features]
        size = root_mean_square(y) or 1.0

        drift = root_mean_square([dot(row, errors) for row in zip(*columns)])
        rounding = 4 * EPSILON * sum(abs(w) * root_mean_square(c) for w, c in zip(right, columns))
        worst = (drift - rounding) / size
        if not self.exact.is_deficient():  # Otherwise only the fitted values are determined.
            for error, w, column in zip(errors, right, columns):
                spread = _spread(column)
                natural = (_spread(y) or size) / spread if spread else size / (abs(column[0]) or 1)
                yardstick = abs(w) if abs(w) > NEGLIGIBLE * natural else natural / 100
                worst = max(worst, abs(error) / (yardstick or 1))
        return worst if worst == worst else float("inf")


def _spread(values: Sequence[float]) -> float:
    return max(values) / 2 - min(values) / 2


def digits_left(error: float) -> str:
    """A relative error, in words."""
    digits = int(-math.log10(min(error, 1)))
    return f"only about {digits} digits are right" if digits > 1 else "hardly a digit is right"
