"""A student's solution of a system: a point, and the directions to go from it."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from ..errors import PureRegressError
from ..scalars.number_types import is_sequence, sequence
from .answers import require
from .handwriting import LETTER, read_sum, text_rows

Sum = dict[str, Fraction]
NO_SOLUTION = re.compile(
    r"(?:\b(?:the|this|system|equations|it|there|is|are|has|have|so|exists?|solution set)\b|\W"
    r"|(?P<said>none|no solutions?|inconsistent|not consistent|unsolvable|empty(?: set)?))*"
)
# As in ", x3 is free" and "(s, t ∈ ℝ)".
FREE = re.compile(
    rf"(?:^|[,;:|\n]|(?<=\)) | ?\()\s*({LETTER}(?:\s*[,;]\s*{LETTER}){{,9}})"
    r"\s*(?:is |are |= ?)?(?:a )?"
    r"(?:(?:free|arbitrary|(?:any )?real)(?: variables?| numbers?)?|(?:∈|in) ?[ℝr])\b\)?"
)
TERM = re.compile(r"([^()]*)\(([^()]*)\)")  # + t(−2, 1)
WORDS = r"(?:[a-z]{2,}[\s,:]+)*"  # As in "the solution is".


def says_no_solution(text: str) -> bool:
    """Whether it says so, and nothing else."""
    found = NO_SOLUTION.fullmatch(re.sub(r"∅|\{\s*\}", "empty", text.lower()))
    return bool(found and found["said"])


def read_family(answer: Any, n: int) -> tuple[Any, Any]:
    """A point and its directions, from a pair, from rows with the point first, or from text."""
    if isinstance(answer, str):
        answer = _read_text(answer.lower().replace("[", "(").replace("]", ")").strip("{}"), n)
    items = sequence(answer, "it") if is_sequence(answer) else [answer]
    if len(items) < 2 or not is_sequence(items[0]) or len(sequence(items[0], "it")) == 1:
        return answer, []
    return items[0], items[1] if len(items) == 2 else items[1:]


def _read_text(text: str, n: int) -> list[list[Any]]:
    """The point and then the directions, whether x is given whole or one unknown at a time."""
    text = re.sub(r"\b(?:where|for|with)\b", ";", re.sub(r"\b(?:where|for)\b[^=]*$", "", text))
    free = re.findall(LETTER, " ".join(FREE.findall(text)))
    text = FREE.sub(";", text).strip(" ,;\n")
    namings = [[f"x{j + 1}" for j in range(n)], *[list("xyzw"[:n])] * (n <= 4)]
    opening, *rest = re.split(rf"(?:^|[\s,;])({LETTER})\s*=", text)
    if re.fullmatch(WORDS, f"{opening} ".lstrip()) and rest[::2] not in ([], ["x"]):
        entries = _read_unknowns(rest[::2], rest[1::2], free, namings)
    else:
        *lefts, text = text.split("=")
        for left in lefts:
            names = re.findall(r"\w+|[-+]", re.sub(f"^{WORDS}", "", left.strip() + " "))
            if names not in [[], ["x"], *namings]:
                raise PureRegressError(f"'{left.strip()[:40]}' is not x, or its unknowns in order")
        if not re.search(LETTER, text):
            return text_rows(text)
        entries = _read_formula(text.strip(), n)
    letters = dict.fromkeys(["", *(k for entry in entries for k in entry if entry[k])])
    return [[entry.get(letter, 0) for entry in entries] for letter in letters]


def _read_unknowns(
    names: list[str], sums: list[str], free: list[str], namings: list[list[str]]
) -> list[Sum]:
    """x1 = -x3, x2 = 1 + x3. An unknown with no value is free if it is used or is called free."""
    unknowns = next((naming for naming in namings if set(names) <= set(naming)), None)
    if unknowns is None:
        raise PureRegressError("the unknowns are " + " or ".join(map(", ".join, namings)))
    values = {name: read_sum(text.strip(" ,;\n")) for name, text in zip(names, sums)}
    for name in unknowns:
        require(names.count(name) < 2, f"{name} is given more than once")
        used = name in free or any(name in value for value in values.values())
        require(name in values or used, f"{name} has no value")
        value = values.setdefault(name, {name: Fraction(1)})
        require(name not in free or any(value), f"{name} cannot both be free and be a number")
        if name in value and value != {name: 1}:
            raise PureRegressError(f"{name} is given in terms of itself")
        for other in values.values():
            if other is not value and name in other:
                _add(other, other.pop(name), value)
    return [values[name] for name in unknowns]


def _read_formula(text: str, n: int) -> list[Sum]:
    """(3, 0) + t(−2, 1), or (3 − 2t, t)."""
    text = text if "(" in text else f"({text})"
    form = f"write x with {n} entries, as in (3, 0), (3, 0) + t(-2, 1) or (3 - 2t, t) for 2"
    if TERM.sub("", text):
        raise PureRegressError(form)
    total: list[Sum] = [{} for _ in range(n)]
    for outside, inside in TERM.findall(text):
        factors = read_sum(outside.rstrip("* ") if outside.strip("+- ") else outside + "1")
        entries = re.split(r"[,;]", inside) if re.search(r"[,;]", inside) else inside.split()
        if len(entries) != n:
            raise PureRegressError(form)
        for sofar, entry in zip(total, map(read_sum, entries)):
            require(not (any(factors) and any(entry)), "a family has no product of free numbers")
            for letter, factor in factors.items():
                _add(sofar, factor, {letter + other: size for other, size in entry.items()})
    return total


def _add(total: Sum, factor: Fraction, terms: Sum) -> None:
    for letter, size in terms.items():
        total[letter] = total.get(letter, 0) + factor * size
