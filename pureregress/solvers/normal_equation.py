"""The solver around core/least_squares.py."""

from __future__ import annotations

from ..core.least_squares import normal_equation, ridge
from ..errors import PureRegressError
from .audit import Audit
from .design import Centered, Design
from .estimates import NormalSystem
from .problem import Problem, Solution, Solver


class NormalEquation(Solver):
    """The textbook formula, by transpose, multiply and Gauss-Jordan inversion.

    >>> from pureregress import LinearRegression
    >>> print(LinearRegression(solver=NormalEquation()).fit([1, 2, 3], [3, 5, 7]).coef_)
    [2]
    """

    def __call__(self, problem: Problem) -> Solution:
        design = Design(problem)
        system = NormalSystem(design)
        try:
            if design.alpha and design.features:  # Centring spares the intercept the penalty.
                form: Design | Centered = Centered(design)
                w = ridge(
                    form.Phi, form.y, design.alpha, weights=design.weights, invert=system.invert
                )
            else:
                form = design
                w = normal_equation(form.Phi, form.y, weights=design.weights, invert=system.invert)
        except PureRegressError as error:
            raise _audit(problem).failure(type(error))
        solution = form.solution(w)
        solution.rank = None if design.alpha else len(w)
        return solution if system.is_sure(form, w, solution) else _audit(problem).passed(solution)


def _audit(problem: Problem) -> Audit:
    audit = Audit(problem, "NormalEquation")
    audit.require_full_rank()
    return audit
