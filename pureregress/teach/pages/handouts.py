"""Whole documents for a class: pages under headings, as text, Markdown or LaTeX."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...text_output import printable
from .document import Page
from .escaping import latex_words, markdown_words

PREAMBLE = r"""\documentclass[%s]{article}
\setlength{\textwidth}{17cm}
\setlength{\textheight}{24cm}
\setlength{\oddsidemargin}{-0.5cm}
\setlength{\topmargin}{-2cm}
\setlength{\parindent}{0pt}
\raggedright
\begin{document}
"""
END = "\\end{document}\n"
ITEM = "\\textbf{%d.} %s\\par\\bigskip\n"
ITEM_WITH_ROOM = "\\parbox{\\textwidth}{\\raggedright\\textbf{%d.} %s}\\par\\vfill\n"
NAME_LINE = r"\hfill Name: \rule{7cm}{0.4pt}"


class Section(NamedTuple):
    """A heading, and a page for each question. In print, it starts on a new sheet."""

    heading: str
    pages: Sequence[Page]


class Handout:
    """Sections with numbered questions.

    Args:
        sections: The sections, in order. Their headings may be any text.
        leaves_room: Whether LaTeX leaves room for a name, and for working after each question.
    """

    def __init__(self, sections: Iterable[Section], *, leaves_room: bool = False) -> None:
        self.sections = list(sections)
        self.leaves_room = leaves_room

    def __repr__(self) -> str:
        """Return the handout as plain text."""
        return "\n\n".join(
            "\n\n".join([printable(heading), *numbered("%d. %s", map(repr, pages))])
            for heading, pages in self.sections
        )

    def markdown(self) -> str:
        """Return the handout as Markdown."""
        return "\n".join(
            f"## {markdown_words(heading)}\n\n"
            + "\n".join(numbered("**%d.** %s", map(Page.markdown, pages)))
            for heading, pages in self.sections
        )

    def latex(self) -> str:
        """Return the handout as a whole LaTeX document."""
        name = NAME_LINE if self.leaves_room else ""
        item = ITEM_WITH_ROOM if self.leaves_room else ITEM
        body = "".join(
            f"{{\\Large\\textbf{{{latex_words(heading)}}}}}{name}\\par\\bigskip\n"
            + "".join(numbered(item, map(Page.latex, pages)))
            + "\\newpage\n"
            for heading, pages in self.sections
        )
        return PREAMBLE % "11pt" + "\\pagestyle{empty}\n" + body + END


def numbered(template: str, texts: Iterable[str]) -> list[str]:
    """Fill the template with each text and its number, from 1."""
    return [template % item for item in enumerate(texts, 1)]
