"""Run a student's file, and mark each step alone. This is the program of a separate process.

The student's code may end the process at any moment, or never return. So before each call we record
what to report if nothing more is heard, and a timer ends the process when a step takes too long.
"""

import __future__

import faulthandler
import json
import os
import sys
import traceback
from collections.abc import Iterator
from types import ModuleType
from typing import NamedTuple

from .. import textbook
from .mistakes import usual_mistake
from .steps import STEPS, agrees, copied, solved_cases

SECONDS = 3  # For loading the file, and for each step. A right step takes a few hundredths.
EXPERIMENT_SECONDS = 60
STUDENT = "<student>"  # The name of the student's file in tracebacks.
CHANGED = "It changed an argument, which its caller may still need. Work on a copy."
LOADING = 'The file did not load. Put any trial code under `if __name__ == "__main__":`.'
TOGETHER = "Each step is right alone, but together they fail on the diabetes data."

# The experiment, which fits real data once all the steps are right.
Data = tuple[list[list[float]], list[float]]  # The rows of Φ, and y.
ALPHA, RATE, EPOCHS = 0.1, 1.5, 200
DUAL_ROWS = 50  # The dual inverts an N × N matrix, which is slow for all 353 patients.


class Mark(NamedTuple):
    """The result of a step, with an explanation unless it is right."""

    status: str  # "right", "wrong", "not yet written", or "running" while there is no result.
    output: str = ""
    lines: tuple[int, ...] = ()  # The student's lines that led to an error, the innermost first.


class MissingClass:
    """Takes the place of a deleted class, so that only the steps that use the class fail."""

    def __init__(self, *_: object) -> None:
        raise NameError(f"the file does not define the class {type(self).__name__}")


def difference(got: object, want: object) -> str:
    """What was expected and what came, as two lines of text."""
    plain = copied(want, textbook, textbook, lambda x: int(x) if x == int(x) else float(x))
    expected = " or ".join(map(str, want)) if isinstance(want, set) else plain
    return f"Expected: {expected}\nGot:      {got!r:.400}, of type {type(got).__name__}"


def failure(context: str, error: BaseException) -> Mark:
    """The mark for an exception. Of the traceback, it keeps only the student's lines."""
    if isinstance(error, SyntaxError) and error.filename == STUDENT:
        return Mark("wrong", f"The file has a syntax error: {error.msg}", (error.lineno or 1,))
    frames = traceback.walk_tb(error.__traceback__)
    lines = tuple(line for frame, line in frames if frame.f_code.co_filename == STUDENT)
    text = f"It raised {type(error).__name__}: {error!s:.300}"
    if isinstance(error, (EOFError, SystemExit)):
        text = "It called input() or exit(). Code that is marked must just return its answer."
    return Mark("wrong", f"{context}\n{text}", lines[::-1])


def place(name: str, module: ModuleType) -> tuple[object, str]:
    """The class or module that holds a function such as "Matrix.T", and its name there."""
    owner, _, attribute = name.rpartition(".")
    return getattr(module, owner) if owner else module, attribute


def stand_in(name: str, student: ModuleType) -> object:
    """The textbook's own function, made to take and return the student's Matrix and Vector."""
    original = getattr(*place(name, textbook))

    def call(*arguments: object, **keywords: object) -> object:
        given, named = copied([arguments, keywords], student, textbook)
        return copied(getattr(original, "fget", original)(*given, **named), textbook, student)

    return property(call) if isinstance(original, property) else call


