"""The cells of pasted points, for the playground."""

from __future__ import annotations

import re

from ..errors import PureRegressError

ENTRY = r"[^\s,|\[\]]+"


def split_rows(text: str) -> tuple[list[list[str]], int | None]:
    """The entries of each row, still as text, and how many stand before the bar."""
    lines = re.split(r"[;\n]|\]\s*,?\s*\[", text)
    if any(re.search(r"\d,\d", line) and re.search(r"\d\s+[-−\d]", line) for line in lines):
        raise PureRegressError("a comma between digits is ambiguous here: write 1.5 or 3/2")
    rows = [row for line in lines if (row := re.findall(ENTRY, line))]
    bars = {
        len(re.findall(ENTRY, line[: bar.start()]))
        for line in lines
        for bar in re.finditer(r"\|", line)
    }
    if len(bars) > 1 or any(not 0 < bar < len(row) for bar in bars for row in rows):
        raise PureRegressError(
            'the bar must stand between the same two columns in each row, as in "2 1 | 4; 1 3 | 7"'
        )
    return rows, min(bars, default=None)
