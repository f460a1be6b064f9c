"""An exercise: a question that divides an answer into its parts, reads them and marks them.

Each topic has a subclass of `Exercise`, which says what form one part of an answer takes, how it is
read, how it is written in the key, and what makes it right. Everything else is here.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Callable, cast

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..pickles import VERSION, PlainData, result
from ..scalars.type_aliases import Scalar
from .elimination import Explanation
from .marking.verdict import Verdict, Wrong, require
from .pages.document import Block, Math, Page, Sentence
from .reading.rounded_numbers import ANY_DIGITS, LEVELS, at_level, shown
from .reading.student_answers import as_tree, labelled_pieces, labels_in, meaning
from .reading.tokeniser import LETTER
from .reading.trees import Sum

RIGHT = "That is right."
UNREADABLE = (PureRegressError, OverflowError)
FEW_DIGITS = (
    "its decimals are too short to mark: give three significant digits or more, or fractions"
)
# Other ways to read a text: what to replace, with what, and what to say if that would be right.
OTHER_MEANINGS = [
    (r"(?<=\d),(?=\d)", ".", "its commas may be decimal commas: write 1.5 or 3/2"),
    (r"(?<!\w)\((\d+)\)", r"-\1", "its brackets may mean a negative number: write -4, not (4)"),
]
PLAIN_NAME = r"[a-z]\d*"  # A student may name an answer with any letter that has no other use.

Words = list["str | Math"]


class Exercise(Page):
    """A question with its worked solution, which can mark an answer. It prints as the question.

    Exercises are made by `teach.exercise`, and by functions such as `teach.lu_exercise`.

    Attributes:
        topic: The name of the topic, such as "lu".
        parts: The names of the parts of an answer, such as ("L", "U").
        matrix: The matrix A, the design matrix Φ, or the kernel matrix K.
        b: The right side of a system, or the vector to project.
        x: The x of each point to fit.
        y: The y of each point, or the target of each row of Φ.
        alpha: The penalty of a ridge or kernel fit.
        learning_rate: The learning rate of a descent.
        at: The new point of a kernel fit.
        solution: The worked solution.
    """

    topic: str
    parts: tuple[str, ...]
    b: Vector
    x: Vector
    y: Vector
    alpha: Scalar
    learning_rate: Scalar
    at: Scalar
    _labels: Mapping[str, str]  # For each part, a pattern for the `meaning` of its labels.
    _letters_in_use = "ab"  # The question's own letters, which cannot name an answer.
    _between_parts = "; "

    def __init__(self, question: Iterable[Block], A: Matrix, solution: Explanation) -> None:
        super().__init__(question)
        self.matrix = A
        self.solution = solution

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
        if verdict.readable and not verdict.ok:
            for other, cause in self._other_meanings(answer):
                if self._verdict(other):
                    return self._unreadable(cause)
        return verdict

    def form(self, part: str | None = None) -> str:
        """Show the form that an answer should take, with made-up numbers of the right count.

        Args:
            part: One of `parts`. By default, the whole answer.

        Returns:
            A text that can be read as an answer. If several forms can be, "or" stands between them.

        >>> from pureregress import teach
        >>> teach.ridge_exercise().form(), teach.ridge_exercise().form("w")
        ('A = [7 -4; 9 5], w = (7, -4)', '(7, -4)')
        """
        if part is not None:
            return self._form(self._part_named(part))
        if len(self.parts) == 1:
            return self._form(self.parts[0])
        return self._between_parts.join(f"{part} = {self._form(part)}" for part in self.parts)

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
        part = self._part_named(part)
        try:
            return self._written(self._read_parts({part: answer}))
        except Wrong as fault:  # It contradicts itself, so the key's notation cannot show it.
            return Page([Sentence(f"{' '.join(str(answer).split())} ({fault})")])
        except UNREADABLE as cause:
            raise PureRegressError(self._cannot_read(cause, part)) from None

    def _verdict(self, answer: object) -> Verdict:
        try:
            given = self._divided(answer)
        except UNREADABLE as cause:
            return self._unreadable(cause)
        values: dict[str, Any] = {}
        causes: dict[str, Exception] = {}
        for part, text in given.items():
            try:
                values[part] = self._read_part(part, text)
            except Wrong as fault:
                return Verdict(f"That is wrong: {fault}.", False, read_as=str(text))
            except UNREADABLE as cause:
                causes[part] = cause
        faults = []
        for part in (part for part in self.parts if part not in causes):
            try:
                require(part in values, f"{part} is missing")
                self._mark_with_rounding(part, values)
            except Wrong as fault:
                faults.append(str(fault))
            except UNREADABLE as cause:
                causes[part] = cause
        score = (len(set(self.parts) - set(causes)) - len(faults)) / len(self.parts)
        if causes:
            return self._partly_unreadable(causes, score, isinstance(answer, Mapping))
        message = f"That is wrong: {'; '.join(dict.fromkeys(faults))}." if faults else RIGHT
        return Verdict(message, not faults, read_as=repr(self._written(values)), score=score)

    def _mark_with_rounding(self, part: str, values: dict[str, Any]) -> None:
        """Raise `Wrong` unless the part is a right one, rounded. Refuse it if it is too rough."""
        for level in LEVELS:
            try:
                self._mark(part, {name: at_level(value, level) for name, value in values.items()})
            except Wrong:
                if level == ANY_DIGITS:
                    raise
            else:
                if level == ANY_DIGITS:
                    raise PureRegressError(FEW_DIGITS)
                return

    def _other_meanings(self, answer: object) -> Iterator[tuple[object, str]]:
        """What else the student may have meant, and what to say if that would be right."""
        for pattern, replacement, cause in OTHER_MEANINGS:
            yield _replaced(answer, pattern, replacement), cause

    def _cannot_read(self, cause: object, part: str | None) -> str:
        return f"The answer cannot be read: {cause}. A form that works is {self.form(part)}"

    def _unreadable(self, cause: object) -> Verdict:
        parts = {part: self._cannot_read(cause, part) for part in self.parts}
        message = self._cannot_read(cause, None)
        return Verdict(message, False, readable=False, unreadable_parts=parts)

    def _partly_unreadable(
        self, causes: dict[str, Exception], score: float, has_boxes: bool
    ) -> Verdict:
        """If each part has a box of its own, the form that is shown is the one for that box."""
        parts = {part: self._cannot_read(cause, part) for part, cause in causes.items()}
        part, cause = next(iter(causes.items()))
        where = f"in {part}, " if len(self.parts) > 1 else ""
        message = self._cannot_read(f"{where}{cause}", part if has_boxes else None)
        return Verdict(message, False, readable=False, score=score, unreadable_parts=parts)

    def _read_parts(self, answer: object) -> dict[str, Any]:
        return {part: self._read_part(part, given) for part, given in self._divided(answer).items()}

    def _read_part(self, part: str, given: object) -> Any:
        """Read a part, unless one of its labels says that it is something else."""
        for label in labels_in(given):
            named_part = self._part_matching(label)
            if named_part not in (part, None):
                raise PureRegressError("it has the label of another part")
            if not named_part and meaning(label) and not self._is_plain_name(label):
                raise PureRegressError(f"the label {label[:40]!r} may name something else")
        return self._read(part, given)

    def _is_plain_name(self, label: str) -> bool:
        name = meaning(label)
        return bool(re.fullmatch(PLAIN_NAME, name)) and name not in self._letters_in_use

    def _written(self, values: dict[str, Any]) -> Page:
        words: Words = []
        for part in (part for part in self._labels if part in values):
            if written := self._write(part, _shown(values[part])):
                words += [self._between_parts, *written]
        return Page([Sentence(*words[1:])])

    def _divided(self, answer: object) -> dict[str, object]:
        """What the answer gives for each part. Blank parts are left out."""
        answer = repr(answer) if isinstance(answer, Page) else answer
        if len(self.parts) == 1:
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
        if isinstance(answer, str) and labels_in(answer):
            return self._divided_at(labelled_pieces(answer))
        pieces: Sequence[object] = []
        if isinstance(answer, str):
            pieces = re.split(r"\||\n\s*\n", answer.strip())
        if len(pieces) < 2:
            tree = as_tree(answer)
            pieces = [] if isinstance(tree, Sum) else tree
        return self._in_order(pieces)

    def _divided_at(self, pieces: list[tuple[str, str]]) -> dict[str, object]:
        """A label with an index, such as v2, goes on with the part before it, or starts its own."""
        given: dict[str, str] = {}
        part = ""
        for label, text in pieces:
            has_index = re.fullmatch(LETTER + r"(?<=\d)", meaning(label))
            if not (part and has_index and self._part_matching(label) in (part, None)):
                part = self._part_named(label)
                if part in given:
                    raise PureRegressError(f"{part} is given twice")
            given[part] = given.get(part, "") + text
        return dict(given)

    def _in_order(self, pieces: Sequence[object]) -> dict[str, object]:
        if len(pieces) != len(self.parts):
            raise PureRegressError(f"it needs a label on each part: {', '.join(self.parts)}")
        return dict(zip(self.parts, pieces))

    def _part_matching(self, label: str) -> str | None:
        name = meaning(label)
        return next((p for p, names in self._labels.items() if re.fullmatch(names, name)), None)

    def _part_named(self, label: str) -> str:
        if part := label if label in self.parts else self._part_matching(label):
            return part
        raise PureRegressError(f"{label[:40]!r} is not one of {', '.join(self.parts)}")

    # Each topic defines these four. A part's value is a number, or nested lists of numbers.

    def _form(self, part: str) -> str:
        """Return a text that can be read as this part. It must not hint at the right answer."""
        raise NotImplementedError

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
        return result, ("Exercise", VERSION, self._to_data())

    def _to_data(self) -> PlainData:
        return super()._to_data() | {"topic": self.topic}

    def _from_data(self, data: PlainData) -> None:
        super()._from_data(data)
        self.__class__ = cast("type[Exercise]", exercise_class(data["topic"]))


def exercise_class(topic: str) -> Callable[..., Exercise]:
    """Return the subclass of `Exercise` that marks this topic."""
    classes = Exercise.__subclasses__()
    classes += [each for base in classes for each in base.__subclasses__()]
    return next(each for each in classes if vars(each).get("topic") == topic)


def _shown(value: Any) -> Any:
    return list(map(_shown, value)) if isinstance(value, (list, tuple)) else shown(value)


def _replaced(answer: object, pattern: str, replacement: str) -> object:
    """The answer with the pattern replaced in its text. It is "" if there is nothing to replace."""
    if isinstance(answer, Mapping):
        return {k: _replaced(v, pattern, replacement) or v for k, v in answer.items()}
    text, count = re.subn(pattern, replacement, answer if isinstance(answer, str) else "")
    return text if count else ""
