"""The lasso (Bishop, section 3.1.4): minimise Σ s (y − w·φ − b)² / (2 Σ s) + α ‖w‖₁.

With H the covariances of the features, and g their covariances with y, that is

    wᵀHw / 2 − g·w + α ‖w‖₁

The features' correlations with the residuals are c = g − Hw. At the minimum, and only there,

    cⱼ = α sign(wⱼ) where wⱼ ≠ 0        |cⱼ| ≤ α where wⱼ = 0

We find it in three steps:

1. Compute H and g from the exact sums (`Covariances`).
2. Run coordinate descent in floats. It finds the signs quickly, but approaches the digits slowly
   when columns are correlated.
3. Given the signs, the first condition is a linear system. Solve it in long floats, and
   correct any sign that proves wrong (`ActiveSet`).
"""

from __future__ import annotations

from ..core.matrix import Matrix, symmetric
from ..errors import PureRegressError
from ..exact.sums import Moments
from ..linalg.ldl import LDL
from ..scalars.arithmetic import dot, dots
from ..scalars.integer_ratios import Integers, from_ratios, log2, quotient, shifted
from ..scalars.long_floats import (
    FIRST_DIGITS,
    LongFloat,
    precision,
    rounded_to,
    without_error_digits,
)
from ..scalars.number_types import exact_kind
from ..scalars.portability import PRECISION, as_ratio
from ..scalars.type_aliases import Ratio, Rows, Scalar
from .exact import unrounded_solution
from .problem import Problem, Solution, Solver

MOST_SWEEPS = 300
STEADY_SWEEPS = 10  # Descent stops once this many sweeps change no sign.
MOST_HALVINGS = 30  # The steps of a path of alphas.
PATH_SWEEPS = 20  # The sweeps at each of those steps.
PATH_FEATURES = 50  # With fewer features, descent is quick enough without a path.
MOST_ROUNDS = 20  # For each feature. A round lets one more weight in.
UNREACHABLE = 8  # No correlation of scaled columns comes near this, so no α need be larger.


class CoordinateDescent(Solver):
    """The solver that finds the lasso's minimum, for an α above 0."""

    def __call__(self, problem: Problem) -> Solution:
        # A column's tiniest entries are truncated, unless a sample weight could make them matter.
        moments = problem.moments() if problem.weights else problem.sums(FIRST_DIGITS)
        system = Covariances(moments, problem.alpha, problem.intercept)
        H, g, alphas = system.in_kind(float)
        if len(g) >= max(problem.rows, PATH_FEATURES):
            start = descend_along_path(H, g, alphas, problem.rows)
        else:
            start = coordinate_descent(H, g, alphas)
        with precision(system.digits):
            kind = exact_kind(problem.kind, LongFloat)
            w = ActiveSet(system, kind, [rounded_to(kind, weight) for weight in start]).minimum()
            weights = system.unscaled(w, kind)
        rounded = weights.to(problem.kind)
        if any(top and not slope for top, slope in zip(weights.numerators[1:], rounded[1:])):
            raise PureRegressError("a coefficient is too small for a float: rescale X or y")
        return unrounded_solution(rounded, weights, None)


def coordinate_descent(
    H: Rows, g: list[float], alphas: list[float], start: list[float] | None = None
) -> list[float]:
    """Minimise over each weight in turn: wⱼ ← shrink(cⱼ + Hⱼⱼwⱼ, αⱼ) / Hⱼⱼ.

    It starts from 0 or, for a few sweeps only, from the weights `start`.

    >>> coordinate_descent([[2, 0], [0, 2]], [7, -1], alphas=[1, 1])
    [3.0, 0.0]
    """
    w = list(start or [0.0] * len(g))
    steady = 0
    c = correlations(H, g, w)
    for _ in range(PATH_SWEEPS if start else MOST_SWEEPS):
        steady += 1
        for j, row in enumerate(H):
            new = shrink(c[j] + row[j] * w[j], alphas[j]) / (row[j] or 1)
            if sign(new) != sign(w[j]):
                steady = 0
            change = new - w[j]
            w[j] = new
            if change:
                c = [correlation - change * entry for correlation, entry in zip(c, row)]
        if steady == STEADY_SWEEPS:
            break
    return w


