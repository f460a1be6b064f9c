"""Systems and reduced forms: Gauss-Jordan, or forward elimination and back substitution.

`pivoting` is "hand" (the first entry that is not zero), "largest", "partial" (the largest for its
row's scale) or "none". The default is "hand" for fractions and "partial" for numbers that round.
"""

from __future__ import annotations

from typing import Any

from ..core.gauss_jordan import gauss_jordan
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PrecisionWarning, PureRegressError, warn
from ..rounding.careful_elimination import check_digits, checked_reduction
from ..rounding.pivoting import independent_columns, warn_of_lost_pivot
from ..scalars.argument_checks import flag, whole
from ..scalars.number_types import is_fraction
from .document import Block, Math, Sentence
from .floats import has_unknown_noise, simplified
from .notation import (
    NOTHING,
    bracketed,
    combination,
    equal,
    formula,
    indexed,
    listed,
    scalar,
    vector,
)
from .reading import given_matrix, given_vector, read_matrix
from .working import Explanation, Working, augmented, beside


def explain_solve(
    A: Any, b: Any, pivoting: str | None = None, *, back_substitution: bool = False
) -> Explanation:
    """Reduce [A | b], and end with one solution, a family of them, or a contradiction.

    With `back_substitution`, clear only below the pivots, and then solve from the last row up.

    >>> print(explain_solve([[2, 1], [1, 3]], [1, 2]).result)
    [1/5  3/5]
    """
    A, forward = given_matrix(A), flag(back_substitution, "back_substitution")
    work = Working(augmented(A, given_vector(b)), A.shape[1], pivoting, below_only=forward)
    warn_of_rounding(A, work)
    if contradiction(work) is not None:  # It is a pivot too, in the last column.
        _warn_of_noise(Working(work.start, work.width + 1))
    ending, x = conclusion(work, "x")
    opening = Sentence("Reduce ", beside("A", "b"), " to echelon form." if forward else ".")
    if forward and contradiction(work) is None:
        return Explanation(
            [opening, *work.blocks, *_substituted(work), ending, _check(work)], work, x
        )
    if forward:
        return Explanation([opening, *work.blocks, ending, _check_of_contradiction(work)], work, x)
    return Explanation([opening, *work.blocks, ending], work, x)


def explain_rref(A: Any, pivoting: str | None = None, *, bar: int | None = None) -> Explanation:
    """Reduce A to its reduced row echelon form. A bar after `bar` columns parts off a right side.

    >>> print(explain_rref([[2, 4], [1, 2]]).result)
    [1  2]
    [0  0]
    """
    A, written = read_matrix(A)
    bar, width = written if bar is None else whole(bar, "bar", 1), A.shape[1]
    if bar and bar >= width:
        raise PureRegressError(f"bar is {bar}, but it must stand between two of {width} columns")
    work = Working(A, width, pivoting, bar=bar)
    checked_reduction(A.rows, work.rule)
    if not work.rule.doubtful:
        _warn_of_noise(work)
    rank = len(work.pivots)
    endings = [
        Sentence(f"This is the reduced row echelon form. The rank is {rank}{roughly(work)}.")
    ]
    if bar == width - 1:
        endings.append(conclusion(Working(work.end, width - 1), "x")[0])
    else:
        for j, null in zip(work.dependent, work.null_space()):
            words = f"Column {j + 1} is dependent, with the null vector "
            endings.append(Sentence(words, vector(null[:bar]), "."))
    return Explanation([Sentence("Reduce the matrix."), *work.blocks, *endings], work, work.end)


def contradiction(work: Working) -> int | None:
    """The row of an eliminated [A | b] that says 0 = 1, or the like."""
    rank, right = len(work.pivots), work.end[:, -1]
    if not any(right[rank:]):
        return None
    # In floats a right side that should be 0 may be a crumb, which the rank can tell.
    both = Working(work.start, work.width + 1)
    warn_of_lost_pivot(both.start.rows, both.end.rows, both.pivots, both.width)
    if len(both.pivots) <= rank:
        return None
    return max(range(rank, len(right)), key=lambda i: abs(right[i]))


