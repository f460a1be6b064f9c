"""A student's answer, read into fractions, and the verdict on it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.number_types import is_sequence, number, plain, sequence
from .floats import SLACK
from .handwriting import read_product, text_rows

LARGEST_DENOMINATOR = 10_000  # Of a fraction that a float is taken to stand for.


class Verdict:
    """What a marker says. It is true if `ok`.

    Of a student's steps, `slips` holds the index of each wrong matrix, `first_wrong` the first of
    them, and `wrong_row` an index into that matrix. `finished` is whether the last is reduced.
    """

    def __init__(
        self,
        message: str,
        ok: bool,
        finished: bool,
        slips: Sequence[int] = (),
        wrong_row: int | None = None,
    ) -> None:
        self._message, self.ok, self.finished = message, ok, finished
        self.slips, self.first_wrong = list(slips), min(slips, default=None)
        self.wrong_row = wrong_row

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self._message


class Wrong(Exception):
    """What fails in an answer."""


def require(condition: object, fault: str) -> None:
    """End the marking with this fault, unless the condition holds."""
    if not condition:
        raise Wrong(fault)


def read_number(value: Any) -> Fraction:
    """A float stands for the simple fraction that it is within rounding of."""
    value = _entry(value)
    if isinstance(value, float):
        near = Fraction(value).limit_denominator(LARGEST_DENOMINATOR)
        return near if abs(near - value) <= SLACK else Fraction(value)
    return Fraction(value)


def _entry(value: Any) -> Any:
    return read_product(value) if isinstance(value, str) else number(value, "an entry")


def _rows(answer: Any) -> list[list[Any]]:
    """Rows of numbers. A flat answer is one row."""
    if isinstance(answer, str):
        answer = text_rows(answer)
    items = sequence(answer, "it") if is_sequence(plain(answer)) else [answer]
    rows = items if all(map(is_sequence, items)) else [items]
    return [[_entry(value) for value in _flat(row)] for row in rows]


def _flat(row: Any) -> list[Any]:
    """The entries of a vector, which may be a matrix of one row or of one column."""
    items = sequence(row, "a row")
    lines = [sequence(item, "an entry") if is_sequence(item) else [item] for item in items]
    return sum(lines, []) if len(lines) == 1 or set(map(len, lines)) == {1} else items


def read_rows(answer: Any, shape: tuple[int, int], name: str) -> Matrix:
    """A matrix of this shape."""
    rows, (m, n) = _rows(answer), shape
    require([len(row) for row in rows] == [n] * m, f"{name} must have {m} rows and {n} columns")
    return Matrix.unchecked(map(read_number, row) for row in rows)


def read_vector(answer: Any, size: int) -> Vector:
    """A vector of this size, flat or upright."""
    rows = _rows(answer)
    values = [value for row in rows for value in row]
    wanted = "one number" if size == 1 else f"one vector of {size} numbers"
    require(len(values) == size and len(rows) in (1, size), f"the answer must be {wanted}")
    return Vector.unchecked(map(read_number, values))


def read_directions(answer: Any, size: int, name: str, upright: bool = False) -> list[Vector]:
    """Vectors whose lengths do not matter. If `upright`, they may be the columns of a matrix."""
    rows = _rows(answer)
    if upright and len(rows) == size and len(set(map(len, rows))) == 1:
        rows = list(map(list, zip(*rows)))
    require(all(len(row) == size for row in rows), f"each vector of {name} needs {size} entries")
    require(all(map(any, rows)), f"the zero vector cannot be in a basis of {name}")
    return list(map(_direction, rows))


def _direction(values: list[Any]) -> Vector:
    """Dividing by the largest entry takes the root out of a unit vector."""
    (v,) = Matrix([values])
    scale = max(map(abs, v)) if isinstance(v[0], float) else 1
    return Vector.unchecked(read_number(x / scale if scale != 1 else x) for x in v)


def read_parts(answer: Any, label: str) -> list[tuple[Any, Any]]:
    """(name, part) pairs, from a dict, or from text whose names match the pattern `label`.

    Other parts have None for a name. In text, they are parted by a bar or an empty line.
    """
    if isinstance(answer, Mapping):
        return list(answer.items())
    if not isinstance(answer, str):
        return [(None, part) for part in sequence(answer, "it")]
    first, *rest = re.split(label, answer, flags=re.IGNORECASE)
    if not rest and not re.search(r"[^\W\de]", answer):
        return [(None, part) for part in re.split(r"\||\n\s*\n", answer.strip())]
    if first.strip():
        raise PureRegressError(f"it begins with '{first[:40]}', which is not the name of a part")
    return [(name, part.strip(" \n,;|")) for name, part in zip(rest[::2], rest[1::2])]


def rank_of(vectors: Sequence[Vector]) -> int:
    """How many of them are independent."""
    return Matrix.exact(vectors).rank() if vectors else 0


def require_basis(given: list[Vector], basis: Sequence[Vector], name: str) -> None:
    """The vectors lie in the space that `basis` spans, are independent, and are enough."""
    for k, v in enumerate(given, 1):
        require(rank_of([*basis, v]) == len(basis), f"vector {k} is not in {name}")
    require(rank_of(given) == len(given), f"the vectors of {name} are not independent")
    require(len(given) == len(basis), f"the vectors do not span all of {name}")
