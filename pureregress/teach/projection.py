"""The projection p = A x̂ of b. Its error is at right angles to A's columns, so AᵀA x̂ = Aᵀb."""

from __future__ import annotations

from typing import Any

from ..core.matrix import Matrix
from ..errors import PureRegressError
from .answers import rank_of, read_vector, require
from .document import Block, Display, Math, Sentence
from .exercises import Draw, Exercise, has_no_empty_line
from .notation import MINUS, TRANSPOSE, equal, formula, vector
from .reading import exact_matrix, given_vector
from .working import Explanation, Working, augmented, column, named

AT, X_HAT, B = formula("A", TRANSPOSE), Math("x̂", "\\hat{x}"), formula("b")
ASK = Sentence("Project ", B, " onto the column space of ", formula("A"), ".")
DEPENDENT = (
    "The columns are dependent, so there are many solutions. All give the same projection. "
    "With each free unknown at 0, "
)


def explain_projection(A: Any, b: Any) -> Explanation:
    """The point p of A's column space that is nearest to b.

    >>> print(explain_projection([[1], [1]], [1, 2]).result)
    [3/2  3/2]
    """
    A, reading = exact_matrix(A)
    (b,), reading_of_b = exact_matrix([given_vector(b)])
    if len(b) != len(A):
        raise PureRegressError(f"the matrix has {len(A)} rows, but b has {len(b)}")
    work = Working(augmented(A.T @ A, A.T @ b), A.shape[1])
    x = work.particular()
    p = A @ x
    normal = formula(AT, "A", X_HAT, " = ", AT, "b")
    blocks: list[Block] = [
        ASK,
        named("A", A),
        column(B, b),
        Sentence("The error must be at right angles to each column, so ", normal, "."),
        Display((A.T @ A).rows, name=formula(AT, "A")),
        column(formula(AT, "b"), A.T @ b),
        Sentence("Eliminate."),
        *work.blocks,
        Sentence(DEPENDENT if work.dependent else "So ", equal(X_HAT, vector(x)), "."),
        Sentence("The projection is ", equal("p", formula("A", X_HAT), vector(p)), "."),
        Sentence("The error is ", equal("e", formula("b", MINUS, "p"), vector(b - p)), "."),
        Sentence(
            "Check that it is at right angles to each column: ",
            equal(formula(AT, "e"), vector(A.T @ (b - p))),
            ".",
        ),
    ]
    return Explanation([*reading, *reading_of_b, *blocks], work, p)


def projection_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """A vector of n entries, to project onto n − 1 columns.

    >>> exercise = projection_exercise()
    >>> exercise.check(exercise.b)
    That is wrong: your p is not in the column space.
    """
    draw = Draw(n, seed, small=30, least=2)
    while True:
        V, k = draw.orthogonal(draw.n), draw.n - 1
        A = V[:, :k] @ draw.lower(k).T  # Then AᵀA is an L D U.
        b = A @ draw.vector(k, [-2, -1, 1, 2, 3]) + V[:, k] * draw.choice([-2, -1, 1, 2])
        solution = explain_projection(A, b)
        if draw.suits(solution, steps=k) and has_no_empty_line(A):
            question: list[Block] = [ASK, named("A", A), column(B, b)]
            return Exercise(
                question, A, solution, [equal("p", vector(solution.result))], _mark, b=b
            )


def _mark(exercise: Exercise, answer: Any) -> None:
    columns = list(Matrix.exact(exercise.matrix).T)
    p = read_vector(answer, len(exercise.b))
    require(rank_of([*columns, p]) == rank_of(columns), "your p is not in the column space")
    for j, a in enumerate(columns, 1):
        require(a @ (exercise.b - p) == 0, f"b − p is not at right angles to column {j}")
