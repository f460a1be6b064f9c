"""How many digits an elimination in floats has lost.

If x is the computed solution of A x = b, its error e solves A e = b − A x. That residual is summed
without rounding, and then one more elimination gives e.
"""

from __future__ import annotations

import math

from ..errors import PrecisionWarning, warn
from ..scalars.arithmetic import TOLERABLE_ERROR, dot
from ..scalars.integer_ratios import as_integers
from ..scalars.matrix_checks import side_by_side
from ..scalars.number_types import Column
from ..scalars.portability import MICROPYTHON, as_ratio, divide
from ..scalars.type_aliases import Rows

USE_FRACTIONS = "Matrix.exact works in fractions, which lose nothing unless they meet a float."
if MICROPYTHON:
    USE_FRACTIONS = "MicroPython has no fractions, but Matrix.exact on a desktop loses nothing."


def scaled_residuals(A: Rows, B: Rows, X: Rows) -> Rows:
    """Return B − A X, summed exactly, with each column divided by the largest entry of its x."""
    n, rows = len(X), [as_integers(Column(row)) for row in side_by_side(A, B)]
    columns = []
    for k, x in enumerate(zip(*X)):
        whole, column = as_integers(Column(x)), []
        size, unit = as_ratio(max(map(abs, x)) or 1)
        for row in rows:
            a, b = row.numerators[:n], row.numerators[n + k]
            residual = b * whole.denominator - dot(a, whole.numerators)
            column.append(divide(residual * unit, row.denominator * whole.denominator * size))
        columns.append(column)
    return list(zip(*columns))


def warn_of_lost_digits(error: float) -> None:
    """Warn if an elimination's relative error leaves only a few right digits."""
    if error > TOLERABLE_ERROR:
        message = "elimination lost precision, as on an ill-conditioned matrix: "
        warn(f"{message}{digits_left(error)}. {USE_FRACTIONS}", PrecisionWarning)


def digits_left(error: float) -> str:
    """Say in words how many right digits a relative error leaves."""
    digits = int(-math.log(min(error, 1), 10))
    return f"only about {digits} digits are right" if digits > 1 else "hardly a digit is right"
