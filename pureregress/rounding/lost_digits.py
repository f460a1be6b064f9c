"""How many digits an elimination in floats has lost.

If x is the computed solution of A x = b, its error e solves A e = b − A x. That residual is summed
without rounding, and then one more elimination gives e.
"""

from __future__ import annotations

import math
from typing import Callable

from ..errors import PrecisionWarning, PureRegressError, warn
from ..scalars.arithmetic import TOLERABLE_ERROR, all_finite, dot, dots
from ..scalars.integer_ratios import as_integers
from ..scalars.matrix_checks import side_by_side
from ..scalars.number_types import Column
from ..scalars.portability import MICROPYTHON, divide
from ..scalars.type_aliases import Rows, Scalar

USE_FRACTIONS = "Matrix.exact works in fractions, which lose nothing unless they meet a float."
if MICROPYTHON:
    USE_FRACTIONS = "MicroPython has no fractions, but Matrix.exact on a desktop loses nothing."


def warn_of_lost_digits(A: Rows, B: Rows, X: Rows, solve: Callable[[Rows], Rows]) -> None:
    """Warn if X solves A X = B to only a few digits. `solve` takes another right side."""
    # One mixture, in no pattern, stands for all the columns, whatever the sizes of their solutions.
    sizes = [max(map(abs, x)) for x in zip(*X)]
    shares = [math.cos(k) / (size or 1) for k, size in enumerate(sizes)] if len(sizes) > 1 else [1]
    x = dots(X, shares)
    if not any(x) or not all_finite(x):
        return
    try:
        e = solve(_exact_product(side_by_side(A, B), [-entry for entry in x] + shares))
    except (
        OverflowError,
        PureRegressError,
    ):  # The scales are too far apart to tell.
        return
    error = max(abs(row[0]) for row in e) / max(map(abs, x))
    if error > TOLERABLE_ERROR:
        message = "elimination lost precision, as on an ill-conditioned matrix: "
        warn(f"{message}{digits_left(error)}. {USE_FRACTIONS}", PrecisionWarning)


def _exact_product(rows: Rows, x: list[Scalar]) -> Rows:
    """The rows times x, as a column, with each entry rounded once."""
    z, product = as_integers(Column(x)), []
    for row in rows:
        a = as_integers(Column(row))
        product.append([divide(dot(a.numerators, z.numerators), a.denominator * z.denominator)])
    return product


def digits_left(error: float) -> str:
    """A relative error, in words."""
    digits = int(-math.log(min(error, 1), 10))
    return f"only about {digits} digits are right" if digits > 1 else "hardly a digit is right"
