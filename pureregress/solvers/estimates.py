"""Cheap estimates of a formula's error. Where they are in no doubt, the audit is spared."""

from __future__ import annotations

import math

from ..core.gauss_jordan import finish, gauss_jordan, partial_pivoting
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import SingularMatrixError
from ..scalars.arithmetic import TOLERABLE_ERROR, WHOLE_FLOATS, dot, dots, norm
from ..scalars.kinds import is_fraction
from ..scalars.runtime import EPSILON, MAX_EXPONENT, mul
from ..scalars.working_rows import identity_rows
from .design import Centered, Design
from .problem import Problem, Solution

TINY = 0.5 ** (MAX_EXPONENT // 3)  # Products of smaller numbers might lose digits by underflow.


def _roundings(problem: Problem) -> float:
    """How many epsilons an entry can be from the number that the exact solver would see."""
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
        """Gauss-Jordan with no guard at all, since `is_sure` follows."""
        n = len(G)
        rows = [list(a + b) for a, b in zip(G.rows, identity_rows(n, self.design.kind))]
        if self.design.alpha or n <= len(self.design.y):  # Otherwise it is singular, and slow.
            finish(gauss_jordan(rows, n, partial_pivoting(rows, n)))
            if rows[-1][n - 1] == 1:
                self.G, self.inverse = G, Matrix.unchecked([row[n:] for row in rows])
                return self.inverse
        raise SingularMatrixError("a column has no pivot")

    def is_sure(self, form: Design | Centered, w: Vector, solution: Solution) -> bool:
        """Whether each weight must have all the digits that the audit would ask for."""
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
    """Whether a wide problem is far from any doubt, given the relative `error` of a."""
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
    yardstick = max(abs(solution.intercept), max(map(abs, centered.y)) / 100)
    return bool(error < TOLERABLE_ERROR**1.5 and drift <= TOLERABLE_ERROR * yardstick)
