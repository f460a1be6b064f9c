"""The inverse: the row operations that turn A into I turn I into A⁻¹."""

from __future__ import annotations

from contextlib import suppress

from ...core.matrix import Matrix
from ...errors import PureRegressError
from ...scalars.matrix_checks import require_square
from ..elimination import Elimination, Explanation, augmented
from ..exercises import Exercise, Words
from ..marking.comparisons import are_equal
from ..marking.verdict import require
from ..pages.forms import matrix_form
from ..pages.notation import equal, matrix, named, say, vector
from ..random_problems import Draw
from ..reading.matrix_input import given_matrix, parse_matrix
from ..reading.student_answers import Numbers, read_rows
from .systems import roughly, warn_of_rounding


def explain_inverse(A: object, pivoting: str | None = None) -> Explanation:
    """Invert a matrix by reducing the block matrix [A | I], and show every step.

    Args:
        A: The square matrix, as rows of numbers or as text such as "1 2; 3 1/2". The text may
            also be all of [A | I].
        pivoting: How each pivot is chosen: "hand" (the first entry that is not 0), "largest",
            "partial" (the largest for its row's scale) or "none". By default it is "hand" in
            fractions, and "partial" in numbers that round.

    Returns:
        The worked solution. Its `result` is the inverse, or None if A is singular.

    >>> explain_inverse([[1, 2], [3, 7]]).steps
    [R₂ ← R₂ − 3R₁, R₁ ← R₁ − 2R₂]
    """
    A, reading = given_matrix(_without_identity(A))
    require_square(A.rows, "an inverse")
    n = len(A)
    work = Elimination(augmented(A, Matrix.identity(n)), n, pivoting, halt=True)
    warn_of_rounding(A, work)
    blocks = [*reading, say("Reduce $[A | I]$ until the left half is $I$."), *work.blocks]
    if work.dependent:
        j = work.dependent[0]
        null = equal("x", vector(work.null_space()[0]))
        cause = "a combination of the columns before it" if j else "zero"
        claim = f"The matrix is singular{roughly(work)}, and has no inverse: column {j + 1}"
        ending = say(f"{claim} is {cause}. The null vector ", null, " has $Ax = 0$.")
        return Explanation([*blocks, ending], work, None)
    inverse = work.end[:, n:]
    blocks += [say("The right half is the inverse."), named("A⁻¹", inverse)]
    return Explanation([*blocks, say(f"Check that $AA⁻¹ = I${roughly(work)}.")], work, inverse)


def _without_identity(A: object) -> object:
    """The left half of a text that holds [A | I]. Anything else is returned as it is."""
    rows, bar = parse_matrix(A) if isinstance(A, str) else ([], None)
    n = len(rows)
    if n and bar in (n, None) and [row[n:] for row in rows] == Matrix.identity(n).tolist():
        return [row[:n] for row in rows]
    if bar:
        raise PureRegressError(
            "an inverse takes A alone, or [A | I] with the identity after the bar"
        )
    return A


class InverseExercise(Exercise):
    """Find the inverse of A."""

    topic = "inverse"
    parts = ("inverse",)
    _labels = {"inverse": "a?inv(erse)?a?|a-1|a⁻¹"}
    _letters_in_use = "a"

    def __init__(self, A: Matrix) -> None:
        super().__init__(
            [say("Find the inverse of this matrix."), named("A", A)], A, explain_inverse(A)
        )
        if self.solution.result is None:
            raise PureRegressError("this matrix is singular, so it has no inverse to ask for")

    def _form(self, part: str) -> str:
        return matrix_form(*self.matrix.shape)

    def _read(self, part: str, answer: object) -> list[Numbers]:
        """The inverse, or all of the reduced [I | A⁻¹]."""
        n = len(self.matrix)
        with suppress(PureRegressError):
            rows = read_rows(answer, (n, 2 * n))
            if all(map(are_equal, rows, Matrix.identity(n))):
                return [row[n:] for row in rows]
        return read_rows(answer, (n, n))

    def _write(self, part: str, value: list[Numbers]) -> Words:
        return [equal("A⁻¹", matrix(value))]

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
