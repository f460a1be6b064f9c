"""Compare the numbers of an answer with what they should be.

Every test allows for the rounding of the student's decimals, at the level that they are set to, and
for nothing else.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import combinations, islice

from ... import limits
from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...scalars.type_aliases import Scalar
from ..reading.rounded_numbers import certain_rank, rounding_error
from ..reading.student_answers import Numbers
from .verdict import require

MAX_NORMALS = 500  # Enough for every choice of entries in a vector of 11.


def dot_equals(u: Iterable[Scalar], v: Iterable[Scalar], target: Scalar) -> bool:
    """Return whether u·v equals the target, exactly or within the rounding of their entries."""
    gap = -target
    allowed: Scalar = 0
    for a, b in zip(u, v):
        p, q = rounding_error(a), rounding_error(b)
        gap += a * b
        allowed += abs(a) * q + abs(b) * p + p * q
    return abs(gap) <= allowed


def are_equal(given: Iterable[Scalar], wanted: Iterable[Scalar]) -> bool:
    """Return whether each given entry is the wanted one, exactly or within its rounding."""
    return all(abs(a - b) <= rounding_error(a) for a, b in zip(given, wanted))


def is_zero(given: Iterable[Scalar]) -> bool:
    """Return whether every entry is 0, exactly or within its rounding."""
    return all(abs(entry) <= rounding_error(entry) for entry in given)


def is_in_span(v: Numbers, vectors: Sequence[Iterable[Scalar]]) -> bool:
    """Return whether v, or a vector that rounds to it, is a combination of the vectors.

    Then it is at right angles to all that they are at right angles to. For a rounded v, the
    strictest of those tests are the ones that use the fewest entries: one more than the rank.
    """
    A: Matrix = Matrix.exact([*vectors, [0] * len(v)])
    choices: list[Sequence[int]] = [range(len(v))]
    if any(map(rounding_error, v)):
        choices += islice(combinations(range(len(v)), A.rank() + 1), MAX_NORMALS)
    return all(
        dot_equals(normal, [v[j] for j in places], 0)
        for places in choices
        for normal in Matrix([row[j] for j in places] for row in A).null_space()
    )


def require_spanning(given: list[Numbers], basis: Sequence[Vector], name: str) -> None:
    """Require that the vectors lie in the span of `basis`, and that they fill it."""
    limits.enforce("MAX_WORKED_SIZE", len(given), "vectors")
    for k, v in enumerate(given, 1):
        require(is_in_span(v, basis), f"vector {k} is not in {name}")
    require(certain_rank(given) >= len(basis), f"the vectors do not span all of {name}")


def require_basis(given: list[Numbers], basis: Sequence[Vector], name: str) -> None:
    """Require that the vectors lie in the span of `basis`, are independent, and are enough."""
    if not basis and len(given) == 1 and not certain_rank(given):
        raise PureRegressError(f"0 may mean that {name} has an empty basis: if so, write none")
    for k, v in enumerate(given[: len(basis) + 1], 1):
        require(certain_rank([v]), f"the zero vector cannot be in a basis of {name}")
        require(is_in_span(v, basis), f"vector {k} is not in {name}")
    independent = len(given) <= len(basis) and certain_rank(given) == len(given)
    require(independent, f"the vectors of {name} are not independent")
    require(len(given) == len(basis), f"the vectors do not span all of {name}")
