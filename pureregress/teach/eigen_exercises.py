"""A matrix A = P D P⁻¹ to take apart, made from a P whose inverse is whole."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..scalars.aliases import Scalar
from ..scalars.kinds import is_sequence, sequence
from .answers import read_directions, read_parts, read_vector, require, require_basis
from .document import Math, Sentence
from .eigen import explain_eigen, reduced_shift
from .exercises import Draw, Exercise
from .notation import (
    LAMBDA,
    equal,
    listed,
    scalar,
    vector,
)
from .working import named

LABEL = r"(?:(?:λ|lambda)\w*\s*=\s*)?([-−]?[\d./]+)\s*:"


def eigen_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """An n × n matrix with whole eigenvalues, and enough eigenvectors.

    >>> exercise = eigen_exercise(2)
    >>> spaces = exercise.solution.result
    >>> exercise.check([(value, [-2 * v for v in basis]) for value, basis in spaces])
    That is right.
    """
    draw = Draw(n, seed, small=9)
    while True:
        P = Matrix.exact(draw.matrix([1, -1]))
        values = draw.vector(draw.n, [-3, -2, -1, -1, 0, 1, 1, 2, 2, 3, 4, 5])
        A = Matrix([map(int, row) for row in P @ Matrix.diagonal(values) @ P.inverse()])
        above, below = (any(any(M[i, :i]) for i in range(draw.n)) for M in (A.T, A))
        if (draw.n == 1 or above and below) and draw.fits(_numbers(A, values)):
            break
    solution = explain_eigen(A)
    ask = Sentence("Find the eigenvalues of this matrix, and a basis of each eigenspace.")
    answer: list[str | Math] = []
    for value, basis in solution.result:
        answer += ["; ", equal(LAMBDA, scalar(value)), ": ", *listed(map(vector, basis))]
    return Exercise([ask, named("A", A)], A, solution, answer[1:], _mark)


def _numbers(A: Matrix, values: Vector) -> Iterator[Iterable[Scalar]]:
    """What a student meets. Past 3 × 3, few avoid fractions, so those need only be small."""
    yield from A
    for value in set(values):
        for row in reduced_shift(A, value).shown():
            yield row if len(A) <= 3 else [part for v in row for part in v.as_integer_ratio()]


def _mark(exercise: Exercise, answer: Any) -> None:
    spaces, given = dict(exercise.solution.result), dict[Fraction, list[Vector]]()
    for label, part in read_parts(answer, LABEL):
        pair = (
            [label, part]
            if label is not None
            else sequence(part, "a pair")
            if is_sequence(part)
            else []
        )
        require(len(pair) == 2, 'each eigenvalue needs its vectors, as in "2: 1 0; 3: 1 1"')
        (value,) = read_vector(pair[0], 1)
        require(value in spaces, f"{value} is not an eigenvalue, since det(A − λI) is not 0 there")
        vectors = read_directions(pair[1], len(exercise.matrix), "an eigenspace")
        given.setdefault(value, []).extend(vectors)
    for value, vectors in given.items():
        require_basis(vectors, spaces[value], f"the eigenspace of {value}")
    require(len(given) == len(spaces), "an eigenvalue is missing")
