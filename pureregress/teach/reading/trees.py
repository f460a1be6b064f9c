"""Trees, which the grammar reads text into: nested lists of sums such as 3 − 2t."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Union, cast

from ... import limits
from ...errors import PureRegressError
from ...scalars.type_aliases import Number, Scalar

MAX_FACTORS = 60  # In one entry, counting those of every term.


class Sum(dict[str, Scalar]):
    """The coefficient of each letter in a sum. The constant term is under the letter "".

    A coefficient is a Fraction if it is exact, and a float if it was rounded or had a root in it.
    """


Tree = Union[Sum, Sequence["Tree"]]  # Round and angle brackets give tuples, and others give lists.


def term(value: Number, letter: str = "") -> Sum:
    """Return the sum that has only this number, or this multiple of a letter."""
    return Sum({letter: cast(Scalar, value if isinstance(value, float) else Fraction(value))})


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
        raise PureRegressError(f"{what} has {max(tree)[:40]!r}, which is not a number")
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


def transposed(tree: Tree) -> Tree:
    """Return the transpose. That of a flat list is a column."""
    return list(map(list, zip(*rows_of(tree))))


def add(a: Tree, b: Tree) -> Tree:
    """Return the sum of two sums, or of two vectors."""
    left, right = leaves(a), leaves(b)
    if not left or not right or len(left) != len(right):
        raise PureRegressError("the text adds things of different sizes")
    totals = [
        _checked(Sum({k: p.get(k, 0) + q.get(k, 0) for k in {**p, **q}}))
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
    return _checked(Sum({j + k: p * q for j, p in factor.items() for k, q in b.items()}))


def reciprocal(tree: Tree) -> Sum:
    """Return 1 over the one number that the tree holds."""
    if not number(tree):
        raise PureRegressError("the text divides by 0")
    return term(1 / number(tree))


def square_root(value: Scalar) -> Number:
    """Return the square root, which is exact if it can be."""
    if value < 0:
        raise PureRegressError("the text has the root of a negative number")
    root = math.sqrt(value)
    return Fraction(root) if Fraction(root) ** 2 == value else root


def _checked(total: Sum) -> Sum:
    """Refuse a result so large that further arithmetic on it would be slow."""
    if len(total) > MAX_FACTORS or any(value != value for value in total.values()):
        raise PureRegressError("an entry is too long")
    bits = max(part.bit_length() for value in total.values() for part in value.as_integer_ratio())
    limits.enforce("MAX_DECIMAL_EXPONENT", bits * 3 // 10, "digits in an entry")
    return total
