"""Checks on arguments: settings such as alpha, and columns such as y and the sample weights.

Each check returns its argument in a standard form, or raises an error that gives its `name`.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..errors import PureRegressError
from .number_types import Column, is_sequence, number, plain, sequence
from .type_aliases import Scalar


def not_negative(value: object, name: str) -> Scalar:
    """The parameter as a number that is 0 or more."""
    checked = number(value, name)
    if checked < 0:
        raise PureRegressError(f"{name} is negative ({checked}), but it must be 0 or more")
    return checked


def positive(value: object, name: str) -> Scalar:
    """The parameter as a number above 0."""
    checked = number(value, name)
    if checked <= 0:
        raise PureRegressError(f"{name} must be positive, not {checked}")
    return checked


def whole(value: object, name: str, least: int = 0) -> int:
    """The parameter as an int that is `least` or more."""
    checked = number(value, name)
    if checked != int(checked) or checked < least:
        raise PureRegressError(f"{name} must be a whole number from {least} up, not {checked}")
    return int(checked)


def numbers(values: object, name: str) -> list[Scalar]:
    """The parameter as a list of at least one number."""
    checked = [number(value, f"{name}[{i}]") for i, value in enumerate(sequence(values, name))]
    if not checked:
        raise PureRegressError(f"{name} is empty, but it needs at least one number")
    return checked


def flag(value: object, name: str) -> bool:
    """The parameter as True or False. The text "False" would otherwise pass for true."""
    if type(value) is not bool and plain(value) not in (True, False):
        raise PureRegressError(f"{name} must be True or False, not " + repr(value))
    return bool(value)


def flat_column(values: object, name: str) -> Column:
    """Checked numbers, from a flat sequence or from rows that each hold one."""
    items = sequence(values, name)
    if items and is_sequence(plain(items[0])):
        items = [_only(row, name, i) for i, row in enumerate(items)]
    return Column(items, lambda i: f"{name} at row {i}")


def _only(row: object, name: str, i: int) -> object:
    """Return the one value in a row."""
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


def checked_weights(sample_weight: object, count: int) -> Column | None:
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
