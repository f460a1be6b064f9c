"""The right answer to each input, and its comparison with a student's.

The right answers come from textbook.py, run on Fractions so that nothing is rounded.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache
from numbers import Real
from types import ModuleType
from typing import Any

from .. import textbook
from ..textbook import Matrix, Vector
from .inputs import SINGULAR, Case, cases
from .steps import STEPS

Number = Callable[[Any], object]  # Turns a number into one of another type.
TOLERANCE = 1e-8
REFUSAL = "ValueError"  # The right answer where a pivot is 0.
MOST_EXACT_EPOCHS = 30  # Fractions grow with each epoch, so a longer descent is left in floats.


def right_answer(step: str, case: Case) -> object:
    """The exact answer of the `step` for this input, or None if it is not fair to ask for one."""
    if step == "gauss-jordan" and case in SINGULAR:
        return REFUSAL
    expression = STEPS[step][1]
    try:
        want = eval(expression, {**vars(textbook), "pivot_row": largest}, exact(case))
        in_floats = eval(expression, {**vars(textbook), **case})
    except ValueError:
        return None
    # A right formula must pass however it rounds, so the textbook's must pass with room to spare.
    return want if agrees(in_floats, want, TOLERANCE / 10_000) else None


@cache
def answer_key(step: str) -> str:
    """The right answers of the `step` as text, so that one calculation serves a whole class."""
    answers = [right_answer(step, case) for case in cases(step)]
    return repr(copied(answers, textbook, textbook, _short))


def solved_cases(step: str, key: str) -> list[tuple[Case, object]]:
    """Each input of the `step` that has an answer, with that answer from the `key`."""
    answers = eval(key, {"Matrix": Matrix, "Vector": Vector})
    return [(case, want) for case, want in zip(cases(step), answers) if want is not None]


def largest(rows: list[Vector], k: int) -> set[object]:
    """Every right answer of `pivot_row`: rows may be tied. A column of zeros may be refused too."""
    size = max(abs(row[k]) for row in rows[k:])
    tied: set[object] = {i for i in range(k, len(rows)) if abs(rows[i][k]) == size}
    return tied if size else tied | {REFUSAL}


def copied(value: Any, old: ModuleType, new: ModuleType, number: Number = lambda x: x) -> Any:
    """A copy in the classes of `new`, not `old`, with `number` applied to entries and floats.

    The student's file has its own Matrix and Vector, so values are copied to and from those.
    """
    if isinstance(value, old.Matrix):
        return new.Matrix([list(map(number, row)) for row in value.rows])
    if isinstance(value, old.Vector):
        return new.Vector(list(map(number, value)))
    if isinstance(value, dict):
        return {name: copied(inner, old, new, number) for name, inner in value.items()}
    if isinstance(value, (list, tuple)):
        items = [copied(inner, old, new, number) for inner in value]
        return items if isinstance(value, list) else tuple(items)
    return number(value) if isinstance(value, (float, Fraction)) else value


def exact(case: Any) -> Any:
    """The input in Fractions. A decimal is read as it prints, so 0.1 becomes 1/10."""
    if case.get("settings", {}).get("epochs", 0) > MOST_EXACT_EPOCHS:
        return dict(case)
    return copied(case, textbook, textbook, lambda x: Fraction(str(x)))


def numbers(value: Any) -> Iterator[Any]:
    """The numbers in a Matrix, a Vector, a list or a tuple."""
    if isinstance(value, (Matrix, Vector, list, tuple)):
        for part in value.rows if isinstance(value, Matrix) else value:
            yield from numbers(part)
    else:
        yield value


def kind(value: object) -> str:
    """The type of an answer, in words.

    >>> kind([Vector([1, 2])]), kind([[1, 2]]), kind(Fraction(1, 2))
    ('a list of Vectors', 'a list of lists', 'a number')
    """
    if isinstance(value, (Real, Decimal)):
        return "a number"
    if isinstance(value, (list, tuple)) and value:
        inner = next((item for item in value if not isinstance(item, Vector)), value[0])
        name = "number" if kind(inner) == "a number" else type(inner).__name__
        return f"a {type(value).__name__} of {name}s"
    return "None" if value is None else f"a {type(value).__name__}"


def agrees(got: Any, want: Any, tolerance: float = TOLERANCE) -> bool:
    """Whether the answer has the right type and shape, and the right numbers but for rounding."""
    if want == REFUSAL:
        return isinstance(got, ValueError)
    if isinstance(want, set):
        if isinstance(got, ValueError):
            return REFUSAL in want
        return kind(got) == "a number" and got in want
    if not _same_form(got, want):
        return False
    # The columns of [I | X] may differ greatly in size, so each is judged by its own.
    is_rows = kind(want) == "a list of Vectors"
    parts = zip(zip(*got), zip(*want)) if is_rows else [(got, want)]
    return all(_close(list(numbers(a)), list(numbers(b)), tolerance) for a, b in parts)


def _same_form(got: Any, want: Any) -> bool:
    if isinstance(want, Matrix):
        return isinstance(got, Matrix) and _same_form(got.rows, want.rows)
    if isinstance(want, (list, Vector)):
        fits = isinstance(got, (list, tuple) if isinstance(want, list) else Vector)
        return fits and len(got) == len(want) and all(map(_same_form, got, want))
    return kind(got) == "a number"


def _close(got: list[float], want: list[float], tolerance: float) -> bool:
    # An entry near 0 may err by a share of 1, or of the largest entry if all of them are small.
    scale = min(max(map(abs, want)), 1) or 1
    return all(abs(float(a) - b) <= tolerance * (scale + abs(b)) for a, b in zip(got, want))


def difference(got: object, want: object) -> str:
    """What was expected and what came, and a remark if their types differ."""
    if want == REFUSAL:
        text = f"Expected: ValueError, because a pivot is 0\nGot:      {got!r:.400}"
        return f"{text}\nWrite `raise`, not `return`." if isinstance(got, Exception) else text
    expected = " or ".join(sorted(map(str, want))) if isinstance(want, set) else repr(want)
    text = f"Expected: {expected:.400}\nGot:      {got!r:.400}"
    wanted = "a number" if isinstance(want, set) else kind(want)
    if got is None:
        return f"{text}\nIt must return {wanted}. Is a `return` missing?"
    if kind(got).replace("a tuple", "a list") != wanted:
        return f"{text}\nIt must return {wanted}, but it returned {kind(got)}."
    return text


def _short(x: float) -> float:
    """The number in a form that is easy to read."""
    return int(x) if x == int(x) and abs(x) < 1e15 else float(x)
