"""A page of mathematics that can be written as text, as Markdown, as LaTeX or as plain data.

GitHub reads a formula as Markdown before it typesets it. So no formula here has a backslash before
punctuation, a star, or an underscore that does not follow a letter.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Callable, NamedTuple, Union

from ...pickles import PickledAsData, PlainData
from ...scalars.formatting import ROW_BREAK, as_latex, as_text, number_latex, number_text
from ...scalars.type_aliases import Rows
from ...text_output import printable
from .escaping import latex_words, markdown_words

LINE_ENTRIES = 12  # Columns of matrices that fit across a printed page, with their names.
LINE_POINTS = 305  # The 345 points of a plain article's line, less the brackets and dots.
BREAK = "\\hfil\\penalty0\\hfilneg "  # A line may end here without being stretched.
SPACED = "\n\n\\smallskip\\noindent\n"


class Math(NamedTuple):
    """A formula, written both as plain text and as LaTeX."""

    text: str
    latex: str

    def data(self) -> dict[str, str]:
        """Return both spellings in a dict."""
        return {"text": self.text, "latex": self.latex}


def _for_markdown(latex: str) -> str:
    """Rows end in \\cr, which Markdown leaves alone. A strut keeps fractions apart."""
    strut = " \\vphantom{\\Big(}" if "\\frac" in latex else ""
    return latex.replace(ROW_BREAK, strut + " \\cr ").strip()


def _breakable(math: Math) -> str:
    """The formula, with places to end a line: before it, and between its entries and terms."""
    latex = re.sub(r"\\(left|right)(?=[()])", r"\\big", math.latex)
    latex = re.sub(r",\\ |\)(?=\\big\(|\()| [-+=] ", lambda found: found[0] + BREAK, latex)
    return f"${math.latex}$" if "array" in latex else f"{BREAK}${latex}$"


def _for_print(latex: str) -> str:
    """Rows with fractions stand further apart."""
    return latex.replace(ROW_BREAK, " \\\\[5pt] ") if "\\frac" in latex else latex


class Sentence:
    """A sentence of words and formulas. The words are escaped, so they never act as markup."""

    def __init__(self, *parts: str | Math) -> None:
        self.parts = parts

    def text(self) -> str:
        """Return it as plain text."""
        return self._with(printable, lambda math: math.text)

    def markdown(self) -> str:
        """Return it as Markdown."""
        return self._with(markdown_words, lambda math: f"${_for_markdown(math.latex)}$")

    def latex(self) -> str:
        """Return it as LaTeX."""
        if re.search(r"\d{4}", self.text()):  # Long numbers would run past the end of the line.
            return self._with(latex_words, _breakable)
        return self._with(latex_words, lambda math: f"${math.latex}$")

    def data(self) -> dict[str, object]:
        """Return it as dicts, lists and strings."""
        parts = [{"text": printable(p)} if isinstance(p, str) else p.data() for p in self.parts]
        return {"kind": "sentence", "parts": parts}

    def to_tuple(self) -> tuple[object, ...]:
        """Return the sentence as a pickle holds it."""
        return "sentence", list(map(_without_class, self.parts))

    def _with(self, words: Callable[[str], str], formula: Callable[[Math], str]) -> str:
        return "".join(formula(p) if isinstance(p, Math) else words(p) for p in self.parts)


class Display:
    """A matrix of numbers or formulas, with a bar after `bar` columns, and perhaps a name."""

    def __init__(self, rows: Rows, bar: int | None = None, name: Math | None = None) -> None:
        self.rows = rows
        self.bar = bar
        self.name = name

    def text(self) -> str:
        """Return it as plain text."""
        body = re.sub("(?m)^", "    ", as_text(self.rows, self.bar, _entry_text))
        return f"{self.name.text} =\n{body}" if self.name else body

    def markdown(self) -> str:
        """Return it as Markdown."""
        return f"$$\n{_for_markdown(self.formula())}\n$$"

    def latex(self) -> str:
        """Return it as displayed LaTeX. The columns that do not fit go on further lines."""
        starts = [0]
        room = LINE_POINTS - (25 + 8 * len(self.name.text) if self.name else 0)
        for j, column in enumerate(zip(*self.rows)):
            width = 10 + max(map(_points, column))
            if width > room and j:
                starts = [*starts, j]
                room = LINE_POINTS
            room -= width
        lines = []
        for a, b in zip(starts, [*starts[1:], None]):
            bar = self.bar - a if self.bar and a < self.bar <= (b or self.bar) else None
            rows = [row[a:b] for row in self.rows]
            piece = Display(rows, bar, None if a else self.name).formula()
            piece = piece.replace("\\left[", "\\cdots \\left.") if a else piece
            piece = piece.replace("\\right]", "\\right. \\cdots") if b else piece
            lines.append(f"\\[ {_for_print(piece)} \\]")
        return "\n".join(lines)

    def data(self) -> dict[str, object]:
        """Return it as dicts, lists and strings."""
        rows = [list(map(_entry_text, row)) for row in self.rows]
        name = self.name.data() if self.name else None
        return {"kind": "matrix", "rows": rows, "bar": self.bar, "name": name}

    def to_tuple(self) -> tuple[object, ...]:
        """Return the matrix as a pickle holds it."""
        rows = [list(map(_without_class, row)) for row in self.rows]
        return "matrix", rows, self.bar, _without_class(self.name)

    def formula(self) -> str:
        """Return it as a LaTeX formula, with its name."""
        name = f"{self.name.latex} = " if self.name else ""
        return name + as_latex(self.rows, self.bar, _entry_latex)


def _entry_text(entry: object) -> str:
    return entry.text if isinstance(entry, Math) else number_text(entry)


def _points(entry: object) -> int:
    """About how wide an entry is in print. A fraction has two rows of smaller digits."""
    text = _entry_text(entry)
    longest = max(map(len, text.lstrip("-−").split("/")))
    signs = 8 * sum(map(text.count, "-−√")) + 25 * ("e" in text)
    return signs + (3 + 4 * longest if "/" in text else 5 * longest)


def _entry_latex(entry: object) -> str:
    return entry.latex if isinstance(entry, Math) else number_latex(entry)


Block = Union[Sentence, Display]


def _without_class(item: object) -> object:
    return tuple(item) if isinstance(item, Math) else item


def _with_class(item: Any) -> Any:
    return Math(*item) if isinstance(item, tuple) else item


def _block(kind: str, items: list[Any], bar: int | None = None, name: object = None) -> Block:
    """The block that `to_tuple` describes."""
    if kind == "sentence":
        return Sentence(*map(_with_class, items))
    return Display([list(map(_with_class, row)) for row in items], bar, _with_class(name))


class Page(PickledAsData):
    """Sentences and matrices. It prints as text, and Jupyter shows it typeset."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = list(blocks)

    def __repr__(self) -> str:
        """Return the page as plain text."""
        return "".join(_gap(block) + block.text() for block in self.blocks).lstrip("\n")

    def markdown(self) -> str:
        """Write the page as Markdown for GitHub or Jupyter.

        Returns:
            The text, with its formulas between dollar signs.
        """
        return "\n\n".join(block.markdown() for block in self.blocks) + "\n"

    def latex(self) -> str:
        """Write the page as LaTeX. A matrix too wide for a plain article goes on several lines.

        Returns:
            The body of a document, in ASCII. It needs no LaTeX package.
        """
        written = ""
        room = 0.0
        for block in self.blocks:
            width = _width(block)
            if isinstance(block, Display) and width <= room:  # Beside the matrix before it.
                written = written.removesuffix("\\]") + f"\\qquad {_for_print(block.formula())} \\]"
            else:
                written = written + _gap(block, SPACED) + block.latex()
                room = LINE_ENTRIES
            room -= width
        return written.removeprefix("\n\n\\smallskip").lstrip("\n") + "\n"

    def data(self) -> list[dict[str, object]]:
        """Give the page as plain data, for a program that draws it itself.

        Returns:
            A dict for each sentence or matrix, which holds only lists, dicts, text and numbers.
        """
        return [block.data() for block in self.blocks]

    _repr_markdown_ = markdown  # Jupyter calls this.

    def _to_data(self) -> PlainData:
        return vars(self) | {"blocks": [block.to_tuple() for block in self.blocks]}

    def _from_data(self, data: PlainData) -> None:
        vars(self).update(data)
        self.blocks = [_block(*each) for each in data["blocks"]]


def _gap(block: Block, apart: str = "\n\n") -> str:
    """A matrix follows the sentence before it closely, and a new sentence stands apart."""
    return "\n" if isinstance(block, Display) else apart


def _width(block: Block) -> float:
    """The width, counted in short entries. Only matrices with names may share a line."""
    if not isinstance(block, Display) or not block.name:
        return LINE_ENTRIES + 1
    return max(len(block.rows[0]), len(block.text().splitlines()[-1]) / 5)
