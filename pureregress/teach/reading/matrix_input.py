"""Read the matrix of a problem, from rows of numbers or from text such as "1 2 | 5; 3 4 | 11"."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from ... import limits
from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...scalars.matrix_checks import fraction, require_square, side_by_side
from ...scalars.number_types import is_sequence, sequence
from ...scalars.type_aliases import Rows, Scalar
from ..pages.document import Block
from ..work_limit import require_small_work
from .grammar import Parser, nested
from .rounded_entries import how_read, require_clear_rank, simplified
from .rounded_numbers import Rounded
from .tokeniser import tokenise
from .trees import number, numbers_of

NO_BAR = 'this takes one matrix with no bar, as in "2 1; 1 3"'
MISPLACED_BAR = 'the bar must stand between the same two columns in each row, as in "1 | 4; 3 | 7"'


def parse_matrix(text: str) -> tuple[list[list[Scalar]], int | None]:
    """Return the rows in the text, and the number of columns before its bar, if it has one."""
    parser = Parser(exact=True)
    tokens = nested(tokenise(text))
    if tokens and tokens[0].kind == "label" and not tokens[0].text[-1].isdigit():  # As in A = ...
        del tokens[0]
    rows = numbers_of(parser.parse(tokens))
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
    rows, bar = _entries(A)
    return _as_matrix(rows), bar


def _entries(A: object) -> tuple[list[Any], int | None]:
    """The rows and the place of the bar. Any text in them has been read."""
    A, bar = parse_matrix(A) if isinstance(A, str) else (A, None)
    rows = [sequence(row, "a row") if is_sequence(row) else row for row in sequence(A, "a matrix")]
    widths = [len(row) for row in rows if isinstance(row, list)]
    limits.enforce("MAX_WORKED_SIZE", max([len(rows), *widths]), "rows or columns to work through")
    if len(widths) < len(rows):
        Matrix(rows)  # It says what is wrong with such rows.
    if is_whole(rows):  # A float would round a big int beside it.
        return [[int(v) if isinstance(v, float) else v for v in row] for row in rows], bar
    if any(isinstance(v, str) for row in rows for v in row):
        exact = partial(fraction, what="an entry")
        rows = [[read_number(v) if isinstance(v, str) else exact(v) for v in row] for row in rows]
    return rows, bar


def _as_matrix(rows: Rows) -> Matrix:
    return Matrix([Fraction(v) if isinstance(v, Rounded) else v for v in row] for row in rows)


def is_whole(rows: Iterable[Iterable[object]]) -> bool:
    """Return whether all are ints or whole floats, which are worked in fractions."""
    values = (v for row in rows for v in row)
    return all(v.is_integer() if isinstance(v, float) else isinstance(v, int) for v in values)


def given_problem(A: object, bar: int | None = None) -> tuple[Matrix, int | None, list[Block]]:
    """Read a matrix and its bar. Also return sentences on any decimals that a machine printed.

    Floats stay as they are.
    """
    rows, written_bar = _entries(A)
    matrix = _as_matrix(rows)
    bar = bar or written_bar
    if not any(isinstance(v, Rounded) for row in rows for v in row):
        return matrix, bar, []
    read = simplified(rows)
    require_small_work(read)
    require_clear_rank(rows, bar)
    return read, bar, how_read(rows, read)


def given_matrix(A: object) -> tuple[Matrix, list[Block]]:
    """Read a matrix that must have no bar, as `given_problem` does."""
    matrix, bar, reading = given_problem(A)
    if bar:
        raise PureRegressError(NO_BAR)
    return matrix, reading


def given_system(A: object, b: object) -> tuple[Matrix, Vector, list[Block]]:
    """Read a matrix and a right side, as `given_problem` does. b may be a row or a column."""
    left, bar = _entries(A)
    if bar:
        raise PureRegressError(NO_BAR)
    matrix = _as_matrix(left)
    right = right_side(b)
    rows = side_by_side(left, right)
    if not any(isinstance(v, Rounded) for row in rows for v in row):
        return matrix, Matrix(right)[:, 0], []
    read = simplified(rows)
    require_small_work(read)
    require_clear_rank(rows, matrix.shape[1])
    return read[:, :-1], read[:, -1], how_read(rows, read)


def exact_matrix(A: object) -> tuple[Matrix, list[Block]]:
    """Read a matrix into fractions. Also return the sentences about any rounded entries in it."""
    given, reading = given_matrix(A)
    matrix = simplified(given.rows)
    require_small_work(matrix)
    return matrix, [*reading, *how_read(given.rows, matrix)]


def exact_square(A: object, purpose: str) -> tuple[Matrix, list[Block]]:
    """Read a matrix as `exact_matrix` does, and refuse it for this purpose unless it is square."""
    matrix, sentences = exact_matrix(A)
    require_square(matrix.rows, purpose)
    return matrix, sentences


def right_side(b: object) -> Rows:
    """Read a vector that is written as a row or as a column. Return it as a column."""
    values = sum(parse_matrix(b)[0], []) if isinstance(b, str) else sequence(b, "b")
    rows, _ = _entries([v if is_sequence(v) else [v] for v in values])
    if (width := _as_matrix(rows).shape[1]) != 1:
        raise PureRegressError(f"b must be one column, but it has {width}")
    return rows


def exact_system(A: object, b: object) -> tuple[Matrix, Vector, list[Block]]:
    """Read a matrix and a right side into fractions, as `exact_matrix` does."""
    A, b, reading = given_system(A, b)
    matrix, reading_of_A = exact_matrix(A)
    (vector,), reading_of_b = exact_matrix([b])
    return matrix, vector, [*reading, *reading_of_A, *reading_of_b]


def sides(A: object, b: object) -> tuple[object, object]:
    """Return A and b, where b may be the last column of the text."""
    rows, bar = parse_matrix(A) if isinstance(A, str) else ([], None)
    if b is not None and bar is None:
        return A, b
    last = len(rows[0]) - 1
    if b or not last or bar not in (None, last):
        raise PureRegressError('each row needs one right side, last, as in "2 1 | 4; 1 3 | 7"')
    return [row[:-1] for row in rows], [row[-1] for row in rows]
