"""A stream's work on single readings: adding them to its sums, and telling their spread."""

from __future__ import annotations

from typing import Any

from .. import limits
from ..bases.basis import as_basis
from ..errors import PureRegressError
from ..exact.forgetting import faded_plus_row
from ..exact.moments import Moments
from ..exact.one_row import plus_row
from ..scalars.arithmetic import all_finite
from ..scalars.kinds import INT_OR_FLOAT, Column, number
from ..scalars.settings import flag, not_negative
from ..solvers.coarse import carry_coarseness
from ..solvers.problem import Problem
from .model import OVERFLOW, Estimator, held_by, read_new
from .reader import Reader, are_plain
from .record import Fit
from .solution import Solved


def empty_fit(x: Any, basis: Any, alpha: Any, intercept: Any) -> Fit | None:
    """The record of no rows like x, or None if a first reading calls for a closer look."""
    not_negative(alpha, "alpha")
    flag(intercept, "fit_intercept")
    width = len(x) if type(x) in (list, tuple) else int(x is None or type(x) in INT_OR_FLOAT)
    basis = as_basis(basis)
    size = width and basis.size(width)
    if not 0 < size <= limits.MAX_FEATURES:
        return None
    terms = basis.names([f"x{j}" for j in range(width)], size)
    return Fit(n_features=width, basis=basis, terms=terms, sums=_no_rows(size + 2))


def _no_rows(size: int) -> Moments:
    return Moments([[0] * (i + 1) for i in range(size)], [1] * size, 1, 0, [0] * size, int)


def with_reading(
    sums: Moments, reader: Reader, x: Any, y: Any, forgetting: float, intercept: bool
) -> Moments | None:
    """The sums with one more reading, or None if it calls for a closer look."""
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
    """The sums with these rows, oldest first. Each is taken just as a single reading is."""
    sums = sums or _no_rows(len(problem.terms) + 2)
    reader = Reader(problem.basis, len(problem.inputs))
    columns = list(problem.inputs) + [problem.y, problem.weights or Column([1] * problem.rows)]
    for values in zip(*map(_bounded, columns)):
        row, y, weight = values[:-2], values[-2], values[-1]
        integers = reader.integers(row, reader.phi.features(row), y)
        if problem.is_coarse:
            carry_coarseness(problem.basis, problem.inputs, integers[1:-1])
        sums = faded_plus_row(sums, integers, weight, forgetting, problem.intercept)
    return sums


def spread_at(model: Estimator, x: Any, solved: Solved) -> float:
    """The standard deviation of a new reading at x."""
    from ..exact.scatter import reading_sd

    reader = held_by(model).reader()
    row = reader.row(x)
    if row is None:
        row = [_bounded(column)[0] for column in read_new(model, [x]).columns]
    try:
        features = reader.phi.features(row)
        if all_finite(features):
            return reading_sd(solved.exact(), reader.integers(row, features, 0))
    except OverflowError:
        pass
    raise PureRegressError(OVERFLOW)


def _bounded(column: Column) -> Any:
    """Ints and floats. The denominators of Fractions would grow without end."""
    return column.values if are_plain(column.values) else column.to(float)
