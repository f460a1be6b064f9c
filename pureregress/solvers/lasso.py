"""The lasso (Bishop, section 3.1.4): minimise Σ s (y − w·φ − b)² / (2 Σ s) + α ‖w‖₁.

With H the covariances of the features, and g their covariances with y, that is

    wᵀHw / 2 − g·w + α ‖w‖₁

The features' correlations with the residuals are c = g − Hw. At the minimum, and only there,

    cⱼ = α sign(wⱼ) where wⱼ ≠ 0        |cⱼ| ≤ α where wⱼ = 0

Coordinate descent finds the signs quickly, but crawls towards the digits when columns are
correlated. Given the signs, though, the first condition is a linear system. So we solve that in
the exact solver's long fixed point, and mend any sign that proves wrong.
"""

from __future__ import annotations

from typing import Any

from ..errors import ConvergenceWarning, PureRegressError, warn
from ..exact.ldl import LDL, Numbers, Regression
from ..exact.sums import Moments
from ..scalars.arithmetic import dot, dots
from ..scalars.integer_ratios import log2, quotient, shifted
from ..scalars.portability import PRECISION, as_ratio, divide
from ..scalars.type_aliases import Scalar
from .exact import COLUMN_BITS
from .problem import Problem, Solution, Solver

MOST_SWEEPS, STEADY_SWEEPS = 300, 10  # Descent stops once this many sweeps change no sign.
MOST_ROUNDS = 20  # For each feature. A round lets one more weight in.


class CoordinateDescent(Solver):
    """The lasso's minimum, for an α above 0."""

    def __call__(self, problem: Problem) -> Solution:
        # A column's far tails are cut, unless a sample weight could make them matter.
        moments = problem.moments(None if problem.weights else COLUMN_BITS)
        system = Covariances(moments, problem.alpha, problem.intercept)
        H, g, alphas = system.in_floats()
        w = system.from_floats(coordinate_descent(H, g, alphas))
        intercept, slopes = system.coefficients(ActiveSet(system, w).minimum())
        return Solution(slopes, intercept)


def coordinate_descent(H: list[list[float]], g: list[float], alphas: list[float]) -> list[float]:
    """Minimise over each weight in turn: wⱼ ← shrink(cⱼ + Hⱼⱼwⱼ, αⱼ) / Hⱼⱼ.

    >>> coordinate_descent([[2, 0], [0, 2]], [7, -1], alphas=[1, 1])
    [3.0, 0.0]
    """
    w, c, steady = [0.0] * len(g), g, 0
    for _ in range(MOST_SWEEPS):
        steady += 1
        for j, row in enumerate(H):
            new = shrink(c[j] + row[j] * w[j], alphas[j]) / (row[j] or 1)
            if sign(new) != sign(w[j]):
                steady = 0
            change, w[j] = new - w[j], new
            if change:
                c = [correlation - change * entry for correlation, entry in zip(c, row)]
        if steady == STEADY_SWEEPS:
            break
    return w


def shrink(value: float, alpha: float) -> float:
    """The soft threshold: the value moved towards 0 by α, and no further than 0."""
    return value - alpha if value > alpha else value + alpha if value < -alpha else 0.0


def sign(value: Any) -> int:
    """−1, 0 or 1."""
    return int(value > 0) - int(value < 0)


class ActiveSet:
    """The weights w, and the `active` ones, which are free to move on their side of 0."""

    def __init__(self, system: Covariances, w: list[Any]) -> None:
        self.system, self.w, self.signs = system, w, list(map(sign, w))
        # The smallest are the likeliest to leave, and the last to be factored are cheapest to drop.
        self.active = sorted([j for j in range(len(w)) if w[j]], key=lambda j: (-abs(w[j]), j))
        self.factored: list[Regression] = []

    def minimum(self) -> list[Any]:
        """Settle the active weights, and let in the one that most breaks |cⱼ| ≤ α, till none do."""
        system, w, signs = self.system, self.w, self.signs
        for _ in range(MOST_ROUNDS * len(w) + 1):
            while not self._step():
                pass
            c = system.correlations(w)
            excess = [
                abs(cj - s * alpha) if s else abs(cj) - alpha
                for cj, s, alpha in zip(c, signs, system.alphas)
            ]
            if max(excess, default=0) <= system.grain:
                return w
            j = excess.index(max(excess))
            if not signs[j]:
                signs[j] = sign(c[j])
                self.active.append(j)
        warn(
            "the lasso did not converge: its weights fail the conditions for a minimum. "
            "Raise alpha, or drop columns that are nearly the same.",
            ConvergenceWarning,
        )
        return w

    def _step(self) -> bool:
        """Go to the minimum for these signs, and say so, or stop where a weight reaches 0."""
        w, signs, active, divide = self.w, self.signs, self.active, self.system.numbers.divide
        direction, ends = self._direction()
        first, room, speed = None, 1, int(ends)  # The share of the way that we go is room / speed.
        for j, move in zip(active, direction):
            if move * signs[j] < 0 and abs(w[j]) * speed <= room * abs(move):
                first, room, speed = j, abs(w[j]), abs(move)
        for j, move in zip(active, direction):
            w[j] += divide(move * room, speed)
        if first is not None:
            del self.factored[active.index(first) :]
            active.remove(first)
            w[first] = signs[first] = 0
        return first is None

    def _direction(self) -> tuple[list[Any], bool]:
        """The way to the w that solves Hw = g − α sign(w) on the active set, and that it ends.

        If the active columns are dependent, a way with no end, along which the fit stays the same.
        """
        system, signs = self.system, self.signs
        right = [g - s * alpha for g, s, alpha in zip(system.g, signs, system.alphas)]
        factors = LDL(system.H + [right + [0]], system.numbers)
        for step in self.factored:
            factors.keep(step)
        for j in self.active[len(self.factored) :]:
            step = factors.regress(j)
            if system.is_dependent(step):
                return self._trade(step), False
            factors.keep(step)
            self.factored.append(step)
        goals = [g if 8 * abs(g) > system.grain else 0 for g in factors.regress(len(right)).shares]
        return [goal - self.w[j] for j, goal in zip(self.active, goals)], True

    def _trade(self, step: Regression) -> list[Any]:
        """Trade a column for those that make it, in whichever sense does not raise the penalty."""
        system, one = self.system, self.system.numbers.one
        direction = step.shares + [-one]
        prices = [self.signs[j] * system.alphas[j] for j in step.on + [step.column]]
        cost = dot(prices, direction)
        if 8 * abs(cost) <= system.grain * one:  # A tie: drop the later column.
            cost = -self.signs[step.column]
        return [-sign(cost) * move for move in direction]


# The lasso's problem in long fixed point, or in Fractions, from the exact sums.
#
# The sums are centred before anything is rounded, so columns far from 0 lose nothing. Each column,
# and y, is then divided by a power of two that brings its variance between 1 and 4. That gives each
# weight an α of its own.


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
