"""Least squares by QR. The objective is ‖Aw − b‖², for

    A = ⎡ √S Φ ⎤    b = ⎡ √S y ⎤
        ⎣ √α I ⎦        ⎣  0   ⎦

With A = QR, that is least when Rw = Qᵀb. This never forms ΦᵀΦ, which would square the condition
number.
"""

from ..core.gauss_jordan import back_substitution
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..linalg.householder import qr
from ..scalars.arithmetic import sqrt
from ..scalars.number_types import is_fraction
from .accuracy_check import Audit
from .design_matrix import Design
from .problem import Problem, Solution, Solver


class QR(Solver):
    """Solves by QR factorisation and back substitution.

    It needs square roots, so Fractions give floats. It takes no arguments.

    >>> from pureregress import LinearRegression
    >>> print(LinearRegression(solver=QR()).fit([1, 2, 3], [3, 5, 7]).coef_)
    [2]
    """

    def __call__(self, problem: Problem) -> Solution:
        """Solve a problem. A model calls this when it is fitted.

        Args:
            problem: The checked data and settings.

        Returns:
            The weights and the intercept.
        """
        audit = Audit(problem, "QR").require_full_rank()
        design = Design(problem, float if is_fraction(problem.kind) else None)
        A, b = [part.tolist() for part in design.without_weights(design.Phi, design.y)]
        if design.alpha:
            A += Matrix.diagonal(map(sqrt, design.penalties)).tolist()
            b += [0] * len(design.penalties)
        try:
            Q, R = qr(Matrix(A))
            w = back_substitution(R.rows, (Q.T @ Vector(b)).entries)
        except (ArithmeticError, PureRegressError):
            raise audit.failure()
        return audit.passed(design.solution(w))
