"""A matrix A = P D P⁻¹ to take apart, made by row operations whose inverses are whole."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..scalars.number_types import is_sequence, sequence
from ..scalars.type_aliases import Scalar
from .answers import read_directions, read_parts, read_vector, require, require_basis
from .document import Math, Sentence
from .eigen import explain_eigen, reduced_shift
from .exercises import Draw, Exercise, has_no_empty_line
from .notation import LAMBDA, equal, listed, scalar, vector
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
    A = _matrix(draw)
    solution = explain_eigen(A)
    ask = Sentence("Find the eigenvalues of this matrix, and a basis of each eigenspace.")
    answer: list[str | Math] = []
    for value, basis in solution.result:
        answer += ["; ", equal(LAMBDA, scalar(value)), ": ", *listed(map(vector, basis))]
    return Exercise([ask, named("A", A)], A, solution, answer[1:], _mark)


def _matrix(draw: Draw) -> Matrix:
    """Its eigenvalues cannot be read off its diagonal. One in four has a repeated one."""
    n, repeated = draw.n, draw.n > 2 and draw.below(4) == 0
    while True:
        values = list(range(-max(2, n // 2), max(5, n // 2 + 1)))
        draw.shuffle(values)
        values = values[: n - 1] + [values[0 if repeated else -1]]
        entries = [-1, -1, 0, 1, 1, 2] + [0] * (n - 2) * (n - 3)
        A = Matrix.diagonal(values).tolist()
        for _ in range(4 * (n - 1)):  # A ← E A E⁻¹, where E adds c times row j to row i.
            i, j, c = draw.below(n), draw.below(n), draw.choice(entries)
            if i != j:
                A[i] = [a + c * b for a, b in zip(A[i], A[j])]
                for row in A:
                    row[j] -= c * row[i]
        M = Matrix(A)
        hidden = sorted(values) != sorted(M[i, i] for i in range(n))
        if n == 1 or (hidden and has_no_empty_line(M) and draw.fits(_numbers(M, values))):
            return M


def _numbers(A: Matrix, values: list[int]) -> Iterator[Iterable[Scalar]]:
    """What a student meets. Past 3 × 3, few avoid fractions, so those need only be small."""
    yield from A
    for value in set(values):
        for row in reduced_shift(A, Fraction(value)).shown():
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
