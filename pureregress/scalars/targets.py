"""The checks on one number for each row: targets, predictions and sample weights."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import PureRegressError
from .kinds import Column, is_sequence, plain, sequence


def flat_column(values: Any, name: str) -> Column:
    """Checked numbers, from a flat sequence or from rows that each hold one."""
    items = sequence(values, name)
    if items and is_sequence(plain(items[0])):
        items = [_only(row, name, i) for i, row in enumerate(items)]
    return Column(items, lambda i: f"{name} at row {i}")


def _only(row: Any, name: str, i: int) -> Any:
    values = sequence(row, f"{name} at row {i}")
    if len(values) != 1:
        hint = "; MultiOutput fits several targets" if name == "y" else ""
        raise PureRegressError(f"{name} has {len(values)} values at row {i}, but needs 1{hint}")
    return values[0]


def same_length(values: Sequence[object], name: str, count: int, other: str) -> None:
    """Refuse values that have not as many rows as `other`."""
    if len(values) != count:
        raise PureRegressError(
            f"mismatched lengths: {other} has {count} rows, but {name} has {len(values)}"
        )


def checked_weights(sample_weight: Any, count: int) -> Column | None:
    """One weight for each of `count` rows, none of them negative. One number serves for all."""
    if sample_weight is None:
        return None
    if isinstance(plain(sample_weight), (int, float)):
        sample_weight = [sample_weight] * count
    weights = flat_column(sample_weight, "sample_weight")
    same_length(weights.values, "sample_weight", count, "y")
    for i, weight in enumerate(weights.values):
        if weight < 0:
            raise PureRegressError(f"sample_weight at row {i} is negative ({weight})")
    return weights


def require_weight(weights: Column | None) -> None:
    """Refuse weights that leave no row."""
    if weights and not any(weights.values):
        raise PureRegressError("every sample_weight is zero, so no row counts")
