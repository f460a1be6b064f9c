"""Least squares by QR. The objective is ‖Aw − b‖², for

    A = ⎡ √S Φ ⎤    b = ⎡ √S y ⎤
        ⎣ √α I ⎦        ⎣  0   ⎦

With A = QR, that is least when Rw = Qᵀb. This never forms ΦᵀΦ, which would square the condition
number.
"""

from __future__ import annotations

from ..arithmetic import sqrt
from ..errors import PureRegressError
from ..linalg.householder import qr
from ..linalg.matrix import Matrix
from ..linalg.triangular import solve_upper
from ..linalg.vector import Vector
from ..scalars import is_exact
from .audit import Audit
from .problem import Problem, Solution, Solver
from .textbook import Textbook, scale_rows


class QR(Solver):
    """Householder QR and back substitution. It takes square roots, so Fractions give floats.

    >>> from pureregress import LinearRegression
    >>> print(LinearRegression(solver=QR()).fit([1, 2, 3], [3, 5, 7]).coef_)
    [2]
    """

    def __call__(self, problem: Problem) -> Solution:
        audit = Audit(problem, "QR")
        audit.require_full_rank()
        book = Textbook(problem, float if is_exact(problem.kind) else None)
        roots = [sqrt(weight) for weight in book.s]
        A = list(scale_rows(roots, book.Phi))
        b = [root * target for root, target in zip(roots, book.y)]
        if book.alpha:
            A += list(Matrix.diagonal(map(sqrt, book.penalties)))
            b += [0] * len(book.penalties)
        try:
            Q, R = qr(Matrix(A))
            w = solve_upper(R, Q.T @ Vector(b))
        except (ArithmeticError, PureRegressError):
            raise audit.failure()
        return audit.passed(book.solution(w))
