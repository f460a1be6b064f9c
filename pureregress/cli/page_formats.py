"""The formats in which the teaching commands write their pages."""

from __future__ import annotations

from argparse import ArgumentParser

from ..teach.pages.document import Page
from ..teach.pages.handouts import Handout
from ..teach.worksheets import Key, Worksheet

SUFFIXES = {"text": ".txt", "markdown": ".md", "latex": ".tex"}


def add_format(parser: ArgumentParser, words: str = "how to write it (default: text)") -> None:
    """Declare --format. It is None if it is not given."""
    parser.add_argument("--format", metavar="{text|markdown|latex}", choices=SUFFIXES, help=words)


def in_format(page: Page | Handout | Worksheet | Key, form: str | None) -> str:
    """Return the page as text, Markdown or LaTeX, with one final line break."""
    written = {"text": page.__repr__, "markdown": page.markdown, "latex": page.latex}
    return written[form or "text"]().rstrip() + "\n"
