"""The check on the answers of the solvers that round at every step.

On hard data, such a solver can lose its digits with no sign of trouble. An `Audit` compares its
answer with the exact one. That takes time, so the normal equation and the dual first try a quick
bound on their error, and need no audit if the bound is small.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..advice import DEFAULT_SOLVER, MINIMUM_NORM
from ..errors import PrecisionWarning, PureRegressError, RankWarning, SingularMatrixError, warn
from ..exact.dependent_columns import Factored
from ..exact.least_squares import solve
from ..exact.rank_message import cure, describe
from ..scalars.arithmetic import TOLERABLE_ERROR, all_finite, digits_left, dot, root_mean_square
from ..scalars.portability import EPSILON
from .exact import is_wide, solution_of, wide_solution
from .problem import Problem, Solution

NEGLIGIBLE = EPSILON**0.5  # A term that moves y by less than this share has no digits to compare.


class Audit:
    """A comparison of a solver's answer with the `exact` answer to the same problem.

    If the problem has many solutions, `deficient` holds its factors, which say why.
    """

    def __init__(self, problem: Problem, solver: str) -> None:
        self.problem = problem
        self.solver = solver
        self.deficient: Factored | None = None
        if problem.alpha and is_wide(problem):
            self.exact = wide_solution(problem)
        else:
            fit = solve(problem.equations(problem.alpha))
            self.exact = solution_of(fit)
            self.deficient = fit.system if fit.is_deficient() else None

    def require_full_rank(self) -> Audit:
        """Refuse a problem with many solutions. Otherwise, return this audit."""
        system = self.deficient
        if system:
            cause = describe(system, self.problem.terms)
            error = SingularMatrixError(
                f"{self.solver} meets a singular system, because {cause}", MINIMUM_NORM
            )
            error.column = min(system.constant_columns + [r.column for r in system.relations]) - 1
            raise error
        return self

    def mention_rank(self) -> None:
        """Warn of a problem with many solutions."""
        system = self.deficient
        terms = self.problem.terms
        if system:
            cause = f"{describe(system, terms)}. {self.solver} found one of many equal fits"
            warn(cause, RankWarning, cure(system, terms))

    def failure(self, error_class: type[PureRegressError] = PureRegressError) -> PureRegressError:
        """The error for a problem that has one solution, which rounding hid from the solver."""
        return error_class(
            f"{self.solver} cannot solve this: the system is singular to its precision, or "
            "overflows, although the data have full rank",
            DEFAULT_SOLVER,
        )

    def passed(self, solution: Solution, advice: str = DEFAULT_SOLVER) -> Solution:
        """Return the solution, with a warning if it has lost most of its digits."""
        error = self.examine(solution)
        if error > TOLERABLE_ERROR:
            warn(f"{self.solver} lost precision: {digits_left(error)}", PrecisionWarning, advice)
        return solution

    def examine(self, solution: Solution) -> float:
        """Set the solution's rank, and return its worst relative error. Refuse one not finite."""
        found = [solution.intercept] + solution.coef
        if not all_finite(found):
            raise self.failure()
        solution.rank = self.exact.rank
        right = [self.exact.intercept] + self.exact.coef
        if found == right:
            return 0.0
        right = list(map(float, right))
        errors = [float(a) - b for a, b in zip(found, right)]
        problem = self.problem
        y = self.problem.y.to(float)
        columns = [(1.0,) * problem.rows] + [column.to(float) for column in problem.features]

        # Even the right coefficients, being rounded, move the fitted values a little.
        drift = root_mean_square([dot(row, errors) for row in zip(*columns)])
        rounding = 4 * EPSILON * sum(abs(w) * root_mean_square(c) for w, c in zip(right, columns))
        worst = (drift - rounding) / (root_mean_square(y) or 1.0)
        if not self.deficient:  # Otherwise only the fitted values are determined.
            sizes = list(map(_size, columns))
            worst = max([worst] + self._relative(errors, right, sizes, _size(y)))
        return worst if worst == worst else float("inf")

    def _relative(
        self, errors: list[float], right: list[float], sizes: list[float], y_size: float
    ) -> list[float]:
        """The coefficients' relative errors, given the size of each column and of y."""
        found = []
        for error, w, size in zip(errors, right, sizes):
            # A weight that is as good as 0 is measured against one that moves y by 1%.
            full_weight = (y_size or 1) / (size or 1)
            reference = abs(w) if abs(w) > NEGLIGIBLE * full_weight else full_weight / 100
            found.append(abs(error) / (reference or 1))

        # Nor may a column that is too small to matter get a slope that dwarfs the others. Alone,
        # the penalty would allow it a slope of about y / (size + (α/N) / size).
        problem = self.problem
        total = sum(problem.weights.to(float)) if problem.weights else problem.rows
        decay = float(problem.alpha) / total
        allowed = [y_size / (size + decay / size) / 100 for size in sizes[1:] if size]
        largest = max(list(map(abs, right[1:])) + allowed, default=0)
        return found + ([max(map(abs, errors[1:])) / largest] if largest else [])


def _size(values: Sequence[float]) -> float:
    """Half the range or, of a constant, its size."""
    return max(values) / 2 - min(values) / 2 or abs(values[0])
