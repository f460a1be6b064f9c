"""Eigenvalues are the roots of det(A − λI), and each eigenspace is the null space of A − λI."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from ... import limits
from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...scalars.type_aliases import Scalar
from ..elimination import Elimination, Explanation, shown_rows, whole_multiple
from ..exercises import Exercise, Words
from ..marking.comparisons import are_equal, require_basis
from ..marking.verdict import require
from ..pages import notation
from ..pages.document import Block, Display, Math
from ..pages.forms import vector_forms
from ..pages.notation import combination, equal, formula, listed, named, say, scalar, vector
from ..polynomials import Polynomial, quadratic_roots, rational_roots, shifted_determinant, written
from ..random_problems import Draw, has_no_zero_line
from ..reading.matrix_input import exact_square
from ..reading.rounded_numbers import shown
from ..reading.student_answers import Numbers, as_tree, read_vectors, statements
from ..reading.trees import Sum, Tree, number
from ..work_limit import require_small_work
from .determinants import lines, minor

Spaces = list[tuple[Fraction, list[Vector]]]
GivenSpaces = list[tuple[Scalar, list[Numbers]]]
SHIFTED = Math("A − λI", "A - \\lambda I")


def explain_eigen(A: object) -> Explanation:
    """Find the eigenvalues and eigenvectors of a matrix, and show every step.

    Eigenvectors are found for the rational eigenvalues only.

    Args:
        A: The square matrix, as rows of numbers or as text such as "1 2; 3 1/2".

    Returns:
        The worked solution. Its `result` is a list of (eigenvalue, basis of its eigenspace),
        from the smallest eigenvalue up.

    >>> for value, vectors in explain_eigen([[2, 1], [1, 2]]).result:
    ...     print(value, *vectors)
    1 [-1  1]
    3 [1  1]
    """
    A, reading = exact_square(A, "an eigenvalue")
    limits.enforce("MAX_EIGEN_SIZE", len(A), "rows for a characteristic polynomial")
    require_small_work(A, has_products=True)
    p = shifted_determinant(A.rows, Matrix.identity(len(A)).rows)
    counts, rest = rational_roots(p, _common_denominator(A))
    blocks = [*_characteristic(A, p), *_roots(counts, rest)]
    spaces: Spaces = []
    for value in counts:
        work = _reduced_shift(A, value)
        spaces.append((value, list(Matrix.exact(map(whole_multiple, work.null_space())))))
        blocks += _eigenspace(work, *spaces[-1])
    blocks += [*_diagonal_form(spaces, counts, rest), _check(A, counts, rest)]
    return Explanation([*reading, *blocks], A, spaces)


def _common_denominator(A: Matrix) -> int:
    """This multiple of A has whole entries, and so its rational eigenvalues are whole."""
    return math.lcm(*(v.denominator for row in A for v in row))


def _characteristic(A: Matrix, p: Polynomial) -> list[Block]:
    I = Matrix.identity(len(A)).rows
    rows: list[list[Polynomial]] = [[(v,) if v else () for v in row] for row in A]
    for i, row in enumerate(rows):
        row[i] = (A[i, i], Fraction(-1))
    line = lines(rows)[0]
    terms = []
    for i, j in line.places:
        factors = [rows[i][j]]
        if len(A) > 1:
            factors.append(shifted_determinant(minor(A.rows, i, j), minor(I, i, j)))
        terms.append(((-1) ** (i + j), formula(*map(_factor, factors))))
    subject = formula(Math("det", "\\det "), notation.bracketed(SHIFTED))
    return [
        say("The eigenvalues are the roots of the characteristic polynomial."),
        named(SHIFTED, (map(written, row) for row in rows)),
        say(f"Expand along {line.name}."),
        say(equal(subject, combination(terms), written(p))),
    ]


def _factor(p: Polynomial) -> Math:
    return notation.bracketed(written(p))


def _roots(counts: dict[Fraction, int], rest: Polynomial) -> list[Block]:
    """The polynomial in factors, and the roots that each factor gives."""
    blocks: list[Block] = []
    monic = tuple(c / rest[-1] for c in rest)
    if counts:
        linear = [_factor((-r, Fraction(1))) if r else formula("λ") for r in counts]
        factors = map(notation.power, linear, counts.values())
        product = combination([(rest[-1], formula(*factors, _factor(monic) if rest[1:] else ""))])
        roots = listed(equal("λ", scalar(r)) for r in counts)
        blocks.append(say("It factors as ", product, ", which gives ", *roots, "."))
    if len(rest) == 3:
        pair = equal("λ", quadratic_roots(rest)[0])
        blocks += [say("By the quadratic formula, ", written(monic), " has the roots ", pair, ".")]
    elif len(rest) > 3:
        words = " has no rational root. Its roots are eigenvalues too, but are not worked out here."
        blocks.append(say("The factor ", written(monic), words))
    return blocks


def _reduced_shift(A: Matrix, value: Fraction) -> Elimination:
    """Return the elimination of A − λI."""
    return Elimination(A - value * Matrix.identity(len(A)), len(A))


def _eigenspace(work: Elimination, value: Fraction, basis: list[Vector]) -> list[Block]:
    name = combination([(1, "A"), (-value, "I")])
    equation = formula(notation.bracketed(name) if value else name, "x = 0")
    opening = say("For ", equal("λ", scalar(value)), ", solve ", equation, ".")
    blocks: list[Block] = [opening, named(name, work.start)]
    if work.steps:
        operations = listed(map(notation.operation, work.operations), "; ")
        blocks += [say(*operations), Display(work.end.rows)]
    return [*blocks, say("A basis of this eigenspace is ", *listed(map(vector, basis)), ".")]


def _diagonal_form(spaces: Spaces, counts: dict[Fraction, int], rest: Polynomial) -> list[Block]:
    for value, basis in spaces:
        if len(basis) < counts[value]:
            counted = f"{counts[value]} times, but its eigenspace has dimension {len(basis)}"
            ending = "the matrix is not diagonalizable: there is no $A = PDP⁻¹$."
            claim = equal("λ", scalar(value))
            return [say(claim, f" is a root {counted}. With too few eigenvectors {ending}")]
    if len(rest) > 1:
        ending = ", since some eigenvalues are not rational."
        if len(rest) == 3:
            needs = "square roots" if quadratic_roots(rest)[1] else "complex numbers"
            ending = f". There is one with {needs}, as the roots of the quadratic differ."
        return [say(f"In fractions there is no $A = PDP⁻¹${ending}")]
    P = Matrix.from_columns(v for _, basis in spaces for v in basis)
    D = Matrix.diagonal(value for value, basis in spaces for _ in basis)
    opening = say("There are enough eigenvectors for the columns of $P$, so $A = PDP⁻¹$.")
    return [opening, named("P", P), named("D", D), named("P⁻¹", P.inverse())]


def _check(A: Matrix, counts: dict[Fraction, int], rest: Polynomial) -> Block:
    opening: Words = ["Check that "]
    if counts:
        opening += [Math("Ax = λx", "Ax = \\lambda x"), " for each eigenvector, and that "]
    trace = scalar(A.trace())
    if len(rest) > 1:
        constant: Words = ["the polynomial's constant is ", equal("det A", scalar(A.det()))]
        return say(*opening, *constant, ", and its roots sum to the trace, ", trace, ".")
    total = combination((r, "") for r, k in counts.items() for _ in range(k))
    return say(*opening, "the eigenvalues sum to the trace: ", equal(total, trace), ".")


class EigenExercise(Exercise):
    """Find the eigenvalues of A, and a basis of each eigenspace."""

    topic = "eigen"
    parts = ("eigenvalues and eigenvectors",)
    _labels = {parts[0]: r"[-\d.].*|(λ|lambda|eigen(value|vector)?s?)+\d*|eigenvector[a-z]\d*"}

    def __init__(self, A: Matrix) -> None:
        question = "Find the eigenvalues of this matrix, and a basis of each eigenspace."
        super().__init__([say(question), named("A", A)], A, explain_eigen(A))
        p = shifted_determinant(A.rows, Matrix.identity(len(A)).rows)
        if len(rational_roots(p, _common_denominator(A))[1]) > 1:
            raise PureRegressError("only a matrix whose eigenvalues are all rational can be marked")

    def _form(self, part: str) -> str:
        u, v, w = vector_forms(3, len(self.matrix))
        return f"λ = 8: {u}; λ = -6: {v}, {w}"

    def _read(self, part: str, answer: object) -> GivenSpaces:
        spaces: GivenSpaces = []
        for value, tree in _eigenpairs(answer):
            if value is not None:
                spaces.append((number(value), []))
            if not spaces:
                raise PureRegressError("each eigenvalue must come before its vectors")
            spaces[-1][1].extend(read_vectors([tree], len(self.matrix)))
        if not spaces or not all(vectors for _, vectors in spaces):
            raise PureRegressError("each eigenvalue must be followed by its vectors")
        return spaces

    def _write(self, part: str, value: GivenSpaces) -> Words:
        words: Words = []
        for eigenvalue, vectors in value:
            words += ["; ", equal("λ", scalar(eigenvalue)), ": ", *listed(map(vector, vectors))]
        return words[1:]

    def _mark(self, part: str, values: dict[str, GivenSpaces]) -> None:
        spaces = dict(self.solution.result)
        given = dict[Scalar, list[Numbers]]()
        for value, vectors in values[part]:
            matches = [exact for exact in spaces if are_equal([value], [exact])]
            require(
                matches, f"{shown(value)} is not an eigenvalue, since det(A − λI) is not 0 there"
            )
            given.setdefault(matches[0], []).extend(vectors)
        for value, vectors in given.items():
            require_basis(vectors, spaces[value], f"the eigenspace of {value}")
        require(len(given) == len(spaces), "an eigenvalue is missing")


def _eigenpairs(answer: object) -> Iterator[tuple[Tree | None, Tree]]:
    """Each eigenvalue and its vectors. None stands for the eigenvalue before."""
    for labels, tree in statements(answer):
        numbers = [label for label in labels if re.match(r"[-\d.]", label)]
        if numbers:  # 2: (1, 0)
            yield as_tree(numbers[0]), tree
        elif labels and re.search(r"(λ|lambda|value)\d*$", labels[0]):  # λ = 2, (1, 0)
            value, *vectors = [tree] if isinstance(tree, Sum) else tree or [tree]
            yield value, vectors
        elif labels:  # v = (1, 0)
            yield None, tree
        else:  # A list of pairs, or of sympy's triples, which have the multiplicity in the middle.
            is_one_pair = not isinstance(tree, Sum) and any(isinstance(v, Sum) for v in tree)
            for pair in [tree] if is_one_pair or isinstance(tree, Sum) else tree:
                if isinstance(pair, Sum) or len(pair) < 2 or isinstance(pair[-1], Sum):
                    raise PureRegressError("each eigenvalue must be followed by its vectors")
                yield pair[0], [item for item in pair[1:] if not isinstance(item, Sum)]


def eigen_exercise(n: int = 3, seed: int = 0) -> Exercise:
    """Make an exercise: find the eigenvalues and eigenvectors of a matrix.

    The eigenvalues are whole numbers, and the matrix is diagonalizable.

    Args:
        n: The number of rows and of columns.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = eigen_exercise(2)
    >>> spaces = exercise.solution.result
    >>> exercise.check([(value, [-2 * v for v in basis]) for value, basis in spaces])
    That is right.
    """
    # P D P⁻¹, whose diagonal does not show its eigenvalues. One in four has a repeated one.
    draw = Draw(n, seed, small=9)
    n = draw.n
    repeated = draw.n > 2 and draw.below(4) == 0
    while True:
        values = list(range(-max(2, n // 2), max(5, n // 2 + 1)))
        draw.shuffle(values)
        values = values[: n - 1] + [values[0 if repeated else -1]]
        entries = [-1, -1, 0, 1, 1, 2] + [0] * (n - 2) * (n - 3)
        A = Matrix.diagonal(values).tolist()
        for _ in range(4 * (n - 1)):  # A ← E A E⁻¹, where E adds c times row j to row i.
            i = draw.below(n)
            j = draw.below(n)
            c = draw.choice(entries)
            if i != j:
                A[i] = [a + c * b for a, b in zip(A[i], A[j])]
                for row in A:
                    row[j] -= c * row[i]
        M = Matrix(A)
        hidden = sorted(values) != sorted(M[i, i] for i in range(n))
        if n == 1 or (hidden and has_no_zero_line(M) and draw.is_small(_numbers(M, values))):
            return EigenExercise(M)


def _numbers(A: Matrix, values: list[int]) -> Iterator[Iterable[Scalar]]:
    """The numbers in the working. Past 3 × 3 few avoid fractions, so those need only be small."""
    yield from A
    for value in set(values):
        for row in shown_rows(_reduced_shift(A, Fraction(value))):
            yield row if len(A) <= 3 else [part for v in row for part in v.as_integer_ratio()]
