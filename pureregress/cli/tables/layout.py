"""From the first lines of a file: its delimiter, and which row is its header."""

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


def detect(lines: list[str], delimiter: str | None) -> Dialect:
    """The delimiter that parts most rows alike, yields numbers, and leaves none run together."""
    text = "".join(line for line in lines if not line.startswith("#"))
    single = '"' not in text and re.search(r"(?m)(^|[,;\t ])'[^'\r\n]*[,; ][^'\r\n]*'", text)
    quote = "'" if single else '"'
    if delimiter:
        return Dialect(delimiter, quote)

    def merit(dialect: Dialect) -> tuple[bool, bool, bool, int]:
        rows = [row for _, row in sampled(dialect, lines)]
        width = _usual(map(len, rows))
        alike = [row for row in rows if len(row) == width > 1]
        values = [cell for row in alike[-20:] for cell in row]
        numbers = any(map(cells.is_number, values))
        run_together = sum(bool(_RUN_TOGETHER.fullmatch(cell)) for cell in values)
        rank = len(alike) if dialect.is_spaced else len(lines) * bool(alike)
        return numbers, numbers and 2 * run_together < len(alike[-20:]), bool(alike), rank

    best = max((Dialect(each, quote) for each in DELIMITERS), key=merit)
    return (
        best if merit(best)[2] and (merit(best)[0] or not best.is_spaced) else Dialect(";", quote)
    )


def first_row(records: list[Record], header: bool) -> int:
    """The index of the header, or else of the first row of data. Above it are titles."""
    rows = [row for _, row in records]
    most, least = _usual(map(len, rows)), _usual(map(_filled, rows))

    def is_full(row: list[str]) -> bool:
        alone = sum(map(bool, row)) == 1 and row[0] and most > 1
        return least <= _filled(row) <= most and not alone

    def is_apart(i: int) -> bool:
        return records[i][0] > records[i - 1][0] + 1

    if not header:
        return next((i for i, row in enumerate(rows) if not is_wordy(row) or is_full(row)), 0)
    first = next((i for i, row in enumerate(rows) if is_full(row)), 0)
    # Lines such as "rate,100" may be as wide as the table. The header is the first row of words.
    for i in range(first, len(rows) - 1):
        if is_wordy(rows[i]) and is_full(rows[i]) and (i <= first + 1 or is_apart(i)):
            return (
                i + 1 if is_wordy(rows[i + 1]) and is_full(rows[i + 1]) and is_apart(i + 1) else i
            )
        if not any(cells.kind(cell) == "text" for cell in rows[i]):
            break
    # A row of names that has the wrong width is still the header, and no title.
    above = rows[first - 1]
    named = first and is_wordy(above) and sum(map(bool, above)) > 1 and not is_apart(first)
    return first - 1 if named and _resembles(rows[first], rows[-1]) else first


def is_wordy(row: list[str]) -> bool:
    """Whether a row has words and no number."""
    return not any(map(cells.is_number, row)) and any(cell not in cells.MISSING for cell in row)


def _resembles(row: list[str], other: list[str]) -> bool:
    return all(
        cells.is_number(a) or a in cells.MISSING for a, b in zip(row, other) if cells.is_number(b)
    )


def _filled(row: list[str]) -> int:
    """The width of a row, less its empty cells at the end."""
    return max((j + 1 for j, cell in enumerate(row) if cell), default=0)


def _usual(widths: Iterable[int]) -> int:
    """The commonest width in the later half of the rows, which is below any title."""
    found = list(widths)
    counts = Counter(found[len(found) // 2 :])
    return max(counts, key=lambda width: (counts[width], width), default=0)
