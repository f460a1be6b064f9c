"""Gram-Schmidt: vₖ = aₖ − Σⱼ (vⱼ·aₖ / vⱼ·vⱼ) vⱼ. At length 1, the v make the Q of A = Q R."""

from itertools import combinations

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ..elimination import Explanation, whole_multiple
from ..exercises import Exercise, Words
from ..marking.comparisons import dot_equals, require_basis
from ..marking.verdict import require
from ..pages import notation
from ..pages.document import Block
from ..pages.forms import vector_forms
from ..pages.notation import (
    combination,
    equal,
    formula,
    indexed,
    listed,
    named,
    say,
    scalar,
    vector,
)
from ..random_problems import Draw, has_no_zero_line
from ..reading.matrix_input import exact_matrix
from ..reading.rounded_numbers import LEVELS, at_level
from ..reading.student_answers import Numbers, read_vectors, statements
from ..reading.trees import leaves, unwrapped
from ..work_limit import require_small_work


def explain_gram_schmidt(A: object) -> Explanation:
    """Make the columns of a matrix orthogonal, go on to Q and R, and show every step.

    A column that depends on those before it is left out.

    Args:
        A: The matrix, as rows of numbers or as text such as "1 2; 3 1/2".

    Returns:
        The worked solution. Its `result` is the matrix of orthogonal columns, before they are
        scaled to length 1. It is None if A is all zeros.

    >>> print(explain_gram_schmidt([[1, 2], [1, 0]]).result)
    [1   1]
    [1  -1]
    """
    A, reading = exact_matrix(A)
    require_small_work(A, has_products=True)
    opening = "From each column, subtract its projections onto the vectors found so far."
    blocks: list[Block] = [*reading, say(opening), named("A", A)]
    found: list[Vector] = []
    for k, a in enumerate(A.T):
        v = a
        for u in found:
            v -= (u @ a) / (u @ u) * u
        blocks += _working(k, a, found, v)
        if any(v):
            found.append(v)
    if not found:
        return Explanation([*blocks, say("No vector is left: the basis is empty.")], A, None)
    return Explanation([*blocks, *_q_and_r(A, found)], A, Matrix.from_columns(found))


def _working(k: int, a: Vector, found: list[Vector], v: Vector) -> list[Block]:
    name = indexed("a", k)
    names = [indexed("v", j) for j in range(len(found))]
    shares = [-(u @ a) / (u @ u) for u in found]
    products = []
    quotients = []
    for u, letter in zip(found, names):
        top, bottom = formula(letter, "·", name), formula(letter, "·", letter)
        products += [equal(top, scalar(u @ a)), equal(bottom, scalar(u @ u))]
        quotients.append((-1, formula(notation.over(top, bottom), " ", letter)))
    steps = [combination([(1, name), *terms]) for terms in (quotients, zip(shares, names))]
    opening = say(f"Column {k + 1} is ", equal(name, vector(a)), ".")
    if found:
        opening = say(*opening.parts, " Here ", *listed(products), ".")
    if any(v):
        return [opening, say(equal(indexed("v", len(found)), *steps, vector(v)))]
    cause = "a combination of the columns before it" if any(a) else "zero"
    ending = f"Nothing is left, so column {k + 1} is dependent: it is {cause}, and is left out."
    return [opening, say(equal(*steps, vector(v))), say(ending)]


def _q_and_r(A: Matrix, found: list[Vector]) -> list[Block]:
    """q = w/√(w·w), for the whole multiple w of each v, so that each root is of a whole number."""
    scaled = [(w, int(w @ w)) for w in Matrix.exact(map(whole_multiple, found))]
    lengths = [
        equal(formula("‖", indexed("v", k), "‖"), notation.over_root(w @ v, square))
        for k, (v, (w, square)) in enumerate(zip(found, scaled))
    ]
    Q = [[notation.over_root(w[i], square) for w, square in scaled] for i in range(len(A))]
    R = [[notation.over_root(w @ a, square) for a in A.T] for w, square in scaled]
    return [
        say("These vectors are at right angles. Their lengths are ", *listed(lengths), "."),
        say("Divide each by its length for $Q$. Then $R = QᵀA$."),
        named("Q", Q),
        named("R", R),
        say("Check that $QᵀQ = I$ and $QR = A$."),
    ]


class GramSchmidtExercise(Exercise):
    """Find an orthogonal basis of the column space of A."""

    topic = "gram-schmidt"
    parts = ("orthogonal basis",)
    _labels = {"orthogonal basis": "(orthogonal|orthonormal)(col|column)?a?"}
    _letters_in_use = "ar"

    def __init__(self, A: Matrix) -> None:
        question = "Use Gram-Schmidt to find an orthogonal basis of the column space."
        super().__init__([say(question), named("A", A)], A, explain_gram_schmidt(A))
        if self.solution.result is None:
            raise PureRegressError("this matrix is all zeros, so there is no basis to ask for")

    def _form(self, part: str) -> str:
        return ", ".join(vector_forms(self.matrix.shape[1], len(self.matrix)))

    def _read(self, part: str, answer: object) -> list[Numbers]:
        """A square matrix may hold the vectors as rows or as columns. Orthogonal columns win."""
        found = statements(answer)
        vectors = read_vectors(found, len(self.matrix))
        columns = list(map(list, zip(*vectors)))
        tree = unwrapped(found[0].value) if len(found) == 1 else ()
        if len(columns) != len(vectors) or leaves(tree) is not None or tuple in map(type, tree):
            return vectors
        if isinstance(answer, Matrix):
            return columns
        readings = (
            each for level in LEVELS for each in (columns, vectors) if _are_orthogonal(each, level)
        )
        return next(readings, vectors)

    def _write(self, part: str, value: list[Numbers]) -> Words:
        return notation.written_basis(value)

    def _mark(self, part: str, values: dict[str, list[Numbers]]) -> None:
        vectors = values[part]
        for (i, u), (j, v) in combinations(enumerate(vectors[: len(self.matrix) + 1], 1), 2):
            require(dot_equals(u, v, 0), f"vectors {i} and {j} are not at right angles")
        require_basis(vectors, list(self.solution.result.T), "the column space")


def _are_orthogonal(vectors: list[Numbers], level: int) -> bool:
    return all(dot_equals(u, v, 0) for u, v in combinations(at_level(vectors, level), 2))


def gram_schmidt_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """Make an exercise: find an orthogonal basis of a column space.

    Args:
        n: The number of columns. Each has n + 1 entries.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = gram_schmidt_exercise(2)
    >>> exercise.check(exercise.matrix)
    That is wrong: vectors 1 and 2 are not at right angles.
    """
    draw = Draw(n, seed, small=6)
    while True:
        V = draw.orthogonal(draw.n + 1)[:, : draw.n]
        shares = draw.lower(draw.n)
        A = V @ shares.T
        projections = sum(map(bool, sum(shares.rows, ()))) - draw.n
        if draw.is_small(A) and projections >= draw.least_steps and has_no_zero_line(A):
            return GramSchmidtExercise(A)
