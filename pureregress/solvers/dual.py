"""The dual. The best w is a combination of the rows of Φ, so solve for that combination:

    a = (ΦΦᵀ + αI)⁻¹ y        w = Φᵀa

The system has one unknown for each row, which pays when there are more features than rows.
"""

from .. import limits
from ..advice import DEFAULT_SOLVER
from ..core.matrix import symmetric
from ..core.vector import Vector
from ..scalars.arithmetic import TOLERABLE_ERROR, dot, dots, norm
from ..scalars.portability import EPSILON
from .accuracy_check import Audit
from .design_matrix import Centered, Design
from .kernel_system import KernelSystem
from .problem import Problem, Solution, Solver

HOPELESS = 100  # The answer is refused unless it is this many times its error.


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
        system = KernelSystem(K, centered.y.entries, design.alpha, design.weights, False, True)
        if not system.has_digits(HOPELESS):
            raise system.failure(DEFAULT_SOLVER)
        solution = centered.solution(dots(centered.columns, system.a))
        solution.extras["dual_coef"] = Vector.unchecked(system.a)
        if _is_sure(design, centered, system, solution):
            return solution
        audit = Audit(problem, "Dual")
        audit.mention_rank()
        return audit.passed(solution)


def _is_sure(design: Design, centered: Centered, system: KernelSystem, solution: Solution) -> bool:
    """Whether the dual's answer must be accurate, from the relative error of a."""
    a = system.a
    error = float(system.error)
    if not design.alpha or len(design.features) <= 2 * len(a):
        return False  # The audit costs no more than the fit, and finds the rank.
    if design.kind is not float or not error < TOLERABLE_ERROR**2:
        return bool(error < TOLERABLE_ERROR**2)
    # Centring adds only the rounding of the centred entries, but magnifies any that came before.
    lengths = [norm(column) for column in centered.columns]
    offsets = [norm(raw) / length for raw, length in zip(design.features, lengths) if length]
    error = (error + EPSILON) * (2 + design.roundings() * max(offsets + [1]))
    # The intercept takes the error of each slope, ‖column‖ ‖a‖ times that, times the column's mean.
    sizes = [length * norm(a) for length in lengths] + [1]
    drift = error * dot(sizes, list(map(abs, centered.means)))
    reference = max(abs(solution.intercept), max(map(abs, centered.y)) / 100)
    return bool(error < TOLERABLE_ERROR**1.5 and drift <= TOLERABLE_ERROR * reference)
