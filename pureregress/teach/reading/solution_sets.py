"""Read the solutions of a linear system: one point, a family with parameters, or none."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...errors import PureRegressError
from ..marking.verdict import require
from .student_answers import Numbers, Statements, point_and_directions, statements, vectors_in
from .tokeniser import normalised
from .trees import Sum, Tree, add, leaves, multiply, number, term, unwrapped

# A text that says that there is no solution, and says nothing else.
NO_SOLUTION = re.compile(
    r"(?:\b(?:the|this|system|equations|it|there|is|are|has|have|so|exists?|solution set)\b"
    r"|(?P<said>none|no solutions?|inconsistent|not consistent|unsolvable|dne|empty(?: ?set)?"
    r"|∅|\{ ?\}|\[\])|[\s.,;:=()–—-]|!(?!=))*"
)

Family = list[Numbers]  # A solution and the directions from it. It is empty if there is none.


def read_solutions(answer: object, n: int) -> Family:
    """Read the solutions for n unknowns."""
    said = (
        NO_SOLUTION.fullmatch(normalised(answer[:999]).lower()) if isinstance(answer, str) else None
    )
    if answer is None or (said and said["said"] and len(str(answer)) < 999):
        return []
    vectors = vectors_in(_whole_x(statements(answer), n), n)
    if not vectors:
        raise PureRegressError("it has no numbers")
    if len(vectors) > 1:
        solutions = [list(map(number, v)) for v in vectors]
    else:
        solutions = point_and_directions(vectors[0])
    words = answer.lower() if isinstance(answer, str) else ""
    if len(solutions) > 1:
        require("unique" not in words, "it says unique, but gives a whole family")
    else:
        require("infinite" not in words, "it says infinitely many, but gives one solution")
    return solutions


def _whole_x(found: Statements, n: int) -> Tree:
    """The value of x, whether it is given whole or one unknown at a time."""
    namings = [[f"x{j + 1}" for j in range(n)], *[list("xyzw"[:n])] * (n <= 4)]
    # Words in a label are dropped, so that "the solution is x" leaves x.
    labels = [[re.findall(r"\b[^\W\d]\d*\b", label) for label in each] for each, _ in found]
    if len(found) == 1 and all(names in [[], ["x"], ["x", "t"], *namings] for names in labels[0]):
        value = unwrapped(found[0].value)
        if not (labels[0] and isinstance(value, Sum) and any(value)):  # In x = 3 - y, x is x1.
            _require_free(found.free, namings, leaves(value) or [])
            return value
    values: dict[str, Tree] = {}
    for each, (_, value) in zip(labels, found):
        for name in sum(each, []) if max(map(len, each), default=0) == 1 else [""]:
            require(not name or name not in values, f"{name} is given more than once")
            values[name] = value
    unknowns = next((naming for naming in namings if set(values) <= set(naming)), None)
    if unknowns is None:
        raise PureRegressError("the unknowns are " + " or ".join(map(", ".join, namings)))
    return _substituted_unknowns(unknowns, values, found.free)


def _require_free(free: Sequence[str], namings: list[list[str]], entries: list[Sum]) -> None:
    """An unknown that is called free must not be given as a plain number."""
    for naming in namings:
        for name, entry in zip(naming, entries):
            require(name not in free or any(entry), f"{name} cannot both be free and be a number")


def _substituted_unknowns(
    unknowns: list[str], given: dict[str, Tree], free: Sequence[str]
) -> list[Sum]:
    """As in x1 = -x3, x2 = 1 + x3. One with no value is free if it is used or is called free."""
    values = {name: _one_sum(tree) for name, tree in given.items()}
    for name in unknowns:
        used = name in free or any(name in value for value in values.values())
        require(name in values or used, f"{name} has no value")
        value = values.setdefault(name, term(1, name))
        require(name not in free or any(value), f"{name} cannot both be free and be a number")
        if name in value and value != {name: 1}:
            raise PureRegressError(f"{name} is given in terms of itself")
        for other_name, other in values.items():
            if other_name != name and name in other:
                rest = Sum({letter: size for letter, size in other.items() if letter != name})
                values[other_name] = _one_sum(add(rest, multiply(term(other[name]), value)))
    return [values[name] for name in unknowns]


def _one_sum(tree: Tree) -> Sum:
    tree = unwrapped(tree)
    return tree if isinstance(tree, Sum) else term(number(tree))
