"""`pureregress explain`: a worked solution."""

from __future__ import annotations

from argparse import Namespace

from ..teach.document import Page
from ..teach.matrix_input import parse_matrix
from ..teach.topics import TOPICS, explain_text
from ..teach.worksheets import Key, Worksheet
from ..text_output import note


def run(options: Namespace) -> None:
    """Print the worked solution. Decimals are read as fractions."""
    page = explain_text(options.task, options.matrix, options.b, options.pivoting)
    rows, bar = parse_matrix(options.matrix)
    if TOPICS[options.task].takes_b and options.b is None and not bar and len(rows[0]) <= len(rows):
        note("the last column is taken as the right side, b")
    show(page, options.format)


def show(page: Page | Worksheet | Key, form: str) -> None:
    """Print it as text, Markdown or LaTeX."""
    written = {"text": page.__repr__, "markdown": page.markdown, "latex": page.latex}
    print(written[form]().rstrip())
