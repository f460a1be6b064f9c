"""Worksheets: a paper for each student, with different numbers and about equal work."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from statistics import median_low
from typing import Callable

from .. import limits
from ..errors import PureRegressError
from ..pickles import PickledAsData, PlainData
from ..scalars.argument_checks import whole
from ..scalars.number_types import sequence
from ..scalars.seeded_random import Random
from .exercises import Exercise
from .pages.document import Page
from .topics import EXERCISES

CHOICE = 3  # Exercises drawn for each that is set, so that the easy and the hard can be left out.
MAX_REPEATS = 200  # Repeats in a row, after which a topic is taken to have no more exercises.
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
# The penalties keep each formula on one line.
KEY_TITLE = "\\section*{Key %s}\n\\footnotesize\\relpenalty=10000\\binoppenalty=10000\n"
KEY_PAPER = (
    r"\parbox{\textwidth}{\raggedright\lineskip=4pt\hangindent=2cm"
    r"\makebox[2cm][l]{\textbf{Paper %d}}%s}"
)
RULE = "\\par\\smallskip\\hrule\\smallskip\n"
NAME = r"\hfill Name: \rule{7cm}{0.4pt}"


class Papers(PickledAsData):
    """The numbered questions or answers of each paper. Jupyter shows them typeset.

    Papers and keys bear the seed and the number of variants, since a change of either changes all.
    """

    _gap = "\n\n"  # Between the questions, in plain text.

    def __init__(self, papers: Sequence[Sequence[Page]], seed: int = 0) -> None:
        self._papers, self._seed = papers, seed
        self._stamp = f"(seed {seed}, {len(papers)} variant{'s' * (len(papers) != 1)})"

    def __repr__(self) -> str:
        """Return the papers as plain text."""
        paper = f"Paper %d {self._stamp}{self._gap}%s"
        return "\n\n".join(self._written(paper, "%d. %s", self._gap, repr))

    def markdown(self) -> str:
        """Write the papers as Markdown.

        Returns:
            The text, with a heading for each paper.
        """
        paper = f"## Paper %d {self._stamp}\n\n%s"
        return "\n".join(self._written(paper, "**%d.** %s", "\n", Page.markdown))

    _repr_markdown_ = markdown  # Jupyter calls this.

    def _to_data(self) -> PlainData:
        return {"papers": self._papers, "seed": self._seed}

    def _written(self, paper: str, item: str, gap: str, write: Callable[[Page], str]) -> list[str]:
        return [
            paper % (k, gap.join(item % (i, write(page)) for i, page in enumerate(pages, 1)))
            for k, pages in enumerate(self._papers, 1)
        ]


class Key(Papers):
    """The answers to every paper of a worksheet."""

    _gap = "\n"

    def latex(self) -> str:
        """Write the key as LaTeX.

        Returns:
            A whole document, with one paragraph for each paper.
        """
        item = r"\textbf{%d.}~%s"
        papers = self._written(KEY_PAPER, item, "\\qquad\n", lambda page: page.latex().strip())
        return PREAMBLE % "10pt" + KEY_TITLE % self._stamp + RULE.join(papers) + "\n" + END


class Worksheet(Papers):
    """The papers for a class. It prints them, and has `markdown()`, `latex()` and `key()`.

    Attributes:
        papers: A list of exercises for each student.
    """

    def __init__(self, papers: list[list[Exercise]], seed: int = 0) -> None:
        super().__init__(papers, seed)
        self.papers = papers

    def latex(self) -> str:
        """Write the papers as LaTeX.

        Returns:
            A whole document, in which each paper starts a page.
        """
        paper = f"{{\\Large\\textbf{{Paper %d}}}} {self._stamp}{NAME}\\par\\bigskip\n%s\\newpage\n"
        item = "\\parbox{\\textwidth}{\\textbf{%d.} %s}\\par\\vfill\n"
        papers = self._written(paper, item, "", Page.latex)
        return PREAMBLE % "11pt" + "\\pagestyle{empty}\n" + "".join(papers) + END

    def key(self) -> Key:
        """Collect the short answers to every paper.

        Returns:
            The key. It prints, and has `markdown()` and `latex()`.
        """
        return Key([[exercise.answer for exercise in paper] for paper in self.papers], self._seed)


def worksheet(
    topics: Iterable[Callable[..., Exercise] | str], variants: int = 30, seed: int = 0
) -> Worksheet:
    """Make a worksheet, with different numbers for each student. No exercise is set twice.

    Args:
        topics: The topic of each question. It is a name, such as "lu", or a function that makes
            an exercise from the keyword `seed`.
        variants: The number of papers.
        seed: The same topics, number of variants and seed always give the same papers.

    Returns:
        The worksheet, which prints as its papers. Its `key()` has the answers.

    Raises:
        PureRegressError: If a topic has too few different exercises for so many papers.

    >>> sheet = worksheet(["lu", "det"], variants=3)
    >>> [len(paper) for paper in sheet.papers]
    [2, 2, 2]
    """
    makers = list(map(_maker, sequence(topics, "topics")))
    if not makers:
        raise PureRegressError("a worksheet needs at least one topic")
    variants, random, taken = whole(variants, "variants", 1), Random(seed), set[str]()
    limits.enforce("MAX_VARIANTS", variants, "variants")
    columns = []
    for k, make in enumerate(makers, 1):
        pool = _pool(make, CHOICE * variants, random, taken)
        if len(pool) < variants:
            raise PureRegressError(
                f"topic {k} gave only {len(pool)} different exercises for {variants} variants: "
                "ask for fewer, or for a larger n"
            )
        columns.append(_typical(pool, variants))
        random.shuffle(columns[-1])
        taken.update(map(repr, columns[-1]))
    return Worksheet(list(map(list, zip(*columns))), seed)


def _maker(topic: Callable[..., Exercise] | str) -> Callable[..., Exercise]:
    make = EXERCISES.get(topic) if isinstance(topic, str) else topic
    if not callable(make):
        raise PureRegressError(
            f"a topic must be a function such as teach.lu_exercise, or one of "
            f"{', '.join(EXERCISES)}, not {repr(topic)[:40]}"
        )
    return make


def _pool(
    make: Callable[..., Exercise], size: int, random: Random, taken: set[str]
) -> list[Exercise]:
    """Up to `size` different exercises that have not been set."""
    pool, repeats = dict[str, Exercise](), 0
    while len(pool) < size and repeats < MAX_REPEATS:
        exercise = make(seed=random.below(1 << 32))
        if not isinstance(exercise, Exercise):
            raise PureRegressError(f"a topic must make an exercise, not {type(exercise).__name__}")
        question = repr(exercise)
        if question in pool or question in taken:
            repeats += 1
        else:
            pool[question], repeats = exercise, 0
    return list(pool.values())


def _typical(pool: list[Exercise], count: int) -> list[Exercise]:
    """The exercises nearest the median number of row operations, and then the median length."""
    work = {e: (len(e.solution.steps), len(repr(e.solution))) for e in pool}
    steps, length = median_low(work.values())
    return sorted(pool, key=lambda e: (abs(work[e][0] - steps), abs(work[e][1] - length)))[:count]
