"""Read a student's answer into numbers, vectors and matrices, and test those numbers.

An answer whose shape does not fit the question is refused as unreadable. It is not called wrong,
since the cause may be a notation that means something else to the student.

A number in an answer is a Fraction if it is exact, and a float if it was rounded. Every test is
made from `dot_equals`, which allows for the rounding of the floats and for nothing else.
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from .. import limits
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..linalg.singular_values import svd
from ..scalars import number_types
from ..scalars.number_types import is_sequence, plain, sequence
from ..scalars.type_aliases import Number, Scalar
from . import grammar
from .grammar import Parser, Sum, Tree, leaves, nested, number, rows_of, term, unwrapped
from .tokeniser import Token, is_rounded, spelled_plainly, tokenise

FLOAT_ERROR = 1e-9  # What the arithmetic of floats may add to an answer.
DEPENDENT = 1e-5  # Rounded unit vectors with a singular value below this are dependent.

Numbers = list[Scalar]


# Reading.


class Statement(NamedTuple):
    """A value and its labels. In `p = Ax = (1, 2)`, the labels are p and ax."""

    labels: list[str]
    value: Tree


class Statements(list[Statement]):
    """An answer that has been parsed. `free` holds the letters that it calls free."""

    free: Sequence[str] = ()


def answer_tokens(text: str) -> list[Token]:
    """Return the nested tokens of an answer, without any brackets around its labels or remarks."""
    limits.enforce("MAX_ANSWER_LENGTH", len(text), "characters in an answer")
    tokens = tokenise(text)
    letters = {token.text for token in tokens if token.kind == "letter"}
    if any(letter != letter.lower() and letter.lower() in letters for letter in letters):
        raise PureRegressError("a capital and its small letter may be one letter or two")
    tokens = nested(tokens)
    while len(tokens) == 1 and grammar.contains_anywhere(tokens[0].inside, "label", "free"):
        tokens = list(tokens[0].inside)  # As in {x: 1, y: 2}.
    return tokens


def has_label(answer: object) -> bool:
    """Return whether the answer is text with a label, such as L =, outside its brackets."""
    return isinstance(answer, str) and grammar.contains(answer_tokens(answer), "label")


def statements(answer: object) -> Statements:
    """Cut an answer at its labels, and parse the value after each.

    >>> [(labels, number(value)) for labels, value in statements("x = 1/2, y = z = 3")]
    [(['x'], Fraction(1, 2)), (['y', 'z'], Fraction(3, 1))]
    """
    if isinstance(answer, Statements):
        return answer
    if isinstance(answer, Mapping) and not isinstance(answer, Sum):
        pairs = answer.items()
        return Statements(Statement([spelled_plainly(str(k))], as_tree(v)) for k, v in pairs)
    if not isinstance(answer, str):
        return Statements([Statement([], as_tree(answer))])
    found, labels, value = Statements(), list[str](), list[Token]()
    for token in [*answer_tokens(answer), Token("label", "")]:
        if token.kind == "free":
            found.free = [*found.free, *spelled_plainly(token.text).replace(",", " ").split()]
        elif token.kind != "label":
            value.append(token)
        else:
            while value and value[-1].kind in ("line", "row", "comma", "bar"):
                value.pop()
            if value:
                found.append(Statement(labels, Parser().parse(value)))
                labels, value = [], []
            labels.append(spelled_plainly(token.text))
    if len(labels) > 1 or not found:
        raise PureRegressError("a label has nothing after it" if labels[0] else "it is empty")
    return found


def as_tree(answer: object, depth: int = 0) -> Tree:
    """Return the tree of numbers, lists, arrays, or text that holds only one value."""
    if isinstance(answer, Sum):
        return answer
    if isinstance(answer, (str, Statements)):
        (_, value), *others = statements(answer)
        if others:
            raise PureRegressError("it has several labelled values where one belongs")
        return value
    if is_sequence(plain(answer)) and depth < 9:
        items = [as_tree(item, depth + 1) for item in sequence(answer, "it")]
        return tuple(items) if isinstance(answer, (tuple, Vector)) else items
    if getattr(answer, "is_irrational", False):  # A root from sympy.
        return as_tree(str(answer))
    entry = number_types.number(answer, "an entry")
    if isinstance(entry, float) and round(entry, 8) == entry:  # A short one is meant exactly.
        return term(Fraction(repr(entry)))
    return term(float(entry) if isinstance(entry, Decimal) and is_rounded(str(entry)) else entry)


def read_vector(answer: object, size: int) -> Numbers:
    """Read one vector of this size, written as a row or as a column."""
    entries = leaves(as_tree(answer))
    if entries is None or len(entries) != size:
        wanted = "one number" if size == 1 else f"one vector of {size} numbers"
        raise PureRegressError(f"it must be {wanted}")
    return list(map(number, entries))


def read_rows(answer: object, shape: tuple[int, int]) -> list[Numbers]:
    """Read a matrix of this shape."""
    rows, (m, n) = rows_of(as_tree(answer)), shape
    if list(map(len, rows)) != [n] * m:
        raise PureRegressError(f"the matrix must have {m} rows and {n} columns")
    return [list(map(number, row)) for row in rows]


def vectors_in(tree: Tree, size: int) -> list[list[Sum]]:
    """Return the vectors in a tree. A matrix gives its rows or, if only they fit, its columns."""
    tree, entries = unwrapped(tree), leaves(tree)
    if entries is not None or isinstance(tree, Sum):
        if entries and len(entries) != size:
            raise PureRegressError(f"each vector must have {size} entries")
        return [entries] if entries else []
    rows = [leaves(item) or [] for item in tree]
    if len(set(map(len, rows))) == 1 and len(rows) == size > len(rows[0]) > 0:
        return list(map(list, zip(*rows)))
    return [vector for item in tree for vector in vectors_in(item, size)]


def read_vectors(answer: object, size: int) -> list[Numbers]:
    """Read any number of vectors of this size. Each may have a label."""
    trees = [value for _, value in statements(answer)]
    return [list(map(number, vector)) for tree in trees for vector in vectors_in(tree, size)]


# Testing.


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
