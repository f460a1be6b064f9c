"""Linear systems and reduced forms: their worked solutions, and the exercise of solving one."""

from __future__ import annotations

from collections.abc import Iterable

from ...core.elimination import warn_of_doubtful_rank
from ...core.matrix import Matrix
from ...core.modular import independent_columns
from ...core.vector import Vector
from ...errors import PrecisionWarning, PureRegressError, warn
from ...scalars.argument_checks import flag, whole
from ...scalars.number_types import is_fraction
from ...scalars.type_aliases import Number
from ..elimination import Elimination, Explanation, augmented
from ..exercises import Exercise, Words
from ..marking.comparisons import dot_equals, is_in_span, require_spanning
from ..marking.verdict import require
from ..pages import notation
from ..pages.document import Block, Math
from ..pages.forms import vector_forms
from ..pages.notation import (
    column,
    combination,
    equal,
    formula,
    indexed,
    listed,
    named,
    say,
    scalar,
    vector,
)
from ..random_problems import Draw, has_no_proportional_rows, has_no_zero_line
from ..reading.matrix_input import given_problem, given_system
from ..reading.rounded_entries import has_unknown_noise, simplified
from ..reading.solution_sets import Family, read_solutions
from ..rounding_warnings import check_digits, warn_of_lost_pivot

SOLUTIONS = ("one", "none", "many")


def explain_solve(
    A: object, b: object, pivoting: str | None = None, *, back_substitution: bool = False
) -> Explanation:
    """Solve A x = b by elimination, and show every step.

    It ends with one solution, a family of solutions, or a contradiction.

    Args:
        A: The matrix, as rows of numbers or as text such as "1 2; 3 1/2".
        b: The right side, as numbers or as text.
        pivoting: How each pivot is chosen: "hand" (the first entry that is not 0), "largest",
            "partial" (the largest for its row's scale) or "none". By default it is "hand" in
            fractions, and "partial" in numbers that round.
        back_substitution: Clear only below the pivots, and then solve from the last row up.

    Returns:
        The worked solution. Its `result` is x, or None if there is not exactly one solution.

    >>> print(explain_solve([[2, 1], [1, 3]], [1, 2]).result)
    [1/5  3/5]
    """
    A, b, reading = given_system(A, b)
    forward = flag(back_substitution, "back_substitution")
    work = Elimination(augmented(A, b), A.shape[1], pivoting, below_only=forward)
    warn_of_rounding(A, work)
    if (row := contradiction(work)) is not None:  # It is a pivot too, in the last column.
        _warn_of_noise(Elimination(work.start, work.width + 1))
    ending, x = conclusion(work, "x")
    if not forward:
        return Explanation([*reading, say("Reduce $[A | b]$."), *work.blocks, ending], work, x)
    blocks = [*reading, say("Reduce $[A | b]$ to echelon form."), *work.blocks]
    if row is None:
        return Explanation([*blocks, *_substituted(work), ending, _check(work)], work, x)
    return Explanation([*blocks, ending, _check_of_contradiction(work, row)], work, x)


def explain_rref(A: object, pivoting: str | None = None, *, bar: int | None = None) -> Explanation:
    """Bring a matrix to reduced row echelon form, and show every step.

    Args:
        A: The matrix, as rows of numbers or as text such as "1 2; 3 1/2".
        pivoting: How each pivot is chosen: "hand" (the first entry that is not 0), "largest",
            "partial" (the largest for its row's scale) or "none". By default it is "hand" in
            fractions, and "partial" in numbers that round.
        bar: The number of columns before the right side, if there is one.

    Returns:
        The worked solution. Its `result` is the reduced matrix.

    >>> print(explain_rref([[2, 4], [1, 2]]).result)
    [1  2]
    [0  0]
    """
    A, bar, reading = given_problem(A, None if bar is None else whole(bar, "bar", 1))
    width = A.shape[1]
    if bar and bar >= width:
        raise PureRegressError(f"bar is {bar}, but it must stand between two of {width} columns")
    work = Elimination(A, width, pivoting, bar=bar)
    warn_of_lost_pivot(A.rows, work.end.rows, work.pivots, width)
    warn_of_doubtful_rank(work.rule.doubtful)
    if not work.rule.doubtful:
        _warn_of_noise(work)
    rank = len(work.pivots)
    summary = say(f"This is the reduced row echelon form. The rank is {rank}{roughly(work)}.")
    blocks = [*reading, say("Reduce the matrix."), *work.blocks, summary]
    if bar == width - 1:
        blocks.append(conclusion(Elimination(work.end, width - 1), "x")[0])
    else:
        for j, null in zip(work.dependent, work.null_space()):
            words = f"Column {j + 1} is dependent, with the null vector "
            blocks.append(say(words, vector(null[:bar]), "."))
    return Explanation(blocks, work, work.end)


