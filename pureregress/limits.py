"""The largest sizes that are accepted, since larger ones could take hours.

To raise a limit, assign to it, as in `pureregress.limits.MAX_FEATURES = 5000`.
"""

from .errors import PureRegressError

MAX_FEATURES = 2000  # features that a basis may make
MAX_DEGREE = 50  # of a polynomial that is fitted
MAX_POWER_DIGITS = 100_000  # digits of an entry in a power of a matrix of ints or Fractions
MAX_KERNEL_ROWS = 5000  # training rows of a kernel model
MAX_LINE_LENGTH = 1_000_000  # characters in a line of a table
MAX_DECIMAL_EXPONENT = 2000  # the power of ten of a Decimal, up or down
MAX_WORKED_SIZE = 30  # rows or columns of a matrix in a worked solution
MAX_WORKED_DIGITS = 150_000_000  # digits that all the steps of a worked solution may need
MAX_COFACTOR_SIZE = 6  # rows to expand by cofactors, where the work grows as n!
MAX_EIGEN_SIZE = 10  # rows of a matrix whose eigenvalues are worked out
MAX_EXERCISE_SIZE = 10  # rows of a random exercise
MAX_ANSWER_LENGTH = 20_000  # characters in the answer to an exercise
MAX_VARIANTS = 500  # papers in a worksheet


def enforce(limit: str, count: int, things: str) -> None:
    """Refuse `count` things if that is past the limit of this name."""
    allowed = globals()[limit]
    if count > allowed:
        shown = f"{count:,}" if count < 10**18 else "more than 10^18"
        raise PureRegressError(
            f"{shown} {things} are past the limit of {allowed:,}", how_to_raise(limit)
        )


def how_to_raise(limit: str) -> str:
    """The advice for work that is past the limit of this name."""
    return "to raise it, set pureregress.limits." + limit
