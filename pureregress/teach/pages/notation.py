"""Sentences, row operations, vectors, sums and roots, as a teacher writes them.

A formula is typed once, as plain text such as "AᵀA". Its LaTeX comes from the table `SYMBOLS`.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from ...scalars.formatting import as_latex, number_latex, number_text
from ...scalars.number_types import is_fraction
from ...scalars.type_aliases import Number, Step
from .document import Display, Math, Sentence

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
SYMBOLS = {"−": "-", "ᵀ": "^{T}", "⁻¹": "^{-1}", "·": r" \cdot ", "‖": r"\Vert ", "|": r"\mid"}
SYMBOLS |= {"←": r"\leftarrow", "↔": r"\leftrightarrow", "≈": r"\approx", "±": r"\pm"}
SYMBOLS |= {"Φ": r"\Phi ", "α": r"\alpha ", "λ": r"\lambda", "x̂": r"\hat{x}", "det ": r"\det "}
SYMBOLS |= {"η": r"\eta ", "²": "^{2}"}
SYMBOL = re.compile("|".join(map(re.escape, SYMBOLS)))
NOTHING = Math("", "")
LARGEST_TRIAL = 1000  # A larger square factor stays under its root: factoring could take years.


def formula(*parts: str | Math) -> Math:
    r"""Join the parts into one formula. Strings are plain text, and are translated to LaTeX.

    >>> print(*formula("Aᵀb − ", scalar(Fraction(1, 2))), sep="   ")
    Aᵀb − 1/2   A^{T}b - \frac{1}{2}
    """
    maths = [
        part if isinstance(part, Math) else Math(part, SYMBOL.sub(lambda s: SYMBOLS[s[0]], part))
        for part in parts
    ]
    return Math("".join(m.text for m in maths), "".join(m.latex for m in maths))


def say(*parts: str | Math) -> Sentence:
    """Make a sentence of words and formulas. Words between two dollar signs are a formula too.

    A user's text may hold dollar signs, so it must go straight into a `Sentence`.

    >>> say("So $Aᵀb$ is ", vector([1, 2]), ".").text()
    'So Aᵀb is (1, 2).'
    """
    found: list[str | Math] = []
    for part in parts:
        if isinstance(part, Math):
            found.append(part)
        else:
            found += [formula(p) if k % 2 else p for k, p in enumerate(part.split("$")) if p]
    return Sentence(*found)


def named(name: str | Math, rows: Iterable[Iterable[Any]]) -> Display:
    """Display a matrix with its name, as in A = [...]."""
    return Display(list(map(tuple, rows)), name=formula(name))


def column(name: str, values: Iterable[object]) -> Display:
    """Display a vector as a column, with its name."""
    return named(name, ([value] for value in values))


def equal(*sides: str | Math) -> Math:
    """Write a = b = c, leaving out a side that repeats the one before it."""
    maths = list(map(formula, sides))
    return formula(*listed([m for m, last in zip(maths, [None, *maths]) if m != last], " = "))


def listed(items: Iterable[Math], between: str = ", ") -> list[str | Math]:
    """Return the items, with a separator between each two."""
    parts: list[str | Math] = []
    for item in items:
        parts += [between, item]
    return parts[1:]


def indexed(letter: str, *indices: int) -> Math:
    """Write a letter with subscripts that count from 1, such as R₁ for the row at index 0."""
    digits = "".join(str(index + 1) for index in indices)
    return Math(letter + digits.translate(SUBSCRIPTS), f"{letter}_{{{digits}}}")


def power(base: Math, k: int) -> Math:
    """Write a power, such as λ². The first is just λ, and the zeroth is left out."""
    exponent = Math(str(k).translate(SUPERSCRIPTS), f"^{{{k}}}")
    return formula(base, exponent) if k > 1 else base if k else NOTHING


def scalar(value: Number) -> Math:
    """Write a number."""
    return Math(number_text(value).replace("-", "−", value < 0), number_latex(value))


def bracketed(inner: Math) -> Math:
    """Put a formula in brackets that are as tall as it is."""
    tall = "\\frac" in inner.latex
    return Math(f"({inner.text})", f"\\left({inner.latex}\\right)" if tall else f"({inner.latex})")


def vector(values: Iterable[Number]) -> Math:
    """Write a vector as (1, 2, 3)."""
    maths = list(map(scalar, values))
    latex = ",\\ ".join(m.latex for m in maths)
    return Math("(" + ", ".join(m.text for m in maths) + ")", f"\\left({latex}\\right)")


def written_basis(vectors: Iterable[Iterable[Number]]) -> list[str | Math]:
    """Write a list of vectors, or "none" if it is empty."""
    return listed(map(vector, vectors)) or ["none"]


def matrix(A: Iterable[Iterable[Number]]) -> Math:
    """Write a matrix as [1 2; 3 4], for the middle of a sentence."""
    rows: list[list[Any]] = list(map(list, A))
    text = "; ".join(" ".join(scalar(value).text for value in row) for row in rows)
    return Math(f"[{text}]", as_latex(rows))


def over(top: Math, bottom: Math) -> Math:
    """Write a quotient of two formulas, which may be sums or products."""

    texts = [f"({m.text})" if set(m.text[1:]) & set(" /·√(") else m.text for m in (top, bottom)]
    return Math("/".join(texts), f"\\frac{{{top.latex}}}{{{bottom.latex}}}")


def multiple(size: Number, of: Math) -> Math:
    """Write 3R₁, R₁ or (1/2)R₁, for a size above 0."""
    written = scalar(size)
    if of == NOTHING:
        return written
    if not written.text.replace(".", "").isdigit():
        latex = f"({written.latex})" if "times" in written.latex else written.latex
        written = Math(f"({written.text})", latex)
    space = " " if of.text.startswith("det ") else ""
    return of if size == 1 else formula(written, space, of)


def combination(terms: Iterable[tuple[Number, str | Math]]) -> Math:
    """Write a sum such as 2x − y + 3 from its factors. A term that is 0 is left out."""
    parts: list[str | Math] = []
    for factor, of in terms:
        if factor:
            signs = (" + ", " − ") if parts else ("", "−")
            parts += [signs[factor < 0], multiple(-factor if factor < 0 else factor, formula(of))]
    return formula(*parts or ["0"])


def square_part(n: int) -> tuple[int, int]:
    """Return k and s with √n = k√s.

    >>> square_part(72)
    (6, 2)
    """
    k = 1
    for trial in range(2, min(math.isqrt(n), LARGEST_TRIAL) + 1):
        while n % trial**2 == 0:
            k = k * trial
            n = n // trial**2
    return (k * math.isqrt(n), 1) if math.isqrt(n) ** 2 == n else (k, n)


def root(n: int) -> Math:
    """Write √n, or nothing for √1."""
    return Math(f"√{n}", f"\\sqrt{{{n}}}") if n != 1 else NOTHING


def over_root(value: Fraction, n: int) -> Math:
    """Write value/√n in its simplest form.

    >>> [over_root(Fraction(value), 8).text for value in (1, -2, 8)]
    ['1/(2√2)', '−1/√2', '2√2']
    """
    k, s = square_part(n)
    value /= k
    if value.numerator % s == 0:
        return combination([(value / s, root(s))])
    size = over(scalar(abs(value.numerator)), multiple(value.denominator, root(s)))
    return formula("−" if value < 0 else "", size)


def operation(step: Step) -> Math:
    """Write a row operation, such as R₂ ← R₂ − 3R₁."""
    name, i, j, c = step
    row, other = indexed("R", i), indexed("R", j)
    if name == "swap":
        return formula(row, " ↔ ", other)
    if name == "subtract":
        return formula(row, " ← ", combination([(1, row), (-c, other)]))
    if name == "divide":
        if c == -1 or (is_fraction(type(c)) and c != int(c)):
            return formula(row, " ← ", combination([(1 / c, row)]))
        return formula(row, " ← ", row, " / ", bracketed(scalar(c)) if c < 0 else scalar(c))
    return formula(Math("rounding errors", "\\textrm{rounding errors}"), " ← 0")
