"""Reading a table from a file: first its lines, and then its column names and its rows.

The rows are read a block at a time, as often as needed, so the file may be larger than memory.
"""

from __future__ import annotations

import io
import re
import shutil
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import dropwhile, islice
from operator import contains
from shlex import quote
from typing import IO, Any, NamedTuple, TextIO
from unicodedata import normalize

from ..text_output import progress
from . import cells
from .delimiters import Dialect, Record, delimiters_to_try, detect, sampled, usual
from .errors import TableError

Settings = dict[str, Any]
SAMPLE_LINES = 300  # The delimiter and the header are found from this many lines.
BLOCK_CELLS = 40_000
# What other programs start a comment with. It only shapes advice, and never skips a line.
_COMMENT_MARK = re.compile(r"\s*(//|[#%!*@]|;(?![^;]*;))\1*")


@contextmanager
def opened(path: str, encoding: str, lines: str | None = None) -> Iterator[TextFile]:
    """Open a file, or standard input for "-". A pipe is copied, so that it can be read twice."""
    with ExitStack() as stack:
        raw: IO[bytes] = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        if path == "-" or not raw.seekable():
            pipe, raw = raw, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, raw)
        try:
            text = io.TextIOWrapper(raw, encoding=encoding, newline="")
        except LookupError:
            raise TableError(f"--encoding {encoding} is not a known text encoding") from None
        yield TextFile(text, "the input" if path == "-" else path, lines)


class TextFile:
    """The lines of a file from `first` to `last`, counted from 1. Messages call it `label`."""

    def __init__(self, file: TextIO, label: str, lines: str | None = None) -> None:
        self.file, self.label = file, label if lines is None else f"{label} (lines {lines})"
        ends = re.fullmatch(r"(\d{0,15})-(\d{0,15})", "-" if lines is None else lines)
        self.first, self.last = (int(ends[1] or 1), int(ends[2] or sys.maxsize)) if ends else (0, 0)
        if not 1 <= self.first <= self.last:
            raise TableError(f"--lines takes a range such as 3-20, 61- or -124, not '{lines}'")

    def lines(self, last: int | None = None) -> Iterator[str]:
        """Read the lines from the start, stopping early at line `last` if that is given."""
        self.file.seek(0)
        wanted = islice(self.file, self.first - 1, last or self.last)
        try:
            for number, line in enumerate(wanted, self.first):
                if "\0" in line:
                    raise self._nul_error(number)
                # Some systems write ü as one character, and others as two. Make them equal.
                yield line if line.isascii() else normalize("NFC", line.lstrip("\ufeff"))
        except UnicodeError:
            raise TableError(
                f"{self.label} is not {self.file.encoding} text: pass its encoding, as in "
                "--encoding cp1252 or --encoding utf-16. A workbook must be saved as CSV first"
            ) from None

    def sample(self, comment: str) -> list[str]:
        """The first lines, with enough of them that are neither blank nor comments."""
        lines, wanted = [], SAMPLE_LINES
        for line in self.lines():
            lines.append(line)
            wanted -= bool(line.strip()) and not (comment and line.startswith(comment))
            if not wanted:
                break
        return lines

    def _nul_error(self, line: int) -> TableError:
        advice = f"Delete them, or pass --lines {self.first}-{line - 1} to read what is above"
        if line == self.first:  # UTF-16 has such bytes in every line.
            advice = "UTF-16 has them too: for that, pass --encoding utf-16-le. A workbook must "
            advice += f"be saved as CSV first. To skip the line, pass --lines {line + 1}-"
        return TableError(f"line {line} holds NUL (zero) bytes, as a power cut can leave", advice)


class Block(NamedTuple):
    """Some rows, with the line that each starts on. `written` keeps their footnote marks."""

    lines: list[int]
    rows: list[list[str]]
    written: list[list[str]]


