"""Least squares with no rounding error, in one file that needs only `math`.

A float is a whole number times a power of two, and Python's ints have no limit. So we can add up
the normal equations (ΦᵀΦ + αI) w = Φᵀy in ints, solve them in ints, and round only the answer.
"""

from math import isinf, ldexp

BITS = 1  # The bits in a float: 53 on most computers, and 24 on many microcontrollers.
while 1 + 0.5**BITS > 1:
    BITS += 1
LOWEST = -1074 if BITS == 53 else -125 - BITS  # The smallest float above 0 is 2**LOWEST.
DIVIDES_LONG_INTS = 10**400 / 10**399 == 10  # MicroPython's `/` makes floats of them first.


def rounded(top: int, bottom: int) -> float:
    """The float nearest to `top` / `bottom`. Past the range of floats, it raises OverflowError.

    >>> rounded(3 * 10**400, -4 * 10**400)
    -0.75
    """
    if top == 0:
        return 0.0
    if DIVIDES_LONG_INTS:
        return top / bottom
    sign = 1 if (top > 0) == (bottom > 0) else -1
    # Find the exponent that leaves a quotient of BITS bits. A hex digit is 4 bits.
    exponent = max(4 * (len(hex(abs(top))) - len(hex(abs(bottom))) - 1) - BITS, LOWEST)
    top = abs(top) << max(-exponent, 0)
    bottom = abs(bottom) << max(exponent, 0)
    while top >= bottom << BITS:
        bottom *= 2
        exponent += 1
    quotient, remainder = divmod(top, bottom)
    if 2 * remainder + quotient % 2 > bottom:  # Round up past a half. A tie goes to the even side.
        quotient += 1
    size = ldexp(quotient, exponent)
    if isinf(size):
        raise OverflowError("the quotient is too large for a float")
    return sign * size


def eliminate(rows: list[list[int]], width: int) -> tuple[list[int], int]:
    """Gauss-Jordan elimination with no fractions, in place, on the first `width` columns of `rows`.

    It returns the pivot columns and an int d, and leaves d times the reduced row echelon form.
    So [A | b] becomes [d·I | d·x] if A has an inverse, and d is then the determinant of A.

    >>> rows = [[2, 1, 4], [1, 3, 7]]  # 2u + v = 4 and u + 3v = 7, so u = 5/5 and v = 10/5
    >>> eliminate(rows, 2), rows
    (([0, 1], 5), [[5, 0, 5], [0, 5, 10]])
    """
    pivots: list[int] = []
    others = list(range(len(rows[0]) if rows else 0))  # The columns with no pivot so far
    d = 1
    for k in range(width):
        r = p = len(pivots)
        while p < len(rows) and rows[p][k] == 0:
            p += 1
        if p == len(rows):
            continue
        if p != r:  # A swap changes the determinant's sign, and negating a row changes it back.
            rows[r], rows[p] = rows[p], [-a for a in rows[r]]
        top = rows[r]
        pivots.append(k)
        others.remove(k)
        for row in rows:
            if row is not top:
                for j in others:  # The last pivot, d, divides this exactly (Bareiss, 1968).
                    row[j] = (top[k] * row[j] - row[k] * top[j]) // d
                row[k] = 0
        d = top[k]
    for r, k in enumerate(pivots):
        rows[r][k] = d
    return pivots, d
