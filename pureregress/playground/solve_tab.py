"""The Solve tab: the worked solution of a typed matrix."""

from __future__ import annotations

import math

from ..core.matrix import Matrix
from ..teach.matrix_input import parse_matrix
from ..teach.topics import TOPICS, WORKED, explain_text
from .request_fields import Reply, Request, about, limit

MAX_ROWS, MAX_COLUMNS, MAX_DIGITS = 10, 12, 24


def topics(_: Request) -> Reply:
    """The titles of what can be practised, and of what can be solved."""
    return {
        "practise": {name: topic.title for name, topic in TOPICS.items() if topic.exercise},
        "solve": {name: topic.title for name, topic in TOPICS.items() if topic.explain},
    }


def solve(request: Request) -> Reply:
    """Work through the request's `matrix` by its `topic`, and give the steps and their LaTeX."""
    name, text = request.choice("topic", WORKED), request.text("matrix")
    with about("matrix"):
        small_matrix(text)
        solution = explain_text(name, text)
    return {"blocks": solution.data(), "latex": solution.latex()}


def small_matrix(text: str) -> Matrix:
    """Read a matrix, and refuse it if it would be slow to work through."""
    rows, _ = parse_matrix(text)
    limit(len(rows), MAX_ROWS, "rows")
    limit(max(map(len, rows)), MAX_COLUMNS, "columns")
    return with_few_digits(Matrix.exact(rows))


def with_few_digits(A: Matrix) -> Matrix:
    """Return A, unless its entries are too long when written over a common denominator."""
    entries = [entry for row in A for entry in row]
    common = math.lcm(*(entry.denominator for entry in entries))
    longest = int(common * max(1, *map(abs, entries)))
    limit(int(math.log10(longest)) + 1, MAX_DIGITS, "digits, over a common denominator,")
    return A
