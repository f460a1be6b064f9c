"""The four subspaces, all from one elimination: [A | I] becomes [R | E], with E A = R."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from ..core.matrix import Matrix
from ..core.vector import Vector
from .answers import read_directions, read_parts, require, require_basis
from .document import Block, Math, Sentence
from .exercises import Draw, Exercise, has_no_empty_line, has_no_twin_rows
from .notation import TRANSPOSE, formula, listed, vector
from .reading import exact_matrix
from .working import Explanation, Working, augmented, beside, named

NAMES = ("column space", "null space", "row space", "left null space")
LABEL = r"\b(column|left[ _]null|null|row)(?: ?space)?\s*[=:]"
SOURCES = (
    "Take the columns of the first matrix that have pivots.",
    "Set one free unknown to 1 and the others to 0, and solve for the rest.",
    "Take the reduced rows that have pivots.",
    "Take the rows right of the bar that stand beside rows of zeros.",
)


class Subspaces(NamedTuple):
    """A basis of each."""

    column: list[Vector]
    null: list[Vector]
    row: list[Vector]
    left_null: list[Vector]


def explain_subspaces(A: Any) -> Explanation:
    """A basis and the dimension of the column, null, row and left null spaces.

    >>> print(*explain_subspaces([[1, 2], [3, 6]]).result.left_null)
    [-3  1]
    """
    A, reading = exact_matrix(A)
    m, n = A.shape
    work = Working(augmented(A, Matrix.identity(m)), n)
    r, R, E = len(work.pivots), list(work.end[:, :n]), list(work.end[:, n:])
    bases = Subspaces([A[:, j] for j in work.pivots], work.null_space(), R[:r], E[r:])
    blocks: list[Block] = [
        Sentence("Reduce ", beside("A", "I"), ". The right side records how each row is made."),
        *work.blocks,
        Sentence(f"The rank is the number of pivots, which is {r}."),
    ]
    for name, source, basis in zip(NAMES, SOURCES, bases):
        opening = f"The {name} has dimension {len(basis)}"
        found = Sentence(f"{opening}. {source} A basis is ", *listed(map(vector, basis)), ".")
        blocks.append(found if basis else Sentence(f"{opening}: it holds only the zero vector."))
    check = Sentence(
        "Check that ",
        formula("Ax = 0"),
        " for each null vector and ",
        formula("A", TRANSPOSE, "y = 0"),
        " for each left null vector. The dimensions add up to the columns, ",
        formula(f"{r} + {n - r} = {n}"),
        ", and to the rows, ",
        formula(f"{r} + {m - r} = {m}"),
        ".",
    )
    return Explanation([*reading, *blocks, check], work, bases)


def subspaces_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """A matrix of n rows, n + 1 columns and rank n − 1, so that no subspace is only zero.

    >>> [len(basis) for basis in subspaces_exercise().solution.result]
    [2, 2, 2, 1]
    """
    draw = Draw(n, seed, small=9, least=2)
    while True:
        square, place = draw.matrix([1, 1, -1], singular=True), 1 + draw.below(draw.n)
        columns = list(square.T)
        columns.insert(place, square[:, :place] @ draw.vector(place, [-2, -1, 1, 2, 3]))
        A = Matrix.from_columns(columns)
        solution = explain_subspaces(A)
        if draw.suits(solution, steps=draw.n) and has_no_empty_line(A) and has_no_twin_rows(A):
            break
    ask = "Find a basis of the column space, the null space, the row space and the left null space."
    answer: list[str | Math] = []
    for name, basis in zip(NAMES, solution.result):
        answer += ["; ", f"{name}: ", *listed(map(vector, basis))]
    return Exercise([Sentence(ask), named("A", A)], A, solution, answer[1:], _mark)


def _mark(exercise: Exercise, answer: Any) -> None:
    fields = list(Subspaces.__annotations__)
    if all(hasattr(answer, field) for field in fields):
        answer = {field: getattr(answer, field) for field in fields}
    parts = read_parts(answer, LABEL)
    given = {
        re.sub(r"_?space$", "", str(name or field).lower().replace(" ", "_")): part
        for (name, part), field in zip(parts, fields)
    }
    form = '"column: 1 2; 3 4, null: ..., row: ..., left null: ..."'
    require(len(parts) == 4 and set(given) == set(fields), f"four bases are needed, as in {form}")
    for field, name, basis in zip(fields, NAMES, exercise.solution.result):
        vectors = read_directions(given[field], len(basis[0]), f"the {name}")
        require_basis(vectors, basis, f"the {name}")