class Source:
    """The column `names` of a table, and the rows from line `start` on.

    Args:
        file: The table's lines.
        flags: What the user says about it, by the name of each flag. The rest is found from the
            first lines.
        note: Is called with each remark for the user, such as that a title was skipped.
        saved: What a saved model remembers of the table that it was fitted to.
    """

    def __init__(
        self, file: TextFile, flags: Settings, note: Callable[[str], None], saved: Settings
    ) -> None:
        flags = {name: value for name, value in flags.items() if value is not None}
        self.file, self.note, self.saved, self.decimal = file, note, saved, flags.get("decimal")
        given = cells.listed(flags["missing"]) if "missing" in flags else saved.get("missing")
        self.missing = cells.Missing(given)
        comment = str(flags.get("comment", saved.get("comment", "#")))
        self.strip = str(flags.get("strip", saved.get("strip", "")))
        if re.search(r"[-−.,\d]", self.strip):
            raise TableError(f"--strip {self.strip} would remove a digit, a sign or a decimal mark")

        lines = file.sample(comment)
        # Among many columns, a decimal comma says nothing of the delimiter.
        commas = len(saved.get("columns", "")) == 1 and (self.decimal or saved["decimal"]) == ","
        tried = [Dialect(d, comment, file.first) for d in delimiters_to_try(flags.get("delimiter"))]
        self.dialect = detect(tried, lines, commas, not flags.get("no_header"))
        records = [(n, self._unmarked(row)) for n, row in sampled(self.dialect, lines)]
        if not records:
            next(self.dialect.records(file.lines()), None)  # This fails if a quote is left open.
            raise TableError(f"{file.label} is empty: it has no rows")
        likely = saved.get("header", True) or cells.are_words(records[0][1])
        self.header = likely and not flags.get("no_header")
        self.names, self.start = find_header(
            records, lines, self.dialect, self.header, self.missing, note
        )
        self.dialect.body = self.start, len(self.names)
        # The first row below a blank line, where a long footer may start.
        self.below_gap = next((b for (a, _), (b, _) in zip(records, records[1:]) if b > a + 1), 0)
        self.commas_likely = self.dialect.delimiter == ";" and len(self.names) > 1
        if self.header:
            self._check_for_comments(lines[: self.start - file.first])

    def _check_for_comments(self, above_data: list[str]) -> None:
        """Point out a title or a header that looks like another program's comment."""
        advice = list(filter(None, map(self._comment_advice, above_data)))
        if advice and self.dialect.is_spaced and _COMMENT_MARK.fullmatch(self.names[0]):
            raise TableError(f"the header '{' '.join(self.names)}' looks like a comment", advice[0])
        if len(advice) > bool(_COMMENT_MARK.match(self.names[0])):  # "% fat" alone is a name.
            self.note(f"a line above the data looks like a comment. {advice[0]}")

    def _unmarked(self, row: list[str]) -> list[str]:
        """The row without the footnote marks on its numbers. Text keeps its marks."""
        bare = [cell.strip().strip(self.strip + " ") for cell in row]
        return [new if new != old and cells.is_number(new) else old for new, old in zip(bare, row)]

    def blocks(self, doing: str) -> Iterator[Block]:
        """All the rows of data, each as wide as the header. `doing` is shown as the progress."""
        width, done = len(self.names), 0
        records = dropwhile(lambda r: r[0] < self.start, self.dialect.records(self.file.lines()))
        while found := list(islice(records, max(BLOCK_CELLS // width, 100))):
            progress.text = f"{doing}: {done:,} rows"
            done += len(found)
            rows = [row if len(row) == width else self._resized(row, line) for line, row in found]
            unmarked = list(map(self._unmarked, rows)) if self.strip else rows
            yield Block([line for line, _ in found], unmarked, rows)

    def _resized(self, row: list[str], line: int) -> list[str]:
        """Pad or cut a row of another width, unless that loses a cell or a named column."""
        width, is_short = len(self.names), any(self.names[len(row) :]) and any(map(str.strip, row))
        if is_short or any(map(str.strip, row[width:])):
            header = "the header" if self.header else "the first row"
            count = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            cause = f"line {line} has {count}, but {header} has {width}: {str(row)[:80]}"
            if self.dialect.delimiter == "," and len(row) > width:
                cause += ". A comma within a number or a text needs quotes"
            raise TableError(cause, self.advice_to_skip(line))
        return (row + [""] * width)[:width]

    def repeated_header(self, block: Block) -> int:
        """The line of the first row that is the header again, or starts with its first word."""
        names, is_word = self.names, cells.are_words(self.names[:1])
        alike = ((n, row) for n, row in zip(block.lines, block.rows) if row[0].strip() == names[0])
        return next((n for n, row in alike if is_word or list(map(str.strip, row)) == names), 0)

    def end_above(self, line: int) -> int:
        """The last line of the row of data above this line, or 0 if there is none."""
        above = deque(self.dialect.records(self.file.lines(line - 1)) if line > 1 else [], maxlen=1)
        return sum(n + "".join(row).count("\n") for n, row in above if n >= self.start)

    def advice_to_skip(self, line: int) -> str:
        """The flag that leaves out a line which may be no part of the table."""
        end, text = self.end_above(line), deque(self.file.lines(line), maxlen=1)[0]
        advice = f"If the table ends at line {end}, pass --lines {self.file.first}-{end}"
        if not end:
            advice = f"If this line holds the names, below a title, pass --lines {line}-"
            advice = advice if cells.could_be_names(self.dialect.split(text)) else ""
        return self._comment_advice(text) or advice

    def _comment_advice(self, line: str) -> str:
        found = _COMMENT_MARK.match(line)
        if not found or found[1] in (self.dialect.comment, self.dialect.delimiter):
            return ""
        return f"If {found[1]} starts a comment, pass --comment {quote(found[1])}"


# Finding the row of column names. Titles may stand above it, and units below it.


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
