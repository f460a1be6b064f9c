"""Labels such as "Total" or "Mean", which mark a row that sums up other rows."""

import re
from collections.abc import Iterable

from . import cells
from .delimiters import Record
from .header import Shape

TOTAL = re.compile(
    r"(?i)((.{1,40} )?(sub-?)?tota(l|ls|le|al)|sum|summe|(ins)?gesamt|all( \w+s)?|overall|mean"
    r"|median|average|avg|std\.? ?dev\.?|standard deviation)( ?\(.*\)| (of|for|all) .*)?:?"
)
# Alone, these may be a name or a state. They count only directly below another such row.
_FOLLOWER = re.compile(r"(?i)(sd|se|sem|std|var|variance|min|max|minimum|maximum|range|count|n):?")


def labelled_totals(records: Iterable[Record], shape: Shape) -> dict[int, str]:
    """The label of each row that may sum up others, by its line."""
    found: dict[int, str] = {}
    above = 0
    for line, row in records:
        row = [cell.strip() for cell in row]
        for j, cell in enumerate(row):
            is_label = TOTAL.fullmatch(cell) or (above in found and _FOLLOWER.fullmatch(cell))
            # In a header, "Total" is the name of a column.
            if is_label and (any(map(cells.is_number, row[j:])) or shape.is_data(row)):
                found[line] = cell
        above = line
    grades = [line for line, label in found.items() if label.lower() == "average"]
    if len(grades) > 1:  # It is a level, as "good" and "poor" are.
        for line in grades:
            del found[line]
    return found
