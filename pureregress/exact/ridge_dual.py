"""Ridge regression with more features than rows, by the dual, which has one unknown for each row.

With Φ and y centred and K = ΦΦᵀ, the residuals r solve (SKS + αS) r = αSy, and w = ΦᵀSr / α.
Like the normal equations, that system is symmetric and can be formed exactly, so the same code
solves it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..scalars.arithmetic import dot, dots
from ..scalars.integer_ratios import Integers, lcm, log2, shifted
from ..scalars.portability import as_ratio, divide, mul
from ..scalars.type_aliases import Scalar
from .least_squares import CERTAIN_BITS, FIRST_BITS, ZERO_EXPONENT, ExactFit, coefficient
from .sums import Moments, lower_products


class Wide:
    """The dual of the columns of [1 | Φ | y], with the weights s, all in integers.

    Centred, the features are `Phi / under`, the target `y / y_under`, and the weights `s / unit`.
    """

    def __init__(self, columns: list[Integers], s: Integers, intercept: bool) -> None:
        self.columns, self.intercept = columns, intercept
        self.s, self.unit = s.numerators, s.denominator
        self.total, common = sum(self.s) if intercept else 1, 1
        for column in columns[1:-1]:
            common = lcm(common, column.denominator)
        Phi = [[n * (common // c.denominator) for n in c.numerators] for c in columns[1:-1]]
        self.Phi, self.y = list(map(self.centered, Phi)), self.centered(columns[-1].numerators)
        self.under, self.y_under = common * self.total, columns[-1].denominator * self.total
        self.means = list(map(self.mean, Phi))
        # Centring would lengthen the integers, so K is summed first, and centred on both sides.
        K = lower_products([Integers(row, 1) for row in zip(*Phi)])
        K = [self.centered(row + [below[i] for below in K[i + 1 :]]) for i, row in enumerate(K)]
        self.K = list(map(self.centered, zip(*K)))

    def mean(self, column: Sequence[int]) -> int:
        """The mean times the total weight, which keeps it whole. With no intercept, 0."""
        return dot(self.s, column) if self.intercept else 0

    def centered(self, column: Sequence[int]) -> list[int]:
        """The column less its mean, times the total weight."""
        middle = self.mean(column)
        return [self.total * n - middle for n in column]

    def penalty(self, alpha: Scalar) -> int:
        """α on the scale of the integers, over its own denominator."""
        return as_ratio(alpha)[0] * self.unit * self.under**2

    def attempts(self, alpha: Scalar, bits: int) -> Iterator[ExactFit]:
        """Solutions for r, with ever more bits. The system is laid out as a regression's sums."""
        s, penalty, bottom = self.s, self.penalty(alpha), as_ratio(alpha)[1]
        sums = [[1]]
        for i, row in enumerate(self.K):
            sums.append([0] + [bottom * s[i] * s[j] * row[j] for j in range(i + 1)])
            sums[-1][-1] += penalty * s[i]
        g = [penalty * weight * y for weight, y in zip(s, self.y)]
        sums.append([0] + g + [dot(g, self.y)])
        moments = Moments(sums, [1] * len(sums), 1, len(s), [0] * len(sums), float)
        while True:
            fit = ExactFit(moments, 0, False, bits)
            if fit.factor([]):
                yield fit
            bits *= 2

    def coefficients(self, alpha: Scalar, kind: type) -> list[Scalar]:
        """The intercept and then the slopes, with as many bits as they take."""
        for fit in self.attempts(alpha, FIRST_BITS if kind in (int, float) else 0):
            ratios = [_if_certain(*each) for each in self._ratios(fit, alpha)]
            if all(ratios):
                break
        penalties = [0] + [alpha] * len(self.Phi) + [0]
        e = list(map(self._exponent, self.columns, penalties))
        return [
            coefficient(*shifted(top, bottom, own - e[-1]), e[-1] - own, kind)
            for (top, bottom), own in zip(filter(None, ratios), e)
        ]

    def _ratios(self, fit: ExactFit, alpha: Scalar) -> list[tuple[Any, int, int]]:
        """Each coefficient's numerator, a bound on the error of that, and its denominator."""
        (top, bottom), e = as_ratio(alpha), fit.gram.exponents
        most = max(e)  # Each unknown times its entry of `units` is sr / α, without the scaling.
        units = [bottom * s << (most + e[-1] - own) for s, own in zip(self.s, e[1:])]
        under = top * self.unit * self.under * self.y_under * fit.gram.numbers.one << most
        slopes = dots(self.Phi, list(map(mul, units, fit.regression.coefficients)))
        error = fit.error if any(self.y) else 0
        errors = [error * dot(list(map(abs, column)), units) for column in self.Phi]
        # The fit passes through the means: b = ȳ − w·φ̄.
        mean_y = self.mean(self.columns[-1].numerators)
        b = mean_y * self.under * (under // self.y_under) - dot(self.means, slopes)
        intercept = b, dot(list(map(abs, self.means)), errors), under * self.under
        return [intercept] + [(w, out, under) for w, out in zip(slopes, errors)]

    def _exponent(self, column: Integers, alpha: Scalar) -> int:
        """The power of two that gram_matrix.py would divide the column by."""
        (a, b), under = as_ratio(alpha), self.unit * column.denominator**2
        top = dot(self.s, [n * n for n in column.numerators]) * b + a * under
        return log2(top, under * b) // 2 if top else 0

    def leave_one_out(self, alpha: Scalar) -> list[float]:
        """r / (1 − h), where 1 − h = α s (SKS + αS)⁻¹ᵢᵢ less the intercept's part, s / Σs."""
        penalty = self.penalty(alpha) * self.total
        for fit in self.attempts(alpha, 2 * FIRST_BITS):
            e, r, one = fit.gram.exponents, fit.regression.coefficients, fit.gram.numbers.one
            inverse, constant = fit.factors.inverse_diagonal(), one if self.intercept else 0
            gaps = [penalty * entry - (constant << (2 * own)) for entry, own in zip(inverse, e[1:])]
            # Both r and 1 − h must be far above their error, also once the scaling is undone.
            error = fit.error * fit.inverse_norm << (CERTAIN_BITS + max(e[1:-1]) - min(e[1:-1]))
            if min(gaps) > penalty * error and max(map(abs, r)) * min(gaps) > penalty * error * one:
                break
        return [
            divide(residual * self.total << (e[-1] + own), s * gap * self.y_under)
            for residual, own, s, gap in zip(r, e[1:], self.s, gaps)
        ]


def _if_certain(numerator: Any, error: int, under: int) -> tuple[int, int] | None:
    """The ratio without the bits that may be wrong, so a true 0 is 0. None if too few are left."""
    top, bottom = as_ratio(numerator)
    if not error:
        return top, bottom * under
    grid = log2(error, under) + 3
    if abs(top) <= error << CERTAIN_BITS and grid >= ZERO_EXPONENT:
        return None
    top, bottom = shifted(top, under, -grid)
    return shifted((2 * top + bottom) // (2 * bottom), 1, grid)
