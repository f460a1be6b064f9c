"""`pureregress explain`: a worked elimination."""

from __future__ import annotations

import re
from argparse import Namespace

from .. import teach
from ..errors import PureRegressError


def run(options: Namespace) -> None:
    """Print the worked solution. Decimals are read as fractions."""
    rows = _rows(options.matrix)
    if options.task != "solve":
        if options.b is not None:
            raise PureRegressError(f'{options.task} takes one matrix, in quotes: "2 1; 1 3"')
        explain = teach.explain_inverse if options.task == "inverse" else teach.explain_rref
        page = explain(rows, options.pivoting)
    elif options.b is not None:
        page = teach.explain_solve(rows, sum(_rows(options.b), []), options.pivoting)
    elif min(map(len, rows), default=0) < 2:
        raise PureRegressError('each row needs its right side last, as in "2 1 | 4; 1 3 | 7"')
    else:
        page = teach.explain_solve([r[:-1] for r in rows], [r[-1] for r in rows], options.pivoting)
    print(
        {"text": page.__repr__, "markdown": page.markdown, "latex": page.latex}[
            options.format
        ]().rstrip()
    )


def _rows(text: str) -> list[list[str]]:
    lines = re.split(r"[;\n]|\]\s*,?\s*\[", text)
    if any(re.search(r"\d,\d", line) and re.search(r"\d\s+[-\d]", line) for line in lines):
        raise PureRegressError("a comma between digits is ambiguous here: write 1.5 or 3/2")
    rows = [re.findall(r"[^\s,|\[\]]+", line) for line in lines]
    return [row for row in rows if row]
