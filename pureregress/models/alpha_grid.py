"""The penalties that cross-validation tries by default: powers of ten, in ascending order.

Ridge shrinks a weight by s / (s + α), where s is its feature's sum of squares. So the alphas run
from far below the smallest s to well above the largest, and follow the units of the data.
"""

from __future__ import annotations

from math import log

from ..scalars.integer_ratios import from_ratios, log2, quotient, shifted
from ..scalars.portability import MAX_EXPONENT, as_ratio, divide
from ..scalars.type_aliases import Ratio, Scalar
from ..solvers.problem import Problem
from .kernel_problem import KernelProblem

MOST_ALPHAS = 60  # Each one costs a fit.
LARGEST_POWER = 300 * MAX_EXPONENT // 1024  # A float must hold them.


def alphas_for_features(problem: Problem) -> list[Scalar]:
    """The alphas for a linear model. We estimate s as a feature's range squared, for each row."""
    s, sizes = problem.whole_weights(), []
    for column in problem.features:
        values = column.values + (() if problem.intercept else (0,))
        ends = from_ratios([as_ratio(min(values)), as_ratio(max(values))])
        width = ends.numerators[1] - ends.numerators[0]
        sizes.append((sum(s.numerators) * width**2, s.denominator * ends.denominator**2))
    return _powers_of_ten(sizes, 10, 3, problem.kind)


def alphas_for_kernel(problem: KernelProblem) -> list[Scalar]:
    """The same for a kernel, from the squared distance that φ(x) moves over a column's range."""
    columns, kernel = problem.X.columns, problem.kernel
    x, sizes = [min(column.values) for column in columns], []
    for j, column in enumerate(columns):
        z = x[:j] + [max(column.values)] + x[j + 1 :]
        k = from_ratios([as_ratio(kernel(a, b)) for a, b in ((x, x), (x, z), (z, z))])
        xx, xz, zz = k.numerators
        sizes += [(abs(xx - 2 * xz + zz), k.denominator), (abs(zz), k.denominator)]
    return _powers_of_ten(sizes, 5, 6, problem.kind)


def _powers_of_ten(sizes: list[Ratio], below: int, above: int, kind: type) -> list[Scalar]:
    """From `below` powers under the smallest size to `above` powers over the largest."""
    powers = [_nearest_power(top, bottom) for top, bottom in sizes if top] or [0]
    high = min(max(max(powers) + above, 20 - LARGEST_POWER), LARGEST_POWER)
    low = min(max(min(powers) - below, high - MOST_ALPHAS, -LARGEST_POWER), high - 10)
    return [10**k if k >= 0 else quotient(1, 10**-k, kind) for k in range(low, high + 1)]


def _nearest_power(top: int, bottom: int) -> int:
    """log₁₀(top / bottom), rounded, even where the ratio is past the range of floats.

    >>> _nearest_power(3, 1), _nearest_power(4, 1), _nearest_power(1, 10**500)
    (0, 1, -500)
    """
    exponent = log2(top, bottom)
    rest = divide(*shifted(top, bottom, -exponent))
    return round((log(rest) + exponent * log(2)) / log(10))
