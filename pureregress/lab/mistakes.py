"""The usual mistakes. Each function predicts what code with one mistake would return for an input.

A mistake is named if its predictions match the student's answers on every input, and the student
then reads its docstring. A prediction of True means the right answer. False, or a ValueError,
means that anything may happen on that input.
"""

from collections.abc import Callable, Sequence

from ..textbook import Matrix, Vector, gauss_jordan, gradient, gradient_descent, pivot_row
from .answers import agrees, exact, numbers
from .inputs import Case


def square_only(A: Matrix) -> bool:
    """It works only on square matrices. The transpose of n rows of m entries has m rows of n."""
    return A.shape[0] == A.shape[1]


def no_search(rows: list[Vector], k: int) -> set[int]:
    """There is no pivoting: it returns k, whatever the rows hold."""
    return {k}


def no_absolute_value(rows: list[Vector], k: int) -> bool:
    """It fails only with negative entries. The size of an entry is its absolute value."""
    return all(row[k] >= 0 for row in rows[k:]) and only_zeros(rows, k)


def only_zeros(rows: list[Vector], k: int) -> bool:
    """It fails only where the column is all 0 from row k down. Start with row k as the best."""
    return any(row[k] for row in rows[k:])


def rows_above(rows: list[Vector], k: int) -> bool:
    """It also searches the rows above row k, but those have their pivots already."""
    return all(abs(row[k]) < abs(rows[pivot_row(rows, k)][k]) for row in rows[:k])


def no_refusal(rows: list[Vector]) -> bool:
    """It fails only where there is no solution. If the pivot is 0, raise ValueError."""
    gauss_jordan(rows)  # This raises ValueError if there is no solution.
    return True


def small_taken_for_zero(rows: list[Vector]) -> bool:
    """It fails only where numbers are small. Only 0 itself counts as 0, so use no cut-off."""
    A = Matrix([row.entries[: len(rows)] for row in rows])
    return bool(max(map(abs, numbers(A.inverse()))) < 10)  # A small pivot makes the inverse large.


def swaps_only_for_zero(rows: list[Vector]) -> bool:
    """It fails only on a tiny pivot. Always swap in the largest, and not only when you meet a 0."""
    gauss_jordan(rows)  # This raises ValueError if there is no solution.
    return not any(0 < abs(row[k]) < 1 for k, row in enumerate(rows))


def no_swaps(rows: list[Vector]) -> bool:
    """There seems to be no pivoting: it fails only where rows must be swapped."""
    for n in range(1, len(rows)):
        gauss_jordan(rows[:n])  # This raises ValueError if, with no swaps, a pivot would be 0.
    return swaps_only_for_zero(rows)


def alpha_everywhere(K: Matrix, y: Vector, alpha: float) -> object:
    """alpha was added to every entry of the matrix. It belongs on the diagonal only."""
    A = Matrix([[a + alpha for a in row] for row in K.rows])
    return alpha == int(alpha) and A.inverse() @ y  # With decimals, A may be nearly singular.


def alpha_everywhere_in_ridge(Phi: Matrix, y: Vector, alpha: float) -> object:
    """alpha was added to every entry of the matrix. It belongs on the diagonal only."""
    return alpha_everywhere(Phi.T @ Phi, Phi.T @ y, alpha)


def zero_penalty(alpha: float, **_: object) -> bool:
    """It fails only where alpha is 0. That is allowed, and means that there is no penalty."""
    return alpha != 0


def wrong_sign(Phi: Matrix, y: Vector, w: Vector) -> Vector:
    """The sign is wrong. The gradient points uphill, and descent then subtracts it."""
    return -1 * gradient(Phi, y, w)


def not_averaged(Phi: Matrix, y: Vector, w: Vector) -> Vector:
    """It is not divided by N, the number of rows."""
    return len(y) * gradient(Phi, y, w)


def last_batch_dropped(Phi: Matrix, y: Vector, alpha: float, settings: dict[str, int]) -> object:
    """A short last batch is dropped. The rows that are left over get a step too."""
    n = len(y) - len(y) % settings.get("batch_size", 1)
    Phi, y = Matrix(Phi.rows[:n]), Vector(y.entries[:n])
    return alpha == 0 and gradient_descent(Phi, y, **settings)


def stops_early(settings: dict[str, int], **_: object) -> bool:
    """It fails only with many epochs. Run all of them, and do not stop early."""
    return settings["epochs"] < 20


def wrong_penalty(alpha: float, **_: object) -> bool:
    """It fails only with a penalty. Every step uses alpha / N, where N counts all the rows."""
    return alpha == 0


MISTAKES: dict[str, Sequence[Callable[..., object]]] = {  # The first that matches is named.
    "transpose": [square_only],
    "pivot": [no_search, only_zeros, no_absolute_value, rows_above],
    "gauss-jordan": [no_refusal, small_taken_for_zero, swaps_only_for_zero, no_swaps],
    "ridge": [alpha_everywhere_in_ridge, zero_penalty],
    "gradient": [wrong_sign, not_averaged],
    "descent": [stops_early, last_batch_dropped, wrong_penalty],
    "dual": [alpha_everywhere, zero_penalty],
}


def usual_mistake(step: str, results: list[tuple[Case, object, object]]) -> str:
    """A line on the first mistake that explains all the (input, right answer, answer), if any."""

    def explains(predict: Callable[..., object], case: Case, want: object, got: object) -> bool:
        try:
            predicted = predict(**exact(case))
        except ValueError:
            return True
        return predicted is False or agrees(got, want if predicted is True else predicted)

    for predict in MISTAKES.get(step, []):
        if all(explains(predict, *result) for result in results):
            return f"{predict.__doc__}\n"
    return ""
