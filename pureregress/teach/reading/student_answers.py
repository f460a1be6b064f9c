"""Read a student's answer into numbers, vectors and matrices.

An answer whose shape does not fit the question is refused as unreadable. It is not called wrong,
since the cause may be a notation that means something else to the student.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ... import limits
from ...core.vector import Vector
from ...errors import PureRegressError
from ...scalars import number_types
from ...scalars.number_types import is_sequence, plain, sequence
from ...scalars.type_aliases import Scalar
from . import grammar
from .grammar import Parser, nested
from .tokeniser import Token, is_rounded, spelled_plainly, tokenise
from .trees import Sum, Tree, leaves, number, rows_of, term, unwrapped

Numbers = list[Scalar]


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
