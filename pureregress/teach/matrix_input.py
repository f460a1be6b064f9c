"""Read the matrix of a problem, from rows of numbers or from text such as "1 2 | 5; 3 4 | 11".

Text is read exactly. A float may have been rounded, so a topic that works in fractions takes the
simple fraction that it stands for: 0.96 − 1 is −0.040000000000000036, which stands for −1/25.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from .. import limits
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.matrix_checks import require_square
from ..scalars.number_types import is_sequence, sequence
from ..scalars.type_aliases import Scalar
from .document import Block
from .grammar import Parser, nested, number, rows_of
from .notation import formula, listed, say, scalar
from .tokeniser import tokenise

TYPED_DIGITS = 13  # A float that prints longer than this was rounded by a machine.
SLACK = 1e-9  # The relative error that rounding in floats can explain.
SINGLE_SLACK = 1e-5  # The same in float32.
ZERO = 1e-15  # An entry this small, relative to its row and column, is rounding error.
CHANCE = 1e-3  # Every number is within 1/q² of some p/q, but few are this many times closer.
MISPLACED_BAR = 'the bar must stand between the same two columns in each row, as in "1 | 4; 3 | 7"'
NEARBY = "Rounded floats are read as the simple fractions nearby: "
AS_PRINTED = (
    "A rounded float that is near no simple fraction is read as it prints. Its rounding can hide "
    "a dependent column or a rational eigenvalue."
)


def parse_matrix(text: str) -> tuple[list[list[Scalar]], int | None]:
    """Return the rows in the text, and the number of columns before its bar, if it has one."""
    parser, tokens = Parser(exact=True), nested(tokenise(text))
    if tokens and tokens[0].kind == "label" and not tokens[0].text[-1].isdigit():  # As in A = ...
        del tokens[0]
    rows = [
        [number(entry, f"row {i}, column {j}") for j, entry in enumerate(row, 1)]
        for i, row in enumerate(rows_of(parser.parse(tokens)), 1)
    ]
    if not rows:
        raise PureRegressError("the matrix is empty: it needs at least one number")
    if len(parser.bars) > 1 or not all(0 < bar < len(rows[0]) for bar in parser.bars):
        raise PureRegressError(MISPLACED_BAR)
    return rows, min(parser.bars, default=None)


def read_number(text: str) -> Scalar:
    """Return the one number in the text, exactly.

    >>> print(read_number("−½"), read_number("0.1"))
    -1/2 1/10
    """
    return number(Parser(exact=True).parse(nested(tokenise(text))))


def read_matrix(A: object) -> tuple[Matrix, int | None]:
    """Return the matrix and the place of its bar. Refuse one that is too large to work through.

    >>> A, bar = read_matrix("1 2 | 5; 3 0.5 | 11")
    >>> print(A[1], bar)
    [3  1/2  11] 2
    """
    A, bar = parse_matrix(A) if isinstance(A, str) else (A, None)
    rows = [sequence(row, "a row") if is_sequence(row) else row for row in sequence(A, "a matrix")]
    widths = [len(row) for row in rows if isinstance(row, list)]
    limits.enforce("MAX_WORKED_SIZE", max([len(rows), *widths]), "rows or columns to work through")
    if len(widths) == len(rows) and is_whole(rows):  # A float would round a big int beside it.
        rows = [[int(v) if isinstance(v, float) else v for v in row] for row in rows]
    written = any(isinstance(v, str) for row in rows if isinstance(row, list) for v in row)
    if written and len(widths) == len(rows):
        rows = [[read_number(v) if isinstance(v, str) else v for v in row] for row in rows]
    return Matrix.exact(rows) if written else Matrix(rows), bar


def is_whole(rows: Iterable[Iterable[object]]) -> bool:
    """Return whether all are ints or whole floats, which are worked in fractions."""
    values = (v for row in rows for v in row)
    return all(v.is_integer() if isinstance(v, float) else isinstance(v, int) for v in values)


def given_matrix(A: object) -> Matrix:
    """Read a matrix that must have no bar."""
    matrix, bar = read_matrix(A)
    if bar:
        raise PureRegressError('this takes one matrix with no bar, as in "2 1; 1 3"')
    return matrix


def exact_matrix(A: object) -> tuple[Matrix, list[Block]]:
    """Read a matrix into fractions. Also return the sentences about any rounded floats in it."""
    given = given_matrix(A)
    matrix = simplified(given)
    bits = max(part.bit_length() for row in matrix for v in row for part in v.as_integer_ratio())
    limits.enforce("MAX_WORKED_DIGITS", bits * 3 // 10, "digits in an entry")
    return matrix, how_read(given, matrix)


def exact_square(A: object, purpose: str) -> tuple[Matrix, list[Block]]:
    """Read a matrix as `exact_matrix` does, and refuse it for this purpose unless it is square."""
    matrix, sentences = exact_matrix(A)
    require_square(matrix.rows, purpose)
    return matrix, sentences


def given_vector(b: object) -> Vector:
    """Read a right side, written as a row or as a column."""
    values = sum(parse_matrix(b)[0], []) if isinstance(b, str) else sequence(b, "b")
    right = given_matrix([v if is_sequence(v) else [v] for v in values])
    if right.shape[1] != 1:
        raise PureRegressError(f"b must be one column, but it has {right.shape[1]}")
    return right[:, 0]


# The fractions that rounded floats stand for.


def _is_rounded(value: Scalar) -> bool:
    """Whether a float prints many digits. A difference prints fewer, and its last bits are 0."""
    if not isinstance(value, float) or value.is_integer():
        return False
    printed = Decimal(repr(value))
    cancelled = value.as_integer_ratio()[0].bit_length() < 40 and printed != value
    return len(printed.as_tuple().digits) > (9 if cancelled else TYPED_DIGITS)


def _nearby(value: float, scale: float) -> Fraction:
    """A simple fraction or decimal that is too close to be chance, or the float as it prints."""
    if abs(value) < ZERO * scale:
        return Fraction(0)
    single = abs(value) < 1e38 and struct.unpack("f", struct.pack("f", value))[0] == value
    slack, digits, epsilon = (SINGLE_SLACK, 6, 2**-23) if single else (SLACK, 12, 2**-50)
    for size in range(8):
        near = Fraction(value).limit_denominator(10**size)
        if abs(near - Fraction(value)) <= min(slack * abs(value), CHANCE / near.denominator**2):
            return near
    for size in range(1, digits + 1):
        near = Fraction(f"{value:.{size}g}")
        if abs(near - value) <= min(slack, max(CHANCE / 10**size, epsilon)) * abs(value):
            return near
    return Fraction(repr(value))


def simplified(A: Matrix) -> Matrix:
    """Return A in fractions, with each rounded float replaced by the simple fraction near it.

    >>> print(simplified(Matrix([[0.1, 1 / 3, 0.96 - 1, 0.1 + 0.2 - 0.3]])))
    [1/10  1/3  -1/25  0]
    """
    across, down = ([max(map(abs, line)) for line in lines] for lines in (A, A.T))
    return Matrix.exact(
        [_nearby(v, max(a, d)) if _is_rounded(v) else v for v, d in zip(row, down)]
        for row, a in zip(A, across)
    )


def _rounded_entries(given: Matrix, read: Matrix) -> list[tuple[Decimal, Fraction]]:
    """Each rounded float as it prints, and the fraction that it was read as."""
    pairs = (pair for rows in zip(given, read) for pair in zip(*rows))
    return list(dict.fromkeys((Decimal(repr(v)), f) for v, f in pairs if _is_rounded(v)))


def has_unknown_noise(given: Matrix, read: Matrix) -> bool:
    """Return whether a rounded float was near no simple fraction."""
    return any(v == f for v, f in _rounded_entries(given, read))


def how_read(given: Matrix, read: Matrix) -> list[Block]:
    """Return sentences that tell the reader how the rounded floats were read."""
    pairs = _rounded_entries(given, read)
    moved = [formula(scalar(v), " ≈ ", scalar(f)) for v, f in pairs if v != f]
    blocks: list[Block] = [say(NEARBY, *listed(moved), ".")] if moved else []
    return [*blocks, say(AS_PRINTED)] if len(moved) < len(pairs) else blocks
