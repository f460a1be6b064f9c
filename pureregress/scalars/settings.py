"""The checks on a setting, such as alpha or a degree."""

from __future__ import annotations

from typing import Any

from ..errors import PureRegressError
from .aliases import Scalar
from .kinds import number, plain, sequence


def not_negative(value: Any, name: str) -> Scalar:
    """The parameter as a number that is 0 or more."""
    checked = number(value, name)
    if checked < 0:
        raise PureRegressError(f"{name} is negative ({checked}), but it must be 0 or more")
    return checked


def positive(value: Any, name: str) -> Scalar:
    """The parameter as a number above 0."""
    checked = number(value, name)
    if checked <= 0:
        raise PureRegressError(f"{name} must be positive, not {checked}")
    return checked


def whole(value: Any, name: str, least: int = 0) -> int:
    """The parameter as an int that is `least` or more."""
    checked = number(value, name)
    if checked != int(checked) or checked < least:
        raise PureRegressError(f"{name} must be a whole number from {least} up, not {checked}")
    return int(checked)


def numbers(values: Any, name: str) -> list[Scalar]:
    """The parameter as a list of at least one number."""
    checked = [number(value, f"{name}[{i}]") for i, value in enumerate(sequence(values, name))]
    if not checked:
        raise PureRegressError(f"{name} is empty, but it needs at least one number")
    return checked


def flag(value: Any, name: str) -> bool:
    """The parameter as True or False. The text "False" would otherwise pass for true."""
    if type(value) is not bool and plain(value) not in (True, False):
        raise PureRegressError(f"{name} must be True or False, not " + repr(value))
    return bool(value)
