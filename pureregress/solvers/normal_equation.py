"""The solver that runs the normal equation, and checks the accuracy of its answer."""

from __future__ import annotations

import math

from ..core.conditioning import unchecked_inverse
from ..core.elimination import Reduction
from ..core.matrix import Matrix, add_to_diagonal, scale_rows
from ..core.vector import Vector
from ..errors import SingularMatrixError
from ..scalars.arithmetic import TINY, TOLERABLE_ERROR, dot, dots
from ..scalars.number_types import is_fraction
from ..scalars.portability import EPSILON, mul
from .accuracy_check import Audit
from .design_matrix import Centered, Design
from .problem import Problem, Solution, Solver


class NormalEquation(Solver):
    """Solves by the formula w = (ΦᵀΦ + αI)⁻¹ Φᵀy, with Gauss-Jordan inversion.

    It refuses dependent columns, and warns if rounding leaves few digits. It takes no arguments.

    >>> from pureregress import LinearRegression
    >>> print(LinearRegression(solver=NormalEquation()).fit([1, 2, 3], [3, 5, 7]).coef_)
    [2]
    """

    def __call__(self, problem: Problem) -> Solution:
        """Solve a problem. A model calls this when it is fitted.

        Args:
            problem: The checked data and settings.

        Returns:
            The weights and the intercept.
        """
        design = Design(problem)
        # Least squares takes the intercept as a column of ones. Ridge removes it by centring.
        form = Centered(design) if design.alpha and design.features else design
        penalties = design.penalties if form is design else [design.alpha] * len(form.columns)
        PhiT = scale_rows(design.weights, form.Phi).T
        G = add_to_diagonal(PhiT @ form.Phi, penalties)
        g = PhiT @ form.y
        rows = unchecked_inverse(G.rows)
        if not rows:
            raise Audit(problem, "NormalEquation").require_full_rank().failure(SingularMatrixError)
        inverse = Matrix.unchecked(rows)
        w = inverse @ g
        solution = form.solution(w)
        solution.rank = None if design.alpha else len(w)
        if _is_sure(design, form, G, inverse, w, g):
            return solution
        audit = Audit(problem, "NormalEquation").require_full_rank()
        pivots = Reduction(G.rows, [()] * len(G), design.kind).pivots
        if len(pivots) < len(G):  # Rounding its entries has made G singular.
            raise audit.failure(SingularMatrixError)
        return audit.passed(solution)


def _is_sure(
    design: Design, form: Design | Centered, G: Matrix, inverse: Matrix, w: Vector, g: Vector
) -> bool:
    """Whether w must pass an audit. Its error is G⁻¹ (g − G w), plus the rounding of G and g."""
    if design.kind is not float:
        return is_fraction(design.kind)
    problem = design.problem
    y = form.y.entries
    squares = [row[j] for j, row in enumerate(G.rows)] + [dot(list(map(mul, design.s, y)), y)]
    lengths = list(map(math.sqrt, squares))
    root_n = math.sqrt(sum(design.s))
    noisier = problem.is_coarse or any(problem.basis.inherited_noise(problem.inputs).values())
    if min(lengths) < TINY or noisier:  # Then only the audit can tell the rank.
        return False
    # An entry of G or g is out by at most `share` of its two columns' lengths. That counts the
    # N roundings of its sum, and those of its terms, which centring magnifies by `offset`.
    means = [abs(mean) for mean in form.means] if isinstance(form, Centered) else [0.0]
    offset = root_n * max([mean / length for mean, length in zip(means, lengths)])
    share = EPSILON * (problem.rows + len(w) + 8 + 2 * design.roundings() * (1 + offset))
    noise = share * dot(lengths, list(map(abs, w)) + [1])
    residuals = [abs(r) + noise * length for r, length in zip(g - G @ w, lengths)]
    errors = dots([list(map(abs, row)) for row in inverse.rows], residuals)
    if not all(error < TOLERABLE_ERROR * abs(weight) for error, weight in zip(errors, w)):
        return False
    # After centring, the intercept takes the errors of the weights, and those of the means.
    moved = [error + share * abs(weight) for error, weight in zip(errors, w)] + [share]
    limit = TOLERABLE_ERROR * abs(form.solution(w).intercept)
    return not any(means) or dot(means, moved) + noise / root_n < limit
