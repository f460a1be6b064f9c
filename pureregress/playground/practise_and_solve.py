"""The Practise and Solve tabs, which work on small matrices in exact fractions.

Solve gives the worked solution of a typed matrix. Practise sets an exercise, and marks the work.
Nothing is remembered between requests. Each holds every step, one to a line: "swap 1 2",
"subtract 2 1 3" for R₂ ← R₂ − 3R₁, "divide 1 1 2", or "matrix 1 2 | 5; 0 1 | 2" for a typed matrix.
A typed matrix keeps its own line breaks as carriage returns.
"""

import math
import re

from ..core.matrix import Matrix
from ..errors import PureRegressError
from ..migrations.old_teaching import RENAMED_TOPICS
from ..scalars.formatting import as_text
from ..scalars.type_aliases import Step
from ..teach.elimination import Elimination, apply_operation
from ..teach.exercises import Exercise
from ..teach.marking.steps import check_work
from ..teach.marking.verdict import Verdict
from ..teach.pages import notation
from ..teach.pages.document import Display, Sentence
from ..teach.reading.matrix_input import parse_matrix, read_number
from ..teach.reading.rounded_entries import simplified
from ..teach.topics import EXERCISES, TOPICS, WORKED, explain_text
from .request_fields import Reply, Request, for_student, limit

MAX_ROWS, MAX_COLUMNS = 10, 12
MAX_DIGITS = 24
MAX_SIZE = 5
MAX_NUMBER = 999_999
MAX_STEPS = 60
REDUCED = ("solve", "no-solution", "many-solutions", "any-system", "inverse")  # By row operations.
OPERATION = re.compile(r"(swap|add|subtract|multiply|divide) ([1-9]) ([1-9])(?: (.*))?")


def topics(request: Request) -> Reply:
    """The titles of what can be practised, and of what can be solved."""
    return {
        "practise": {name: topic.title for name, topic in TOPICS.items() if topic.exercise},
        "solve": {name: topic.title for name, topic in TOPICS.items() if topic.explain},
    }


def solve(request: Request) -> Reply:
    """Work through the request's `matrix` by its `topic`, and give the steps and their LaTeX."""
    name = request.choice("topic", WORKED)
    text = request.text("matrix")
    _small_matrix(text)
    solution = explain_text(name, text)
    return {"blocks": solution.data(), "latex": solution.latex()}


def practise(request: Request) -> Reply:
    """Set an exercise, and mark the student's work on it.

    Args:
        request: The `topic`, `size` and `number` of the exercise, and the `steps`. An answer is in
            `answer` or, if it has several parts, in `part1`, `part2` and so on. `checked` asks for
            its verdict. `solution` asks for the worked solution, and so do any `hints`, which the
            page takes from it.

    Returns:
        The question, the steps, each part's form and reading, and whatever else was asked for.
    """
    name = RENAMED_TOPICS.get(request.text("topic")) or request.choice("topic", EXERCISES)
    size = request.whole("size", 2, MAX_SIZE)
    number = request.whole("number", 0, MAX_NUMBER)
    exercise = EXERCISES[name](size, number)
    hints = request.whole("hints", 0, 999)
    boxes = ["answer"] if len(exercise.parts) == 1 else ["part1", "part2", "part3", "part4"]
    texts = dict(zip(exercise.parts, map(request.text, boxes)))
    parts = [_echo(exercise, part, box, texts[part]) for part, box in zip(exercise.parts, boxes)]
    reply: Reply = {"topic": name, "question": exercise.data(), "parts": parts}
    if name in REDUCED:
        reply["work"] = Reduction(exercise, request.text("steps")).data()
    if request.text("checked"):  # An older link holds even an answer of several parts as one text.
        verdict = exercise.check(request.text("answer") or texts)
        reply["verdict"] = _verdict(verdict)
        for part, echo in zip(exercise.parts, parts):  # Some doubts arise only in the marking.
            if texts[part].strip() and part in verdict.unreadable_parts:
                echo.pop("read", None)
                echo["fault"] = for_student(verdict.unreadable_parts[part])
    if hints or request.text("solution"):
        reply["solution"] = exercise.solution.data()
    return reply


