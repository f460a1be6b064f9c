"""The inverse: the row operations that turn A into I turn I into A⁻¹."""

from __future__ import annotations

from ..core.matrix import Matrix
from ..errors import PureRegressError
from ..scalars.matrix_checks import require_square
from .answer_checks import Numbers, are_equal, require
from .answer_input import read_rows
from .document import Block, Display, Sentence
from .elimination import Elimination, Explanation, augmented, beside, named
from .exercises import Exercise, Words
from .matrix_input import given_matrix
from .notation import INVERSE, equal, formula, matrix, vector
from .random_matrices import Draw
from .systems import roughly, warn_of_rounding

A_INVERSE = formula("A", INVERSE)


def explain_inverse(A: object, pivoting: str | None = None) -> Explanation:
    """Invert a matrix by reducing the block matrix [A | I], and show every step.

    Args:
        A: The square matrix, as rows of numbers or as text such as "1 2; 3 1/2".
        pivoting: How each pivot is chosen: "hand" (the first entry that is not 0), "largest",
            "partial" (the largest for its row's scale) or "none". By default it is "hand" in
            fractions, and "partial" in numbers that round.

    Returns:
        The worked solution. Its `result` is the inverse, or None if A is singular.

    >>> explain_inverse([[1, 2], [3, 7]]).steps
    [R₂ ← R₂ − 3R₁, R₁ ← R₁ − 2R₂]
    """
    A = given_matrix(A)
    require_square(A.rows, "an inverse")
    n = len(A)
    work = Elimination(augmented(A, Matrix.identity(n)), n, pivoting, halt=True)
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


class InverseExercise(Exercise):
    """Find the inverse of A."""

    topic, parts, _example = "inverse", ("inverse",), "1 2; 3 4"

    def __init__(self, A: Matrix) -> None:
        question = Sentence("Find the inverse of this matrix."), named("A", A)
        super().__init__(question, A, explain_inverse(A))
        if self.solution.result is None:
            raise PureRegressError("this matrix is singular, so it has no inverse to ask for")

    def _read(self, part: str, answer: object) -> list[Numbers]:
        return read_rows(answer, self.matrix.shape)

    def _write(self, part: str, value: list[Numbers]) -> Words:
        return [equal(A_INVERSE, matrix(value))]

    def _mark(self, part: str, values: dict[str, list[Numbers]]) -> None:
        for j, (got, wanted) in enumerate(zip(zip(*values[part]), self.solution.result.T), 1):
            require(are_equal(got, wanted), f"A times your column {j} is not column {j} of I")


def inverse_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """Make an exercise: find the inverse of a matrix.

    Args:
        n: The number of rows and of columns.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = inverse_exercise(3, seed=1)
    >>> exercise.matrix @ exercise.solution.result == Matrix.identity(3)
    True
    """
    draw = Draw(n, seed, small=12)
    while True:
        exercise = InverseExercise(draw.matrix([1, 1, -1]))
        if draw.suits(exercise.solution, steps=draw.n):
            return exercise
