"""Homework for a roster. A student's paper depends only on the topics, a secret and their id.

The seed of each question is a keyed hash (HMAC) of the id. So a late student changes no other
paper, and a student who knows their own paper learns nothing of the secret.
"""

from __future__ import annotations

import hmac
from collections.abc import Mapping
from itertools import islice
from typing import cast

from ..errors import PureRegressError
from .exercises import Exercise
from .marking.verdict import Verdict
from .pages.document import Block, Page, Sentence
from .pages.handouts import Handout, Section
from .paper_choice import exercise_maker
from .worksheets import as_set

DRAWS = 3  # Exercises drawn for each question, of which the middle one in work is set.
MAX_REPEATS = 20  # Further draws, if a paper would ask the same question twice.
LONGEST_QUOTE = 1000  # Characters of an answer that the feedback repeats.
FEEDBACK = "Feedback for"


class Homework:
    """The topics, the secret and the students of one piece of homework."""

    def __init__(self, topics: list[str], secret: str, students: list[str]) -> None:
        self.topics = topics
        self.secret = secret
        self.students = students
        self._makers = list(map(exercise_maker, topics))

    def paper(self, student: str) -> list[Exercise]:
        """Return the exercises of the student with this id."""
        paper: list[Exercise] = []
        for question, make in enumerate(self._makers):
            drawn = (
                make(seed=self._seed(student, question, k)) for k in range(DRAWS + MAX_REPEATS)
            )
            asked = list(map(repr, paper))
            fresh = list(islice((each for each in drawn if repr(each) not in asked), DRAWS))
            if not fresh:
                raise PureRegressError(f"{self.topics[question]} has too few different exercises")
            fresh.sort(key=lambda exercise: len(exercise.solution.steps))
            paper.append(fresh[len(fresh) // 2])
        return paper

    def _seed(self, student: str, question: int, draw: int) -> int:
        message = f"{question} {draw} {student}".encode()
        return int.from_bytes(hmac.digest(self.secret.encode(), message, "sha256")[:8], "big")


def question_paper(student: str, paper: list[Exercise]) -> Handout:
    """Return the paper that a student is given."""
    return Handout([Section(f"Paper for {student}", list(map(as_set, paper)))])


def worked_key(papers: Mapping[str, list[Exercise]]) -> Handout:
    """Return each student's questions, with their answers and worked solutions."""
    return Handout(
        Section(f"Key for {student}", [Page([*each.blocks, *_solved(each)]) for each in paper])
        for student, paper in papers.items()
    )


def feedback(
    student: str, paper: list[Exercise], answers: list[str], verdicts: list[Verdict]
) -> Handout:
    """Return how each of a student's answers was read and marked, and the worked solutions."""
    pages = (
        Page([*exercise.blocks, *_marked(answer, verdict), *_solved(exercise)])
        for exercise, answer, verdict in zip(paper, answers, verdicts)
    )
    return Handout([Section(f"{FEEDBACK} {student}", list(pages))])


def _marked(answer: str, verdict: Verdict) -> list[Block]:
    if not answer:
        return [Sentence("You gave no answer. Score: 0.")]
    quote = " (new line) ".join(" ".join(line.split()) for line in answer.splitlines())
    cut = " ..." if len(quote) > LONGEST_QUOTE else ""
    blocks: list[Block] = [Sentence(f"You wrote: {quote[:LONGEST_QUOTE]}{cut}")]
    if not verdict.readable:
        return [*blocks, Sentence(repr(verdict)), Sentence("It is left for your teacher to mark.")]
    read_as = Sentence(f"It was read as: {str(verdict.read_as)[:LONGEST_QUOTE]}")
    return [*blocks, read_as, Sentence(f"{verdict} Score: {verdict.score:.4g}.")]


def _solved(exercise: Exercise) -> list[Block]:
    (answer,) = cast("list[Sentence]", exercise.answer.blocks)
    opening = [Sentence("Answer: ", *answer.parts), Sentence("Worked solution:")]
    return [*opening, *exercise.solution.blocks]
