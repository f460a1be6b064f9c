"""Trees, which the grammar reads text into: nested lists of sums such as 3 − 2t."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Union

from ... import limits
from ...errors import PureRegressError
from ...scalars.type_aliases import Scalar
from .rounded_numbers import errors_of, one_over, plus, rounded, times

MAX_FACTORS = 60  # In one entry, counting those of every term.


class Sum(dict[str, Scalar]):
    """The coefficient of each letter in a sum. The constant term is under the letter "".

    A coefficient is a Fraction. It is `Rounded` if it came from a decimal or a root.
    """


Tree = Union[Sum, Sequence["Tree"]]  # Round and angle brackets give tuples, and others give lists.


def term(value: Scalar | Fraction, letter: str = "") -> Sum:
    """Return the sum that has only this number, or this multiple of a letter."""
    return Sum({letter: rounded(value, errors_of(value))})


def unwrapped(tree: Tree) -> Tree:
    """Return the tree without the brackets that hold only one thing, as in ((2))."""
    while not isinstance(tree, Sum) and len(tree) == 1:
        tree = tree[0]
    return tree


def number(tree: Tree, what: str = "an entry") -> Scalar:
    """Return the one number that the tree holds, or refuse it."""
    tree = unwrapped(tree)
    if not isinstance(tree, Sum):
        raise PureRegressError(f"the text has {len(tree)} entries where one number belongs")
    if any(tree):
        word = max(tree).partition(" ")[0][:40]  # The letters of a span are "span 1", "span 2" ...
        raise PureRegressError(f"{what} has {word!r}, which is not a number")
    return tree[""]


def leaves(tree: Tree) -> list[Sum] | None:
    """Return the entries of a row or a column, or None if the tree is something else."""
    tree = unwrapped(tree)
    items = [tree] if isinstance(tree, Sum) else list(map(unwrapped, tree))
    sums = [item for item in items if isinstance(item, Sum)]
    return sums if len(sums) == len(items) else None


def rows_of(tree: Tree) -> list[list[Sum]]:
    """Return the rows of a matrix. A flat list is one row, and a list of columns is a matrix."""
    items: list[Tree] = [tree] if isinstance(tree, Sum) else list(tree)
    if any(isinstance(item, Sum) for item in items):
        items = [items]
    elif len(items) == 1:
        return rows_of(items[0])
    rows = [leaves(item) or [] for item in items]
    for i, row in enumerate(rows, 1):
        if not row:
            raise PureRegressError(f"row {i} is not a list of numbers")
        if len(row) != len(rows[0]):
            lengths = f"row {i} has length {len(row)}, but row 1 has length {len(rows[0])}"
            raise PureRegressError(f"the rows are ragged: {lengths}")
    columns = [
        len(row) > 1 and len(rows) > 1 and len(rows_of(item)) > 1 for item, row in zip(items, rows)
    ]
    if len(set(columns)) > 1:
        raise PureRegressError("the text mixes rows and columns")
    return list(map(list, zip(*rows))) if any(columns) else rows


def numbers_of(tree: Tree) -> list[list[Scalar]]:
    """Return the rows of a matrix of numbers, or name the entry that is not one."""
    return [
        [number(entry, f"row {i}, column {j}") for j, entry in enumerate(row, 1)]
        for i, row in enumerate(rows_of(tree), 1)
    ]


def transposed(tree: Tree) -> Tree:
    """Return the transpose. That of a flat list is a column."""
    return list(map(list, zip(*rows_of(tree))))


def add(a: Tree, b: Tree) -> Tree:
    """Return the sum of two sums, or of two vectors."""
    left, right = leaves(a), leaves(b)
    if not left or not right or len(left) != len(right):
        raise PureRegressError("the text adds things of different sizes")
    totals = [
        _checked(Sum({k: plus(p.get(k, 0), q.get(k, 0)) for k in {**p, **q}}))
        for p, q in zip(left, right)
    ]
    return totals[0] if len(totals) == 1 else totals


def multiply(a: Tree, b: Tree) -> Tree:
    """Return the product of two trees, of which one must be a single sum."""
    if not isinstance(unwrapped(a), Sum):
        a, b = b, a
    factor = unwrapped(a)
    if not isinstance(factor, Sum):
        raise PureRegressError("the text multiplies two vectors or matrices")
    if not isinstance(b, Sum):
        products = [multiply(factor, item) for item in b]
        return tuple(products) if isinstance(b, tuple) else products
    if any(factor) and any(b):
        raise PureRegressError("the text multiplies two letters")
    return _checked(Sum({j + k: times(p, q) for j, p in factor.items() for k, q in b.items()}))


def reciprocal(tree: Tree) -> Sum:
    """Return 1 over the one number that the tree holds."""
    return term(one_over(number(tree)))


def span(tree: Tree, letters: Iterator[str]) -> Tree:
    """Return t₁v₁ + t₂v₂ + ... for the vectors in the tree, with a new letter for each."""
    vectors = [tree] if leaves(tree) is not None else list(unwrapped(tree))
    total, *others = (multiply(term(1, next(letters)), vector) for vector in vectors)
    for other in others:
        total = add(total, other)
    return total


def _checked(total: Sum) -> Sum:
    """Refuse a result so large that further arithmetic on it would be slow."""
    errors = [max(errors_of(value)) for value in total.values()]
    if len(total) > MAX_FACTORS or max(errors) > sys.float_info.max:
        raise PureRegressError("an entry is too long")
    numbers = [*map(Fraction, total.values()), *errors]
    bits = max(part.bit_length() for each in numbers for part in each.as_integer_ratio())
    limits.enforce("MAX_DECIMAL_EXPONENT", bits * 3 // 10, "digits in an entry")
    return total
