"""The lasso (Bishop, section 3.1.4): minimise Σ s (y − w·φ − b)² / (2 Σ s) + α ‖w‖₁.

With H the covariances of the features, and g their covariances with y, that is

    wᵀHw / 2 − g·w + α ‖w‖₁

The features' correlations with the residuals are c = g − Hw. At the minimum, and only there,

    cⱼ = α sign(wⱼ) where wⱼ ≠ 0        |cⱼ| ≤ α where wⱼ = 0

We find it in three steps:

1. Compute H and g from the exact sums (`Covariances`).
2. Run coordinate descent in floats. It finds the signs quickly, but approaches the digits slowly
   when columns are correlated.
3. Given the signs, the first condition is a linear system. Solve it in the exact solver's fixed
   point, and correct any sign that proves wrong (`ActiveSet`).
"""

from __future__ import annotations

from typing import Any

from ..errors import ConvergenceWarning, PureRegressError, warn
from ..exact.gram_matrix import LDL, Numbers, Regression
from ..exact.sums import Moments
from ..scalars.arithmetic import dot, dots
from ..scalars.integer_ratios import log2, quotient, shifted
from ..scalars.portability import PRECISION, as_ratio, divide
from ..scalars.type_aliases import Scalar
from .exact import COLUMN_BITS
from .problem import Problem, Solution, Solver

MOST_SWEEPS, STEADY_SWEEPS = 300, 10  # Descent stops once this many sweeps change no sign.
MOST_HALVINGS, PATH_SWEEPS = 30, 20  # The steps of a path of alphas, and the sweeps at each.
PATH_FEATURES = 50  # With fewer features, descent is quick enough without a path.
MOST_ROUNDS = 20  # For each feature. A round lets one more weight in.
UNREACHABLE = 8  # No correlation of scaled columns comes near this, so no α need be larger.


class CoordinateDescent(Solver):
    """The solver that finds the lasso's minimum, for an α above 0."""

    def __call__(self, problem: Problem) -> Solution:
        # A column's tiniest entries are truncated, unless a sample weight could make them matter.
        moments = problem.moments(None if problem.weights else COLUMN_BITS)
        system = Covariances(moments, problem.alpha, problem.intercept)
        H, g, alphas = system.in_floats()
        is_wide, rows = len(g) >= max(problem.rows, PATH_FEATURES), problem.rows
        w = descend_along_path(H, g, alphas, rows) if is_wide else coordinate_descent(H, g, alphas)
        intercept, slopes = system.coefficients(ActiveSet(system, system.from_floats(w)).minimum())
        return Solution(slopes, intercept)


def coordinate_descent(
    H: list[list[float]], g: list[float], alphas: list[float], start: list[float] | None = None
) -> list[float]:
    """Minimise over each weight in turn: wⱼ ← shrink(cⱼ + Hⱼⱼwⱼ, αⱼ) / Hⱼⱼ.

    It starts from 0 or, for a few sweeps only, from the weights `start`.

    >>> coordinate_descent([[2, 0], [0, 2]], [7, -1], alphas=[1, 1])
    [3.0, 0.0]
    """
    w, steady = list(start or [0.0] * len(g)), 0
    c = correlations(H, g, w)
    for _ in range(PATH_SWEEPS if start else MOST_SWEEPS):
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


def descend_along_path(
    H: list[list[float]], g: list[float], alphas: list[float], rows: int
) -> list[float]:
    """Start at the α that makes every weight 0, and halve it, descending from each last answer.

    With more features than rows, descent straight at a small α makes nearly every weight nonzero,
    and takes thousands of sweeps to bring them back. Along the path, only a few enter at a time.
    A minimum needs no more weights than rows, so once there are clearly more, descent has stalled.

    >>> descend_along_path([[2, 0], [0, 2]], [7, -1], alphas=[1, 1], rows=2)
    [3.0, 0.0]
    """
    w, factor = [0.0] * len(g), max([abs(gj) / (alpha or 1) for gj, alpha in zip(g, alphas)])
    for _ in range(MOST_HALVINGS):
        factor, c = max(factor / 2, 1), correlations(H, g, w)
        # Sweep only the weights that are not 0, or that would move from 0.
        free = [j for j in range(len(g)) if w[j] or abs(c[j]) > factor * alphas[j]]
        block, start = [[H[i][j] for j in free] for i in free], [w[j] for j in free]
        penalties = [factor * alphas[j] for j in free]
        found = coordinate_descent(block, [g[j] for j in free], penalties, start)
        for j, weight in zip(free, found):
            w[j] = weight
        if factor == 1 or len(w) - w.count(0) > rows + rows // 8:
            break
    return w


