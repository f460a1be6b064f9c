"""Matrices as people give them: as rows of numbers, or as text such as "1 2 | 5; 3 4 | 11"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from .. import limits
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.matrix_checks import fraction
from ..scalars.number_types import is_sequence, sequence
from .document import Block
from .floats import how_read, simplified

ENTRY = r"[^\s,|\[\]]+"


def split_rows(text: str) -> tuple[list[list[str]], int | None]:
    """The entries of each row, still as text, and how many stand before the bar."""
    lines = re.split(r"[;\n]|\]\s*,?\s*\[", text)
    if any(re.search(r"\d,\d", line) and re.search(r"\d\s+[-−\d]", line) for line in lines):
        raise PureRegressError("a comma between digits is ambiguous here: write 1.5 or 3/2")
    rows = [row for line in lines if (row := re.findall(ENTRY, line))]
    bars = {
        len(re.findall(ENTRY, line[: bar.start()]))
        for line in lines
        for bar in re.finditer(r"\|", line)
    }
    if len(bars) > 1 or any(not 0 < bar < len(row) for bar in bars for row in rows):
        raise PureRegressError(
            'the bar must stand between the same two columns in each row, as in "2 1 | 4; 1 3 | 7"'
        )
    return rows, min(bars, default=None)


def _typed(text: str) -> tuple[list[list[Fraction]], int | None]:
    """Typed rows and their bar. A slip is named as the steps name rows, counting from 1."""
    (rows, bar), read = split_rows(text), []
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            lengths = f"row {i} has length {len(row)}, but row 1 has length {len(rows[0])}"
            raise PureRegressError(f"ragged rows: {lengths}")
        where = f"the entry at row {i}, column "
        read.append([fraction(entry, where + str(j)) for j, entry in enumerate(row, 1)])
    return read, bar


def read_matrix(A: Any) -> tuple[Matrix, int | None]:
    """The matrix, if it is small enough to work through, and its bar. Text makes Fractions.

    >>> A, bar = read_matrix("1 2 | 5; 3 0.5 | 11")
    >>> print(A[1], bar)
    [3  1/2  11] 2
    """
    A, bar = _typed(A) if isinstance(A, str) else (A, None)
    rows = [sequence(row, "a row") if is_sequence(row) else row for row in sequence(A, "a matrix")]
    widths = [len(row) for row in rows if isinstance(row, list)]
    limits.enforce("MAX_WORKED_SIZE", max([len(rows), *widths]), "rows or columns to work through")
    if len(widths) == len(rows) and is_whole(rows):  # A float would round a big int beside it.
        rows = [[int(v) if isinstance(v, float) else v for v in row] for row in rows]
    written = any(isinstance(v, str) for row in rows if isinstance(row, list) for v in row)
    return Matrix.exact(rows) if written else Matrix(rows), bar


def is_whole(rows: Iterable[Iterable[Any]]) -> bool:
    """Whether these are whole numbers, which are worked in fractions. Decimals stay Decimals."""
    values = (v for row in rows for v in row)
    return all(v.is_integer() if isinstance(v, float) else isinstance(v, int) for v in values)


def given_matrix(A: Any) -> Matrix:
    """A matrix that has no right side."""
    matrix, bar = read_matrix(A)
    if bar:
        raise PureRegressError('this takes one matrix with no bar, as in "2 1; 1 3"')
    return matrix


def exact_matrix(A: Any) -> tuple[Matrix, list[Block]]:
    """The same in fractions, and what must be said of any rounded floats in it."""
    given = given_matrix(A)
    matrix = simplified(given)
    bits = max(part.bit_length() for row in matrix for v in row for part in v.as_integer_ratio())
    limits.enforce("MAX_WORKED_DIGITS", bits * 3 // 10, "digits in an entry")
    return matrix, how_read(given, matrix)


def given_vector(b: Any) -> Vector:
    """A right side, flat or as one column."""
    values = sum(split_rows(b)[0], []) if isinstance(b, str) else sequence(b, "b")
    right = given_matrix([v if is_sequence(v) else [v] for v in values])
    if right.shape[1] != 1:
        raise PureRegressError(f"b must be one column, but it has {right.shape[1]}")
    return right[:, 0]
