"""The dual. The best w is a combination of the rows of Φ, so solve for that combination:

    a = (ΦΦᵀ + αI)⁻¹ y        w = Φᵀa

The system has one unknown for each row, which pays when there are more features than rows.
"""

from __future__ import annotations

from .. import limits
from ..scalars.arithmetic import dots
from .accuracy_check import Audit, dual_is_sure
from .design_matrix import Centered, Design
from .kernel_system import KernelSystem, symmetric
from .problem import Problem, Solution, Solver


class Dual(Solver):
    """Solves for one coefficient for each row, `dual_coef_`, and finds the weights from those.

    It suits data with more features than rows, and usually needs an alpha above 0. It takes no
    arguments.

    >>> from pureregress import Ridge
    >>> model = Ridge(1, fit_intercept=False, solver=Dual()).fit([[1, 2]], [12])
    >>> print(model.dual_coef_, model.coef_)
    [2] [2  4]
    """

    def __call__(self, problem: Problem) -> Solution:
        """Solve a problem. A model calls this when it is fitted.

        Args:
            problem: The checked data and settings.

        Returns:
            The weights and the intercept.
        """
        limits.enforce("MAX_KERNEL_ROWS", problem.rows, "rows in the dual")
        design = Design(problem)
        centered = Centered(design)
        rows = centered.Phi.rows or [()] * problem.rows
        K = symmetric([dots(rows[: i + 1], x) for i, x in enumerate(rows)])
        system = KernelSystem(K, centered.y, design.alpha, design.weights, intercept=False)
        solution = centered.solution(dots(centered.columns, system.a.entries))
        solution.extras["dual_coef"] = system.a
        if dual_is_sure(design, centered, system.a, system.error, solution):
            return solution
        audit = Audit(problem, "Dual")
        audit.mention_rank()
        return audit.passed(solution)
