"""A system to solve, with one solution, none, or a family of them."""

from __future__ import annotations

from typing import Any

from ..core.matrix import Matrix
from ..errors import PureRegressError
from .answers import read_directions, read_vector, require, require_basis
from .document import Block, Math, Sentence
from .exercises import Draw, Exercise, has_no_empty_line, has_no_twin_rows
from .families import read_family, says_no_solution
from .notation import equal, formula, vector
from .systems import contradiction, explain_solve, family
from .working import Working, column, named

SOLUTIONS = ("one", "none", "many")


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
        if not has_no_twin_rows(A):
            continue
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
    if answer is None or (isinstance(answer, str) and says_no_solution(answer)):
        require(exercise.solution.result is None, "elimination leads to no contradiction")
        return
    point, directions = read_family(answer, len(A))
    x = read_vector(point, len(A))
    for i, (left, right) in enumerate(zip(A @ x, exercise.b), 1):
        require(left == right, f"your x does not satisfy equation {i}")
    free = read_directions(directions, len(A), "the null space")
    require(free or not A.null_space(), "that is a solution, but it is not the only one")
    require_basis(free, A.null_space(), "the null space")
