"""Run a student's file, and mark each step alone. This is the program of a separate process.

The student's code may end the process at any moment, or never return. So before each call we record
what to report if nothing more is heard, and a timer ends the process when a task takes too long.
"""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from traceback import walk_tb
from types import ModuleType

from .. import textbook
from .answers import agrees, copied, difference, solved_cases
from .guards import confine
from .inputs import cases
from .loading import load
from .mistakes import usual_mistake
from .own_work import borrowed_calls
from .results import RAISED, Mark, Marks, failure
from .steps import STEPS, place
from .time_limit import TimeLimit

SECONDS = 3  # Of CPU time, for each statement of the file and for each step.
EXPERIMENT_SECONDS = 60
CHANGED = "It changed an argument, which its caller may still need. Work on a copy."
BORROWED = "It leaves the work to {}. A step counts only if your own file does the work."
CIRCLE = "These steps call each other without end, so none of them does the work: {}."
TOGETHER = "Each step is right alone, but together they fail on the diabetes data."

# The experiment, which fits real data once all the steps are right.
Data = tuple[list[list[float]], list[float]]  # The rows of Φ, and y.
ALPHA = 0.1
RATE = 1.5
EPOCHS = 200
DUAL_ROWS = 50  # The dual inverts an N × N matrix, which is slow for all 353 patients.


def stand_in(step: str, student: ModuleType) -> object:
    """The textbook's own function, made to take and return the student's Matrix and Vector."""
    original = getattr(*place(step, textbook))

    def call(*arguments: object, **keywords: object) -> object:
        given, named = copied([arguments, keywords], student, textbook)
        return copied(getattr(original, "fget", original)(*given, **named), textbook, student)

    return property(call) if isinstance(original, property) else call


def use(own: dict[str, object], student: ModuleType) -> None:
    """Put the student's `own` functions in place for their steps, and stand-ins for the others."""
    for step in STEPS:
        setattr(*place(step, student), own[step] if step in own else stand_in(step, student))


def answer(step: str, given: dict[str, object], student: ModuleType) -> object:
    """What the step's function returns for these arguments, in the textbook's classes."""
    return copied(eval(STEPS[step][1], vars(student), given), student, textbook)


def marks_of_step(step: str, key: str, student: ModuleType, borrowed: list[str]) -> Iterator[Mark]:
    """Try the step on each input. A "running" mark comes before each call, and the result last."""
    name, expression = STEPS[step]
    results = []
    failures = []
    for case, want in solved_cases(step, key):
        values = "".join(f"\n    {variable} = {value!r:.400}" for variable, value in case.items())
        context = f"Tried {expression} with{values}"
        yield Mark("running", context)
        try:
            given = copied(case, textbook, student)
            before = repr(copied(given, student, textbook))
            got = answer(step, given, student)
            if repr(copied(given, student, textbook)) != before:
                yield Mark("wrong", f"{CHANGED}\n{context}")
                return
            if isinstance(got, Exception) or not agrees(got, want):  # It must `raise` an error.
                failures.append(Mark("wrong", f"{context}\n{difference(got, want)}"))
        except NotImplementedError:
            yield Mark("not yet written", f"Write the body of {name}. Its docstring says how.")
            return
        except BaseException as error:
            got = error
            if not agrees(error, want):
                failures.append(failure(context, error))
        if borrowed:
            yield Mark("wrong", BORROWED.format(borrowed[0]))
            return
        results.append((case, want, got))
    if failures:
        first = failures[0]
        yield Mark("wrong", usual_mistake(step, results) + first.output, first.lines, first.missing)
    else:
        yield Mark("right")


def marks_alone(step: str, key: str, function: object, student: ModuleType) -> Iterator[Mark]:
    """Mark the student's `function` for this step, with stand-ins for all the others."""
    home = getattr(getattr(function, "fget", function), "__module__", None)
    if function is None or home == "pureregress.textbook":
        text = f"{STEPS[step][0]} is missing: the file does not define it."
        yield Mark("wrong", text, missing=STEPS[step][0])
        return
    use({step: function}, student)
    with borrowed_calls(student) as borrowed:
        yield from marks_of_step(step, key, student, borrowed)


