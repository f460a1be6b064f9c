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
_RUN_TOGETHER = re.compile(r"(?a)[-+\d.,]*\d\.?[\s;|]+[-+.\d][-+\d.,\s;|]*")


def sampled(dialect: Dialect, lines: list[str]) -> list[Record]:
    """The rows in the first lines of a file, which may end within a quoted cell."""
    found: list[Record] = []
    with suppress(PureRegressError):
        for number, row in dialect.records(lines):
            found.append((number, [cell.strip() for cell in row]))
    return found


def detect(lines: list[str], delimiter: str | None, commas_likely: bool, header: bool) -> Dialect:
    """The delimiter that parts most rows alike, yields numbers, and leaves none run together."""
    if delimiter:
        return _with_quotes(delimiter, lines)

    def merit(dialect: Dialect) -> tuple[bool, bool, bool, int]:
        alike = [row for row in _alike(dialect, lines) if len(row) > 1]
        values = [cell for row in alike[-20:] for cell in row]
        numbers = any(map(cells.is_number, values))
        run_together = sum(bool(_RUN_TOGETHER.fullmatch(cell)) for cell in values)
        rank = len(alike) if dialect.is_spaced else len(lines) * bool(alike)
        return numbers, numbers and 2 * run_together < len(alike[-20:]), bool(alike), rank

    best = max((_with_quotes(each, lines) for each in DELIMITERS), key=merit)
    numbers, _, parts, _ = merit(best)
    alone = not parts or (best.is_spaced and not numbers)
    if not alone and best.delimiter == "," and (header or commas_likely):
        alone = _is_one_column([row for _, row in sampled(best, lines)], commas_likely)
    return _with_quotes(";", lines) if alone else best


def _with_quotes(delimiter: str, lines: list[str]) -> Dialect:
    """An apostrophe is a quote only if a pair encloses a whole cell, and the rows stay alike."""
    text = "".join(line for line in lines if not line.startswith("#"))
    edge = r"\s" if delimiter in (SPACES, GAPS) else re.escape(delimiter)
    cell = rf"(?m)(^ *|{edge} ?)'(?=[^'\r\n]*[,; ])[^'\r\n]*' *({edge}|\r|$)"
    if '"' in text or not re.search(cell, text):
        return Dialect(delimiter)
    return max(Dialect(delimiter, "'"), Dialect(delimiter), key=lambda d: len(_alike(d, lines)))


def _alike(dialect: Dialect, lines: list[str]) -> list[list[str]]:
    """The rows of the usual width."""
    rows = [row for _, row in sampled(dialect, lines)]
    width = usual(map(len, rows))
    return [row for row in rows if len(row) == width]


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
