"""Find the row of column names. Titles may stand above it, and units below it."""

import re
from operator import contains

from . import cells
from .delimiters import Record, filled, usual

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

    def __init__(self, rows: list[list[str]], missing: cells.Missing, is_spaced: bool) -> None:
        self.missing = missing
        self.is_spaced = is_spaced
        self.most = usual(list(map(len, rows)))
        self.least = usual(list(map(filled, rows)))
        later = [row for row in rows[len(rows) // 2 :] if len(row) == self.most]
        self.columns = list(zip(*later))
        self.numeric = [j for j, c in enumerate(self.columns) if any(map(cells.is_number, c))]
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
        too_wide = self.is_spaced and self.is_wider(row)  # Elsewhere, rows may end early.
        return filled(row) >= self.least and not too_wide and not alone

    def is_wider(self, row: list[str]) -> bool:
        """Whether a row has more cells than the data mostly have."""
        return filled(row) > self.most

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

    def is_like_the_rest(self, row: list[str]) -> bool:
        """Whether a row has a number or a date, and no name above a column of either."""
        kinds = [cells.read(cell).kind for cell in row]
        numeric = set(self.numeric)
        for j, (cell, column) in enumerate(zip(row, self.columns)):
            if j in numeric and (self.is_word(cell) or kinds[j] == "date"):
                return False
            if self.is_word(cell) and all(cells.read(below).kind == "date" for below in column):
                return False
        return any(kind in cells.NUMBERS or kind == "date" for kind in kinds)

    def could_be_numbered_names(self, row: list[str]) -> bool:
        """Whether a row's numbers could be names: years, or whole numbers that rise as names do."""
        under = [cell for cell in self.under_numbers(row) if cell]
        numbers = [int(cell) for cell in under if cell.isdecimal() and len(cell) < 10]
        steps = [b - a for a, b in zip(numbers, numbers[1:])]
        if not steps or len(numbers) < len(under) or min(steps) <= 0:
            return cells.could_be_years(row)
        over_decimals = not any(cell.isdecimal() for j in self.numeric for cell in self.columns[j])
        # As in "dose,10,20,30", or the "0,1,2" that pandas writes.
        is_even = len(steps) > len(set(steps)) == 1 and (row[0] == "0" or self.is_word(row[0]))
        return cells.could_be_years(row) or over_decimals or is_even or not row[0]

    def is_units(self, row: list[str], any_words: bool = False) -> bool:
        """Whether a row holds known units or, with `any_words`, words that the data lack."""
        under = [c for c in self.under_numbers(row) if not (self.is_gap(c) or SCALE.fullmatch(c))]
        if not under or any(map(_is_value, row)) or any(map(contains, self.words, row)):
            return False
        labelled = any(words and self.is_word(cell) for words, cell in zip(self.words, row))
        worded = cells.are_words(row) and sum(map(self.is_word, under)) > labelled
        return _are_units(under) or (any_words and worded)


def count_unit_rows(below: list[list[str]], shape: Shape) -> int:
    """How many of the rows below the header hold units: 0, 1 or 2."""
    for i, row in enumerate(below[:2]):
        # Unknown words might be the true names, unless they follow units or leave a column out.
        gap = row[0] == "-" or any(map(shape.is_gap, shape.under_numbers(row)[1:]))
        if not shape.is_units(row, any_words=i > 0 or gap):
            return i
    return len(below[:2])


def top_row(records: list[Record], shape: Shape) -> int:
    """Which of the first rows starts the table: its names or, if it has none, its first data."""
    rows = [row for _, row in records]

    def is_apart(i: int) -> bool:
        return records[i][0] > records[i - 1][0] + 1

    def follows_names(i: int) -> bool:
        return i - 1 in found and not is_apart(i)

    def is_title(i: int) -> bool:
        """A title may be wider than the data or, between spaces, as wide. Names must follow it."""
        may_be = shape.is_spaced or shape.is_wider(rows[i])
        return (may_be and cells.could_be_names(rows[i + 1])) or len(rows[i]) == 1

    def is_title_of_years(i: int) -> bool:
        has_years = len(shape.numeric) > 1 and cells.could_be_years(rows[i + 1])
        return has_years and shape.is_data(rows[i + 1]) and not shape.is_data(rows[i])

    # Settings such as "rate,100" may pass for data. A row of names counts below a few of those.
    found: list[int] = []
    seen = 0
    for i, row in enumerate(rows[:-1]):
        if shape.is_wider(row) and not seen and is_title_of_years(i):
            return i + 1  # Years may be the names, below a title with commas.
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
    fitting = (not shape.is_wider(row) or shape.is_data(row) for row in rows)
    first = next((i for i, fits in enumerate(fitting) if fits and shape.is_full(rows[i])), 0)
    # A row of names that has the wrong width is still the header, not a title.
    above = rows[first - 1]
    named = first and cells.are_words(above) and sum(map(bool, above)) > 1 and not is_apart(first)
    return first - 1 if named and shape.is_data(rows[first]) else first


def _is_value(cell: str) -> bool:
    """Whether it is a number, a date, a failed formula such as #DIV/0! or a limit such as <0.5."""
    is_limit = bool(re.match(r"[<>]\W*\d", cell))
    is_amount = cells.is_number(cell) and not (SCALE.fullmatch(cell) or cell in THOUSANDS)
    return is_limit or is_amount or cells.read(cell).kind in ("date", "failed formula")


def has_row_names(header: list[str], rows: list[list[str]], delimiter: str, last: str) -> bool:
    """R and pandas print row labels with no name above them, so the header is one short."""
    if len(header) < 2 or not rows or any(len(row) != len(header) + 1 for row in rows):
        return False
    labels = [row[0] for row in rows]
    # Between commas, a bare number and one cell too many are more likely a decimal comma.
    counted = all(map(str.isdigit, labels)) and (delimiter != "," or last.startswith('"'))
    worded = not any(map(cells.is_number, labels))
    return len(set(labels)) == len(labels) and (counted or worded) and any(row[-1] for row in rows)


def tidied(names: list[str], is_spaced: bool) -> list[str]:
    """The names without single quotes, line breaks or extra spaces."""
    if is_spaced:  # The names may be listed with commas, although the numbers are not.
        names = [name.rstrip(",;") for name in names]
    return [re.sub(r"^'(.*)'$", r"\1", " ".join(name.split())).strip() for name in names]


def _are_units(words: list[str]) -> bool:
    """Whether one word is surely a unit, or all are units that could also be column names.

    >>> _are_units(["mg/l", "furlongs"]), _are_units(["s", "m"]), _are_units(["year", "rain"])
    (True, True, False)
    """
    others = [word for word in words if not _ALSO_A_NAME.fullmatch(word)]
    return not others or any(map(_UNIT.fullmatch, others))