def descend_along_path(H: Rows, g: list[float], alphas: list[float], rows: int) -> list[float]:
    """Start at the α that makes every weight 0, and halve it, descending from each last answer.

    With more features than rows, descent straight at a small α makes nearly every weight nonzero,
    and takes thousands of sweeps to bring them back. Along the path, only a few enter at a time.
    A minimum needs no more weights than rows, so once there are clearly more, descent has stalled.

    >>> descend_along_path([[2, 0], [0, 2]], [7, -1], alphas=[1, 1], rows=2)
    [3.0, 0.0]
    """
    w = [0.0] * len(g)
    factor = max([abs(gj) / (alpha or 1) for gj, alpha in zip(g, alphas)])
    for _ in range(MOST_HALVINGS):
        factor = max(factor / 2, 1)
        c = correlations(H, g, w)
        # Sweep only the weights that are not 0, or that would move from 0.
        free = [j for j in range(len(g)) if w[j] or abs(c[j]) > factor * alphas[j]]
        block = [[H[i][j] for j in free] for i in free]
        start = [w[j] for j in free]
        penalties = [factor * alphas[j] for j in free]
        found = coordinate_descent(block, [g[j] for j in free], penalties, start)
        for j, weight in zip(free, found):
            w[j] = weight
        if factor == 1 or len(w) - w.count(0) > rows + rows // 8:
            break
    return w


def correlations(H: Rows, g: list[Scalar], w: list[Scalar]) -> list[Scalar]:
    """c = g − Hw, with no work spent on weights of 0."""
    used = [j for j in range(len(w)) if w[j]]
    Hw = dots([[row[j] for j in used] for row in H], [w[j] for j in used])
    return [gj - fitted for gj, fitted in zip(g, Hw)]


def shrink(value: float, alpha: float) -> float:
    """The soft threshold: the value moved towards 0 by α, and no further than 0."""
    return value - alpha if value > alpha else value + alpha if value < -alpha else 0.0


def sign(value: Scalar) -> int:
    """The sign of a number: −1, 0 or 1."""
    return int(value > 0) - int(value < 0)


class ActiveSet:
    """The weights w, and the `active` ones, which are free to move on their side of 0."""

    def __init__(self, system: Covariances, kind: type, w: list[Scalar]) -> None:
        self.H, self.g, self.alphas = system.in_kind(kind)
        self.tolerance = system.tolerance(kind)
        self.w = w
        self.signs = list(map(sign, w))
        # The smallest are the likeliest to leave, and the last to be factored are cheapest to drop.
        self.active = sorted([j for j in range(len(w)) if w[j]], key=lambda j: (-abs(w[j]), j))
        self.factored: list[tuple[list[Scalar], Scalar]] = []  # The rows of L and D, for `active`.

    def minimum(self) -> list[Scalar]:
        """Solve for the active weights, and add the worst that breaks |cⱼ| ≤ α, until none do."""
        w = self.w
        signs = self.signs
        for _ in range(MOST_ROUNDS * len(w) + 1):
            while not self._step():
                pass
            excess = [
                abs(c - s * alpha) if s else abs(c) - alpha
                for c, s, alpha in zip(correlations(self.H, self.g, w), signs, self.alphas)
            ]
            if not excess or max(excess) <= self.tolerance:
                return w
            j = excess.index(max(excess))
            if not signs[j]:
                signs[j] = sign(self.g[j] - dot(self.H[j], w))
                self.active.append(j)
        raise PureRegressError(
            "the lasso did not converge: its weights fail the conditions for a minimum",
            "Raise alpha, or drop columns that are nearly the same.",
        )

    def _step(self) -> bool:
        """Move towards the minimum for these signs. Return False if a weight reaches 0 first."""
        w = self.w
        signs = self.signs
        active = self.active
        direction, ends = self._direction()
        first = None
        share: Scalar = 1  # How much of the direction we take.
        for j, move in zip(active, direction):
            if move * signs[j] < 0 and (abs(w[j] / move) <= share or (first is None and not ends)):
                first = j
                share = abs(w[j] / move)
        for j, move in zip(active, direction):
            w[j] += move * share
        if first is not None:
            del self.factored[active.index(first) :]
            active.remove(first)
            w[first] *= 0
            signs[first] = 0
        return first is None

    def _direction(self) -> tuple[list[Scalar], bool]:
        """The step to the w that solves Hw = g − α sign(w) on the active set, and True.

        If the active columns are dependent: a direction that leaves the fit the same, and False.
        """
        factors = LDL(Matrix.unchecked(self.H))
        for j, (row, pivot) in zip(self.active, self.factored):
            factors.keep(j, row, pivot)
        for j in self.active[len(self.factored) :]:
            row, pivot = factors.next_row(j)
            if pivot * 256**2 <= self.tolerance * self.tolerance:  # It cannot affect a correlation.
                return self._exchange(factors.backward(row), factors.columns + [j]), False
            factors.keep(j, row, pivot)
            self.factored.append((row, pivot))
        solution = factors.solve([self.g[j] - self.signs[j] * self.alphas[j] for j in self.active])
        goals = [w if 8 * abs(w) > self.tolerance else 0 for w in solution]
        return [goal - self.w[j] for j, goal in zip(self.active, goals)], True

    def _exchange(self, coefficients: list[Scalar], columns: list[int]) -> list[Scalar]:
        """Move weight between the last column and those it depends on, at no greater penalty."""
        direction = (coefficients or [0] * (len(columns) - 1)) + [-1]
        cost = dot([self.signs[j] * self.alphas[j] for j in columns], direction)
        if 8 * abs(cost) <= self.tolerance:  # A tie: drop the later column.
            cost = -self.signs[columns[-1]]
        return [-sign(cost) * move for move in direction]


