"""A = P L U. Forward elimination leaves U, its multipliers make L, and P undoes its swaps."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.matrix import Matrix
from ..elimination import Elimination, Explanation
from ..exercises import Exercise, Words
from ..marking.comparisons import are_equal, dot_equals, is_zero
from ..marking.verdict import require
from ..pages.forms import matrix_form
from ..pages.notation import equal, indexed, matrix, named, say, scalar
from ..random_problems import Draw
from ..reading.matrix_input import exact_matrix
from ..reading.student_answers import Numbers, read_rows


def explain_lu(A: object, pivoting: str | None = None) -> Explanation:
    """Factor a matrix as P L U, and show every step.

    Args:
        A: The matrix, as rows of numbers or as text such as "1 2; 3 1/2".
        pivoting: As for `explain_solve`. By default, rows are swapped only if a pivot is 0.

    Returns:
        The worked solution. Its `result` is (P, L, U), where L is square.

    >>> P, L, U = explain_lu([[1, 2], [3, 4]]).result
    >>> print(L[1], U[1])
    [3  1] [0  -2]
    """
    A, reading = exact_matrix(A)
    work = Elimination(A, A.shape[1], pivoting, below_only=True)
    I: Matrix = Matrix.exact(Matrix.identity(len(A)))
    order = I.tolist()
    multipliers = (0 * I).tolist()
    for (name, i, j, c), caption in zip(work.operations, work.captions):
        if name == "swap":
            if any(multipliers[i] + multipliers[j]):
                caption.parts += (". The multipliers in these rows move too.",)
            order[i], order[j] = order[j], order[i]
            multipliers[i], multipliers[j] = multipliers[j], multipliers[i]
        else:
            caption.parts += (", so ", equal(indexed("L", i, j), scalar(c)), ".")
            multipliers[i][j] = c
    P = Matrix(order).T
    L = I + Matrix(multipliers)
    U = work.end
    opening = say("Clear below each pivot, and keep each multiplier for $L$.")
    summary = say("What is left is $U$. The multipliers stand below the 1s of $L$.")
    factors = [named("P", P), named("L", L), named("U", U)]
    check = say("$P$ undoes the swaps. Check that $A = PLU$.")
    if P == I:
        factors = factors[1:]
        check = say("No rows have moved, so check that $A = LU$.")
    return Explanation([*reading, opening, *work.blocks, summary, *factors, check], work, (P, L, U))


class LUExercise(Exercise):
    """Factor A as L U or, if elimination needs a swap, as P L U."""

    parts: tuple[str, ...] = ("L", "U")
    topic = "lu"
    _labels = {"P": "p", "L": "l", "U": "u"}
    _between_parts = ", "

    def __init__(self, A: Matrix) -> None:
        solution = explain_lu(A)
        if solution.result[0] != Matrix.identity(len(A)):
            self.parts = ("P", "L", "U")
        question = f"Factor $A = {''.join(self.parts)}$, with 1s on the diagonal of $L$."
        super().__init__([say(question), named("A", A)], A, solution)

    def _in_order(self, pieces: Sequence[object]) -> dict[str, object]:
        pieces = [piece for piece in pieces if piece]  # sympy adds an empty list of swaps.
        return dict(zip("PLU", pieces)) if len(pieces) == 3 else super()._in_order(pieces)

    def _form(self, part: str) -> str:
        return matrix_form(*self._shape(part))

    def _read(self, part: str, answer: object) -> list[Numbers]:
        return read_rows(answer, self._shape(part))

    def _shape(self, part: str) -> tuple[int, int]:
        m, n = self.matrix.shape
        return m, n if part == "U" else m

    def _write(self, part: str, value: list[Numbers]) -> Words:
        if part not in self.parts and value == Matrix.identity(len(value)).tolist():
            return []
        return [equal(part, matrix(value))]

    def _mark(self, part: str, values: dict[str, list[Numbers]]) -> None:
        """A factor is right if it is the key's, or if all the factors together are right."""
        I: list[Numbers] = [list(row) for row in Matrix.identity(len(self.matrix))]
        given = {"P": I, **values}
        key = dict(zip("PLU", self.solution.result))
        require(sorted(given["P"]) == sorted(I), "P is not I with its rows reordered")
        as_in_key = all(all(map(are_equal, given[k], key[k])) for k in {part, "P"})
        if not as_in_key:
            require(len(given) == 3, f"{part} is not the one that elimination gives")
            _require_triangles(given["L"], given["U"])
            for i, (order, wanted) in enumerate(zip(given["P"], self.matrix), 1):
                row = given["L"][order.index(1)]
                equal_rows = all(map(dot_equals, [row] * len(wanted), zip(*given["U"]), wanted))
                require(equal_rows, f"row {i} of the product is not row {i} of A")
            # With the same P and no missing pivot, there is only one L and one U.
            pivots = [row[i : i + 1] for i, row in enumerate(key["U"].rows[:-1])]
            is_unique = given["P"] == key["P"].tolist() and all(map(any, pivots))
            require(not is_unique, f"{part} is near the one that elimination gives, but is not it")


def _require_triangles(L: list[Numbers], U: list[Numbers]) -> None:
    for i, (lower, upper) in enumerate(zip(L, U), 1):
        require(are_equal([lower[i - 1]], [1]), f"row {i} of L needs 1 on the diagonal")
        require(is_zero(lower[i:]), f"row {i} of L needs zeros after the diagonal")
        require(is_zero(upper[: i - 1]), f"row {i} of U needs zeros before the diagonal")


def lu_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """Make an exercise: factor a matrix as L U. No row swap is needed.

    Args:
        n: The number of rows and of columns.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = lu_exercise(2)
    >>> exercise.check(exercise.solution.result)
    That is right.
    """
    draw = Draw(n, seed, small=12)
    while True:
        exercise = LUExercise(draw.product([1, 1, -1, 2, 2, -2, 3]))
        if draw.suits(exercise.solution, steps=draw.least_steps):
            return exercise
