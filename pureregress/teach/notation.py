"""Row operations and vectors, as a teacher writes them."""

from __future__ import annotations

from collections.abc import Iterable

from ..scalars.aliases import Scalar, Step
from ..scalars.display import number_latex, number_text
from ..scalars.kinds import is_fraction
from .document import Math

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def formula(*parts: str | Math) -> Math:
    """Parts in a row. A string is the same in both notations."""
    maths = [part if isinstance(part, Math) else Math(part, part) for part in parts]
    return Math("".join(m.text for m in maths), "".join(m.latex for m in maths))


def indexed(letter: str, index: int) -> Math:
    """R₁ for the row at index 0."""
    return Math(letter + str(index + 1).translate(SUBSCRIPTS), f"{letter}_{{{index + 1}}}")


def scalar(value: Scalar) -> Math:
    """A number."""
    return Math(number_text(value).replace("-", "−", value < 0), number_latex(value))


def vector(values: Iterable[Scalar]) -> Math:
    """(1, 2, 3)"""
    maths = list(map(scalar, values))
    latex = ",\\ ".join(m.latex for m in maths)
    return Math("(" + ", ".join(m.text for m in maths) + ")", f"\\left({latex}\\right)")


def multiple(factor: Scalar, of: Math, plus: str = " + ", minus: str = " − ") -> Math:
    """+ 3R₁, − R₁ or + (1/2)R₁"""
    sign, size = minus if factor < 0 else plus, scalar(abs(factor))
    if abs(factor) == 1:
        size = Math("", "")
    elif not size.text.replace(".", "").isdigit():
        size = Math(
            f"({size.text})", f"({size.latex})" if "times" in size.latex else size.latex + "\\,"
        )
    return formula(Math(sign, sign.replace("−", "-")), size, of)


def operation(step: Step) -> Math:
    """R₂ ← R₂ − 3R₁, and the like."""
    name, i, j, c = step
    row, other, becomes = indexed("R", i), indexed("R", j), Math(" ← ", " \\leftarrow ")
    if name == "swap":
        return formula(row, Math(" ↔ ", " \\leftrightarrow "), other)
    if name == "subtract":
        return formula(row, becomes, row, multiple(-c, other))
    if name == "divide":
        if c == -1 or (is_fraction(type(c)) and c != int(c)):
            return formula(row, becomes, multiple(1 / c, row, "", "−"))
        by = formula("(", scalar(c), ")") if c < 0 else scalar(c)
        return formula(row, becomes, row, " / ", by)
    return Math("rounding crumbs ← 0", "\\mbox{rounding crumbs} \\leftarrow 0")
