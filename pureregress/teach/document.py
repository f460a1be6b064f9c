"""A page of mathematics that can be written as text, as Markdown or as LaTeX."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..scalars.aliases import Rows
from ..scalars.display import as_latex, as_text
from ..text import printable

LATEX_ESCAPES = {c: "\\" + c for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
# pdfLaTeX knows accented Latin letters, but knows Greek ones only as symbols.
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
)
_GREEK += "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
LATEX_ESCAPES |= {
    c: f"$\\{n}$" for c, n in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ", _GREEK.split())
}
MARKDOWN_ESCAPES = {c: "\\" + c for c in "`*_[]|~#!"} | {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    "\\": "&#92;",
    "$": r"<span>\$</span>",  # A notebook would typeset what lies between two bare ones.
}


class Math(NamedTuple):
    """A formula, in plain text and in LaTeX."""

    text: str
    latex: str


class Sentence:
    """Words and formulas. The words stay words, whatever characters they hold."""

    def __init__(self, *parts: str | Math) -> None:
        self.parts = parts

    def text(self) -> str:
        return "".join(p.text if isinstance(p, Math) else printable(p) for p in self.parts)

    def markdown(self) -> str:
        return self._with(MARKDOWN_ESCAPES)

    def latex(self) -> str:
        return self._with(LATEX_ESCAPES)

    def _with(self, escapes: dict[str, str]) -> str:
        return "".join(
            f"${p.latex}$"
            if isinstance(p, Math)
            else printable(p).translate(str.maketrans(escapes))
            for p in self.parts
        )


class Display:
    """A matrix on a line of its own, with a bar after `bar` columns, and perhaps a name."""

    def __init__(self, rows: Rows, bar: int | None = None, name: Math | None = None) -> None:
        self.rows, self.bar, self.name = rows, bar, name

    def text(self) -> str:
        body = re.sub("(?m)^", "    ", as_text(self.rows, self.bar))
        return f"{self.name.text} =\n{body}" if self.name else body

    def markdown(self) -> str:
        return f"$$\n{self._formula()}\n$$"

    def latex(self) -> str:
        return f"\\[ {self._formula()} \\]"

    def _formula(self) -> str:
        return (f"{self.name.latex} = " if self.name else "") + as_latex(self.rows, self.bar)


class Page:
    """Sentences and displays. It shows by itself in a notebook."""

    def __init__(self, blocks: Iterable[Sentence | Display]) -> None:
        self._blocks = list(blocks)

    def __repr__(self) -> str:
        return self._joined([block.text() for block in self._blocks])

    def markdown(self) -> str:
        """Markdown, with formulas between dollar signs."""
        return "\n\n".join(block.markdown() for block in self._blocks) + "\n"

    def latex(self) -> str:
        """LaTeX for the body of a document. It needs no package."""
        return self._joined([block.latex() for block in self._blocks]) + "\n"

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def _joined(self, texts: list[str]) -> str:
        """A display follows the sentence before it closely, and a new sentence stands apart."""
        gaps = ["\n" if isinstance(block, Display) else "\n\n" for block in self._blocks]
        return "".join(gap + text for gap, text in zip(gaps, texts)).lstrip("\n")
