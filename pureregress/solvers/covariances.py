"""The lasso's problem in long fixed point, or in Fractions, from the exact sums.

The sums are centred before anything is rounded, so columns far from 0 lose nothing. Each column,
and y, is then divided by a power of two that brings its variance between 1 and 4. That gives each
weight an α of its own.
"""

from __future__ import annotations

from typing import Any

from ..errors import PureRegressError
from ..exact.ldl import Numbers, Regression
from ..exact.moments import Moments
from ..scalars.aliases import Scalar
from ..scalars.arithmetic import dot, dots
from ..scalars.ratios import log2, quotient, shifted
from ..scalars.runtime import PRECISION, as_ratio, divide

UNREACHABLE = 8  # No correlation of scaled columns comes near this, so no α need be larger.


class Covariances:
    """H, g and `alphas`. A correlation that is out by `grain` is like an α that is rounded."""

    def __init__(self, moments: Moments, alpha: Scalar, intercept: bool) -> None:
        self.moments, self.intercept = moments, intercept
        columns, (a, b) = range(1, len(moments.sums)), as_ratio(alpha)
        variances = [self._covariance(j, j) for j in columns]
        self.exponents = e = [log2(top, bottom) // 2 if top else 0 for top, bottom in variances]

        # The grain is far below the smallest α, and its square far above the unit of rounding.
        fine = PRECISION + 10 + max(0, max(e[:-1], default=0) + e[-1] - log2(a, b))
        bits = 2 * fine + 3 * PRECISION if moments.kind in (int, float) else 0
        self.numbers = numbers = Numbers(bits)
        self.grain = numbers.one >> fine

        scaled, most = numbers.scaled, UNREACHABLE * numbers.one
        lower = [
            [scaled(*self._covariance(i + 1, j + 1), bits - own - e[j]) for j in range(i + 1)]
            for i, own in enumerate(e)
        ]
        self.g = lower.pop()[:-1]
        self.H = [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]
        self.alphas = [min(scaled(a, b, bits - own - e[-1]), most) for own in e[:-1]]

    def _covariance(self, i: int, j: int) -> tuple[int, int]:
        """Of two columns of [1 | Φ | y], for j ≤ i, as a ratio. With no intercept, about 0."""
        sums, under = self.moments.sums, self.moments.denominators
        top = sums[i][j] * sums[0][0] - self.intercept * sums[i][0] * sums[j][0]
        return top, under[i] * under[j] * sums[0][0] ** 2

    def correlations(self, w: list[Any]) -> list[Any]:
        """c = g − Hw"""
        over, one, used = self.numbers.divide, self.numbers.one, [j for j, v in enumerate(w) if v]
        Hw = dots([[row[j] for j in used] for row in self.H], [w[j] for j in used])
        return [g - over(fitted, one) for g, fitted in zip(self.g, Hw)]

    def is_dependent(self, step: Regression) -> bool:
        """Whether what other columns leave of this one could move no correlation by a grain."""
        return bool(step.leftover * self.numbers.one * 256**2 <= self.grain**2)

    def in_floats(self) -> tuple[list[list[float]], list[float], list[float]]:
        """H, g and the alphas, rounded."""
        one = self.numbers.one
        rows = [[float(divide(v, one)) for v in row] for row in self.H + [self.g, self.alphas]]
        return rows[:-2], rows[-2], rows[-1]

    def from_floats(self, w: list[float]) -> list[Any]:
        """Weights in the numbers of H."""
        return [self.numbers.scaled(*as_ratio(weight), self.numbers.bits) for weight in w]

    def coefficients(self, w: list[Any]) -> tuple[Scalar, list[Scalar]]:
        """The intercept b = ȳ − w·φ̄, and the slopes, in the data's units and kind of number."""
        moments, numbers, e = self.moments, self.numbers, self.exponents

        def restored(value: Any, exponent: int) -> Scalar:
            top, bottom = as_ratio(value)
            return quotient(*shifted(top, bottom * numbers.one, exponent), moments.kind)

        slopes = [restored(weight, e[-1] - own) for weight, own in zip(w, e)]
        if any(weight and not slope for weight, slope in zip(w, slopes)):
            raise PureRegressError("a coefficient is too small for a float: rescale X or y")
        means = [
            numbers.scaled(row[0], under * moments.sums[0][0], numbers.bits - own)
            for row, under, own in zip(moments.sums[1:], moments.denominators[1:], e)
        ]
        b = means[-1] - numbers.divide(dot(w, means[:-1]), numbers.one)
        is_rounding = abs(b) * 2**PRECISION <= self.grain
        return restored(0 if is_rounding or not self.intercept else b, e[-1]), slopes
