"""Determinants: the product of the pivots, or det A = Σ (−1)ⁱ⁺ʲ aᵢⱼ det Mᵢⱼ along any line."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ... import limits
from ...core.matrix import Matrix
from ...scalars.type_aliases import Rows, Scalar
from ..elimination import Elimination, Explanation
from ..exercises import Exercise, Words
from ..marking.comparisons import are_equal
from ..marking.verdict import require
from ..pages.document import Block, Math
from ..pages.notation import bracketed, combination, equal, formula, indexed, named, say, scalar
from ..random_problems import Draw
from ..reading.matrix_input import exact_square
from ..reading.student_answers import read_vector

MINORS = "MNKHGFEDB"  # The letter of a minor, of its minors, and so on.


class Line(NamedTuple):
    """A row or a column, and the places in it that do not hold 0."""

    name: str
    places: list[tuple[int, int]]


def lines(rows: Sequence[Sequence[object]]) -> list[Line]:
    """Return the rows and columns, those with most zeros first."""
    n = range(len(rows))
    across = [Line(f"row {i + 1}", [(i, j) for j in n if rows[i][j]]) for i in n]
    down = [Line(f"column {j + 1}", [(i, j) for i in n if rows[i][j]]) for j in n]
    return sorted(across + down, key=lambda line: len(line.places))


def minor(rows: Rows, i: int, j: int) -> Rows:
    """Return the matrix without row i and column j."""
    return [[*row[:j], *row[j + 1 :]] for k, row in enumerate(rows) if k != i]


def explain_det(A: object) -> Explanation:
    """Find a determinant by elimination, and show every step.

    It is the product of the pivots, with a change of sign for each swap.

    Args:
        A: The square matrix, as rows of numbers or as text such as "1 2; 3 1/2".

    Returns:
        The worked solution. Its `result` is the determinant.

    >>> print(explain_det([[0, 2], [3, 4]]).result)
    -6
    """
    A, reading = exact_square(A, "a determinant")
    work = Elimination(A, len(A), below_only=True)
    swaps = sum(operation[0] == "swap" for operation in work.operations)
    diagonal = [work.end[i, i] for i in range(len(A))]
    det = (-1) ** swaps * math.prod(diagonal)
    product = formula("−" if swaps % 2 else "", *map(_factor, diagonal))
    count = {0: "no swap", 1: "one swap"}.get(swaps, f"{swaps} swaps")
    rule = "Subtracting a multiple of a row keeps the determinant, and a swap changes its sign."
    opening = say(f"Clear below each pivot. {rule}")
    total = equal("det A", product, scalar(det))
    ending = say(f"Multiply down the diagonal. With {count}, ", total, ".")
    return Explanation([*reading, opening, *work.blocks, ending, *_check(A, 0)], work, det)


def explain_cofactors(A: object) -> Explanation:
    """Find a determinant by cofactors, along the row or column with most zeros.

    Args:
        A: The square matrix, as rows of numbers or as text such as "1 2; 3 1/2".

    Returns:
        The worked solution. Its `result` is the determinant.

    >>> print(explain_cofactors([[1, 2, 3], [0, 4, 0], [5, 6, 7]]).result)
    -32
    """
    A, reading = exact_square(A, "a determinant")
    limits.enforce("MAX_COFACTOR_SIZE", len(A), "rows to expand by cofactors")
    blocks, det = _expanded(A, formula("A"), MINORS)
    rule = "A minor leaves out an entry's row and column. The signs alternate as on a chessboard."
    opening = say(f"Find $det A$ by cofactors. {rule}")
    return Explanation([*reading, opening, *blocks, *_check(A, 1)], A, det)


def _expanded(A: Matrix, name: Math, letters: str) -> tuple[list[Block], Scalar]:
    blocks: list[Block] = [named(name, A)]
    subject = formula("det ", name)
    line = lines(A.rows)[0]
    if len(A) == 1:
        return [*blocks, say(equal(subject, scalar(A[0, 0])))], A[0, 0]
    if len(A) == 2:
        (a, b), (c, d) = A
        crossed = formula(_factor(a), _factor(d), " − ", _factor(b), _factor(c))
        return [*blocks, say(equal(subject, crossed, scalar(a * d - b * c)))], a * d - b * c
    names = [indexed(letters[0], i, j) for i, j in line.places]
    plan = combination(zip(_signed(A, line), (formula("det ", each) for each in names)))
    blocks.append(say(f"Expand along {line.name}: ", equal(subject, plan), "."))
    minors = []
    for (i, j), each in zip(line.places, names):
        working, value = _expanded(Matrix(minor(A.rows, i, j)), each, letters[1:] + letters[0])
        blocks += working
        minors.append(value)
    total, det = _total(A, line, minors)
    return [*blocks, say("So ", equal(subject, total), ".")], det


def _signed(A: Matrix, line: Line) -> list[Scalar]:
    return [(-1) ** (i + j) * A[i, j] for i, j in line.places]


def _total(A: Matrix, line: Line, minors: list[Scalar]) -> tuple[Math, Scalar]:
    """2(3) − 4(1) = 2, and its value."""
    terms = list(zip(_signed(A, line), minors))
    det = sum((entry * value for entry, value in terms), 0 * A[0, 0])
    products = [(entry / abs(entry), formula(_size(entry), _factor(v))) for entry, v in terms]
    return equal(combination(products), scalar(det)), det


def _size(entry: Scalar) -> Math:
    return scalar(abs(entry)) if entry == int(entry) else _factor(abs(entry))


def _check(A: Matrix, place: int) -> list[Block]:
    """A second working, along the line that has this place among those with most zeros."""
    if len(A) == 1:
        return []
    line = lines(A.rows)[place]
    total, _ = _total(A, line, [Matrix(minor(A.rows, i, j)).det() for i, j in line.places])
    return [say(f"Check by cofactors along {line.name} of $A$: ", total, ".")]


def _factor(value: Scalar) -> Math:
    return bracketed(scalar(value))


class DeterminantExercise(Exercise):
    """Find the determinant of A."""

    topic = "det"
    parts = ("determinant",)
    _labels = {"determinant": r"(det|determinant)a?|\|a\||δ|delta"}

    def __init__(self, A: Matrix) -> None:
        super().__init__(
            [say("Find the determinant of this matrix."), named("A", A)], A, explain_det(A)
        )

    def _form(self, part: str) -> str:
        return "-7/2"

    def _read(self, part: str, answer: object) -> Scalar:
        return read_vector(answer, 1)[0]

    def _write(self, part: str, value: Scalar) -> Words:
        return [equal("det A", scalar(value))]

    def _mark(self, part: str, values: dict[str, Scalar]) -> None:
        fault = "it is not the product of the pivots, with a change of sign for each swap"
        if not values[part]:
            fault = "the columns are independent, so the determinant is not 0"
        require(are_equal([values[part]], [self.solution.result]), fault)


def det_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """Make an exercise: find the determinant of a matrix.

    Args:
        n: The number of rows and of columns.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = det_exercise()
    >>> exercise.check(exercise.matrix.det())
    That is right.
    """
    draw = Draw(n, seed, small=12)
    pivots = [1, 1, -1, -1, 2, -2, 3, -3, 4, 5] + [1, -1] * max(draw.n - 3, 0) ** 2
    while True:
        exercise = DeterminantExercise(draw.matrix(pivots))
        if draw.suits(exercise.solution, draw.least_steps) and abs(exercise.solution.result) <= 60:
            return exercise
