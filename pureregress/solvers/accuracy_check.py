"""Checks on the answers of the solvers that round at every step.

On hard data, such a solver can lose its digits with no sign of trouble. An `Audit` compares its
answer with the exact one. That takes time, so the normal equation and the dual first try a quick
bound on their error, and need no audit if the bound is small.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from ..core.gauss_jordan import finish, gauss_jordan
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PrecisionWarning, PureRegressError, RankWarning, SingularMatrixError, warn
from ..exact.fit import describe
from ..rounding.lost_digits import digits_left
from ..rounding.pivoting import PartialPivoting
from ..scalars.arithmetic import (
    TINY,
    TOLERABLE_ERROR,
    WHOLE_FLOATS,
    all_finite,
    dot,
    dots,
    norm,
    root_mean_square,
)
from ..scalars.matrix_checks import identity_rows
from ..scalars.number_types import is_fraction
from ..scalars.portability import EPSILON, mul
from .design_matrix import Centered, Design
from .exact import solve_problem
from .problem import Problem, Solution

DEFAULT = "The default solver, solvers.Exact(), has no such trouble."
NEGLIGIBLE = EPSILON**0.5  # A term that moves y by less than this share has no digits to compare.


class Audit:
    """A comparison of a solver's answer with the exact answer to the same problem."""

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


def _roundings(problem: Problem) -> float:
    """Bound the difference, in epsilons, between an entry and the exact solver's entry."""
    for column in list(problem.inputs) + problem.features + [problem.y]:
        if column.floats < problem.rows and not (
            column.kind in (int, float) and max(map(abs, column.values)) < WHOLE_FLOATS
        ):
            return float("inf")
    return problem.basis.roundings()


class NormalSystem:
    """Inverts the G of G w = g, and keeps both, since the error of w is G⁻¹ (g − G w)."""

    def __init__(self, design: Design) -> None:
        self.design = design

    def invert(self, G: Matrix) -> Matrix:
        """Invert by Gauss-Jordan with no checks, since `is_sure` follows."""
        n = len(G)
        rows = [list(a + b) for a, b in zip(G.rows, identity_rows(n, self.design.kind))]
        if self.design.alpha or n <= len(self.design.y):  # Otherwise it is singular, and slow.
            finish(gauss_jordan(rows, n, PartialPivoting(rows, n).choose))
            if rows[-1][n - 1] == 1:
                self.G, self.inverse = G, Matrix.unchecked([row[n:] for row in rows])
                return self.inverse
        raise SingularMatrixError("a column has no pivot")

    def is_sure(self, form: Design | Centered, w: Vector, solution: Solution) -> bool:
        """Whether a bound on the error shows that the answer would pass an audit."""
        design, problem, G = self.design, self.design.problem, self.G.rows
        if design.kind is not float:
            return is_fraction(design.kind)
        Sy = list(map(mul, design.s, form.y))
        lengths = [math.sqrt(abs(row[j])) for j, row in enumerate(G)] + [
            dot(Sy, form.y.entries) ** 0.5
        ]
        noisier = problem.is_coarse or any(problem.basis.inherited_noise(problem.inputs).values())
        if min(lengths) < TINY or noisier:  # Then only the audit can tell the rank.
            return False
        # An entry of G or g is out by at most `share` of its two columns' lengths. That counts the
        # N roundings of its sum, and those of its terms, which centring magnifies by `offset`.
        means = [abs(mean) for mean in form.means] if isinstance(form, Centered) else [0.0]
        offset = math.sqrt(sum(design.s)) * max([m / d for m, d in zip(means, lengths)])
        share = EPSILON * (problem.rows + len(w) + 8 + 2 * _roundings(problem) * (1 + offset))
        noise = share * dot(lengths, list(map(abs, w)) + [1])
        g, Gw = dots(form.columns, Sy), dots(G, w.entries)
        residuals = [abs(a - b) + noise * length for a, b, length in zip(g, Gw, lengths)]
        errors = dots([list(map(abs, row)) for row in self.inverse.rows], residuals)
        if not all(error < TOLERABLE_ERROR * abs(weight) for error, weight in zip(errors, w)):
            return False
        if not any(means):
            return True
        moved = [error + share * abs(weight) for error, weight in zip(errors, w)] + [share]
        spread = noise / math.sqrt(sum(design.s))  # What the means themselves can be out by.
        return bool(dot(means, moved) + spread < TOLERABLE_ERROR * abs(solution.intercept))


def dual_is_sure(
    design: Design, centered: Centered, a: Vector, error: float, solution: Solution
) -> bool:
    """Whether the dual's answer must be accurate, given the relative `error` of a."""
    if not design.alpha or len(design.features) <= 2 * len(a):
        return False  # The audit costs no more than the fit, and finds the rank.
    if design.kind is not float or not error < TOLERABLE_ERROR**2:
        return bool(error < TOLERABLE_ERROR**2)
    # Centring adds only the rounding of the centred entries, but magnifies any that came before.
    lengths = [norm(column) for column in centered.columns]
    offsets = [norm(raw) / length for raw, length in zip(design.features, lengths) if length]
    error = (error + EPSILON) * (2 + _roundings(design.problem) * max(offsets + [1]))
    # The intercept takes the error of each slope, ‖column‖ ‖a‖ times that, times the column's mean.
    sizes = [length * a.norm() for length in lengths] + [1]
    drift = error * dot(sizes, list(map(abs, centered.means)))
    reference = max(abs(solution.intercept), max(map(abs, centered.y)) / 100)
    return bool(error < TOLERABLE_ERROR**1.5 and drift <= TOLERABLE_ERROR * reference)