class Covariances:
    """H, g and the alphas, from the exact sums.

    The sums are centred before anything is rounded, so columns far from 0 lose nothing. Each
    column, and y, is then divided by a power of two that brings its variance between 1 and 4. That
    gives each weight an α of its own.
    """

    def __init__(self, moments: Moments, alpha: Scalar, intercept: bool) -> None:
        self.moments = moments
        self.intercept = intercept
        size = len(moments.sums) - 1
        variances = [self._covariance(j, j) for j in range(size)]
        self.exponents = e = [log2(top, bottom) // 2 if top else 0 for top, bottom in variances]
        self.lower = [
            [shifted(*self._covariance(i, j), -e[i] - e[j]) for j in range(i + 1)]
            for i in range(size)
        ]
        a, b = as_ratio(alpha)
        scaled = [shifted(a, b, -own - e[-1]) for own in e[:-1]]
        self.alphas = [(min(top, UNREACHABLE * bottom), bottom) for top, bottom in scaled]
        # The tolerance is far below the least α, and its square far above the rounding error.
        self.tolerance_bits = PRECISION + 10 + max(0, max(e[:-1], default=0) + e[-1] - log2(a, b))
        self.digits = (2 * self.tolerance_bits + 3 * PRECISION) * 3 // 10 + 2

    def _covariance(self, i: int, j: int) -> Ratio:
        """The covariance of columns j ≤ i of [Φ | y]. With no intercept, the means count as 0."""
        sums = self.moments.sums
        under = self.moments.denominators
        top = sums[i + 1][j + 1] * sums[0][0] - self.intercept * sums[i + 1][0] * sums[j + 1][0]
        return top, under[i + 1] * under[j + 1] * sums[0][0] ** 2

    def in_kind(self, kind: type) -> tuple[Rows, list[Scalar], list[Scalar]]:
        """H, g and the alphas, in this kind of number."""
        rows = [[quotient(a, b, kind) for a, b in row] for row in self.lower + [self.alphas]]
        return symmetric(rows[:-2]).rows, rows[-2][:-1], rows[-1]

    def tolerance(self, kind: type) -> Scalar:
        """An error of this size in a correlation matters less than rounding α to a float."""
        return quotient(1, 1 << self.tolerance_bits, kind) if kind is LongFloat else 0

    def unscaled(self, w: list[Scalar], kind: type) -> Integers:
        """The intercept b = ȳ − w·φ̄, and the slopes, in the data's own units."""
        moments = self.moments
        e = self.exponents
        tolerance = self.tolerance(kind)
        means = [
            quotient(*shifted(row[0], under * moments.sums[0][0], -own), kind)
            for row, under, own in zip(moments.sums[1:], moments.denominators[1:], e)
        ]
        b = means[-1] - dot(w, means[:-1])
        if not self.intercept or abs(b) * (1 << PRECISION) <= tolerance:
            b *= 0
        error = tolerance * tolerance / (1 << 2 * PRECISION) if tolerance else 0
        pairs = zip([b] + w, [0] + e)
        return from_ratios(
            [shifted(*without_error_digits(v, error), e[-1] - own) for v, own in pairs]
        )