def contradiction(work: Elimination) -> int | None:
    """Return the row of an eliminated [A | b] that says 0 = 1, or the like."""
    rank = len(work.pivots)
    right = work.end[:, -1]
    if not any(right[rank:]):
        return None
    # In floats a right side that should be 0 may hold rounding error. The rank tells which.
    both = Elimination(work.start, work.width + 1)
    warn_of_lost_pivot(both.start.rows, both.end.rows, both.pivots, both.width)
    if len(both.pivots) <= rank:
        return None
    return max(range(rank, len(right)), key=lambda i: abs(right[i]))


def conclusion(work: Elimination, unknown: str) -> tuple[Block, Vector | None]:
    """Return what an eliminated [A | b] says, and the solution if there is just one."""
    row = contradiction(work)
    if row is not None:
        claim = formula("0 = ", scalar(work.end[row, -1]))
        verdict = f": a contradiction, so there is no solution{roughly(work)}."
        return say(f"Row {row + 1} says ", claim, verdict), None
    x = work.particular()
    solutions = equal(unknown, family(x, work.null_space()))
    if not work.dependent:
        return say("The one solution is ", solutions, "."), x
    opening = f"There are infinitely many solutions{roughly(work)}. They are the family "
    return say(opening, solutions, ", where each $t$ is free."), None


def family(point: Iterable[Number], directions: Iterable[Iterable[Number]]) -> Math:
    """Write a family of solutions, such as (3, 0) + t₁(−2, 1)."""
    free = [formula(indexed("t", k), vector(v)) for k, v in enumerate(directions)]
    return formula(*listed([vector(point), *free], " + "))


def _substituted(work: Elimination) -> list[Block]:
    """Each row's equation, from the last up, with the unknowns that are known by then put in."""
    x = [indexed("x", j) for j in range(work.width)]
    parts = [work.particular(), *work.null_space()]
    letters = [notation.NOTHING] + [indexed("t", k) for k in range(len(work.dependent))]
    values = [combination(zip(entries, letters)) for entries in zip(*parts)]
    blocks: list[Block] = [say("Substitute back, from the last pivot up.")]
    for j in work.dependent:
        blocks.append(say(x[j], " is free, so let ", equal(x[j], values[j]), "."))
    for i, j in reversed(list(enumerate(work.pivots))):
        *row, right = work.end[i]
        known = [(-row[k], notation.bracketed(values[k])) for k in range(j + 1, work.width)]
        sides = [combination(zip(row, x)), combination([(row[j], x[j])])]
        claims = [
            equal(sides[0], scalar(right)),
            equal(sides[1], combination([(right, ""), *known])),
            equal(x[j], values[j]),
        ]
        blocks.append(say(f"Row {i + 1} says ", *listed(dict.fromkeys(claims), ", so "), "."))
    return blocks


def _check(work: Elimination) -> Block:
    A = work.start[:, :-1]
    x = work.particular()
    product = equal(formula("A", vector(x)), vector(A @ x))
    nulls = [equal(formula("A", vector(v)), "0") for v in work.null_space()]
    claims = listed([formula(product, " = b"), *nulls], " and ")
    return say("Check that ", *claims, f"{roughly(work)}.")


def _check_of_contradiction(work: Elimination, row: int) -> Block:
    """The same operations, done to I, tell how each row was made."""
    mixtures = Matrix.diagonal([type(work.start[0, 0])(1)] * len(work.start))
    for step in work.steps:
        mixtures = step.apply(mixtures)
    rows = [indexed("R", i) for i in range(len(mixtures))]
    mixture = combination(zip(mixtures[row], rows))
    return say("Check that ", mixture, " of the first matrix gives that row.")


def _warn_of_noise(work: Elimination) -> None:
    """Warn if a pivot may be only rounding error in the entries. Nearby fractions often tell."""
    if not isinstance(work.start[0, 0], float):
        return
    given = work.start[:, : work.width].rows
    read = simplified(given)
    spare = len(work.pivots) > len(independent_columns(read.rows))
    if spare or (work.rule.doubtful and has_unknown_noise(given, read)):
        message = "a pivot may be only the rounding of the entries, so the rank may be lower. "
        warn(message + 'Text, such as "0.9 1/3", is worked in fractions.', PrecisionWarning)


