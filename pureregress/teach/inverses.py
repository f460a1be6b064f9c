"""The inverse: the row operations that turn A into I turn I into A⁻¹."""

from __future__ import annotations

from typing import Any

from ..core.matrix import Matrix
from ..scalars.matrix_checks import require_square
from .answers import read_rows, require
from .document import Block, Display, Sentence
from .exercises import Draw, Exercise
from .notation import INVERSE, equal, formula, matrix, vector
from .reading import given_matrix
from .systems import roughly, warn_of_rounding
from .working import Explanation, Working, augmented, beside, named

A_INVERSE = formula("A", INVERSE)


def explain_inverse(A: Any, pivoting: str | None = None) -> Explanation:
    """Reduce [A | I] to [I | A⁻¹], or show that A is singular.

    >>> explain_inverse([[1, 2], [3, 7]]).steps
    [R₂ ← R₂ − 3R₁, R₁ ← R₁ − 2R₂]
    """
    A = given_matrix(A)
    require_square(A.rows, "an inverse")
    n = len(A)
    work = Working(augmented(A, Matrix.identity(n)), n, pivoting, halt=True)
    warn_of_rounding(A, work)
    opening = Sentence("Reduce ", beside("A", "I"), " until the left half is ", formula("I"), ".")
    if work.dependent:
        j = work.dependent[0]
        cause = "a combination of the columns before it" if j else "zero"
        singular = Sentence(
            f"The matrix is singular{roughly(work)}, and has no inverse: ",
            f"column {j + 1} is {cause}. The null vector ",
            equal("x", vector(work.null_space()[0])),
            " has ",
            formula("Ax = 0"),
            ".",
        )
        return Explanation([opening, *work.blocks, singular], work, None)
    inverse = work.end[:, n:]
    ending: list[Block] = [
        Sentence("The right half is the inverse."),
        Display(inverse.rows, name=A_INVERSE),
        Sentence("Check that ", formula("A", A_INVERSE, " = I"), f"{roughly(work)}."),
    ]
    return Explanation([opening, *work.blocks, *ending], work, inverse)


def inverse_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """An n × n matrix to invert.

    >>> exercise = inverse_exercise(3, seed=1)
    >>> exercise.matrix @ exercise.solution.result == Matrix.identity(3)
    True
    """
    draw = Draw(n, seed, small=12)
    while True:
        A = draw.matrix([1, 1, -1])
        solution = explain_inverse(A)
        if draw.suits(solution, steps=draw.n):
            question: list[Block] = [Sentence("Find the inverse of this matrix."), named("A", A)]
            answer = equal(A_INVERSE, matrix(solution.result))
            return Exercise(question, A, solution, [answer], _mark)


def _mark(exercise: Exercise, answer: Any) -> None:
    A = exercise.matrix
    product = A @ read_rows(answer, A.shape, "the inverse")
    for j, (got, wanted) in enumerate(zip(product.T, Matrix.identity(len(A))), 1):
        require(got == wanted, f"A times your column {j} is not column {j} of I")
