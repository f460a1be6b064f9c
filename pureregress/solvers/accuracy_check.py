"""The check on the answers of the solvers that round at every step.

On hard data, such a solver can lose its digits with no sign of trouble. An `Audit` compares its
answer with the exact one. That takes time, so the normal equation and the dual first try a quick
bound on their error, and need no audit if the bound is small. A function that a user gives as a
solver is always audited, by `solve_with`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PrecisionWarning, PureRegressError, RankWarning, SingularMatrixError, warn
from ..exact.least_squares import describe
from ..scalars.argument_checks import flat_column
from ..scalars.arithmetic import (
    TOLERABLE_ERROR,
    all_finite,
    digits_left,
    dot,
    root_mean_square,
)
from ..scalars.number_types import Column, alike
from ..scalars.portability import EPSILON, MICROPYTHON
from ..scalars.type_aliases import Scalar
from .exact import solve_problem
from .problem import Centered, Design, Problem, Solution

DEFAULT = "The default solver, solvers.Exact(), has no such trouble."
ADVICE = "It must minimise |y - Phi w|^2 + alpha |w|^2: check that it uses alpha, and converges."
NEGLIGIBLE = EPSILON**0.5  # A term that moves y by less than this share has no digits to compare.


class Audit:
    """A comparison of a solver's answer with the exact answer to the same problem."""

    def __init__(self, problem: Problem, solver: str) -> None:
        self.problem, self.solver = problem, solver
        self.exact = solve_problem(problem)

    def require_full_rank(self) -> Audit:
        """Refuse a problem with many solutions. Otherwise, return this audit."""
        if self.exact.is_deficient():
            error = SingularMatrixError(
                f"{self.solver} meets a singular system, because "
                f"{describe(self.exact, self.problem.terms)} "
                "The default solver, solvers.Exact(), gives the minimum-norm slopes."
            )
            error.column = (
                min(self.exact.constant_columns + [r.column for r in self.exact.relations]) - 1
            )
            raise error
        return self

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

    def passed(self, solution: Solution, advice: str = DEFAULT) -> Solution:
        """Return the solution, with a warning if it has lost most of its digits."""
        error = self.examine(solution)
        if error > TOLERABLE_ERROR:
            warn(f"{self.solver} lost precision: {digits_left(error)}. {advice}", PrecisionWarning)
        return solution

    def examine(self, solution: Solution) -> float:
        """Set the solution's rank, and return its worst relative error. Refuse one not finite."""
        found = [solution.intercept] + solution.coef
        if not all_finite(found):
            raise self.failure()
        solution.rank = self.exact.rank()
        right = self.exact.coefficients()
        if found == right:
            return 0.0
        right = list(map(float, right))
        errors = [float(a) - b for a, b in zip(found, right)]
        problem, y = self.problem, self.problem.y.to(float)
        columns = [(1.0,) * problem.rows] + [column.to(float) for column in problem.features]

        # Even the right coefficients, being rounded, move the fitted values a little.
        drift = root_mean_square([dot(row, errors) for row in zip(*columns)])
        rounding = 4 * EPSILON * sum(abs(w) * root_mean_square(c) for w, c in zip(right, columns))
        worst = (drift - rounding) / (root_mean_square(y) or 1.0)
        if not self.exact.is_deficient():  # Otherwise only the fitted values are determined.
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


def solve_with(f: Callable[[Matrix, Vector, Scalar], object], problem: Problem) -> Solution:
    """Solve with a user's function f(Phi, y, alpha), and check its answer.

    Centring the data removes the intercept, and multiplying each row by the square root of its
    weight removes the weights. So f has only to solve plain ridge.
    """
    design = Design(problem)
    if design.has_irrational_roots():
        design = Design(problem, float)
    centered, size = Centered(design), len(design.features)
    name = "the solver " + getattr(f, "__name__", type(f).__name__)
    Phi, y = _in_classes_of(f, *design.without_weights(centered.Phi, centered.y))
    try:
        answer = f(Phi, y, design.alpha) if size else []
    except TypeError as error:
        if not _has_wrong_signature(f, error):
            raise
        raise PureRegressError(
            f"{name} has the wrong signature ({error}). A solver must take three arguments, "
            "as in solver(Phi, y, alpha), and return the weights w. core.ridge is an example"
        )
    w = flat_column(answer, f"the w from {name}")
    if len(w.values) != size:
        raise PureRegressError(f"{name} gave {len(w.values)} weights, but Phi has {size} columns")
    slopes, means = alike([w, Column(centered.means)])
    centered.means = list(means)
    audit = Audit(problem, name)
    audit.mention_rank()
    return audit.passed(centered.solution(map(type(means[0]), slopes)), ADVICE)


def _in_classes_of(f: object, Phi: Matrix, y: Vector) -> tuple[Any, Any]:
    """Phi and y as f expects them. A copy of textbook.py has its own Matrix and Vector classes."""
    names = getattr(f, "__globals__", {})  # All that the file of f defines or imports.
    is_textbook = all(name in names for name in ("Matrix", "Vector", "pivot_row", "kernel_matrix"))
    if is_textbook and Phi.shape[1] and names["Matrix"].__module__ == names["__name__"]:
        return names["Matrix"](Phi), names["Vector"](y)
    return Phi, y


def _has_wrong_signature(f: Callable[..., object], error: TypeError) -> bool:
    """Whether the error came from passing f three arguments, and not from inside f."""
    if MICROPYTHON:  # It cannot inspect a function, so only the message can tell.
        return "3 were given" in str(error) or "missing required" in str(error)
    import inspect

    try:
        inspect.signature(f).bind("Phi", "y", "alpha")
    except (TypeError, ValueError):  # The second is for a built-in that hides its signature.
        return True
    return False
