"""Add rows to the sums of a stream, one at a time."""

from __future__ import annotations

from typing import Any

from ..bases.basis import BasisLike
from ..exact.forgetting import faded_plus_row
from ..exact.sums import Moments, plus_row
from ..scalars.argument_checks import flag, not_negative
from ..scalars.number_types import INT_OR_FLOAT, Column, number
from ..scalars.type_aliases import Scalar
from ..solvers.problem import Problem, carry_coarseness
from .fit_record import Fit
from .linear import basis_to_fit
from .single_rows import Reader, are_plain


def empty_fit(x: Any, basis: BasisLike | None, alpha: object, intercept: object) -> Fit | None:
    """The `Fit` of no rows yet, as wide as x, or None if x needs the full checks of a table."""
    not_negative(alpha, "alpha")
    flag(intercept, "fit_intercept")
    width = len(x) if type(x) in (list, tuple) else int(x is None or type(x) in INT_OR_FLOAT)
    if not width:
        return None
    basis = basis_to_fit(basis, width)
    size = basis.size(width)
    if not size:  # Only a call can tell how many features a plain function gives.
        return None
    terms = basis.names([f"x{j}" for j in range(width)], size)
    return Fit(n_features=width, basis=basis, terms=terms, sums=_no_rows(size + 2))


def _no_rows(size: int) -> Moments:
    return Moments([[0] * (i + 1) for i in range(size)], [1] * size, 1, 0, [0] * size, int)


def with_one_row(
    sums: Moments, reader: Reader, x: object, y: Any, forgetting: float, intercept: bool
) -> Moments | None:
    """The sums with one more row, or None if the row needs the full checks of a table."""
    row = reader.row(x)
    if row is None or not are_plain((y,)):
        if y is None or type(y) is float:
            number(y, "y")
        return None
    try:
        features = reader.phi.features(row)
    except OverflowError:
        return None
    if len(features) + 2 != len(sums.sums) or not are_plain(features):
        return None
    integers = reader.integers(row, features, y)
    if forgetting < 1 or sums.fading:
        return faded_plus_row(sums, integers, 1, forgetting, intercept)
    has_floats = type(y) is float or float in map(type, features)
    return plus_row(sums, integers, float if has_floats else sums.kind)


def with_fading_rows(sums: Moments | None, problem: Problem, forgetting: float) -> Moments:
    """The sums with these rows, oldest first, each added just as `learn_one` would add it."""
    sums = sums or _no_rows(len(problem.terms) + 2)
    reader = Reader(problem.basis, len(problem.inputs))
    columns = list(problem.inputs) + [problem.y, problem.weights or Column([1] * problem.rows)]
    for values in zip(*map(ints_and_floats, columns)):
        row = values[:-2]
        y = values[-2]
        weight = values[-1]
        integers = reader.integers(row, reader.phi.features(row), y)
        if problem.is_coarse:
            carry_coarseness(problem.basis, problem.inputs, integers[1:-1])
        sums = faded_plus_row(sums, integers, weight, forgetting, problem.intercept)
    return sums


def ints_and_floats(column: Column) -> tuple[Scalar, ...]:
    """The column as ints and floats, since the denominators of Fractions would grow for ever."""
    return column.values if are_plain(column.values) else column.to(float)
