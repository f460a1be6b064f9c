"""The penalties that cross-validation tries by default: powers of ten, in ascending order.

Ridge shrinks a weight by s / (s + α), where s is its feature's sum of squares. So the alphas run
from far below the smallest s to well above the largest, and follow the units of the data.

Features can be so alike, as the powers of a year are, that little of one is left once the others
are taken out. What is left is a pivot of their matrix, so the alphas go below each pivot too.
"""

from __future__ import annotations

from math import log
from typing import Callable

from ..core.matrix import Matrix
from ..errors import PureRegressError
from ..exact.dependent_columns import factored
from ..exact.wide_ridge import WideRidge
from ..linalg.low_rank import LowRank
from ..scalars.arithmetic import epsilon
from ..scalars.integer_ratios import from_ratios, log2, quotient, shifted
from ..scalars.long_floats import FIRST_DIGITS, LongFloat, more_digits_unless, with_enough_digits
from ..scalars.portability import MAX_EXPONENT, as_ratio, divide
from ..scalars.type_aliases import Ratio, Scalar
from ..solvers.exact import is_wide
from ..solvers.problem import Problem
from .kernel_problem import KernelProblem

MOST_ALPHAS = 60  # Each one costs a fit, so past this many we skip some powers.
LARGEST_POWER = 300 * MAX_EXPONENT // 1024  # A float must hold them.


def alphas_for_features(problem: Problem) -> list[Scalar]:
    """The alphas for a linear model. We estimate s as a feature's range squared, for each row."""
    s = problem.whole_weights()
    sizes = []
    for column in problem.features:
        values = column.values + (() if problem.intercept else (0,))
        ends = from_ratios([as_ratio(min(values)), as_ratio(max(values))])
        width = ends.numerators[1] - ends.numerators[0]
        sizes.append((sum(s.numerators) * width**2, s.denominator * ends.denominator**2))
    if is_wide(problem):
        wide = WideRidge(problem.integers(0, problem.rows), s, problem.intercept)
        pivots = _pivots(lambda: wide.kernel_matrix(LongFloat))
    else:
        pivots = with_enough_digits(lambda: _last_pivots(problem))
    powers = _powers(sizes) or [0]
    lowest = min([min(powers) - 10] + [k - 6 for k in _powers(list(map(as_ratio, pivots)))])
    return _powers_of_ten(lowest, max(powers) + 3, problem.kind)


def alphas_for_kernel(problem: KernelProblem) -> list[Scalar]:
    """The same for a kernel, from the squared distance that φ(x) moves over a column's range."""
    columns = problem.X.columns
    kernel = problem.kernel
    x = [min(column.values) for column in columns]
    sizes = []
    for j, column in enumerate(columns):
        z = x[:j] + [max(column.values)] + x[j + 1 :]
        k = from_ratios([as_ratio(kernel(a, b)) for a, b in ((x, x), (x, z), (z, z))])
        xx, xz, zz = k.numerators
        sizes += [(abs(xx - 2 * xz + zz), k.denominator), (abs(zz), k.denominator)]
    has_pivots = problem.can_be_exact and kernel.is_inner_product()
    pivots = _pivots(lambda: problem.in_long_floats()[0]) if has_pivots else []
    powers = _powers(sizes) or [0]
    lowest = min([min(powers) - 5] + [k - 4 for k in _powers(list(map(as_ratio, pivots)))])
    weights = _powers(list(map(as_ratio, problem.s or [1])))  # A row's penalty is α / its weight.
    return _powers_of_ten(lowest + min(weights), max(powers) + 6 + max(weights), problem.kind)


def _last_pivots(problem: Problem) -> list[Scalar]:
    """1 / (G⁻¹)ⱼⱼ, which is the pivot that each independent feature would have if it came last."""
    factors = factored(problem.equations(0)).factors
    return [1 / entry for j, entry in zip(factors.columns, factors.inverse_diagonal()) if j]


def _pivots(kernel_matrix: Callable[[], Matrix]) -> list[Scalar]:
    """The pivots of K. Those that are left out as rounding errors are far below the smallest."""

    def attempt() -> list[Scalar]:
        K = kernel_matrix()
        D = LowRank(K, len(K)).D
        more_digits_unless(
            len(D) in (0, len(K)) or D[-1] * D[-1] > epsilon(LongFloat) * D[0] * D[0]
        )
        return D

    return with_enough_digits(attempt, 2 * FIRST_DIGITS)


def _powers_of_ten(low: int, high: int, kind: type) -> list[Scalar]:
    """10ᵏ for k from low to high, as far as floats can hold them."""
    if high < 15 - LARGEST_POWER:
        raise PureRegressError("X is so small that floats cannot hold the alphas", "Rescale X")
    high = min(high, LARGEST_POWER)
    low = min(max(low, -LARGEST_POWER), high - 10)
    dense = max(low, high - MOST_ALPHAS)
    powers = list(range(low, dense, 1 + (dense - low) // 20)) + list(range(dense, high + 1))
    return [10**k if k >= 0 else quotient(1, 10**-k, kind) for k in powers]


def _powers(sizes: list[Ratio]) -> list[int]:
    """The power of ten that is nearest to each of these sizes, less any that are 0."""
    return [_nearest_power(top, bottom) for top, bottom in sizes if top]


def _nearest_power(top: int, bottom: int) -> int:
    """log₁₀(top / bottom), rounded, even where the ratio is past the range of floats.

    >>> _nearest_power(3, 1), _nearest_power(4, 1), _nearest_power(1, 10**500)
    (0, 1, -500)
    """
    exponent = log2(top, bottom)
    rest = divide(*shifted(top, bottom, -exponent))
    return round((log(rest) + exponent * log(2)) / log(10))
