"""The projection p = A x̂ of b. Its error is at right angles to A's columns, so AᵀA x̂ = Aᵀb."""

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ..elimination import Elimination, Explanation, augmented
from ..exercises import Exercise, Words
from ..marking.comparisons import are_equal, dot_equals, is_in_span
from ..marking.verdict import require
from ..pages.forms import vector_forms
from ..pages.notation import column, equal, named, say, vector
from ..random_problems import Draw, has_no_zero_line
from ..reading.matrix_input import exact_system, given_matrix, right_side
from ..reading.student_answers import Numbers, read_vector
from ..work_limit import require_small_work

PROJECT = "Project $b$ onto the column space of $A$."
DEPENDENT = (
    "The columns are dependent, so there are many solutions. All give the same projection. "
    "With each free unknown at 0, "
)


def explain_projection(A: object, b: object) -> Explanation:
    """Project b onto the column space of A, and show every step.

    Args:
        A: The matrix, as rows of numbers or as text such as "1 2; 3 1/2".
        b: The vector to project, as numbers or as text.

    Returns:
        The worked solution. Its `result` is the point of the column space that is nearest to b.

    >>> print(explain_projection([[1], [1]], [1, 2]).result)
    [3/2  3/2]
    """
    rows = len(given_matrix(A)[0])
    entries = len(right_side(b))
    if rows != entries:
        raise PureRegressError(f"the matrix has {rows} rows, but b has {entries}")
    A, b, reading = exact_system(A, b)
    require_small_work(augmented(A, b), has_products=True)
    work = Elimination(augmented(A.T @ A, A.T @ b), A.shape[1])
    x = work.particular()
    p = A @ x
    check = equal("Aᵀe", vector(A.T @ (b - p)))
    blocks = [
        say(PROJECT),
        named("A", A),
        column("b", b),
        say("The error must be at right angles to each column, so $AᵀAx̂ = Aᵀb$."),
        named("AᵀA", A.T @ A),
        column("Aᵀb", A.T @ b),
        say("Eliminate."),
        *work.blocks,
        say(DEPENDENT if work.dependent else "So ", equal("x̂", vector(x)), "."),
        say("The projection is ", equal("p = Ax̂", vector(p)), "."),
        say("The error is ", equal("e = b − p", vector(b - p)), "."),
        say("Check that it is at right angles to each column: ", check, "."),
    ]
    return Explanation([*reading, *blocks], work, p)


class ProjectionExercise(Exercise):
    """Project b onto the column space of A."""

    topic = "projection"
    parts = ("projection",)
    _labels = {"projection": "(orthogonal)?proj(ection)?[awv]?b?|pb|ax|(ax|b)(\u0302|hat)"}
    _letters_in_use = "abex"

    def __init__(self, A: Matrix, b: Vector) -> None:
        super().__init__([say(PROJECT), named("A", A), column("b", b)], A, explain_projection(A, b))
        self.b = b

    def _form(self, part: str) -> str:
        return vector_forms(1, len(self.b))[0]

    def _read(self, part: str, answer: object) -> Numbers:
        return read_vector(answer, len(self.b))

    def _write(self, part: str, value: Numbers) -> Words:
        return [equal("p", vector(value))]

    def _mark(self, part: str, values: dict[str, Numbers]) -> None:
        p = values[part]
        columns = list(self.matrix.T)
        require(is_in_span(p, columns), "your p is not in the column space")
        for j, a in enumerate(columns, 1):
            require(dot_equals(a, p, a @ self.b), f"b − p is not at right angles to column {j}")
        require(are_equal(p, self.solution.result), "your p is near the projection, but is not it")


def projection_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """Make an exercise: project a vector onto the column space of a matrix.

    Args:
        n: The number of entries of the vector. The matrix has n − 1 columns.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = projection_exercise()
    >>> exercise.check(exercise.b)
    That is wrong: your p is not in the column space.
    """
    draw = Draw(n, seed, small=30, least=2)
    while True:
        V = draw.orthogonal(draw.n)
        k = draw.n - 1
        A = V[:, :k] @ draw.lower(k).T  # Then AᵀA is an L D U.
        b = A @ draw.vector(k, [-2, -1, 1, 2, 3]) + V[:, k] * draw.choice([-2, -1, 1, 2])
        exercise = ProjectionExercise(A, b)
        if draw.suits(exercise.solution, steps=k) and has_no_zero_line(A):
            return exercise