def warn_of_rounding(A: Matrix, work: Elimination) -> None:
    """Give the warnings of `Matrix.solve`, and warn of a pivot that may be rounding error."""
    n = A.shape[1]
    R = work.reduced()
    _warn_of_noise(work)
    if work.dependent:
        warn_of_lost_pivot(A.rows, R, work.pivots, n)
    else:
        check_digits(A.rows, work.start[:, n:].rows, [row[n:] for row in R[:n]])


def roughly(work: Elimination) -> str:
    """Return the words that a claim needs if its numbers were rounded."""
    return "" if is_fraction(type(work.start[0, 0])) else " to the precision in use"


class SystemExercise(Exercise):
    """Solve A x = b, which may have one solution, none or many."""

    topic = "solve"
    parts = ("solution",)
    _labels = {"solution": r"(unique|only|general|infinitelymany|set)*\[?([xyzw]\d*[,;]?)*\]?t?"}

    def __init__(self, A: Matrix, b: Vector) -> None:
        question: list[Block] = [say("Solve $Ax = b$."), named("A", A), column("b", b)]
        super().__init__(question, A, explain_solve(A, b))
        self.b = b
        if self.solution.result is None:
            work = Elimination(self.solution.start, A.shape[1])
            if contradiction(work) is None:
                self.solution.result = work.particular(), work.null_space()

    def _form(self, part: str) -> str:
        point, direction = vector_forms(2, self.matrix.shape[1])
        return f"{point}, or {point} + t{direction}, or no solution"

    def _read(self, part: str, answer: object) -> Family:
        return read_solutions(answer, self.matrix.shape[1])

    def _write(self, part: str, value: Family) -> Words:
        return [equal("x", family(value[0], value[1:])) if value else "No solution"]

    def _mark(self, part: str, values: dict[str, Family]) -> None:
        if not values[part]:
            return require(self.solution.result is None, "elimination leads to no contradiction")
        x, *directions = values[part]
        null_space = Matrix.exact(self.matrix).null_space()
        for i, (row, right) in enumerate(zip(self.matrix, self.b), 1):
            require(dot_equals(row, x, right), f"your x does not satisfy equation {i}")
        # The solutions of A x = b are the null vectors (x, 1) of [A | −b].
        solutions: list[Vector] = Matrix.exact(augmented(self.matrix, -self.b)).null_space()
        require(is_in_span([*x, 1], solutions), "your x satisfies the equations only roughly")
        require(directions or not null_space, "that is a solution, but it is not the only one")
        require_spanning(directions, null_space, "the null space")


def system_exercise(n: int = 3, seed: int = 0, *, solutions: str = "one") -> Exercise:
    """Make an exercise: solve a system of linear equations.

    If there are many solutions, `solution.result` is one of them and a list of directions.

    Args:
        n: The number of equations and of unknowns.
        seed: The same seed always gives the same exercise.
        solutions: How many solutions the system has: "one", "none" or "many". With "any", the seed
            decides, so the student cannot know beforehand.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = system_exercise(2)
    >>> exercise.matrix @ exercise.solution.result == exercise.b
    True
    """
    if solutions not in (*SOLUTIONS, "any"):
        raise PureRegressError(f"solutions must be one of {(*SOLUTIONS, 'any')}, not {solutions!r}")
    draw = Draw(n, seed, small=20, least=1 + (solutions != "one"))
    if solutions == "any":
        solutions = draw.choice(SOLUTIONS)
    while True:
        A = draw.matrix([1, 1, -1, 2, -2, 3], singular=solutions != "one")
        b = A @ draw.vector(draw.n, [-4, -3, -2, -1, 1, 2, 3, 4, 5])
        if solutions == "none":  # Move b out of the column space.
            b += Matrix.identity(draw.n)[-1] * draw.choice([-3, -2, -1, 1, 2, 3])
        if has_no_proportional_rows(A):
            exercise = SystemExercise(A, b)
            suits = draw.suits(exercise.solution, steps=draw.n) and has_no_zero_line(A) and any(b)
            if suits and (exercise.solution.result is None) == (solutions == "none"):
                return exercise
