"""Numbered papers and their key, as they are printed."""

from __future__ import annotations

from collections.abc import Sequence

from ..pickles import PickledAsData
from .exercises import Exercise
from .pages.document import Page, Sentence
from .pages.handouts import END, PREAMBLE, Handout, Section, numbered

# The penalties keep each formula on one line.
KEY_TITLE = "\\section*{Key %s}\n\\footnotesize\\relpenalty=10000\\binoppenalty=10000\n"
KEY_PAPER = (
    r"\parbox{\textwidth}{\raggedright\lineskip=4pt\hangindent=2cm"
    r"\makebox[2cm][l]{\textbf{Paper %d}}%s}"
)
RULE = "\\par\\smallskip\\hrule\\smallskip\n"


class Key(PickledAsData):
    """The answers to every paper of a worksheet. Jupyter shows them typeset.

    It bears the seed and the number of variants, which are needed to make the papers again.
    """

    def __init__(self, papers: Sequence[Sequence[Page]], seed: int) -> None:
        self._papers = papers
        self._seed = seed

    def _stamp(self) -> str:
        variants = len(self._papers)
        return f"(seed {self._seed}, {variants} variant{'s' * (variants != 1)})"

    def _handout(self) -> Handout:
        papers = enumerate(self._papers, 1)
        return Handout(Section(f"Paper {k} {self._stamp()}", pages) for k, pages in papers)

    def __repr__(self) -> str:
        """Return the key as plain text, with one line for each answer."""
        return "\n\n".join(
            "\n".join([heading, *numbered("%d. %s", map(repr, pages))])
            for heading, pages in self._handout().sections
        )

    def markdown(self) -> str:
        """Write the key as Markdown.

        Returns:
            The text, with a heading for each paper.
        """
        return self._handout().markdown()

    _repr_markdown_ = markdown  # Jupyter calls this.

    def latex(self) -> str:
        """Write the key as LaTeX.

        Returns:
            A whole document, with one paragraph for each paper.
        """
        answers = (
            "\\qquad\n".join(numbered(r"\textbf{%d.}~%s", (page.latex().strip() for page in pages)))
            for pages in self._papers
        )
        body = RULE.join(numbered(KEY_PAPER, answers))
        return PREAMBLE % "10pt" + KEY_TITLE % self._stamp() + body + "\n" + END


class Worksheet(PickledAsData):
    """The papers for a class. It prints them, and has `markdown()`, `latex()` and `key()`.

    Attributes:
        papers: A list of exercises for each student.
        seed: The seed that makes these papers. It is not printed on them, since it gives the key.
    """

    def __init__(self, papers: list[list[Exercise]], seed: int) -> None:
        self.papers = papers
        self.seed = seed

    def _handout(self) -> Handout:
        papers = (list(map(as_set, paper)) for paper in self.papers)
        sections = (Section(f"Paper {k}", pages) for k, pages in enumerate(papers, 1))
        return Handout(sections, leaves_room=True)

    def __repr__(self) -> str:
        """Return the papers as plain text."""
        return repr(self._handout())

    def markdown(self) -> str:
        """Write the papers as Markdown.

        Returns:
            The text, with a heading for each paper.
        """
        return self._handout().markdown()

    _repr_markdown_ = markdown  # Jupyter calls this.

    def latex(self) -> str:
        """Write the papers as LaTeX.

        Returns:
            A whole document, in which each paper starts a page.
        """
        return self._handout().latex()

    def key(self) -> Key:
        """Collect the short answers to every paper.

        Returns:
            The key. It prints, and has `markdown()` and `latex()`.
        """
        return Key([[exercise.answer for exercise in paper] for paper in self.papers], self.seed)


def as_set(exercise: Exercise) -> Page:
    """Return a question as a paper prints it, with the form that its answer should take."""
    return Page([*exercise.blocks, Sentence(f"Write your answer in this form: {exercise.form()}")])