def conclusion(work: Working, unknown: str) -> tuple[Sentence, Vector | None]:
    """What an eliminated [A | b] says, and the solution if there is just one."""
    row = contradiction(work)
    if row is not None:
        claim = formula("0 = ", scalar(work.end[row, -1]))
        verdict = f": a contradiction, so there is no solution{roughly(work)}."
        return Sentence(f"Row {row + 1} says ", claim, verdict), None
    x = work.particular()
    solutions = equal(unknown, family(x, work.null_space()))
    if not work.dependent:
        return Sentence("The one solution is ", solutions, "."), x
    opening = f"There are infinitely many solutions{roughly(work)}. They are the family "
    return Sentence(opening, solutions, ", where each ", formula("t"), " is free."), None


def family(point: Vector, directions: list[Vector]) -> Math:
    """(3, 0) + t₁(−2, 1)"""
    free = [formula(indexed("t", k), vector(v)) for k, v in enumerate(directions)]
    return formula(*listed([vector(point), *free], " + "))


def _substituted(work: Working) -> list[Block]:
    """Each row's equation, from the last up, with the unknowns that are known by then put in."""
    x = [indexed("x", j) for j in range(work.width)]
    parts = [work.particular(), *work.null_space()]
    letters = [NOTHING] + [indexed("t", k) for k in range(len(work.dependent))]
    values = [combination(zip(entries, letters)) for entries in zip(*parts)]
    blocks: list[Block] = [Sentence("Substitute back, from the last pivot up.")]
    for j in work.dependent:
        blocks.append(Sentence(x[j], " is free, so let ", equal(x[j], values[j]), "."))
    for i, j in reversed(list(enumerate(work.pivots))):
        *row, right = work.end[i]
        known = [(-row[k], bracketed(values[k])) for k in range(j + 1, work.width)]
        sides = [combination(zip(row, x)), combination([(row[j], x[j])])]
        claims = [
            equal(sides[0], scalar(right)),
            equal(sides[1], combination([(right, NOTHING), *known])),
            equal(x[j], values[j]),
        ]
        blocks.append(Sentence(f"Row {i + 1} says ", *listed(dict.fromkeys(claims), ", so "), "."))
    return blocks


def _check(work: Working) -> Sentence:
    A, x = work.start[:, :-1], work.particular()
    product = equal(formula("A", vector(x)), vector(A @ x))
    nulls = [equal(formula("A", vector(v)), "0") for v in work.null_space()]
    claims = listed([formula(product, " = b"), *nulls], " and ")
    return Sentence("Check that ", *claims, f"{roughly(work)}.")


def _check_of_contradiction(work: Working) -> Sentence:
    """The same operations, done to I, tell how each row was made."""
    recipes = Matrix.diagonal([type(work.start[0, 0])(1)] * len(work.start))
    for step in work.steps:
        recipes = step.apply(recipes)
    rows = [indexed("R", i) for i in range(len(recipes))]
    recipe = combination(zip(recipes[contradiction(work) or 0], rows))
    return Sentence("Check that ", recipe, " of the first matrix gives that row.")


def _warn_of_noise(work: Working) -> None:
    """Warn if a pivot may be noise that came with the floats. Nearby fractions can often tell."""
    if not isinstance(work.start[0, 0], float):
        return
    given = work.start[:, : work.width]
    read = simplified(given)
    spare = len(work.pivots) > len(independent_columns(read.rows, work.width))
    if spare or (work.rule.doubtful and has_unknown_noise(given, read)):
        message = "a pivot may be only the rounding of the entries, so the rank may be lower. "
        warn(message + 'Text, such as "0.9 1/3", is worked in fractions.', PrecisionWarning)


def warn_of_rounding(A: Matrix, work: Working) -> None:
    """The warnings that `Matrix.solve` gives in floats, and one of a pivot that may be noise."""
    n, R = A.shape[1], work.reduced()
    _warn_of_noise(work)
    if work.dependent:
        warn_of_lost_pivot(A.rows, R, work.pivots, n)
    else:
        check_digits(A.rows, work.start[:, n:].rows, [row[n:] for row in R[:n]], gauss_jordan)


def roughly(work: Working) -> str:
    """The words that a claim needs if its numbers were rounded."""
    return "" if is_fraction(type(work.start[0, 0])) else " to the precision in use"
