"""Numbers and matrices as aligned text and as LaTeX."""

from __future__ import annotations

from typing import Any, Callable

from .number_types import is_fraction
from .type_aliases import Rows

ROW_BREAK = " \\\\[2pt] "


def number_text(value: Any) -> str:
    """A float to six significant digits, and any other number in full.

    >>> number_text(2 / 3), number_text(-0.0)
    ('0.666667', '0')
    """
    if value == 0:
        return "0"
    if hasattr(value, "adjusted") and 0 <= value.adjusted() < 9:  # A Decimal such as 1.00E+4.
        return f"{value:f}"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def number_latex(value: Any) -> str:
    r"""The same number for LaTeX's math mode.

    >>> print(number_latex(1.5e-8))
    1.5 \times 10^{-8}
    """
    if is_fraction(type(value)) and value.denominator != 1:
        sign = "-" if value < 0 else ""
        return sign + "\\frac{" + str(abs(value.numerator)) + "}{" + str(value.denominator) + "}"
    parts = number_text(value).lower().split("e")
    return parts[0] + ("" if len(parts) == 1 else " \\times 10^{" + str(int(parts[1])) + "}")


def as_text(rows: Rows, bar: int | None = None, write: Callable[[Any], str] = number_text) -> str:
    """Right-aligned columns, with a bar after the first `bar` of them."""
    cells = [[write(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells)]
    lines = []
    for row in cells:
        padded = [" " * (width - len(cell)) + cell for cell, width in zip(row, widths)]
        sides = [padded] if bar is None else [padded[:bar], padded[bar:]]
        lines.append("[" + " | ".join("  ".join(side) for side in sides) + "]")
    return "\n".join(lines)


def as_latex(rows: Rows, bar: int | None = None, write: Callable[[Any], str] = number_latex) -> str:
    """An array in brackets. It needs no LaTeX package."""
    width = len(rows[0])
    layout = "r" * width if bar is None else "r" * bar + "|" + "r" * (width - bar)
    body = ROW_BREAK.join(" & ".join(map(write, row)) for row in rows)
    return "\\left[\\begin{array}{" + layout + "} " + body + " \\end{array}\\right]"