def correlations(H: list[list[Any]], g: list[Any], w: list[Any], one: int = 1) -> list[Any]:
    """c = g − Hw, with no work spent on weights of 0. In fixed point, `one` stands for 1."""
    used = [j for j in range(len(w)) if w[j]]
    Hw = dots([[row[j] for j in used] for row in H], [w[j] for j in used])
    return [gj - (fitted if one == 1 else fitted // one) for gj, fitted in zip(g, Hw)]


def shrink(value: float, alpha: float) -> float:
    """The soft threshold: the value moved towards 0 by α, and no further than 0."""
    return value - alpha if value > alpha else value + alpha if value < -alpha else 0.0


def sign(value: Scalar) -> int:
    """The sign of a number: −1, 0 or 1."""
    return int(value > 0) - int(value < 0)


class ActiveSet:
    """The weights w, and the `active` ones, which are free to move on their side of 0."""

    def __init__(self, system: Covariances, w: list[Any]) -> None:
        self.system, self.w, self.signs = system, w, list(map(sign, w))
        # The smallest are the likeliest to leave, and the last to be factored are cheapest to drop.
        self.active = sorted([j for j in range(len(w)) if w[j]], key=lambda j: (-abs(w[j]), j))
        self.factored: list[Regression] = []

    def minimum(self) -> list[Any]:
        """Solve for the active weights, and add the worst that breaks |cⱼ| ≤ α, until none do."""
        system, w, signs = self.system, self.w, self.signs
        for _ in range(MOST_ROUNDS * len(w) + 1):
            while not self._step():
                pass
            c = correlations(system.H, system.g, w, system.numbers.one)
            excess = [
                abs(cj - s * alpha) if s else abs(cj) - alpha
                for cj, s, alpha in zip(c, signs, system.alphas)
            ]
            if max(excess, default=0) <= system.tolerance:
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
        """Move towards the minimum for these signs. Return False if a weight reaches 0 first."""
        w, signs, active, divide = self.w, self.signs, self.active, self.system.numbers.divide
        direction, ends = self._direction()
        first, room, speed = None, 1, int(ends)  # We go room / speed of the way.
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
        """The step to the w that solves Hw = g − α sign(w) on the active set, and True.

        If the active columns are dependent: a direction that leaves the fit the same, and False.
        """
        system, signs = self.system, self.signs
        right = [g - s * alpha for g, s, alpha in zip(system.g, signs, system.alphas)]
        factors = LDL(system.H + [right + [0]], system.numbers)
        for step in self.factored:
            factors.keep(step)
        for j in self.active[len(self.factored) :]:
            step = factors.regress(j)
            if system.is_dependent(step):
                return self._exchange(step), False
            factors.keep(step)
            self.factored.append(step)
        solution = factors.regress(len(right)).coefficients
        goals = [w if 8 * abs(w) > system.tolerance else 0 for w in solution]
        return [goal - self.w[j] for j, goal in zip(self.active, goals)], True

    def _exchange(self, step: Regression) -> list[Any]:
        """Move weight between a column and those it depends on, without raising the penalty."""
        system, one = self.system, self.system.numbers.one
        direction = step.coefficients + [-one]
        penalties = [self.signs[j] * system.alphas[j] for j in step.on + [step.column]]
        cost = dot(penalties, direction)
        if 8 * abs(cost) <= system.tolerance * one:  # A tie: drop the later column.
            cost = -self.signs[step.column]
        return [-sign(cost) * move for move in direction]


class Covariances:
    """H, g and the alphas in fixed point, or in Fractions, from the exact sums.

    The sums are centred before anything is rounded, so columns far from 0 lose nothing. Each
    column, and y, is then divided by a power of two that brings its variance between 1 and 4. That
    gives each weight an α of its own. An error of `tolerance` in a correlation matters less than
    the rounding of α to a float.
    """

    def __init__(self, moments: Moments, alpha: Scalar, intercept: bool) -> None:
        self.moments, self.intercept = moments, intercept
        columns, (a, b) = range(1, len(moments.sums)), as_ratio(alpha)
        variances = [self._covariance(j, j) for j in columns]
        self.exponents = e = [log2(top, bottom) // 2 if top else 0 for top, bottom in variances]

        # The tolerance is far below the least α, and its square far above the rounding error.
        fine = PRECISION + 10 + max(0, max(e[:-1], default=0) + e[-1] - log2(a, b))
        bits = 2 * fine + 3 * PRECISION if moments.kind in (int, float) else 0
        self.numbers = numbers = Numbers(bits)
        self.tolerance = numbers.one >> fine

        scaled, most = numbers.scaled, UNREACHABLE * numbers.one
        lower = [
            [scaled(*self._covariance(i + 1, j + 1), bits - own - e[j]) for j in range(i + 1)]
            for i, own in enumerate(e)
        ]
        self.g = lower.pop()[:-1]
        self.H = [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]
        self.alphas = [min(scaled(a, b, bits - own - e[-1]), most) for own in e[:-1]]

    def _covariance(self, i: int, j: int) -> tuple[int, int]:
        """The covariance of columns j ≤ i, as a ratio. With no intercept, the means count as 0."""
        sums, under = self.moments.sums, self.moments.denominators
        top = sums[i][j] * sums[0][0] - self.intercept * sums[i][0] * sums[j][0]
        return top, under[i] * under[j] * sums[0][0] ** 2

    def is_dependent(self, step: Regression) -> bool:
        """Whether this column's residual on the others is too small to affect a correlation."""
        return bool(step.rss * self.numbers.one * 256**2 <= self.tolerance**2)

    def in_floats(self) -> tuple[list[list[float]], list[float], list[float]]:
        """H, g and the alphas, rounded to floats."""
        one = self.numbers.one
        rows = [[float(divide(v, one)) for v in row] for row in self.H + [self.g, self.alphas]]
        return rows[:-2], rows[-2], rows[-1]

    def from_floats(self, w: list[float]) -> list[Any]:
        """The weights in the same fixed point as H."""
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
        is_rounding = abs(b) * 2**PRECISION <= self.tolerance
        return restored(0 if is_rounding or not self.intercept else b, e[-1]), slopes
