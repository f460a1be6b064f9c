"""Labels such as "Total" or "Mean", which mark a row that sums up other rows."""

import re
from collections import Counter
from collections.abc import Iterable

from . import cells
from .delimiters import Record
from .header import Shape

TOTAL = re.compile(
    r"(?i)((.{1,40} )?((sub-?)?tota(l|ls|le|al)|(?<!above )(?<!below )average)|sum|summe"
    r"|(ins)?gesamt|all( \w+s)?|((overall|grand|sample) )?mean|overall|median|avg"
    r"|std?\.? ?(dev|err)\.?|standard (deviation|error))( ?\(.*\)| (of|for|all) .*)?:?"
)
# These may also be a name, a state or a level. They count below a total, or at the table's end.
STATISTIC = re.compile(r"(?i)(sd|se|sem|std|var|variance|min|max|minimum|maximum|range|count|n):?")


def labelled_totals(records: Iterable[Record], shape: Shape) -> dict[int, str]:
    """The label of each row that may sum up others, by its line."""
    found: dict[int, str] = {}
    closing: dict[int, str] = {}  # The statistics that no row of data has followed.
    seen: Counter[str] = Counter()
    above = 0
    for line, row in records:
        row = [cell.strip() for cell in row]
        for j, cell in enumerate(row):
            is_total = TOTAL.fullmatch(cell)
            is_label = is_total or STATISTIC.fullmatch(cell)
            # In a header, "Total" is the name of a column.
            if is_label and (any(map(cells.is_number, row[j:])) or shape.is_data(row)):
                seen[cell] += 1
                if is_total or above in found:
                    found[line] = cell
                elif seen[cell] == 1 and cell not in ("n", "N"):  # Rows may be lettered A to N.
                    closing[line] = cell
        if line not in found and line not in closing and shape.is_data(row):
            closing.clear()
        above = line
    grades = [line for line, label in found.items() if label.lower() == "average"]
    if len(grades) > 1:  # It is a level, as "good" and "poor" are.
        for line in grades:
            del found[line]
    return found | closing
