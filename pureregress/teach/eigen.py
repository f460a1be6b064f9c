"""Eigenvalues are the roots of det(A − λI), and each eigenspace is the null space of A − λI."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from .. import limits
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..scalars.matrix_checks import require_square
from .determinants import lines, minor
from .document import Block, Display, Math, Sentence
from .notation import (
    DET,
    INVERSE,
    LAMBDA,
    NOTHING,
    bracketed,
    combination,
    equal,
    formula,
    listed,
    operation,
    power,
    scalar,
    vector,
)
from .polynomials import Polynomial, determinant, plus, quadratic_roots, rational_roots, written
from .reading import exact_matrix
from .working import Explanation, Working, named, whole_multiple

Spaces = list[tuple[Fraction, list[Vector]]]
SHIFTED, PDP = Math("A − λI", "A - \\lambda I"), formula("A = PDP", INVERSE)


def explain_eigen(A: Any) -> Explanation:
    """The characteristic polynomial, its roots, each rational eigenspace, and A = P D P⁻¹.

    >>> for value, vectors in explain_eigen([[2, 1], [1, 2]]).result:
    ...     print(value, *vectors)
    1 [-1  1]
    3 [1  1]
    """
    A, reading = exact_matrix(A)
    require_square(A.rows, "an eigenvalue")
    limits.enforce("MAX_EIGEN_SIZE", len(A), "rows for a characteristic polynomial")
    common = math.lcm(*(v.denominator for row in A for v in row))
    digits = int(math.log10(common)) + 1
    limits.enforce("MAX_WORKED_DIGITS", digits, "digits of a common denominator")
    blocks, p = _characteristic(A)
    # A multiple of A has whole entries, and the rational eigenvalues of that one are whole.
    counts, rest = rational_roots(p, common)
    blocks += _roots(counts, rest)
    spaces: Spaces = []
    for value in counts:
        work = reduced_shift(A, value)
        spaces.append((value, list(map(whole_multiple, work.null_space()))))
        blocks += _eigenspace(work, *spaces[-1])
    blocks += [*_diagonal_form(spaces, counts, rest), _check(A, counts, rest)]
    return Explanation([*reading, *blocks], A, spaces)


def _characteristic(A: Matrix) -> tuple[list[Block], Polynomial]:
    shift = (Fraction(0), Fraction(1))
    rows = [
        [plus((v,), shift * (i == j), -1) for j, v in enumerate(row)] for i, row in enumerate(A)
    ]
    p, line = determinant(rows), lines(rows)[0]
    terms = []
    for i, j in line.places:
        entry, rest = rows[i][j], determinant(minor(rows, i, j))
        terms.append(
            ((-1) ** (i + j), formula(_factor(entry), _factor(rest) if len(A) > 1 else ""))
        )
    return [
        Sentence("The eigenvalues are the roots of the characteristic polynomial."),
        Display([list(map(written, row)) for row in rows], name=SHIFTED),
        Sentence(f"Expand along {line.name}."),
        Sentence(
            equal(
                formula(Math("det", DET.latex), bracketed(SHIFTED)), combination(terms), written(p)
            )
        ),
    ], p


def _factor(p: Polynomial) -> Math:
    return bracketed(written(p))


def _roots(counts: dict[Fraction, int], rest: Polynomial) -> list[Block]:
    """The polynomial in factors, and what each says."""
    blocks: list[Block] = []
    monic = tuple(c / rest[-1] for c in rest)
    if counts:
        factors = [power(_factor((-r, Fraction(1))) if r else LAMBDA, k) for r, k in counts.items()]
        product = combination([(rest[-1], formula(*factors, _factor(monic) if rest[1:] else ""))])
        roots = listed(equal(LAMBDA, scalar(r)) for r in counts)
        blocks.append(Sentence("It factors as ", product, ", which gives ", *roots, "."))
    if len(rest) == 3:
        pair = equal(LAMBDA, quadratic_roots(rest)[0])
        blocks.append(
            Sentence("By the quadratic formula, ", written(monic), " has the roots ", pair, ".")
        )
    elif len(rest) > 3:
        words = " has no rational root. Its roots are eigenvalues too, but are not worked out here."
        blocks.append(Sentence("The factor ", written(monic), words))
    return blocks


def reduced_shift(A: Matrix, value: Fraction) -> Working:
    """The elimination of A − λI."""
    return Working(A - value * Matrix.identity(len(A)), len(A))


def _eigenspace(work: Working, value: Fraction, basis: list[Vector]) -> list[Block]:
    name = combination([(1, formula("A")), (-value, formula("I"))])
    equation = formula(bracketed(name) if value else name, "x = 0")
    blocks: list[Block] = [
        Sentence("For ", equal(LAMBDA, scalar(value)), ", solve ", equation, "."),
        Display(work.start.rows, name=name),
    ]
    if work.steps:
        blocks += [Sentence(*listed(map(operation, work.operations), "; ")), Display(work.end.rows)]
    return [*blocks, Sentence("A basis of this eigenspace is ", *listed(map(vector, basis)), ".")]


def _diagonal_form(spaces: Spaces, counts: dict[Fraction, int], rest: Polynomial) -> list[Block]:
    for value, basis in spaces:
        if len(basis) < counts[value]:
            words = (
                f" is a root {counts[value]} times, but its eigenspace has dimension {len(basis)}. "
                "With too few eigenvectors the matrix is not diagonalizable: there is no "
            )
            return [Sentence(equal(LAMBDA, scalar(value)), words, PDP, ".")]
    if len(rest) > 1:
        ending = ", since some eigenvalues are not rational."
        if len(rest) == 3:
            needs = "square roots" if quadratic_roots(rest)[1] else "complex numbers"
            ending = f". There is one with {needs}, as the roots of the quadratic differ."
        return [Sentence("In fractions there is no ", PDP, ending)]
    P = Matrix.from_columns(v for _, basis in spaces for v in basis)
    D = Matrix.diagonal(value for value, basis in spaces for _ in basis)
    return [
        Sentence(
            "There are enough eigenvectors for the columns of ", formula("P"), ", so ", PDP, "."
        ),
        named("P", P),
        named("D", D),
        Display(P.inverse().rows, name=formula("P", INVERSE)),
    ]


def _check(A: Matrix, counts: dict[Fraction, int], rest: Polynomial) -> Sentence:
    pairs: list[str | Math] = [
        Math("Ax = λx", "Ax = \\lambda x"),
        " for each eigenvector, and that ",
    ]
    opening = ["Check that ", *(pairs if counts else [])]
    if len(rest) > 1:
        det = equal(formula(DET, "A"), scalar(A.det()))
        ending = ", and its roots sum to the trace, "
        return Sentence(
            *opening, "the polynomial's constant is ", det, ending, scalar(A.trace()), "."
        )
    total = combination((r, NOTHING) for r, k in counts.items() for _ in range(k))
    return Sentence(
        *opening, "the eigenvalues sum to the trace: ", equal(total, scalar(A.trace())), "."
    )