def _echo(exercise: Exercise, part: str, box: str, text: str) -> Reply:
    """The form that one box takes, and how its text is read or why it cannot be."""
    echo: Reply = {"name": part, "box": box, "form": exercise.form(part)}
    try:
        return echo | {"read": exercise.read(part, text).data()}
    except PureRegressError as error:
        return echo | {"fault": for_student(error)}


class Reduction:
    """The student's matrices, starting from the exercise's own [A | b] or [A | I].

    They stop before any step that cannot be made, and `fault` then says why it cannot.
    """

    def __init__(self, exercise: Exercise, steps: str) -> None:
        self.bar = exercise.matrix.shape[1]
        self.matrices = [exercise.solution.start]
        self.labels = [Sentence("The start")]
        self.fault = ""
        try:
            for step in filter(None, steps.split("\n")):
                self._add(step)
        except PureRegressError as error:
            self.fault = for_student(error)

    def _add(self, step: str) -> None:
        limit(len(self.matrices), MAX_STEPS, "steps")
        rows, columns = self.matrices[0].shape
        if step.startswith("matrix "):
            label = Sentence("As you typed it")
            matrix = _small_matrix(step.removeprefix("matrix "))
        else:
            operation = _operation(step, rows)
            label = Sentence(notation.operation(operation))
            matrix = _with_few_digits(apply_operation(operation, self.matrices[-1]))
        if matrix.shape != (rows, columns):
            raise PureRegressError(f"the matrix must keep {rows} rows and {columns} columns")
        self.labels.append(label)
        self.matrices.append(matrix)

    def data(self) -> Reply:
        """The history, the last matrix as text, the marker's verdict, and the step to suggest."""
        history = [
            {"label": label.data(), "matrix": Display(matrix.rows, self.bar).data()}
            for label, matrix in zip(self.labels, self.matrices)
        ]
        texts = [as_text(matrix.rows, self.bar) for matrix in self.matrices]
        verdict = check_work(texts)
        work: Reply = {
            "history": history,
            "text": texts[-1],
            "verdict": _verdict(verdict),
            "in_doubt": len(texts) - 1 in verdict.doubts,  # The last step may hold a slip.
            "fault": self.fault,
        }
        if ahead := Elimination(self.matrices[-1], self.bar).operations:
            work["next"] = {"name": ahead[0][0], "formula": notation.operation(ahead[0]).data()}
        return work


def _operation(step: str, rows: int) -> Step:
    """Read a row operation. Adding and multiplying become subtracting and dividing."""
    found = OPERATION.fullmatch(step)
    if not found or max(int(found[2]), int(found[3])) > rows:
        raise PureRegressError(f"{step[:40]!r} is not an operation on {rows} rows")
    name = found[1]
    i = int(found[2]) - 1
    j = int(found[3]) - 1
    scales = name in ("multiply", "divide")
    if i == j and not scales:
        raise PureRegressError("choose two different rows")
    if name == "swap":
        return name, i, j, 0
    c = read_number("1" if found[4] is None else found[4])  # Older links leave out a factor of 1.
    if not c:
        raise PureRegressError("the factor cannot be 0")
    _with_few_digits(Matrix([[c]]))
    if scales:
        return "divide", i, i, c if name == "divide" else 1 / c
    return "subtract", i, j, c if name == "subtract" else -c


def _verdict(verdict: Verdict) -> Reply:
    flags = {"ok": verdict.ok, "readable": verdict.readable, "finished": verdict.finished}
    return {**flags, "message": for_student(repr(verdict))}


def _small_matrix(text: str) -> Matrix:
    """Read a matrix, as Solve does. Refuse it if it would be slow to work through."""
    rows, _ = parse_matrix(text)
    limit(len(rows), MAX_ROWS, "rows")
    limit(max(map(len, rows)), MAX_COLUMNS, "columns")
    return _with_few_digits(simplified(rows))


def _with_few_digits(A: Matrix) -> Matrix:
    """Return A, unless its entries are too long when written over a common denominator."""
    entries = [entry for row in A for entry in row]
    common = math.lcm(*(entry.denominator for entry in entries))
    longest = int(common * max(1, *map(abs, entries)))
    limit(int(math.log10(longest)) + 1, MAX_DIGITS, "digits, over a common denominator,")
    return A
