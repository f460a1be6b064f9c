"""The library's advice, in the terms of the command line."""

from __future__ import annotations

from .. import advice, limits
from ..errors import PureRegressError, PureRegressWarning, joined

DEFAULT_SOLVER = "Leave out --solver: the default, --solver exact, has no such trouble."
IN_FLAGS = {
    advice.DROP_COLUMN: "Leave a column out with --features, or use a ridge penalty (--alpha).",
    advice.ADD_ROWS: "add more, or use a ridge penalty (--alpha).",
    advice.LOWER_DEGREE: "Lower the degree in --basis, or use a ridge penalty (--alpha).",
    advice.FEWER_FEATURES: "Give --basis fewer or narrower functions, or raise --alpha.",
    advice.DEFAULT_SOLVER: DEFAULT_SOLVER,
    advice.MINIMUM_NORM: "The default, --solver exact, gives the minimum-norm slopes.",
    advice.MORE_EPOCHS: DEFAULT_SOLVER,
    advice.LOWER_TOL: DEFAULT_SOLVER,
    advice.RAISE_ALPHA: "Raise --alpha. If you passed --no-intercept, try without it.",
    advice.FIT_AGAIN: "Fit it again with no --solver, which keeps the weights unrounded.",
    limits.how_to_raise("MAX_FEATURES"): "to raise it, pass --max-features",
    limits.how_to_raise("MAX_KERNEL_ROWS"): "to raise it, pass --max-kernel-rows",
    limits.how_to_raise("MAX_LINE_LENGTH"): "Check that it is a table, with one row on each line.",
    limits.how_to_raise("MAX_DEGREE"): "Lower the degree.",
}


def in_flags(problem: PureRegressError | PureRegressWarning) -> str:
    """The message of an error or a warning, with advice that a user of the command can follow."""
    return joined(problem.cause, IN_FLAGS.get(problem.advice, problem.advice))
