"""From the first lines of a file: its delimiter and its quotes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from ...errors import PureRegressError
from . import cells
from .records import GAPS, SPACES, Dialect

Record = tuple[int, list[str]]

DELIMITERS = ("\t", ";", ",", "|", SPACES, GAPS)  # The rarer in text, the earlier.
_RUN_TOGETHER = re.compile(r"[-+\d.,]*\d\.?[\s;|]+[-+.\d][-+\d.,\s;|]*")


def sampled(dialect: Dialect, lines: list[str]) -> list[Record]:
    """The rows in the first lines of a file, which may end within a quoted cell."""
    found: list[Record] = []
    with suppress(PureRegressError):
        for number, row in dialect.records(lines):
            found.append((number, [cell.strip() for cell in row]))
    return found


def detect(lines: list[str], delimiter: str | None, commas_likely: bool, header: bool) -> Dialect:
    """The delimiter that parts most rows alike, yields numbers, and leaves none run together."""
    text = "".join(line for line in lines if not line.startswith("#"))
    single = '"' not in text and re.search(r"(?m)(^|[,;\t ])'[^'\r\n]*[,; ][^'\r\n]*'", text)
    quote = "'" if single else '"'
    if delimiter:
        return Dialect(delimiter, quote)

    def merit(dialect: Dialect) -> tuple[bool, bool, bool, int]:
        rows = [row for _, row in sampled(dialect, lines)]
        width = usual(map(len, rows))
        alike = [row for row in rows if len(row) == width > 1]
        values = [cell for row in alike[-20:] for cell in row]
        numbers = any(map(cells.is_number, values))
        run_together = sum(bool(_RUN_TOGETHER.fullmatch(cell)) for cell in values)
        rank = len(alike) if dialect.is_spaced else len(lines) * bool(alike)
        return numbers, numbers and 2 * run_together < len(alike[-20:]), bool(alike), rank

    best = max((Dialect(each, quote) for each in DELIMITERS), key=merit)
    numbers, _, parts, _ = merit(best)
    alone = not parts or (best.is_spaced and not numbers)
    if not alone and best.delimiter == "," and (header or commas_likely):
        alone = _is_one_column([row for _, row in sampled(best, lines)], commas_likely)
    return Dialect(";", quote) if alone else best


def _is_one_column(rows: list[list[str]], commas_likely: bool) -> bool:
    """Whether rows such as 1,5 are single numbers, under one name or with that mark expected."""
    named = len(rows[0]) == 1 and cells.are_words(rows[0])
    pairs = [",".join(row) for row in rows[named:] if len(row) > 1]
    return (named or commas_likely) and all(map(cells.is_number, pairs))


def usual(widths: Iterable[int]) -> int:
    """The commonest width in the later half of the rows, which is below any title."""
    found = list(widths)
    counts = Counter(found[len(found) // 2 :])
    return max(counts, key=lambda width: (counts[width], width), default=0)
