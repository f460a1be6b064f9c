"""Read a student's answer into numbers, vectors and matrices.

An answer whose shape does not fit the question is refused as unreadable. It is not called wrong,
since the cause may be a notation that means something else to the student.
"""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ... import limits
from ...core.vector import Vector
from ...errors import PureRegressError
from ...scalars import number_types
from ...scalars.number_types import is_sequence, plain, sequence
from ...scalars.type_aliases import Scalar
from .grammar import Parser, contains_anywhere, nested
from .rounded_numbers import Rounded, from_decimal, is_machine_rounded
from .tokeniser import Token, normalised, spelled_plainly, tokenise
from .trees import Sum, Tree, leaves, number, numbers_of, term, unwrapped

FILLER = (
    r"\b(?:an?(?= [a-z]{2})|the|of|for|and|with|is|are|so|thus|hence|therefore|then|we|get|have"
    r"|find|my|final|answer|ans|result|solutions?|sol|matrix|vectors?|basis|value|where|there"
    r"|it|this|system|equations)\b"
    r"|space|[\s()^]|(?<=[a-z])-(?=[a-z])"
)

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
    while len(tokens) == 1 and contains_anywhere(tokens[0].inside, "label", "free"):
        tokens = list(tokens[0].inside)  # As in {x: 1, y: 2}.
    return tokens


def labels_in(answer: object) -> list[str]:
    """Return the labels of an answer in text, or the keys of a dict."""
    if isinstance(answer, Mapping):
        return list(map(str, answer))
    tokens = answer_tokens(answer) if isinstance(answer, str) else []
    return [token.text for token in tokens if token.kind == "label"]


def meaning(label: str) -> str:
    """Return a label without the words and marks that cannot change what it names.

    >>> meaning("a basis of the null space"), meaning("N(A^T)"), meaning("so the answer")
    ('null', 'nat', '')
    """
    return re.sub(FILLER, "", spelled_plainly(label))


def labelled_pieces(text: str) -> list[tuple[str, str]]:
    """Cut a text before each label that follows a value. Return each piece after its first label.

    >>> labelled_pieces("L = 1 0; 2 1, U = E = 3")
    [('L', 'L = 1 0; 2 1, '), ('U', 'U = E = 3')]
    """
    tokens = answer_tokens(text)
    if tokens[0].kind != "label":
        raise PureRegressError("its first part has no label")
    firsts = [tokens[0]]
    firsts += [b for a, b in zip(tokens, tokens[1:]) if a.kind != "label" and b.kind == "label"]
    ends = [*(label.start for label in firsts[1:]), tokens[-1].end]
    text = normalised(text)
    return [(label.text, text[label.start : end]) for label, end in zip(firsts, ends)]


def statements(answer: object, has_letters: bool = True) -> Statements:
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
    found = Statements()
    labels = list[str]()
    value = list[Token]()
    for token in [*answer_tokens(answer), Token("label", "")]:
        if token.kind == "free":
            found.free = [*found.free, *re.split(r" ?[,;] ?| and ", spelled_plainly(token.text))]
        elif token.kind != "label":
            value.append(token)
        else:
            while value and value[-1].kind in ("line", "row", "comma", "bar"):
                value.pop()
            if value:
                found.append(Statement(labels, Parser(has_letters=has_letters).parse(value)))
                labels = []
                value = []
            labels.append(spelled_plainly(token.text))
    if len(labels) > 1 or not found:
        raise PureRegressError("a label has nothing after it" if labels[0] else "it is empty")
    return found


def as_tree(answer: object, depth: int = 0) -> Tree:
    """Return the tree of numbers, lists, arrays, or text that holds only one value."""
    if isinstance(answer, Sum):
        return answer
    if isinstance(answer, Rounded):
        return term(answer)
    if isinstance(answer, (str, Statements)):
        found = statements(answer)
        if len(found) != 1:
            raise PureRegressError(f"it has {len(found)} labelled values where one belongs")
        return found[0].value
    if is_sequence(plain(answer)) and depth < 9:
        items = [as_tree(item, depth + 1) for item in sequence(answer, "it")]
        return tuple(items) if isinstance(answer, (tuple, Vector)) else items
    if getattr(answer, "is_irrational", False):  # A root from sympy.
        return as_tree(str(answer))
    entry = number_types.number(answer, "an entry")
    if isinstance(entry, float):  # One that a program rounded is short.
        return term(from_decimal(repr(entry), by_machine=round(entry, 8) != entry))
    if isinstance(entry, Decimal):
        limits.enforce("MAX_DECIMAL_EXPONENT", abs(entry.adjusted()), "digits in an entry")
        return term(from_decimal(f"{entry:f}", is_machine_rounded(f"{entry:f}")))
    return term(entry)


def read_vector(answer: object, size: int) -> Numbers:
    """Read one vector of this size: a row, a column, or entries labelled in order, as w0 and w1."""
    found = statements(answer, has_letters=False)
    entries = leaves([value for _, value in found] if _are_in_order(found) else as_tree(found))
    numbers = [number(entry, f"entry {j}") for j, entry in enumerate(entries or [], 1)]
    if len(numbers) != size:
        wanted = "one number" if size == 1 else f"one vector of {size} numbers"
        raise PureRegressError(f"it must be {wanted}")
    return numbers


def _are_in_order(found: Statements) -> bool:
    names = [meaning(labels[-1]) if labels else "" for labels, _ in found]
    orders = ([f"{names[0][:1]}{first + k}" for k in range(len(names))] for first in (0, 1))
    return len(names) > 1 and names in orders


def read_rows(answer: object, shape: tuple[int, int]) -> list[Numbers]:
    """Read a matrix of this shape."""
    rows = numbers_of(as_tree(statements(answer, has_letters=False)))
    m, n = shape
    if list(map(len, rows)) != [n] * m:
        raise PureRegressError(f"the matrix must have {m} rows and {n} columns")
    return rows


def vectors_in(tree: Tree, size: int) -> list[list[Sum]]:
    """Return the vectors in a tree. A matrix gives its rows or, if only they fit, its columns."""
    tree = unwrapped(tree)
    entries = leaves(tree)
    if entries is not None or isinstance(tree, Sum):
        if entries and len(entries) != size:
            raise PureRegressError(f"each vector must have {size} entries")
        return [entries] if entries else []
    rows = [leaves(item) or [] for item in tree]
    if len(set(map(len, rows))) == 1 and len(rows) == size > len(rows[0]) > 0:
        return list(map(list, zip(*rows)))
    return [vector for item in tree for vector in vectors_in(item, size)]


def point_and_directions(vector: list[Sum]) -> list[Numbers]:
    """Return the constant part of a vector with letters, and then what each letter multiplies.

    >>> [list(map(int, v)) for v in point_and_directions(leaves(as_tree("(3 - 2t, t)")))]
    [[3, 0], [-2, 1]]
    """
    letters = dict.fromkeys(["", *(k for entry in vector for k in entry if entry[k])])
    return [[entry.get(letter, 0) for entry in vector] for letter in letters]


def read_vectors(answer: object, size: int) -> list[Numbers]:
    """Read any number of vectors of this size. span{u, v} and s u + t v both give u and v."""
    found: list[Numbers] = []
    for _, tree in statements(answer):
        for vector in vectors_in(tree, size):
            point, *directions = point_and_directions(vector)
            letter = max(letter for entry in vector for letter in entry)
            if letter and any(point):
                raise PureRegressError("a vector has both a letter and a constant part")
            found += directions if letter else [point]
    return found
