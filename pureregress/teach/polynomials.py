"""Just enough of polynomials for eigenvalues. One is a tuple of Fractions, the constant first."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import zip_longest

from .document import Math
from .notation import combination, formula, multiple, over, power, root, scalar, square_part

Polynomial = tuple[Fraction, ...]  # 0 is the empty tuple.


def plus(p: Polynomial, q: Polynomial, sign: int = 1) -> Polynomial:
    """Return p + q, or p − q if the sign is −1."""
    total = [a + sign * b for a, b in zip_longest(p, q, fillvalue=Fraction(0))]
    while total and not total[-1]:
        total.pop()
    return tuple(total)


def times(p: Polynomial, q: Polynomial) -> Polynomial:
    """Return the product of p and q."""
    total: Polynomial = ()
    for k, a in enumerate(p):
        total = plus(total, (Fraction(0),) * k + tuple(a * b for b in q))
    return total


def determinant(rows: Sequence[Sequence[Polynomial]]) -> Polynomial:
    """Return the determinant, by cofactors along the top row. Each minor is worked out once."""

    @cache
    def bottom(columns: tuple[int, ...]) -> Polynomial:
        total: Polynomial = () if columns else (Fraction(1),)
        for k, j in enumerate(columns):
            if entry := rows[-len(columns)][j]:
                total = plus(total, times(entry, bottom(columns[:k] + columns[k + 1 :])), (-1) ** k)
        return total

    return bottom(tuple(range(len(rows))))


def divided(p: Polynomial, r: Fraction) -> tuple[Polynomial, Fraction]:
    """Return p / (λ − r) and the remainder p(r), by Horner's rule."""
    sums = [p[-1]]
    for c in reversed(p[:-1]):
        sums.append(sums[-1] * r + c)
    return tuple(reversed(sums[:-1])), sums[-1]


def rational_roots(p: Polynomial, denominator: int) -> tuple[dict[Fraction, int], Polynomial]:
    """Return the roots that are multiples of 1/denominator, their counts, and what is left of p.

    >>> rational_roots(tuple(map(Fraction, [-1, 1, 1, -1])), 1)
    ({Fraction(-1, 1): 1, Fraction(1, 1): 2}, (Fraction(-1, 1),))
    """
    n, counts = len(p) - 1, dict[Fraction, int]()
    monic = [int(c / p[-1] * denominator ** (n - k)) for k, c in enumerate(p)]
    # Fujiwara's bound on the roots, and so on those of the derivatives.
    bound = 4 << max(monic[k].bit_length() // (n - k) for k in range(n))
    for r in (Fraction(k, denominator) for k in _near_roots(monic, bound)):
        while not divided(p, r)[1]:
            p, counts[r] = divided(p, r)[0], counts.get(r, 0) + 1
    return counts, p


def _near_roots(p: list[int], bound: int) -> list[int]:
    """Whole numbers that include those on both sides of each real root.

    Between its turning points p only rises or only falls, so bisection finds the root. Trying
    the divisors of the constant would mean factoring it.
    """
    if len(p) == 1:
        return [-bound, bound]

    def positive(x: int) -> bool:
        return bool(sum(c * x**k for k, c in enumerate(p)) > 0)

    turns = _near_roots([k * c for k, c in enumerate(p)][1:], bound)
    found = set(turns)
    for low, high in zip(turns, turns[1:]):
        side = positive(low)
        while high - low > 1 and side != positive(high):
            middle = (low + high) // 2
            low, high = (middle, high) if positive(middle) == side else (low, middle)
        found |= {low, high}
    return sorted(found)


def written(p: Polynomial) -> Math:
    """Write the highest power first, except in 2 − λ, as it stands on the diagonal of A − λI."""
    terms = [(c, power(formula("λ"), k)) for k, c in enumerate(p)]
    return combination(terms if len(p) == 2 and p[1] < 0 else reversed(terms))


def quadratic_roots(p: Polynomial) -> tuple[Math, bool]:
    """Write the irrational roots (−b ± √(b² − 4ac)) / 2a, and tell whether they are real.

    >>> quadratic_roots(tuple(map(Fraction, [-1, -1, 1])))[0].text
    '(1 ± √5)/2'
    """
    middle = -p[1] / p[2] / 2
    square = middle**2 - p[0] / p[2]
    k, s = square_part(abs(square.numerator) * square.denominator)
    size = Fraction(k, square.denominator)
    bottom = math.lcm(middle.denominator, size.denominator)
    offset = multiple(size * bottom, formula("i" if square < 0 else "", root(s)))
    sign = formula(scalar(middle * bottom), " ± ") if middle else Math("±", "\\pm ")
    top = formula(sign, offset)
    return over(top, scalar(bottom)) if bottom > 1 else top, square > 0
