"""An exercise: a question that divides an answer into its parts, reads them and marks them.

Each topic has a subclass of `Exercise`, which says how one part of an answer is read, how it is
written in the key, and what makes it right. Everything else is shared, and is here.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Callable, cast

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..pickles import VERSION, PlainData, result
from .elimination import Explanation
from .marking.comparisons import Wrong, require, shown
from .marking.verdict import Verdict
from .pages.document import Math, Page, Sentence
from .pages.notation import column, named, say
from .reading.student_answers import Statement, Statements, has_label, statements
from .reading.tokeniser import LETTER, spelled_plainly
from .reading.trees import Sum, leaves

RIGHT = "That is right."
UNREADABLE = (PureRegressError, OverflowError)
FILLER = r"\b(?:a? ?basis|of|for|the|and|is)\b|space|\W"  # What a label means the same without.

Words = list["str | Math"]


class Exercise(Page):
    """A question with its worked solution, which can mark an answer. It prints as the question.

    Exercises are made by `teach.exercise`, and by functions such as `teach.lu_exercise`.

    Attributes:
        topic: The name of the topic, such as "lu".
        parts: The names of the parts of an answer, such as ("L", "U").
        matrix: The matrix A, or the design matrix of a line fit.
        b: The right side of a system, or the vector to project.
        x: The x of each point of a line fit.
        y: The y of each point of a line fit.
        solution: The worked solution.
    """

    topic: str
    parts: tuple[str, ...]
    b: Vector
    x: Vector
    y: Vector
    _example: str  # A form of answer that works, for a student whose answer cannot be read.
    _labels: Mapping[str, str] = {}  # With several parts: a pattern for the labels of each.
    _between_parts = "; "

    def __init__(self, ask: str, A: Matrix, solution: Explanation, b: Vector | None = None) -> None:
        super().__init__([say(ask), named("A", A)])
        self.matrix, self.solution = A, solution
        if b is not None:
            self.b = b
            self.blocks.append(column("b", b))

    @cached_property
    def answer(self) -> Page:
        """The short answer, as a key prints it."""
        return self._written(self._read_parts(self.solution.result))

    def check(self, answer: object) -> Verdict:
        """Mark an answer. Any right one is accepted, and a fault is named without giving it away.

        Args:
            answer: Text, or numbers in the shape of `solution.result`, or a dict that gives either
                of those for each of `parts`. A part that is left out or blank is wrong.

        Returns:
            The verdict: right, wrong or unreadable.

        >>> from pureregress import teach
        >>> verdict = teach.exercise("lu", "1 2; 3 4").check({"L": "1 0; 3 1", "U": "1 2; 0 2"})
        >>> verdict.score, verdict.read_as
        (0.5, 'L = [1 0; 3 1], U = [1 2; 0 2]')
        """
        verdict = self._verdict(answer)
        if verdict.readable and not verdict.ok and self._verdict(_with_points(answer)):
            return self._unreadable("its commas may be decimal commas: write 1.5 or 3/2")
        return verdict

    def read(self, part: str, answer: object) -> Page:
        """Show how one part of an answer is understood, without marking it.

        Args:
            part: One of `parts`.
            answer: The text or the numbers given for that part.

        Returns:
            That part in the notation of the key. It prints, and has `latex()` and `markdown()`.

        Raises:
            PureRegressError: If it cannot be read. The message shows a form that works.

        >>> from pureregress import teach
        >>> teach.lu_exercise(2).read("U", "{{1, 2}, {0, ½}}")
        U = [1 2; 0 1/2]
        """
        try:
            return self._written(self._read_parts({part: answer}))
        except (Wrong, *UNREADABLE) as cause:
            raise PureRegressError(repr(self._unreadable(cause))) from None

    def _verdict(self, answer: object) -> Verdict:
        values, causes, faults = {}, [], []
        try:
            for part, given in self._divided(answer).items():
                try:
                    self._require_own_label(part, given)
                    values[part] = self._read(part, given)
                except UNREADABLE as cause:
                    causes.append(f"in {part}, {cause}" if self._labels else str(cause))
            for part in self.parts:
                try:
                    require(part in values, f"{part} is missing")
                    self._mark(part, values)
                except Wrong as fault:
                    faults.append(str(fault))
            read_as = repr(self._written(values))
        except Wrong as fault:  # It contradicts itself, so the key's notation cannot show it.
            return Verdict(f"That is wrong: {fault}.", False, read_as=str(answer))
        except UNREADABLE as cause:
            return self._unreadable(cause)
        score = (len(self.parts) - len(faults)) / len(self.parts)
        if causes:
            return self._unreadable(causes[0], score)
        message = f"That is wrong: {'; '.join(dict.fromkeys(faults))}." if faults else RIGHT
        return Verdict(message, not faults, read_as=read_as, score=score)

    def _unreadable(self, cause: object, score: float = 0.0) -> Verdict:
        message = f"The answer cannot be read: {cause}. A form that works is {self._example}"
        return Verdict(message, False, readable=False, score=score)

    def _read_parts(self, answer: object) -> dict[str, Any]:
        return {part: self._read(part, given) for part, given in self._divided(answer).items()}

    def _written(self, values: dict[str, Any]) -> Page:
        words: Words = []
        for part in (part for part in self._labels or self.parts if part in values):
            if written := self._write(part, _shown(values[part])):
                words += [self._between_parts, *written]
        return Page([Sentence(*words[1:])])

    def _divided(self, answer: object) -> dict[str, object]:
        """What the answer gives for each part. Blank parts are left out."""
        answer = repr(answer) if isinstance(answer, Page) else answer
        if not self._labels:
            given = {self.parts[0]: answer}
            if isinstance(answer, Mapping) and list(answer) == list(self.parts):
                given = dict(answer)
        elif isinstance(answer, Mapping):
            given = {self._part_named(str(name)): value for name, value in answer.items()}
            if len(given) < len(answer):
                raise PureRegressError("a part is given twice")
        else:
            given = self._divided_by_labels(answer)
        given = {part: repr(v) if isinstance(v, Page) else v for part, v in given.items()}
        given = {part: v for part, v in given.items() if not isinstance(v, str) or v.strip()}
        if not given:
            raise PureRegressError("it is empty")
        return given

    def _divided_by_labels(self, answer: object) -> dict[str, object]:
        """Parts are labelled, or else are in order: in a list, or between bars or empty lines."""
        found = statements(answer) if has_label(answer) else []
        given: dict[str, Statements] = {}
        for labels, value in found:
            if labels and not (given and re.fullmatch(LETTER + r"(?<=\d)", labels[0])):  # Not v1.
                part = self._part_named(labels[0])
                if given.setdefault(part, Statements()):
                    raise PureRegressError(f"{part} is given twice")
            elif not labels:
                raise PureRegressError("its first part has no label")
            given[part].append(Statement([], value))
        if found:
            return dict(given)
        pieces: Sequence[object] = []
        if isinstance(answer, str):
            pieces = re.split(r"\||\n\s*\n", answer.strip())
        if len(pieces) < 2:
            tree = statements(answer)[0].value
            pieces = [] if isinstance(tree, Sum) or leaves(tree) else tree
        return self._in_order(pieces)

    def _require_own_label(self, part: str, given: object) -> None:
        """Text such as "U = ..." in the place for L could be meant as either."""
        found = statements(given) if self._labels and has_label(given) else []
        if {self._part_matching(name) for labels, _ in found for name in labels} - {part, None}:
            raise PureRegressError("it has the label of another part")

    def _in_order(self, pieces: Sequence[object]) -> dict[str, object]:
        if len(pieces) != len(self.parts):
            raise PureRegressError(f"it needs a label on each part: {', '.join(self.parts)}")
        return dict(zip(self.parts, pieces))

    def _part_matching(self, label: str) -> str | None:
        letters = re.sub(FILLER, "", spelled_plainly(label))
        return next((p for p, names in self._labels.items() if re.fullmatch(names, letters)), None)

    def _part_named(self, label: str) -> str:
        if part := self._part_matching(label):
            return part
        raise PureRegressError(f"{label[:40]!r} is not one of {', '.join(self.parts)}")

    # Each topic defines these three. The type of a part's value is the topic's own affair.

    def _read(self, part: str, answer: object) -> Any:
        """Return the value of one part. This must not depend on what the right answer is."""
        raise NotImplementedError

    def _write(self, part: str, value: Any) -> Words:
        """Return one part in the notation of the key."""
        raise NotImplementedError

    def _mark(self, part: str, values: dict[str, Any]) -> None:
        """Raise `Wrong` unless this part is right. `values` has all the parts that were read."""
        raise NotImplementedError

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the topic's name, and not its private class."""
        return result, ("Exercise", VERSION, self._to_data() | {"topic": self.topic})

    def _from_data(self, data: PlainData) -> None:
        super()._from_data(data)
        self.__class__ = cast("type[Exercise]", exercise_class(data["topic"]))


def exercise_class(topic: str) -> Callable[..., Exercise]:
    """Return the subclass of `Exercise` that marks this topic."""
    return next(each for each in Exercise.__subclasses__() if each.topic == topic)


def _shown(value: Any) -> Any:
    return list(map(_shown, value)) if isinstance(value, (list, tuple)) else shown(value)


def _with_points(answer: object) -> object:
    """The answer with each comma between digits taken as a decimal comma."""
    if isinstance(answer, Mapping):
        return {part: _with_points(value) for part, value in answer.items()}
    return re.sub(r"(?<=\d),(?=\d)", ".", answer) if isinstance(answer, str) else answer
