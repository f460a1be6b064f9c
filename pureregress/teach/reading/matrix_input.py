"""Read the matrix of a problem, from rows of numbers or from text such as "1 2 | 5; 3 4 | 11"."""

from __future__ import annotations

from collections.abc import Iterable

from ... import limits
from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...scalars.matrix_checks import require_square
from ...scalars.number_types import is_sequence, sequence
from ...scalars.type_aliases import Scalar
from ..pages.document import Block
from .grammar import Parser, nested
from .rounded_entries import how_read, simplified
from .tokeniser import tokenise
from .trees import number, rows_of

MISPLACED_BAR = 'the bar must stand between the same two columns in each row, as in "1 | 4; 3 | 7"'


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


def sides(A: object, b: object) -> tuple[object, object]:
    """Return A and b, where b may be the last column of the text."""
    rows, bar = parse_matrix(A) if isinstance(A, str) else ([], None)
    if b is not None and bar is None:
        return A, b
    last = len(rows[0]) - 1
    if b or not last or bar not in (None, last):
        raise PureRegressError('each row needs one right side, last, as in "2 1 | 4; 1 3 | 7"')
    return [row[:-1] for row in rows], [row[-1] for row in rows]
