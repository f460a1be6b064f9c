"""Work out the right answer to an input exactly, and compare a student's answer with it.

The student's file has its own Matrix and Vector classes, so values are copied to and from them.
"""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from types import ModuleType
from typing import Any

from .. import textbook
from .mistakes import MISTAKES
from .steps import STEPS, Case, cases, largest

Number = Callable[[Any], object]  # Turns a number into one of another type.


def copied(value: Any, old: ModuleType, new: ModuleType, number: Number = lambda x: x) -> Any:
    """A copy in the classes of `new`, not `old`, with `number` applied to entries and floats."""
    if isinstance(value, old.Matrix):
        return new.Matrix([list(map(number, row)) for row in value.rows])
    if isinstance(value, old.Vector):
        return new.Vector(list(map(number, value)))
    if isinstance(value, dict):
        return {name: copied(inner, old, new, number) for name, inner in value.items()}
    if isinstance(value, (list, tuple)):
        return [copied(inner, old, new, number) for inner in value]
    return number(value) if isinstance(value, (float, Fraction)) else value


def solved_cases(step: str) -> list[tuple[Case, object]]:
    """Each input of the step with its exact answer. One that has no answer is left out."""
    solved, names = [], {**vars(textbook), "pivot_row": largest}
    for case in cases(step):
        exact = copied(case, textbook, textbook, Fraction)
        with suppress(ValueError):
            solved.append((case, eval(STEPS[step][1], names, exact)))
    return solved


def agrees(got: object, want: Any) -> bool:
    """Whether the answer has the right type and shape, and the right numbers but for rounding."""
    if isinstance(want, set):
        return isinstance(got, int) and got in want
    if isinstance(want, textbook.Matrix):
        return isinstance(got, textbook.Matrix) and agrees(got.rows, want.rows)
    if isinstance(want, (list, textbook.Vector)):
        return isinstance(got, type(want)) and len(got) == len(want) and all(map(agrees, got, want))
    return isinstance(got, (int, float, Fraction)) and abs(got - want) <= 1e-8 * (1 + abs(want))


def difference(got: object, want: object) -> str:
    """What was expected and what came, as two lines of text."""
    plain = copied(want, textbook, textbook, lambda x: int(x) if x == int(x) else float(x))
    expected = " or ".join(map(str, want)) if isinstance(want, set) else plain
    return f"Expected: {expected}\nGot:      {got!r:.400}, of type {type(got).__name__}"


def usual_mistake(step: str, results: list[tuple[Case, object, object]]) -> str:
    """A line on the first mistake that explains all the (input, right answer, answer), if any."""

    def explains(predict: Callable[..., object], case: Case, want: object, got: object) -> bool:
        try:
            predicted = predict(**copied(case, textbook, textbook, Fraction))
        except ValueError:
            return True
        return predicted is False or agrees(got, want if predicted is True else predicted)

    for predict in MISTAKES.get(step, []):
        if all(explains(predict, *result) for result in results):
            return f"{predict.__doc__}\n"
    return ""
