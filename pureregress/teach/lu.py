"""A = P L U. Forward elimination leaves U, its multipliers make L, and P undoes its swaps."""

from __future__ import annotations

from typing import Any

from ..core.matrix import Matrix
from .answers import read_parts, read_rows, require
from .document import Block, Sentence
from .exercises import Draw, Exercise
from .notation import equal, formula, indexed, listed, matrix, scalar
from .reading import exact_matrix
from .working import Explanation, Working, named

A_IS_LU = formula("A = LU")


def explain_lu(A: Any, pivoting: str | None = None) -> Explanation:
    """Factor A as P L U, with L square. By default there is no swap unless a pivot is 0.

    >>> P, L, U = explain_lu([[1, 2], [3, 4]]).result
    >>> print(L[1], U[1])
    [3  1] [0  -2]
    """
    A, reading = exact_matrix(A)
    work = Working(A, A.shape[1], pivoting, below_only=True)
    I: Matrix = Matrix.exact(Matrix.identity(len(A)))
    order, multipliers = I.tolist(), (0 * I).tolist()
    blocks: list[Block] = [
        Sentence("Clear below each pivot, and keep each multiplier for ", formula("L"), ".")
    ]
    notes = []
    for name, i, j, c in work.operations:
        if name == "swap":
            moved = any(multipliers[i] + multipliers[j])
            notes.append(Sentence(". The multipliers in these rows move too." if moved else ""))
            order[i], order[j] = order[j], order[i]
            multipliers[i], multipliers[j] = multipliers[j], multipliers[i]
        else:
            notes.append(Sentence(", so ", equal(indexed("L", i, j), scalar(c)), "."))
            multipliers[i][j] = c
    P, L, U = Matrix(order).T, I + Matrix(multipliers), work.end
    blocks += work.annotated(notes)
    blocks.append(
        Sentence(
            "What is left is ",
            formula("U"),
            ". The multipliers stand below the 1s of ",
            formula("L"),
            ".",
        )
    )
    if P == I:
        blocks += [
            named("L", L),
            named("U", U),
            Sentence("No rows have moved, so check that ", A_IS_LU, "."),
        ]
    else:
        check = Sentence(formula("P"), " undoes the swaps. Check that ", formula("A = PLU"), ".")
        blocks += [named("P", P), named("L", L), named("U", U), check]
    return Explanation([*reading, *blocks], work, (P, L, U))


def lu_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """An n × n matrix to factor, with no swap.

    >>> exercise = lu_exercise(2)
    >>> exercise.check(exercise.solution.result)
    That is right.
    """
    draw = Draw(n, seed, small=12)
    while True:
        A = draw.product([1, 1, -1, 2, 2, -2, 3])
        solution = explain_lu(A)
        if draw.suits(solution, steps=draw.busy):
            ask = Sentence("Factor ", A_IS_LU, ", with 1s on the diagonal of ", formula("L"), ".")
            answer = listed(map(equal, "LU", map(matrix, solution.result[1:])))
            return Exercise([ask, named("A", A)], A, solution, answer, _mark)


def _mark(exercise: Exercise, answer: Any) -> None:
    A, n = exercise.matrix, len(exercise.matrix)
    I, parts = Matrix.identity(n), read_parts(answer, r"\b([PLU])\s*[=:]")
    usual = "PLU" if len(parts) == 3 else "LUP"
    given = {str(name or letter).upper(): part for (name, part), letter in zip(parts, usual)}
    complete = len(given) == len(parts) and set(given) | {"P"} == set("PLU")
    require(complete, 'the answer needs L and U, as in "L = 1 0; 2 1, U = 3 4; 0 5"')
    P, L, U = (read_rows(given.get(name, I), A.shape, name) for name in "PLU")
    require(sorted(P.rows) == sorted(I.rows), "P is not I with its rows reordered")
    for i in range(n):
        require(L[i, i] == 1, f"row {i + 1} of L needs 1 on the diagonal")
        require(not any(L[i, i + 1 :]), f"row {i + 1} of L needs zeros after the diagonal")
        require(not any(U[i, :i]), f"row {i + 1} of U needs zeros before the diagonal")
    for i, (got, wanted) in enumerate(zip(P @ L @ U, A), 1):
        require(got == wanted, f"row {i} of the product is not row {i} of A")
