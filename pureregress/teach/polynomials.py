"""Polynomials in λ with rational coefficients: their roots, and how they are written."""

from __future__ import annotations

import math
from fractions import Fraction

from ..core.matrix import Matrix
from ..scalars.type_aliases import Rows
from .pages import notation
from .pages.document import Math
from .pages.notation import combination, formula, scalar

Polynomial = tuple[Fraction, ...]  # The coefficients, with the constant first. 0 has none.


def shifted_determinant(A: Rows, B: Rows) -> Polynomial:
    """Return det(A − λB). Its degree is at most n, so its values at n + 1 points determine it.

    >>> print(*shifted_determinant([[2, 1], [1, 2]], [[1, 0], [0, 1]]))
    3 -4 1
    """
    points = range(len(A) + 1)
    values = [(Matrix.exact(A) - x * Matrix(B)).det() for x in points]
    p = Matrix.exact([x**k for k in points] for x in points).solve(values).tolist()
    while p and not p[-1]:
        p.pop()
    return tuple(p)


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
    n = len(p) - 1
    counts = dict[Fraction, int]()
    monic = [int(c / p[-1] * denominator ** (n - k)) for k, c in enumerate(p)]
    # Fujiwara's bound on the roots, and so on those of the derivatives.
    bound = 4 << max(monic[k].bit_length() // (n - k) for k in range(n))
    for r in (Fraction(k, denominator) for k in _near_roots(monic, bound)):
        while not divided(p, r)[1]:
            p = divided(p, r)[0]
            counts[r] = counts.get(r, 0) + 1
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
    terms = [(c, notation.power(formula("λ"), k)) for k, c in enumerate(p)]
    return combination(terms if len(p) == 2 and p[1] < 0 else reversed(terms))


def quadratic_roots(p: Polynomial) -> tuple[Math, bool]:
    """Write the irrational roots (−b ± √(b² − 4ac)) / 2a, and tell whether they are real.

    >>> quadratic_roots(tuple(map(Fraction, [-1, -1, 1])))[0].text
    '(1 ± √5)/2'
    """
    middle = -p[1] / p[2] / 2
    square = middle**2 - p[0] / p[2]
    k, s = notation.square_part(abs(square.numerator) * square.denominator)
    size = Fraction(k, square.denominator)
    bottom = math.lcm(middle.denominator, size.denominator)
    offset = notation.multiple(size * bottom, formula("i" if square < 0 else "", notation.root(s)))
    sign = formula(scalar(middle * bottom), " ± ") if middle else Math("±", "\\pm ")
    top = formula(sign, offset)
    return notation.over(top, scalar(bottom)) if bottom > 1 else top, square > 0
