"""The normal equation. Setting the objective's gradient to zero gives

    w = (ΦᵀSΦ + αI)⁻¹ ΦᵀSy

where S holds the sample weights on its diagonal, and I has a 0 for the intercept.
"""

from __future__ import annotations

from ..errors import PureRegressError
from ..linalg.matrix import Matrix
from ..linalg.vector import Vector
from .audit import Audit
from .problem import Problem, Solution, Solver
from .textbook import Textbook, scale_rows


class NormalEquation(Solver):
    """The textbook formula, by transpose, multiply and Gauss-Jordan inversion.

    >>> from pureregress import LinearRegression
    >>> print(LinearRegression(solver=NormalEquation()).fit([1, 2, 3], [3, 5, 7]).coef_)
    [2]
    """

    def __call__(self, problem: Problem) -> Solution:
        audit = Audit(problem, "NormalEquation")
        audit.require_full_rank()
        book = Textbook(problem)
        gram, right_side = normal_system(book)
        try:
            w = gram.inverse(_check=False) @ right_side  # The audit does the checking.
        except PureRegressError as error:
            raise audit.failure(type(error))
        return audit.passed(book.solution(w))


def normal_system(book: Textbook) -> tuple[Matrix, Vector]:
    """ΦᵀSΦ + αI and ΦᵀSy."""
    Phi, S_Phi = book.Phi, scale_rows(book.s, book.Phi)
    return S_Phi.T @ Phi + Matrix.diagonal(book.penalties), S_Phi.T @ book.y
