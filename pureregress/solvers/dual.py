"""The dual. The best w is a combination of the rows of Φ, so solve for that combination:

    a = (ΦΦᵀ + αI)⁻¹ y        w = Φᵀa

The system has one unknown for each row, which pays when there are more features than rows.
"""

from __future__ import annotations

from .. import limits
from ..arithmetic import TOLERABLE_ERROR, dot, mean
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from .kernel_system import KernelSystem
from .problem import Problem, Solution, Solver
from .textbook import Audit, Textbook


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
        # With every column centred the intercept drops out, and returns as ȳ − w·(the means).
        columns = book.features + [book.y]
        means = [mean(c.tolist(), book.s) if problem.intercept else 0 for c in columns]
        *centred, y = [Vector._of([v - m for v in c]) for c, m in zip(columns, means)]
        rows = list(zip(*centred)) or [()] * problem.rows

        K = [[dot(x, z) + 0 * book.alpha for z in rows[: i + 1]] for i, x in enumerate(rows)]
        system = KernelSystem(K, book.alpha, book.s, intercept=False)
        a = system.solve(y)[0]
        w = (Matrix._of(centred) @ a).tolist() if centred else []
        solution = Solution(w, book.kind(means[-1] - dot(w, means[:-1])), dual_coef_=a)

        error = system.error(a)
        system.require_digits(error)
        if book.alpha and len(w) > 2 * problem.rows and error < TOLERABLE_ERROR**2:
            return solution  # Far from any doubt, and here the audit would cost more than the fit.
        audit = Audit(problem, "Dual")
        audit.mention_rank()
        return audit.passed(solution)