def is_right_beside(
    right: dict[str, object], step: str, key: str, function: object, student: ModuleType
) -> bool:
    """Whether the student's `function` passes this step beside their own steps that are `right`.

    Those may accept more than the stand-ins do, such as plain lists or a further argument.
    """
    use({**right, step: function}, student)
    with borrowed_calls(student) as borrowed:
        *_, mark = marks_of_step(step, key, student, borrowed)
    return mark.status == "right"


def marks_of_circles(right: dict[str, object], student: ModuleType) -> Marks:
    """Fail steps that are `right` alone only because each leaves the work to the next."""
    codes = {getattr(getattr(f, "fget", f), "__code__", None): step for step, f in right.items()}
    for step in list(right):
        for case in cases(step)[:20]:
            use(right, student)
            try:
                answer(step, copied(case, textbook, student), student)
            except RecursionError as error:
                calls = Counter(frame.f_code for frame, _ in walk_tb(error.__traceback__))
                circle = [codes[code] for code in codes if code and calls[code] > 2]
                for member in circle:
                    del right[member]
                    yield member, Mark("wrong", CIRCLE.format(", ".join(circle)))
            except BaseException:  # Any other error belongs to a step, and was judged there.
                continue


def fitted_weights(mine: ModuleType, rows: list[list[float]], targets: list[float]) -> object:
    """The experiment: weights from the student's normal equation, ridge, descent and dual."""
    Phi = mine.Matrix(rows)
    y = mine.Vector(targets)
    few = mine.Matrix(rows[:DUAL_ROWS])
    K = mine.kernel_matrix(lambda x, z: x @ z, few, few)
    weights = [
        mine.normal_equation(Phi, y),
        mine.ridge(Phi, y, ALPHA),
        mine.gradient_descent(Phi, y, learning_rate=RATE, epochs=EPOCHS),
        few.T @ mine.dual(K, mine.Vector(targets[:DUAL_ROWS]), ALPHA),
    ]
    return [list(map(float, w)) for w in weights]


def marks(
    source: str,
    skip: list[str],
    tasks: list[str],
    right: list[str],
    raised: list[str],
    keys: dict[str, str],
    data: Data,
) -> Marks:
    """Load the source, and do each task: a step, "second tries", "circles" or "experiment".

    Args:
        source: The student's code.
        skip: The statements that failed in an earlier process.
        tasks: The tasks that are left.
        right: The steps that an earlier process found right.
        raised: The steps that raised an exception in an earlier process.
        keys: The answer key of each step that may be tried.
        data: The data for the experiment.
    """
    student = sys.modules["student"] = ModuleType("student")
    student.__file__ = os.path.abspath("student.py")
    yield from load(source, student, skip)
    own = {step: getattr(*place(step, student), None) for step in STEPS}
    for task in tasks:
        yield task, Mark("running", TOGETHER if task == "experiment" else "")
        try:
            if task == "experiment":
                yield task, Mark("right", json.dumps(fitted_weights(student, *data)))
            elif task == "second tries":
                for step in raised:
                    passed = {other: own[other] for other in right}
                    if is_right_beside(passed, step, keys[step], own[step], student):
                        right.append(step)
                        yield step, Mark("right")
                yield task, Mark("right")
            elif task == "circles":
                yield from marks_of_circles({step: own[step] for step in right}, student)
                yield task, Mark("right")
            else:
                for mark in marks_alone(task, keys[task], own[task], student):
                    yield task, mark
                if mark.status == "right":
                    right.append(task)
                elif RAISED in mark.output:
                    raised.append(task)
        except BaseException as error:
            yield task, failure(TOGETHER if task == "experiment" else "", error)


def main() -> None:
    """Do the job that standard input describes, and write each mark to a file at once."""
    job = json.load(sys.stdin)
    with open("marks", "wb", buffering=0) as report, open("stack", "wb") as stack:
        os.chdir("empty")
        confine(os.getcwd())
        limit = TimeLimit(stack)
        timed = None
        for task, mark in marks(**job):
            report.write(json.dumps([task, mark]).encode() + b"\n")
            if task != timed:
                timed = task
                limit.restart(EXPERIMENT_SECONDS if task == "experiment" else SECONDS)
                sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    os._exit(0)  # Python would wait for any thread that the student started.


if __name__ == "__main__":
    main()
