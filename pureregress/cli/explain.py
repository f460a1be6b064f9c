"""`pureregress explain`: a worked elimination."""

from __future__ import annotations

import re
from argparse import Namespace

from .. import teach
from ..errors import PureRegressError
from .console import note


def run(options: Namespace) -> None:
    """Print the worked solution. Decimals are read as fractions."""
    rows, has_bar = _rows(options.matrix), "|" in options.matrix
    if options.task != "solve":
        if has_bar or options.b is not None:
            raise PureRegressError(f'{options.task} takes one matrix with no bar, as in "2 1; 1 3"')
        explain = teach.explain_inverse if options.task == "inverse" else teach.explain_rref
        page = explain(rows, options.pivoting)
    else:
        page = teach.explain_solve(*_system(rows, options), options.pivoting)
    written = {"text": page.__repr__, "markdown": page.markdown, "latex": page.latex}
    print(written[options.format]().rstrip())


def _system(rows: list[list[str]], options: Namespace) -> tuple[list[list[str]], list[str]]:
    """A and b."""
    sides = [_rows(side) for side in re.findall(r"\|([^;\n]*)", options.matrix)]
    if options.b is not None and not sides:
        return rows, sum(_rows(options.b), [])
    too_short = min(map(len, rows), default=0) < 2
    if too_short or options.b or any(list(map(len, side)) != [1] for side in sides):
        raise PureRegressError('each row needs one right side, last, as in "2 1 | 4; 1 3 | 7"')
    if not sides and len(rows[0]) <= len(rows):
        note("the last column is taken as the right side, b")
    return [row[:-1] for row in rows], [row[-1] for row in rows]


def _rows(text: str) -> list[list[str]]:
    lines = re.split(r"[;\n]|\]\s*,?\s*\[", text)
    if any(re.search(r"\d,\d", line) and re.search(r"\d\s+[-\d]", line) for line in lines):
        raise PureRegressError("a comma between digits is ambiguous here: write 1.5 or 3/2")
    rows = [re.findall(r"[^\s,|\[\]]+", line) for line in lines]
    return [row for row in rows if row]
