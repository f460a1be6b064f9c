"""Labels such as "Total" or "Mean", which mark a row that sums up other rows."""

import re
from collections import Counter, deque
from collections.abc import Iterable

from . import cells
from .delimiters import Record
from .header import Shape

TOTAL = re.compile(
    r"(?i)((.{1,40} )?((sub-?)?tota(l|ls|le|al)|(?<!above )(?<!below )(average|avg\.?))|sum|summe"
    r"|(ins)?gesamt|all( \w+s)?|((overall|grand|sample) )?mean|overall|median"
    r"|std?\.? ?(dev|err)(\.[sp]?)?|standard (deviation|error))( ?\(.*\)| (of|for|all) .*)?:?"
)
# These may also be a name, a state or a level. They count below a total, or at the table's end.
STATISTIC = re.compile(
    r"(?i)(sd|se|sem|std|var|variance|min|max|minimum|maximum|highest|lowest|range|count|n"
    r"|(average|mean|min|max|highest|lowest) (score|mark|grade|value))s?:?"
)
CLOSING_ROWS = 12  # The most rows in a block of statistics at the table's end.


def labelled_totals(records: Iterable[Record], shape: Shape) -> dict[int, str]:
    """The label of each row that may sum up others, by its line."""
    found: dict[int, str] = {}
    seen: Counter[str] = Counter()
    last_rows: deque[tuple[int, str]] = deque(maxlen=CLOSING_ROWS)
    above = 0
    for line, row in records:
        label = _label([cell.strip() for cell in row], shape)
        seen[label] += 1
        if TOTAL.fullmatch(label) or (label and above in found):
            found[line] = label
        if label or shape.is_data(row):
            last_rows.append((line, label))
        above = line
    grades = [line for line, label in found.items() if label.lower() == "average"]
    if len(grades) > 1:  # It is a level, as "good" and "poor" are.
        for line in grades:
            del found[line]
    return found | _closing_statistics(list(last_rows), seen)


def _label(row: list[str], shape: Shape) -> str:
    """The cell that names a total or, if there is none, a statistic. Most rows have neither."""
    for pattern in (TOTAL, STATISTIC):
        for j, cell in enumerate(row):
            # In a header, "Total" is the name of a column.
            if pattern.fullmatch(cell) and (
                any(map(cells.is_number, row[j:])) or shape.is_data(row)
            ):
                return cell
    return ""


def _closing_statistics(rows: list[tuple[int, str]], seen: Counter[str]) -> dict[int, str]:
    """The rows of statistics that end a table, and any rows between them, such as "25%"."""
    block: dict[int, str] = {}
    for (line, label), (_, below) in zip(rows, [*rows[1:], (0, "")]):
        # Alone, a short label such as Max or SD is more likely a name or a state.
        can_start = len(label) > 3 or (label and STATISTIC.fullmatch(below))
        if block or can_start:
            block[line] = label
    labels = list(filter(None, block.values()))
    if not any(map(STATISTIC.fullmatch, labels)) or not rows[-1][1]:
        return {}
    # Labels such as "North Total", and those that repeat, have rows of data between them.
    has_groups = any(seen[s] > 1 or (" " in s and TOTAL.fullmatch(s)) for s in labels)
    return {} if has_groups else block
