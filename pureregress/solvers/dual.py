"""The dual. The best w is a combination of the rows of Φ, so solve for that combination:

    a = (ΦΦᵀ + αI)⁻¹ y        w = Φᵀa

The system has one unknown for each row, which pays when there are more features than rows.
"""

from __future__ import annotations

from .. import limits
from ..arithmetic import TOLERABLE_ERROR, dot
from .audit import Audit
from .kernel_system import KernelSystem
from .problem import Problem, Solution, Solver
from .textbook import Centered, Textbook


class Dual(Solver):
    """Solves for `dual_coef_`, and recovers the weights from it. It needs alpha > 0, as a rule.

    >>> from pureregress import Ridge
    >>> model = Ridge(1, fit_intercept=False, solver=Dual()).fit([[1, 2]], [12])
    >>> print(model.dual_coef_, model.coef_)
    [2] [2  4]
    """

    def __call__(self, problem: Problem) -> Solution:
        limits.enforce("MAX_KERNEL_ROWS", problem.rows, "rows in the dual")
        book = Textbook(problem)
        centered = Centered(book)
        rows = [[column[i] for column in centered.features] for i in range(problem.rows)]
        K = [[dot(x, z) for z in rows[: i + 1]] for i, x in enumerate(rows)]
        system = KernelSystem(K, book.alpha, book.s, intercept=False)
        a = system.solve(centered.y)[0]
        w = [column @ a for column in centered.features]
        solution = Solution(w, centered.intercept(w), dual_coef_=a)

        error = system.error(a)
        system.require_digits(error)
        if book.alpha and len(w) > 2 * problem.rows and error < TOLERABLE_ERROR**2:
            return solution  # Far from any doubt, and here the audit would cost more than the fit.
        audit = Audit(problem, "Dual")
        audit.mention_rank()
        return audit.passed(solution)
