"""The library's advice, in the terms of the command line."""

from __future__ import annotations

from .. import advice, limits
from ..errors import PureRegressError, PureRegressWarning

DEFAULT_SOLVER = "Leave out --solver: the default, --solver exact, has no such trouble."
IN_FLAGS = {
    advice.DROP_COLUMN: "Leave a column out with --features, or use a ridge penalty (--alpha).",
    advice.ADD_ROWS: "Add more rows, or use a ridge penalty (--alpha).",
    advice.LOWER_DEGREE: "Lower the degree in --basis, or use a ridge penalty (--alpha).",
    advice.FEWER_FEATURES: "Give --basis fewer or narrower functions, or raise --alpha.",
    advice.DEFAULT_SOLVER: DEFAULT_SOLVER,
    advice.MINIMUM_NORM: "The default, --solver exact, gives the minimum-norm slopes.",
    advice.MORE_EPOCHS: DEFAULT_SOLVER,
    advice.LOWER_TOL: DEFAULT_SOLVER,
    advice.RAISE_ALPHA: "Raise --alpha or, if y is far from 0, leave out --no-intercept.",
    advice.FIT_AGAIN: "Fit it again with no --solver, which keeps the weights unrounded.",
    limits.how_to_raise("MAX_FEATURES"): "To raise it, pass --max-features",
    limits.how_to_raise("MAX_KERNEL_ROWS"): "To raise it, pass --max-kernel-rows",
}


def in_flags(problem: PureRegressError | PureRegressWarning) -> str:
    """The message of an error or a warning, with advice that a user of the command can follow."""
    return (
        f"{problem.cause}. {IN_FLAGS[problem.advice]}"
        if problem.advice in IN_FLAGS
        else str(problem)
    )
