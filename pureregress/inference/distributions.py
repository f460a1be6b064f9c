"""The tails of Student's t and Fisher's F, which keep their digits down to 1e-300.

Both are the regularised incomplete beta function Iₓ(a, b). A small tail is computed directly and
never as 1 − (the rest), which would make every p value below 1e-16 into 0.
"""

import math
from functools import lru_cache

from ..scalars.portability import EPSILON


def t_tails(t: float, df: int) -> float:
    """The chance that |T| exceeds |t|.

    >>> round(t_tails(1, df=1), 12)
    0.5
    """
    return _beta(df / 2, 0.5, 2 * math.log(abs(t)) - math.log(df)) if t else 1.0


def f_tail(f: float, df_model: int, df_residual: int) -> float:
    """The chance that F exceeds f.

    >>> round(f_tail(3, 2, 2), 12)
    0.25
    """
    log_ratio = math.log(df_model / df_residual)
    return _beta(df_residual / 2, df_model / 2, math.log(f) + log_ratio) if f else 1.0


@lru_cache  # The playground asks for the same one at each move of a slider.
def t_quantile(level: float, df: int) -> float:
    """The t for which |T| < t has this chance, by bisection.

    >>> round(t_quantile(0.5, df=1), 12)
    1.0
    """
    low, high = 1e-30, 1e30
    for _ in range(64):
        middle = math.sqrt(low * high)
        low, high = (middle, high) if t_tails(middle, df) > 1 - level else (low, middle)
    return high


def _beta(a: float, b: float, log_odds: float) -> float:
    """Iₓ(a, b), for the x with log((1 − x) / x) = log_odds. That way x and 1 − x are both exact."""
    if math.isnan(log_odds):
        return math.nan
    log_x, log_rest = -_softplus(log_odds), -_softplus(-log_odds)
    front = math.exp(a * log_x + b * log_rest - _log_beta(a, b))
    if math.exp(log_x) < (a + 1) / (a + b + 2):
        return front / (a * _continued_fraction(a, b, math.exp(log_x)))
    return 1 - front / (b * _continued_fraction(b, a, math.exp(log_rest)))


def _softplus(z: float) -> float:
    """log(1 + eᶻ)"""
    return max(z, 0) + math.log1p(math.exp(-abs(z)))


def _log_beta(a: float, b: float) -> float:
    small, large = sorted((a, b))
    if large < 1000:
        return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    # Two huge log-gammas would cancel, so take their difference from Stirling's series.
    total = large + small
    series = (1 / total - 1 / large) / 12 - (1 / total**3 - 1 / large**3) / 360
    rise = (large - 0.5) * math.log1p(small / large) + small * (math.log(total) - 1) + series
    return math.lgamma(small) - rise


def _continued_fraction(a: float, b: float, x: float) -> float:
    """1 + d₁ / (1 + d₂ / (1 + …)), the continued fraction of Iₓ, by Lentz's method."""
    value = 1.0
    upper = 1.0
    lower = 0.0
    tiny = 1e-300
    settled = 0
    n = 0
    while settled < 2:
        n += 1
        m = n // 2
        d = x * (-(a + m) * (a + b + m) if n % 2 else m * (b - m)) / ((a + n - 1) * (a + n))
        upper, lower = (1 + d / upper) or tiny, 1 / ((1 + d * lower) or tiny)
        value *= upper * lower
        settled = settled + 1 if abs(upper * lower - 1) <= 2 * EPSILON else 0
    return value
