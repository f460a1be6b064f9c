"""A seeded split into training and test rows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, overload

from ..errors import PureRegressError
from ..models.input_data import read_table
from ..scalars.argument_checks import flag, positive, same_length
from ..scalars.number_types import is_sequence, sequence
from ..scalars.row_labels import require_same_rows
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Features, XRow, YRow


@overload
def train_test_split(
    X: Sequence[XRow],
    y: Sequence[YRow],
    *,
    test_size: float | None = None,
    train_size: float | None = None,
    seed: int = 0,
    shuffle: bool = True,
) -> tuple[list[XRow], list[XRow], list[YRow], list[YRow]]: ...
@overload
def train_test_split(
    X: Features,
    y: Features,
    *,
    test_size: float | None = None,
    train_size: float | None = None,
    seed: int = 0,
    shuffle: bool = True,
) -> tuple[list[Any], list[Any], list[Any], list[Any]]: ...  # The rows of an array have no type.
def train_test_split(
    X: object,
    y: object,
    *,
    test_size: float | None = None,
    train_size: float | None = None,
    seed: int = 0,
    shuffle: bool = True,
) -> tuple[list[Any], list[Any], list[Any], list[Any]]:
    """Split the rows at random into some to train a model on, and others to test it on.

    Args:
        X: The rows, in any form that `fit` takes. Named columns keep their names.
        y: Their targets.
        test_size: How many rows to test on, as a count or as a share below 1. By default, it is
            the rows that `train_size` leaves, or a quarter of them if that is not given either.
        train_size: How many rows to train on, in the same way. By default, all the others.
        seed: The same seed gives the same split.
        shuffle: If False, the first rows are for training and the next ones for testing.

    Returns:
        X_train, X_test, y_train and y_test, as lists.

    >>> train_test_split([1, 2, 3, 4], [10, 20, 30, 40], shuffle=False)
    ([1, 2, 3], [4], [10, 20, 30], [40])
    """
    rows, targets = _rows(X, "X"), _rows(y, "y")
    require_same_rows([("X", X), ("y", y)])
    n = len(rows)
    same_length(targets, "y", n, "X")
    if test_size is None and train_size is None:
        test_size = 0.25
    test = 0 if test_size is None else math.ceil(_count(test_size, "test_size", n))
    train = n - test if train_size is None else math.floor(_count(train_size, "train_size", n))
    if test_size is None:
        test = n - train
    if min(train, test) < 1 or train + test > n:
        raise PureRegressError(f"cannot split {n} rows into {train} to train and {test} to test")

    order = list(range(n))
    if flag(shuffle, "shuffle"):
        Random(seed).shuffle(order)
    parts = order[:train], order[train : train + test]
    a, b, c, d = ([items[i] for i in part] for items in (rows, targets) for part in parts)
    return a, b, c, d


def _rows(values: object, what: str) -> list[Any]:
    """Copies of the rows. Those of a frame or a dict of columns become dicts."""
    if isinstance(values, dict) or hasattr(values, "columns"):
        table = read_table(values, what=what)
        rows = zip(*[column.values for column in table.columns])
        names = table.names if what == "X" else None
        return [dict(zip(names, row)) if names else list(row) for row in rows]
    return [sequence(row, what) if is_sequence(row) else row for row in sequence(values, what)]


def _count(size: float, name: str, rows: int) -> float:
    size = positive(size, name)
    if size >= 1 and not isinstance(size, int):
        raise PureRegressError(f"{name} must be a share below 1 or a whole count, not {size}")
    return float(size if size >= 1 else round(size * rows, 9))