def marks_of_step(step: str, student: ModuleType) -> Iterator[Mark]:
    """Try the step on each input. A "running" mark comes before each call, and the result last."""
    (name, expression), results, failures = STEPS[step], [], []
    for case, want in solved_cases(step):
        context = f"Tried {expression} with" + "".join(f"\n    {k} = {v}" for k, v in case.items())
        yield Mark("running", context)
        try:
            given = copied(case, textbook, student)
            got = copied(eval(expression, vars(student), given), student, textbook)
            if repr(copied(given, student, textbook)) != repr(case):
                yield Mark("wrong", f"{CHANGED}\n{context}")
                return
            if not agrees(got, want):
                failures.append(Mark("wrong", f"{context}\n{difference(got, want)}"))
        except NotImplementedError:
            yield Mark("not yet written", f"Write the body of {name}. Its docstring says how.")
            return
        except BaseException as error:
            got = error
            failures.append(failure(context, error))
        results.append((case, want, got))
    if failures:
        yield Mark("wrong", usual_mistake(step, results) + failures[0].output, failures[0].lines)
    else:
        yield Mark("right")


def marks_alone(step: str, student: ModuleType, own: dict[str, object]) -> Iterator[Mark]:
    """Mark the student's `own` function for this step, with stand-ins for all the others."""
    name = STEPS[step][0]
    for other in own:
        setattr(*place(other, student), own[name] if other == name else stand_in(other, student))
    home = getattr(getattr(own[name], "fget", own[name]), "__module__", None)
    if own[name] is None or home == "pureregress.textbook":
        yield Mark("wrong", f"{name} is missing: the file does not define it.")
    else:
        yield from marks_of_step(step, student)


def fitted_weights(mine: ModuleType, rows: list[list[float]], targets: list[float]) -> object:
    """The experiment: weights from the student's normal equation, ridge, descent and dual."""
    Phi, y = mine.Matrix(rows), mine.Vector(targets)
    few = mine.Matrix(rows[:DUAL_ROWS])
    K = mine.kernel_matrix(lambda x, z: x @ z, few, few)
    weights = [
        mine.normal_equation(Phi, y),
        mine.ridge(Phi, y, ALPHA),
        mine.gradient_descent(Phi, y, learning_rate=RATE, epochs=EPOCHS),
        few.T @ mine.dual(K, mine.Vector(targets[:DUAL_ROWS]), ALPHA),
    ]
    return [list(map(float, w)) for w in weights]


def marks(path: str, source: str, tasks: list[str], data: Data) -> Iterator[tuple[str, Mark]]:
    """Load the file, and then mark each task, which is a step or "experiment"."""
    student = sys.modules["student"] = ModuleType("student")
    student.__file__, task = path, "loading"
    try:
        yield task, Mark("running", LOADING)
        os.chdir(os.path.dirname(path))
        sys.path.append(os.getcwd())  # The student may keep helpers in files nearby.
        # Annotations are left unevaluated, since they may name a class that was deleted.
        exec(compile(source, STUDENT, "exec", __future__.annotations.compiler_flag), vars(student))
        for name in "Vector", "Matrix":
            vars(student).setdefault(name, type(name, (MissingClass,), {}))
        own = {name: getattr(*place(name, student), None) for name, _ in STEPS.values()}
        for task in tasks:
            if task in STEPS:
                yield from ((task, mark) for mark in marks_alone(task, student, own))
            else:
                yield task, Mark("running", TOGETHER)
                yield task, Mark("right", json.dumps(fitted_weights(student, *data)))
    except BaseException as error:
        yield task, failure(TOGETHER if task == "experiment" else LOADING, error)


def main() -> None:
    """Do the job that standard input describes, and write each mark to a file at once."""
    with open("marks", "wb", buffering=0) as report, open("stack", "wb") as stack:
        timed = None
        for task, mark in marks(**json.load(sys.stdin)):
            report.write(json.dumps([task, mark]).encode() + b"\n")
            if task != timed:  # The timer is not Python code, so a student cannot catch it.
                timed, seconds = task, EXPERIMENT_SECONDS if task == "experiment" else SECONDS
                faulthandler.dump_traceback_later(seconds, exit=True, file=stack)
                sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
        # Python would wait for any thread that the student started.
        faulthandler.dump_traceback_later(0.1, exit=True, file=stack)


if __name__ == "__main__":
    main()
