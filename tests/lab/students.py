"""Students' files, made by editing textbook.py."""

import textwrap

from pureregress.lab.starting_file import GAP, starting_file
from tests.support import ROOT

TEXTBOOK = (ROOT / "pureregress" / "textbook.py").read_text(encoding="utf-8")
STEPS = ["inner-product", "transpose", "product", "pivot", "gauss-jordan", "inverse"]
STEPS += ["normal-equation", "ridge", "gradient", "descent", "kernel", "dual"]
LINES = {  # One line from the body of each step in textbook.py.
    "inner-product": "return sum([a * b for a, b in zip(self, other)])",
    "transpose": "return Matrix(zip(*self.rows))",
    "product": "columns = other.T.rows",
    "pivot": "return max(range(k, len(rows)), key=lambda i: abs(rows[i][k]))",
    "gauss-jordan": "p = pivot_row(R, k)",
    "inverse": "inverse = Matrix([row.entries[n:] for row in gauss_jordan(side_by_side)])",
    "normal-equation": "return (Phi.T @ Phi).inverse() @ (Phi.T @ y)",
    "ridge": "return (alpha * I + Phi.T @ Phi).inverse() @ (Phi.T @ y)",
    "gradient": "return Phi.T @ (Phi @ w - y) / len(y)",
    "descent": "for i in range(0, N, size):",
    "kernel": "return Matrix([[kernel(x, z) for z in Z.rows] for x in X.rows])",
    "dual": "return (alpha * I + K).inverse() @ y",
}


def edited(changes):
    """textbook.py, with each step's line (or any other text) replaced at the same indentation."""
    source = TEXTBOOK
    for old, new in changes.items():
        before, after = source.split(LINES.get(old, old))
        indent = before.rpartition("\n")[2]
        indent = indent[: len(indent) - len(indent.lstrip())]
        source = before + textwrap.indent(new, indent).lstrip() + after
    return source


def rewritten(bodies):
    """The starting file, with these steps filled in."""
    parts = starting_file().split(GAP)
    source = parts[0]
    in_the_file = sorted(STEPS, key=lambda step: TEXTBOOK.index(LINES[step]))
    for step, rest in zip(in_the_file, parts[1:]):
        indent = source.rpartition("\n")[2]
        source += textwrap.indent(bodies.get(step, GAP), indent).lstrip() + rest
    return source
