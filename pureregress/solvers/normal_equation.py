"""The solver that runs the normal equation, and checks the accuracy of its answer."""

from __future__ import annotations

from ..core.least_squares import normal_equation, ridge
from ..errors import PureRegressError
from .accuracy_check import Audit, NormalSystem
from .design_matrix import Centered, Design, quiet_inverse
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
        system = NormalSystem(design)
        # Least squares takes the intercept as a column of ones. Ridge removes it by centring.
        form = Centered(design) if design.alpha and design.features else design
        Phi, y, s = form.Phi, form.y, design.weights
        try:
            if form is design:
                w = normal_equation(Phi, y, weights=s, invert=system.invert)
            else:
                w = ridge(Phi, y, design.alpha, weights=s, invert=system.invert)
            solution = form.solution(w)
            solution.rank = None if design.alpha else len(w)
            if system.is_sure(form, w, solution):
                return solution
            quiet_inverse(system.G)  # It refuses if a pivot was only rounding error.
        except PureRegressError as error:
            raise _audit(problem).failure(type(error))
        return _audit(problem).passed(solution)


def _audit(problem: Problem) -> Audit:
    """Solve the problem exactly, and refuse it if it has many solutions."""
    audit = Audit(problem, "NormalEquation")
    audit.require_full_rank()
    return audit
