"""The four subspaces, all from one elimination: [A | I] becomes [R | E], with E A = R."""

from typing import NamedTuple

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...pickles import VERSION, subspaces
from ..elimination import Elimination, Explanation, augmented
from ..exercises import Exercise, Words
from ..marking.comparisons import require_basis
from ..pages.forms import vector_forms
from ..pages.notation import named, say, written_basis
from ..random_problems import Draw, has_no_proportional_rows, has_no_zero_line
from ..reading.matrix_input import exact_matrix
from ..reading.student_answers import Numbers, read_vectors

NAMES = ("column space", "null space", "row space", "left null space")
SOURCES = (
    "Take the columns of the first matrix that have pivots.",
    "Set one free unknown to 1 and the others to 0, and solve for the rest.",
    "Take the reduced rows that have pivots.",
    "Take the rows right of the bar that stand beside rows of zeros.",
)


class Subspaces(NamedTuple):
    """A basis of each of the four subspaces, as a list of vectors.

    Attributes:
        column: A basis of the column space.
        null: A basis of the null space, where A x = 0.
        row: A basis of the row space.
        left_null: A basis of the left null space, where Aᵀy = 0.
    """

    column: list[Vector]
    null: list[Vector]
    row: list[Vector]
    left_null: list[Vector]

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the bases with a version, and without the path of this module."""
        return subspaces, (VERSION, list(self))


def explain_subspaces(A: object) -> Explanation:
    """Find a basis of the column, null, row and left null spaces, and show every step.

    Args:
        A: The matrix, as rows of numbers or as text such as "1 2; 3 1/2".

    Returns:
        The worked solution. Its `result` is the four bases: `column`, `null`, `row` and
        `left_null`.

    >>> print(*explain_subspaces([[1, 2], [3, 6]]).result.left_null)
    [-3  1]
    """
    A, reading = exact_matrix(A)
    m, n = A.shape
    work = Elimination(augmented(A, Matrix.identity(m)), n)
    r = len(work.pivots)
    R = list(work.end[:, :n])
    E = list(work.end[:, n:])
    bases = Subspaces([A[:, j] for j in work.pivots], work.null_space(), R[:r], E[r:])
    blocks = [say("Reduce $[A | I]$. The right side records how each row is made."), *work.blocks]
    blocks.append(say(f"The rank is the number of pivots, which is {r}."))
    for name, source, basis in zip(NAMES, SOURCES, bases):
        opening = f"The {name} has dimension {len(basis)}"
        found = say(f"{opening}. {source} A basis is ", *written_basis(basis), ".")
        blocks.append(found if basis else say(f"{opening}: it holds only the zero vector."))
    check = say(
        "Check that $Ax = 0$ for each null vector and $Aᵀy = 0$ for each left null vector. ",
        f"The dimensions add up to the columns, ${r} + {n - r} = {n}$, ",
        f"and to the rows, ${r} + {m - r} = {m}$.",
    )
    return Explanation([*reading, *blocks, check], work, bases)


class SubspacesExercise(Exercise):
    """Find a basis of each of the four subspaces of A."""

    topic = "subspaces"
    parts = NAMES
    # R(A) is left out: it means the row space in some books, and the range in others.
    _labels = {
        "column space": "(col|column|c|range|im|image)a?",
        "null space": "(nul|null|n|ker|kernel)a?",
        "row space": "rowa?|(col|column|c)at",
        "left null space": "leftnulla?|(nul|null|n|ker|kernel)at",
    }

    def __init__(self, A: Matrix) -> None:
        question = f"Find a basis of the {', the '.join(NAMES[:3])} and the {NAMES[3]}."
        super().__init__([say(question), named("A", A)], A, explain_subspaces(A))

    def _divided(self, answer: object) -> dict[str, object]:
        if all(hasattr(answer, field) for field in Subspaces.__annotations__):
            answer = {field: getattr(answer, field) for field in Subspaces.__annotations__}
        return super()._divided(answer)

    def _form(self, part: str) -> str:
        return ", ".join(vector_forms(2, self._size(part)))

    def _read(self, part: str, answer: object) -> list[Numbers]:
        return read_vectors(answer, self._size(part))

    def _size(self, part: str) -> int:
        m, n = self.matrix.shape
        return n if part in ("null space", "row space") else m

    def _write(self, part: str, value: list[Numbers]) -> Words:
        return [f"{part}: ", *written_basis(value)]

    def _mark(self, part: str, values: dict[str, list[Numbers]]) -> None:
        require_basis(values[part], self.solution.result[NAMES.index(part)], f"the {part}")


def subspaces_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """Make an exercise: find a basis of each of the four subspaces of a matrix.

    Args:
        n: The number of rows. There are n + 1 columns and the rank is n − 1, so no basis is empty.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> [len(basis) for basis in subspaces_exercise().solution.result]
    [2, 2, 2, 1]
    """
    draw = Draw(n, seed, small=9, least=2)
    while True:
        square = draw.matrix([1, 1, -1], singular=True)
        place = 1 + draw.below(draw.n)
        columns = list(square.T)
        columns.insert(place, square[:, :place] @ draw.vector(place, [-2, -1, 1, 2, 3]))
        A = Matrix.from_columns(columns)
        exercise = SubspacesExercise(A)
        varied = has_no_zero_line(A) and has_no_proportional_rows(A)
        if draw.suits(exercise.solution, steps=draw.n) and varied:
            return exercise
