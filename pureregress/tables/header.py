"""Find the row of column names. Titles may stand above it, and units below it."""

import re
from collections.abc import Callable
from operator import contains

from . import cells
from .delimiters import Dialect, Record, usual

# The only numbers that a row of units may hold: $000, and a scale such as 1000.
THOUSANDS = ("$000", "€000", "£000")
SCALE = re.compile(r"(?i)1(000)*|0\.0*1|1(\.0)?e[-+]?\d+")
_ALSO_A_NAME = re.compile(
    r"(?i)[acdfghjklmnsvw]|(sec|second|min|minute|hour|day|week|month|year|count|unit|point|mile)s?"
    r"|people|persons|number|ratio|fraction|index"
)
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|\w{0,3}[°%‰µμΩ$€£].{0,8}|[^(\[_]{0,8}[/²³^].{0,8}|deg.*|.{0,2}000s?"
    r"|[kmcnhudg]?([mgslvawjnk]|pa|hz|wh|bar|mol|ohm|cal|ev)(-?[123]|[ .*]\w+-\d)?|pp[mbt]v?"
    r"|[rb]pm|[mk]ph|mpg|mmhg|atm|db[am]?|ft|in|oz|hp|lux|ntu|pct|utc|usd|eur|gbp|feet|celsius"
    r"|(kilo|centi|milli|micro|nano)?(met(er|re)|lit(er|re)|gram|volt|amp|ampere|watt|joule|mole)s?"
    r"|(inch|lb|hr|yr|(m|milli|micro)sec(ond)?|newton|pascal|kelvin|ohm|knot|ton|tonne|pound|acre"
    r"|hectare|gallon|dollar|euro|thousand|million|percent|rad|radian|fahrenheit|hertz)e?s?"
    r"|ts|rn|avg|smp|tot|ps[iu]|permil|unitless|dimensionless"
)


class Shape:
    """What the rows of data look like, judged by the later half, which is below any title."""

    def __init__(self, rows: list[list[str]], missing: cells.Missing) -> None:
        self.missing = missing
        self.most, self.least = usual(list(map(len, rows))), usual(list(map(_filled, rows)))
        later = [row for row in rows[len(rows) // 2 :] if len(row) == self.most]
        self.numeric = [j for j, c in enumerate(zip(*later)) if any(map(cells.is_number, c))]
        data = [row for row in later if any(map(_is_value, row))]
        self.words = [set(filter(self.is_word, column)) for column in zip(*data)]

    def is_gap(self, cell: str) -> bool:
        """Whether a cell stands for a missing value."""
        return self.missing.holds(cell) or bool(cells.NO_NUMBER.fullmatch(cell))

    def is_word(self, cell: str) -> bool:
        """Whether a cell is text, other than a mark for a missing value."""
        return cells.read(cell).kind == "text" and not self.is_gap(cell)

    def is_full(self, row: list[str]) -> bool:
        """Whether a row is as wide as the data. A title padded with delimiters is not."""
        alone = sum(map(bool, row)) == 1 and row[0] and self.most > 1
        return self.least <= _filled(row) <= self.most and not alone

    def under_numbers(self, row: list[str]) -> list[str]:
        """The cells of a row that are in columns of numbers."""
        return [row[j] for j in self.numeric if j < len(row)]

    def is_data(self, row: list[str]) -> bool:
        """Whether a row has a number, or a gap, wherever the data have numbers."""
        under = self.under_numbers(row)
        return self.is_full(row) and all(cells.is_number(c) or self.is_gap(c) for c in under)

    def is_names(self, row: list[str]) -> bool:
        """Whether a row has words wherever the data have numbers."""
        gap = any(cell and cell in cells.MISSING for cell in row)
        return self.is_full(row) and cells.are_words(row) and not self.is_data(row) and not gap

    def is_units(self, row: list[str], any_words: bool = False) -> bool:
        """Whether a row holds known units or, with `any_words`, words that the data lack."""
        under = [c for c in self.under_numbers(row) if not (self.is_gap(c) or SCALE.fullmatch(c))]
        if not under or any(map(_is_value, row)) or any(map(contains, self.words, row)):
            return False
        labelled = any(words and self.is_word(cell) for words, cell in zip(self.words, row))
        worded = cells.are_words(row) and sum(map(self.is_word, under)) > labelled
        return _are_units(under) or (any_words and worded)


def find_header(
    records: list[Record],
    lines: list[str],
    dialect: Dialect,
    expected: bool,
    missing: cells.Missing,
    note: Callable[[str], None],
) -> tuple[list[str], int]:
    """The column names, and the first line that may hold data. With no header they are c1, c2..."""
    rows = [row for _, row in records]
    shape = Shape(rows, missing)
    if expected:
        index = _header_index(records, shape, dialect)
    else:
        titles = (cells.are_words(row) and not shape.is_full(row) for row in rows)
        index = next((i for i, is_title in enumerate(titles) if not is_title), 0)
    line, names = records[index]
    if index:
        data = [n for n, row in records[:index] if expected and any(map(cells.is_number, row))]
        advice = f". To read that, pass --lines {dialect.first}-{data[-1]}" if data[1:] else ""
        title = " ".join(rows[0]).strip()[:60]
        note(f"skipped what is above line {line}, as a title: {title}{advice}")
    if not expected:
        return [f"c{j + 1}" for j in range(len(names))], line

    above = lines[line - dialect.first - 1] if line > dialect.first else ""
    is_comment = dialect.comment and above.lstrip().startswith(dialect.comment)
    commented = dialect.names_in(above, len(names)) if is_comment else None  # numpy writes these.
    if commented and shape.is_data(names) and any(map(cells.is_number, names)):
        note("took the column names from the comment above the data")
        return _tidied(commented, dialect), line
    for below, (number, row) in enumerate(records[index + 1 : index + 3]):
        # Unknown words might be the true names, unless they follow units or leave a column out.
        gap = row[0] == "-" or any(map(shape.is_gap, shape.under_numbers(row)[1:]))
        if not shape.is_units(row, any_words=below > 0 or gap):
            break
        note(f"skipped line {number}, as units: {' '.join(row).strip()[:60]}")
        index, line = index + 1, number
    if _has_row_names(names, rows[index + 1 :], dialect, lines[records[-1][0] - dialect.first]):
        names = ["", *names]
    return _tidied(names, dialect), line + 1


def _header_index(records: list[Record], shape: Shape, dialect: Dialect) -> int:
    """Which of the first rows holds the names."""
    rows = [row for _, row in records]
    first = next((i for i, row in enumerate(rows) if shape.is_full(row)), 0)

    def is_apart(i: int) -> bool:
        return records[i][0] > records[i - 1][0] + 1

    def follows_names(i: int) -> bool:
        return i - 1 in found and not is_apart(i)

    def is_title(i: int) -> bool:
        """Between spaces, a title may be as wide as the data. Then names must follow it."""
        return (dialect.is_spaced and cells.could_be_names(rows[i + 1])) or len(rows[i]) == 1

    # Settings such as "rate,100" may pass for data. A row of names counts below a few of those.
    found: list[int] = []
    seen = 0
    for i, row in enumerate(rows[:-1]):
        is_units = follows_names(i) and shape.is_units(row)
        if is_units or (shape.is_names(row) and (seen <= 1 or is_apart(i))):
            found.append(i)
        elif shape.is_data(row):
            seen += 1
            if i - 1 in found or not any(map(shape.is_word, row)):
                break
    if found:
        i = found[-1]  # Of two rows of words in a row, the second is units, or the first a title.
        while follows_names(i) and (shape.is_units(rows[i]) or not is_title(i - 1)):
            i -= 1
        return i
    # A row of names that has the wrong width is still the header, not a title.
    above = rows[first - 1]
    named = first and cells.are_words(above) and sum(map(bool, above)) > 1 and not is_apart(first)
    return first - 1 if named and shape.is_data(rows[first]) else first


def _is_value(cell: str) -> bool:
    """Whether it is a number, a date, a failed formula such as #DIV/0! or a limit such as <0.5."""
    is_odd = bool(re.match(r"#.+[!?]|[<>]\W*\d", cell))
    is_amount = cells.is_number(cell) and not (SCALE.fullmatch(cell) or cell in THOUSANDS)
    return is_odd or is_amount or cells.read(cell).kind == "date"


def _has_row_names(header: list[str], rows: list[list[str]], dialect: Dialect, last: str) -> bool:
    """R and pandas print row labels with no name above them, so the header is one short."""
    if len(header) < 2 or not rows or any(len(row) != len(header) + 1 for row in rows):
        return False
    labels = [row[0] for row in rows]
    # Between commas, a bare number and one cell too many are more likely a decimal comma.
    counted = all(map(str.isdigit, labels)) and (dialect.delimiter != "," or last.startswith('"'))
    worded = not any(map(cells.is_number, labels))
    return len(set(labels)) == len(labels) and (counted or worded) and any(row[-1] for row in rows)


def _tidied(names: list[str], dialect: Dialect) -> list[str]:
    """The names without single quotes, line breaks or extra spaces."""
    if dialect.is_spaced:  # The names may be listed with commas, although the numbers are not.
        names = [name.rstrip(",;") for name in names]
    return [re.sub(r"^'(.*)'$", r"\1", " ".join(name.split())).strip() for name in names]


def _filled(row: list[str]) -> int:
    """The width of a row, less its empty cells at the end."""
    return max((j + 1 for j, cell in enumerate(row) if cell), default=0)


def _are_units(words: list[str]) -> bool:
    """Whether one word is surely a unit, or all are units that could also be column names.

    >>> _are_units(["mg/l", "furlongs"]), _are_units(["s", "m"]), _are_units(["year", "rain"])
    (True, True, False)
    """
    others = [word for word in words if not _ALSO_A_NAME.fullmatch(word)]
    return not others or any(map(_UNIT.fullmatch, others))
