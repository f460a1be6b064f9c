"""The form of an answer, shown with made-up numbers.

No random exercise has these numbers as its answer, so copying a form earns nothing.
"""

from __future__ import annotations

from itertools import cycle, islice

MADE_UP = (7, -4, 9, 5, -8, 6, 4)


def _rows(count: int, size: int) -> list[list[str]]:
    numbers = map(str, cycle(MADE_UP))
    return [list(islice(numbers, size)) for _ in range(count)]


def vector_forms(count: int, size: int) -> list[str]:
    """Return different vectors of this size.

    >>> vector_forms(2, 3)
    ['(7, -4, 9)', '(5, -8, 6)']
    """
    return [f"({', '.join(row)})" for row in _rows(count, size)]


def matrix_form(m: int, n: int) -> str:
    """Return a matrix with m rows and n columns.

    >>> matrix_form(2, 2)
    '[7 -4; 9 5]'
    """
    return f"[{'; '.join(map(' '.join, _rows(m, n)))}]"
