"""The Practise tab: an exercise, the student's steps so far, a hint, and the marking.

Nothing is remembered. Each request holds every step, one to a line, as "swap 1 2",
"subtract 2 1 3" for R₂ ← R₂ − 3R₁, "divide 1 1 2", or "matrix 1 2 | 5; 0 1 | 2" for a typed one.
"""

from __future__ import annotations

import re

from ..core.matrix import Matrix
from ..errors import PureRegressError
from ..scalars.formatting import as_text
from ..scalars.type_aliases import Step
from ..teach import notation
from ..teach.document import Display, Sentence
from ..teach.elimination import Elimination, apply_operation
from ..teach.exercises import Exercise, Verdict
from ..teach.matrix_input import read_number
from ..teach.step_marking import check_work
from ..teach.topics import EXERCISES
from .request import Reply, Request, about, limit
from .solving import small_matrix, with_few_digits

MAX_SIZE, MAX_NUMBER, MAX_STEPS, MAX_ANSWER = 5, 999_999, 60, 1000
REDUCED = ("solve", "no-solution", "many-solutions", "any-system", "inverse")  # One reduction.
OPERATION = re.compile(r"(swap|add|subtract|multiply|divide) ([1-9]) ([1-9])(?: (.*))?")
PURPOSES = {
    "swap": ", to bring a pivot into place.",
    "divide": ", to make the pivot 1.",
    "subtract": ", to clear an entry in the pivot's column.",
}


def practise(request: Request) -> Reply:
    """The exercise and the work on it, with as much help as was asked for."""
    name = request.choice("topic", EXERCISES)
    size, number = request.whole("size", 2, MAX_SIZE), request.whole("number", 0, MAX_NUMBER)
    exercise, hints = EXERCISES[name](size, number), request.whole("hints", 0, 999)
    reply: Reply = {"question": exercise.data()}
    if name in REDUCED:
        with about("steps"):
            work = Reduction(exercise, request.text("steps").splitlines())
            reply["work"] = work.data()
        reply["hint"] = [work.hint().data()] if hints else []
    else:
        reply["hint"] = _opening(exercise, hints)
    if answer := request.text("answer"):
        with about("answer"):
            limit(len(answer), MAX_ANSWER, "characters in an answer")
        reply["verdict"] = _verdict(exercise.check(answer))
    if request.text("solution"):
        reply["solution"] = exercise.solution.data()
    return reply


class Reduction:
    """The student's matrices, from the exercise's own [A | b] or [A | I] on."""

    def __init__(self, exercise: Exercise, steps: list[str]) -> None:
        limit(len(steps), MAX_STEPS, "steps")
        self.bar, self.matrices = exercise.matrix.shape[1], [exercise.solution.start]
        self.labels = [Sentence("The start")]
        for step in steps:
            if step.split(" ")[0] == "matrix":
                label, matrix = Sentence("As you typed it"), small_matrix(step[len("matrix") :])
            else:
                operation = _operation(step, len(exercise.matrix))
                label = Sentence(notation.operation(operation))
                matrix = with_few_digits(apply_operation(operation, self.matrices[-1]))
            if matrix.shape != self.matrices[0].shape:
                rows, columns = self.matrices[0].shape
                raise PureRegressError(f"the matrix must keep {rows} rows and {columns} columns")
            self.labels.append(label)
            self.matrices.append(matrix)

    def data(self) -> Reply:
        """The history, the last matrix as text to edit, and what the marker says."""
        history = [
            {"label": label.data(), "matrix": Display(matrix.rows, self.bar).data()}
            for label, matrix in zip(self.labels, self.matrices)
        ]
        texts = [as_text(matrix.rows, self.bar) for matrix in self.matrices]
        editable = re.sub(r"[\[\]]", "", texts[-1])
        return {"history": history, "text": editable, "verdict": _verdict(check_work(texts))}

    def hint(self) -> Sentence:
        """What the library would do next, from where the student is."""
        ahead = Elimination(self.matrices[-1], self.bar).operations
        if not ahead:
            return Sentence("No step is left. Read your answer from the last matrix.")
        return Sentence("Try ", notation.operation(ahead[0]), PURPOSES[ahead[0][0]])


def _operation(step: str, rows: int) -> Step:
    """The library only swaps, divides and subtracts, so the other two are turned into those."""
    found = OPERATION.fullmatch(step)
    if not found or max(int(found[2]), int(found[3])) > rows:
        raise PureRegressError(f"{step[:40]!r} is no operation on {rows} rows")
    name, i, j = found[1], int(found[2]) - 1, int(found[3]) - 1
    scales = name in ("multiply", "divide")
    if i == j and not scales:
        raise PureRegressError("choose two different rows")
    if name == "swap":
        return name, i, j, 0
    c = read_number(found[4] or "1")
    if not c:
        raise PureRegressError("the factor cannot be 0")
    with_few_digits(Matrix([[c]]))
    if scales:
        return "divide", i, i, c if name == "divide" else 1 / c
    return "subtract", i, j, c if name == "subtract" else -c


def _opening(exercise: Exercise, sentences: int) -> list[Reply]:
    """The first sentences of the worked solution, each with its matrices."""
    blocks = exercise.solution.data()
    starts = [k for k, block in enumerate(blocks) if block["kind"] == "sentence"]
    return blocks[: starts[sentences]] if sentences < len(starts) else blocks


def _verdict(verdict: Verdict) -> Reply:
    return {"ok": verdict.ok, "finished": verdict.finished, "message": repr(verdict)}
