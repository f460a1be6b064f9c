"""Worked inverses, systems and reduced forms.

`pivoting` is "hand" (the first entry that is not zero), "partial" (the largest, for its row's
scale) or "none". The default is "hand" for fractions and "partial" for numbers that round.
"""

from __future__ import annotations

from typing import Any

from ..core.gauss_jordan import gauss_jordan
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..rounding.lost_pivots import warn_of_lost_pivot
from ..rounding.with_care import check_digits
from ..scalars.kinds import is_fraction, is_sequence, sequence
from ..scalars.working_rows import require_square, side_by_side
from .document import Display, Math, Sentence
from .notation import formula, indexed, scalar, vector
from .working import Explanation, Working, given_matrix


def explain_inverse(A: Any, pivoting: str | None = None) -> Explanation:
    """Reduce [A | I] to [I | A⁻¹], or show that A is singular.

    >>> explain_inverse([[1, 2], [3, 7]]).steps
    [R₂ ← R₂ − 3R₁, R₁ ← R₁ − 2R₂]
    """
    A = given_matrix(A)
    require_square(A.rows, "an inverse")
    n = len(A)
    work = Working(Matrix(side_by_side(A.rows, Matrix.identity(n).rows)), n, pivoting, halt=True)
    _warn_of_rounding(A, work)
    blocks = [Sentence("Reduce ", _augmented("I"), " until the left half is ", formula("I"), ".")]
    if work.dependent:
        j = work.dependent[0]
        cause = "a combination of the columns before it" if j else "zero"
        ending = Sentence(
            f"The matrix is singular{_roughly(work)}, and has no inverse: ",
            f"column {j + 1} is {cause}. The null vector ",
            formula("x = ", vector(work.null_vector(j))),
            " has ",
            formula("Ax = 0"),
            ".",
        )
        return Explanation([*blocks, *work.blocks, ending], work, None)
    inverse = work.end[:, n:]
    answer = Display(inverse.rows, name=Math("A⁻¹", "A^{-1}"))
    return Explanation(
        [*blocks, *work.blocks, Sentence("The right half is the inverse."), answer], work, inverse
    )


def explain_solve(A: Any, b: Any, pivoting: str | None = None) -> Explanation:
    """Reduce [A | b], and end with one solution, a family of them, or a contradiction.

    >>> print(explain_solve([[2, 1], [1, 3]], [1, 2]).result)
    [1/5  3/5]
    """
    A = given_matrix(A)
    right = given_matrix([v if is_sequence(v) else [v] for v in sequence(b, "b")])
    if right.shape[1] != 1:
        raise PureRegressError(f"b must be one column, but it has {right.shape[1]}")
    work = Working(Matrix(side_by_side(A.rows, right.rows)), A.shape[1], pivoting)
    _warn_of_rounding(A, work)
    ending, x = conclusion(work, "x")
    return Explanation([Sentence("Reduce ", _augmented("b"), "."), *work.blocks, ending], work, x)


def explain_rref(A: Any, pivoting: str | None = None) -> Explanation:
    """Reduce A to its reduced row echelon form.

    >>> print(explain_rref([[2, 4], [1, 2]]).result)
    [1  2]
    [0  0]
    """
    A = given_matrix(A)
    work = Working(A, A.shape[1], pivoting)
    rank = len(work.pivots)
    endings = [
        Sentence(f"This is the reduced row echelon form. The rank is {rank}{_roughly(work)}.")
    ]
    for j in work.dependent:
        null = vector(work.null_vector(j))
        endings.append(Sentence(f"Column {j + 1} is dependent, with the null vector ", null, "."))
    return Explanation([Sentence("Reduce the matrix."), *work.blocks, *endings], work, work.end)


def conclusion(work: Working, unknown: str) -> tuple[Sentence, Vector | None]:
    """What a reduced [A | b] says, and the solution if there is just one."""
    pivots, right = work.pivots, work.end[:, -1]
    rank = len(pivots)
    # In floats a right side that should be 0 may be a crumb, which the rank can tell.
    if any(right[rank:]) and work.start.rank() > rank:
        row = max(range(rank, len(right)), key=lambda i: abs(right[i]))
        claim = formula("0 = ", scalar(right[row]))
        verdict = f": a contradiction, so there is no solution{_roughly(work)}."
        return Sentence(f"Row {row + 1} says ", claim, verdict), None

    values = [right[0] * 0] * work.width
    for pivot, value in zip(pivots, right):
        values[pivot] = value
    parts: list[str | Math] = [f"{unknown} = ", vector(values)]
    if not work.dependent:
        return Sentence("The one solution is ", formula(*parts), "."), Vector.unchecked(values)
    for k, null in enumerate(map(work.null_vector, work.dependent)):
        parts += [" + ", indexed("t", k), vector(null)]
    opening = f"There are infinitely many solutions{_roughly(work)}. They are the family "
    return Sentence(opening, formula(*parts), ", where each ", formula("t"), " is free."), None


def _warn_of_rounding(A: Matrix, work: Working) -> None:
    """The warnings that `Matrix.solve` gives in floats."""
    n = A.shape[1]
    if work.dependent:
        warn_of_lost_pivot(A.rows, work.end.rows, work.pivots, n)
    else:
        check_digits(A.rows, work.start[:, n:].rows, work.end[:n, n:].rows, gauss_jordan)


def _roughly(work: Working) -> str:
    return "" if is_fraction(type(work.start[0, 0])) else " to the precision in use"


def _augmented(right: str) -> Math:
    return Math(f"[A | {right}]", f"[A \\mid {right}]")
