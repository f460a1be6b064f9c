"""A system to solve, with one solution, none, or a family of them."""

from __future__ import annotations

import re
import unicodedata
from typing import Any

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.kinds import is_sequence, sequence
from .answers import read_directions, read_sum, read_vector, require, require_basis
from .document import Block, Math, Sentence
from .exercises import Draw, Exercise, has_no_empty_line
from .notation import equal, formula, vector
from .reading import split_rows
from .systems import contradiction, explain_solve, family
from .working import Working, column, named

SOLUTIONS = ("one", "none", "many")
NO_SOLUTION = re.compile(r"(there (is|are) )?(none|no solutions?|inconsistent|∅)\.?", re.IGNORECASE)
UNKNOWN = re.compile(r"([xyzw])_?(\d{0,2})\s*=([^,;\n]+)")
TERM = re.compile(r"([^()]*)\(([^()]*)\)")  # + t(−2, 1)


def system_exercise(n: int = 3, seed: int = 0, *, solutions: str = "one") -> Exercise:
    """n equations in n unknowns, with "one" solution, "none" or "many".

    The result of a system with many is one solution, and a list of directions to go from it.

    >>> exercise = system_exercise(2)
    >>> exercise.matrix @ exercise.solution.result == exercise.b
    True
    """
    if solutions not in SOLUTIONS:
        raise PureRegressError(f"solutions must be one of {SOLUTIONS}, not {solutions!r}")
    singular = solutions != "one"
    draw = Draw(n, seed, small=20, least=1 + singular)
    while True:
        A = draw.matrix([1, 1, -1, 2, -2, 3], singular)
        b = A @ draw.vector(draw.n, [-4, -3, -2, -1, 1, 2, 3, 4, 5])
        if solutions == "none":  # A step off the column space.
            b += Matrix.identity(draw.n)[-1] * draw.choice([-3, -2, -1, 1, 2, 3])
        solution = explain_solve(A, b)
        if draw.suits(solution, steps=draw.n) and has_no_empty_line(A) and any(b):
            work = Working(solution.start, draw.n)
            if (contradiction(work) is None) != (solutions == "none"):
                break
    answer: str | Math = "No solution"
    if solutions == "one":
        answer = equal("x", vector(solution.result))
    elif solutions == "many":
        solution.result = work.particular(), work.null_space()
        answer = equal("x", family(*solution.result))
    question: list[Block] = [Sentence("Solve ", formula("Ax = b"), "."), named("A", A)]
    return Exercise([*question, column(formula("b"), b)], A, solution, [answer], _mark, b=b)


def _mark(exercise: Exercise, answer: Any) -> None:
    A = Matrix.exact(exercise.matrix)
    if answer is None or (isinstance(answer, str) and NO_SOLUTION.fullmatch(answer.strip())):
        require(exercise.solution.result is None, "elimination leads to no contradiction")
        return
    point, directions = _read_family(answer, len(A))
    x = read_vector(point, len(A))
    for i, (left, right) in enumerate(zip(A @ x, exercise.b), 1):
        require(left == right, f"your x does not satisfy equation {i}")
    free = read_directions(directions, len(A), "the null space")
    require(free or not A.null_space(), "that is a solution, but it is not the only one")
    require_basis(free, A.null_space(), "the null space")


def _read_family(answer: Any, n: int) -> tuple[Any, Any]:
    """A point and its directions, from a pair, from rows with the point first, or a formula."""
    if isinstance(answer, str):
        text = _right_sides(answer).replace("[", "(").replace("]", ")").strip()
        if re.search(r"[a-z]", text):
            return _read_formula(text, n)
        answer = split_rows(text.replace("(", "[").replace(")", "]"))[0]
    items = sequence(answer, "it") if is_sequence(answer) else [answer]
    if len(items) < 2 or not is_sequence(items[0]) or len(sequence(items[0], "it")) == 1:
        return answer, []
    return items[0], items[1] if len(items) == 2 else items[1:]


def _right_sides(text: str) -> str:
    """What x is said to be, as a whole or one unknown at a time, as in x₁ = 3, x₂ = 0."""
    text = re.sub(r"(,?\s*\b(where|for)\b.*|\.\s*)$", "", text)
    unknowns = UNKNOWN.findall(unicodedata.normalize("NFKC", text))
    if len(unknowns) < 2:
        return text.rpartition("=")[2]
    unknowns.sort(key=lambda found: ("xyzw".index(found[0]), int(found[1] or 0)))
    return ", ".join(value for _, _, value in unknowns)


def _read_formula(text: str, n: int) -> tuple[Vector, list[Vector]]:
    """(3, 0) + t(−2, 1), or (3 − 2t, t)."""
    text = text if "(" in text else f"({text})"
    if TERM.sub("", text):
        raise PureRegressError("write x as in (3, 0), (3, 0) + t(-2, 1) or (3 - 2t, t)")
    parts: dict[str, list[Any]] = {"": [0] * n}
    for outside, inside in TERM.findall(text):
        factors = read_sum(outside.rstrip("* ") if outside.strip("+-− ") else outside + "1")
        entries = re.split(r"[,;]", inside) if re.search(r"[,;]", inside) else inside.split()
        require(len(entries) == n, f"each vector needs {n} entries")
        for j, entry in enumerate(map(read_sum, entries)):
            for a, b in ((a, b) for a in factors for b in entry):
                require(not (a and b), "a family has no product of two free numbers")
                parts.setdefault(a + b, [0] * n)[j] += factors[a] * entry[b]
    point, *directions = map(Vector, parts.values())
    return point, directions
