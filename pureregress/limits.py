"""Sizes past which work is refused, because it would take hours. Assign to one to raise it."""

from __future__ import annotations

from .errors import PureRegressError

MAX_FEATURES = 2000  # after the basis
MAX_KERNEL_ROWS = 5000
MAX_DECIMAL_EXPONENT = 2000  # of ten, up or down
MAX_WORKED_SIZE = 30  # rows or columns of a matrix in a worked solution
MAX_WORKED_DIGITS = 100  # of an entry, in a topic that is always worked in fractions
MAX_COFACTOR_SIZE = 6  # The working grows as n!.
MAX_EIGEN_SIZE = 10
MAX_EXERCISE_SIZE = 10
MAX_ANSWER_LENGTH = 20_000  # characters in the answer to an exercise
MAX_VARIANTS = 500  # papers in a worksheet


def enforce(limit: str, count: int, things: str) -> None:
    """Refuse `count` things if that is past the limit of this name."""
    allowed = globals()[limit]
    if count > allowed:
        shown = f"{count:,}" if count < 10**18 else "more than 10^18"
        raise PureRegressError(
            f"{shown} {things} are past the limit of {allowed:,}; "
            f"to raise it, set pureregress.limits.{limit}"
        )
