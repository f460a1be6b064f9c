"""Row operations and vectors, as a teacher writes them."""

from __future__ import annotations

from collections.abc import Iterable

from ..linalg.display import number_latex, number_text
from ..linalg.elimination import Divide, Operation, Subtract, Swap
from ..scalars import Scalar, is_exact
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


def operation(step: Operation) -> Math:
    """R₂ ← R₂ − 3R₁, and the like."""
    becomes = Math(" ← ", " \\leftarrow ")
    if isinstance(step, Swap):
        swap = Math(" ↔ ", " \\leftrightarrow ")
        return formula(indexed("R", step.row), swap, indexed("R", step.other))
    if isinstance(step, Subtract):
        row = indexed("R", step.row)
        return formula(row, becomes, row, multiple(-step.factor, indexed("R", step.other)))
    if isinstance(step, Divide):
        row, divisor = indexed("R", step.row), step.divisor
        if divisor == -1 or (is_exact(type(divisor)) and divisor != int(divisor)):
            return formula(row, becomes, multiple(1 / divisor, row, "", "−"))
        by = formula("(", scalar(divisor), ")") if divisor < 0 else scalar(divisor)
        return formula(row, becomes, row, " / ", by)
    return Math("rounding crumbs ← 0", "\\mbox{rounding crumbs} \\leftarrow 0")
