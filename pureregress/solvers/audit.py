"""The check that keeps the textbook's solvers honest.

They round at every step, and on hard data they lose their digits without a sign. So we compare
their answers with the exact one, which takes less time than they do.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..arithmetic import TOLERABLE_ERROR, all_finite, dot, root_mean_square
from ..errors import PrecisionWarning, PureRegressError, RankWarning, SingularMatrixError, warn
from ..runtime import EPSILON
from .deficiency import describe
from .exact import solve_problem
from .problem import Problem, Solution

DEFAULT = "The default solver, solvers.Exact(), has no such trouble."
NEGLIGIBLE = EPSILON**0.5  # A term that moves y by less than this share has no digits to compare.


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

        # Even the right coefficients, being rounded, move the fitted values a little.
        drift = root_mean_square([dot(row, errors) for row in zip(*columns)])
        rounding = 4 * EPSILON * sum(abs(w) * root_mean_square(c) for w, c in zip(right, columns))
        worst = (drift - rounding) / size
        if not self.exact.is_deficient():  # Otherwise only the fitted values are determined.
            yardsticks = [_yardstick(w, column, y) for w, column in zip(right, columns)]
            for error, yardstick in zip(errors, yardsticks):
                worst = max(worst, abs(error) / (yardstick or 1))
            # Nor may a column that is too small to matter get a slope that dwarfs the others.
            slopes = list(map(abs, right[1:])) + [self._reach(c, y) / 100 for c in columns[1:]]
            if any(slopes):
                worst = max(worst, max(map(abs, errors[1:])) / max(slopes))
        return worst if worst == worst else float("inf")

    def _reach(self, column: Sequence[float], y: Sequence[float]) -> float:
        """About the largest slope that the penalty would allow this column alone."""
        problem, size = self.problem, _size(column)
        total = sum(problem.weights.to(float)) if problem.weights else problem.rows
        return _size(y) / (size + float(problem.alpha) / total / size) if size else 0.0


def _yardstick(weight: float, column: Sequence[float], y: Sequence[float]) -> float:
    """The weight's own size or, if it is as good as 0, that of one which moves y by 1%."""
    moves_all = (_size(y) or 1) / (_size(column) or 1)
    return abs(weight) if abs(weight) > NEGLIGIBLE * moves_all else moves_all / 100


def _size(values: Sequence[float]) -> float:
    """Half the range or, of a constant, its size."""
    return max(values) / 2 - min(values) / 2 or abs(values[0])


def digits_left(error: float) -> str:
    """A relative error, in words."""
    digits = int(-math.log10(min(error, 1)))
    return f"only about {digits} digits are right" if digits > 1 else "hardly a digit is right"
