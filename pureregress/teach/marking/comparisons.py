"""Compare the numbers of an answer with what they should be.

A number in an answer is a Fraction if it is exact, and a float if it was rounded. Every test is
made from `dot_equals`, which allows for the rounding of the floats and for nothing else.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...linalg.singular_values import svd
from ...scalars.type_aliases import Number, Scalar
from ..reading.student_answers import Numbers

FLOAT_ERROR = 1e-9  # What the arithmetic of floats may add to an answer.
DEPENDENT = 1e-5  # Rounded unit vectors with a singular value below this are dependent.


class Wrong(Exception):
    """Raised when an answer was understood and is wrong. It holds the fault."""


def require(condition: object, fault: str) -> None:
    """End the marking with this fault, unless the condition holds."""
    if not condition:
        raise Wrong(fault)


def rounding_error(value: Scalar) -> Fraction:
    """Return how far a number may be from the one meant: 0, or a unit in a float's last digit."""
    if not isinstance(value, float):
        return Fraction(0)
    last_digit = 10.0 ** int(Decimal(repr(value)).as_tuple().exponent)
    longest = 1e-8 + 1e-6 * abs(value)  # A float drops its final zeros, but it had seven digits.
    return Fraction(min(last_digit, longest) + FLOAT_ERROR + 1e-12 * abs(value))


def dot_equals(u: Iterable[Scalar], v: Iterable[Scalar], target: Scalar) -> bool:
    """Return whether u·v equals the target, exactly or within the rounding of any floats.

    >>> dot_equals([3], [0.3333333], 1), dot_equals([3], [Fraction("0.33")], 1)
    (True, False)
    """
    gap, allowed = -Fraction(target), Fraction(0)
    for a, b in zip(u, v):
        gap += Fraction(a) * Fraction(b)
        allowed += abs(Fraction(a)) * rounding_error(b) + abs(Fraction(b)) * rounding_error(a)
    return abs(gap) <= allowed


def are_equal(given: Iterable[Scalar], wanted: Iterable[Scalar]) -> bool:
    """Return whether each given entry is the wanted one, exactly or within its rounding."""
    return all(dot_equals([1], [a], b) for a, b in zip(given, wanted))


def is_zero(given: Iterable[Scalar]) -> bool:
    """Return whether every entry is 0, exactly or within its rounding."""
    return all(dot_equals([1], [entry], 0) for entry in given)


def is_in_span(v: Numbers, vectors: Sequence[Vector]) -> bool:
    """Return whether v is at right angles to all that the vectors are at right angles to."""
    normals: Sequence[Vector] = Matrix.exact([*vectors, [0] * len(v)]).null_space()
    return all(dot_equals(normal, v, 0) for normal in normals)


def require_basis(given: list[Numbers], basis: Sequence[Vector], name: str) -> None:
    """Require that the vectors lie in the span of `basis`, are independent, and are enough."""
    if not basis and len(given) == 1 and is_zero(given[0]):
        raise PureRegressError(f"0 may mean that {name} has an empty basis: if so, write none")
    for k, v in enumerate(given[: len(basis) + 1], 1):
        require(not is_zero(v), f"the zero vector cannot be in a basis of {name}")
        require(is_in_span(v, basis), f"vector {k} is not in {name}")
    independent = len(given) <= len(basis) and _are_independent(given)
    require(independent, f"the vectors of {name} are not independent")
    require(len(given) == len(basis), f"the vectors do not span all of {name}")


def _are_independent(vectors: list[Numbers]) -> bool:
    if not any(isinstance(entry, float) for v in vectors for entry in v):
        return not vectors or Matrix.exact(vectors).rank() == len(vectors)
    scaled = [[float(entry / max(map(abs, v))) for entry in v] for v in vectors]
    return bool(min(svd(Matrix(scaled))[1]) > DEPENDENT)


def shown(value: Scalar) -> Number:
    """Return a number as it is shown back to the student. It is read the same way again.

    >>> print(shown(-4.999999999999999), shown(0.4472136))
    -5 0.4472136
    """
    near = Fraction(value).limit_denominator(100)
    if not isinstance(value, float) or abs(near - Fraction(value)) <= rounding_error(value):
        return near if isinstance(value, float) else value
    return Decimal(max(f"{value:.12g}", f"{value:#.7g}", key=len))
