"""A table in a file: its column names, and its rows.

The rows are read a block at a time, as often as needed, so the file may be larger than memory.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from shlex import quote
from typing import Any, NamedTuple

from .. import limits
from ..errors import PureRegressError
from ..progress import progress
from . import cells
from .delimiters import Dialect, Record, delimiters_to_try, detect, filled, sampled, usual
from .header import Shape, count_unit_rows, has_row_names, tidied, top_row
from .text_file import END, TextFile
from .total_labels import labelled_totals

Settings = dict[str, Any]
BLOCK_CELLS = 40_000
MOST_RANGES = 100  # The most ranges of lines that advice lists.
# What other programs start a comment with. It only shapes advice, and never skips a line.
_COMMENT_MARK = re.compile(r"\s*(//|[#%!*@]|;(?![^;]*;))\1*")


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
        note: The function that shows a remark to the user, such as that a title was skipped.
        saved: What a saved model remembers of the table that it was fitted to.
        all_features: Whether every column may become a feature, so that their number is limited.

    Attributes:
        header: Whether the table names its columns. If not, they are c1, c2 and so on.
        names_in_comment: Whether the names came from a comment.
        above: The rows above the table, which were skipped as a title.
    """

    def __init__(
        self,
        file: TextFile,
        flags: Settings,
        note: Callable[[str], None],
        saved: Settings,
        all_features: bool = False,
    ) -> None:
        flags = {name: value for name, value in flags.items() if value is not None}
        self.file = file
        self.note = note
        self.decimal: str | None = flags.get("decimal")
        self.date_format: str | None = flags.get("date_format", saved.get("date_format"))
        given = cells.listed(flags["missing"]) if "missing" in flags else saved.get("missing")
        self.missing = cells.Missing(given)
        self.strip = str(flags.get("strip", saved.get("strip", "")))
        if re.search(r"[-−.,\d]", self.strip):
            cause = f"--strip {self.strip} would remove a digit, a sign or a decimal mark"
            raise PureRegressError(cause)

        comment = str(flags.get("comment", saved.get("comment", "#")))
        lines = file.sample(comment)
        self.dialect = self._detect(lines, comment, flags, saved.get("columns", []))
        records = sampled(self.dialect, lines)
        if not records:
            next(self.dialect.records(file.lines()), None)  # This fails if a quote is left open.
            raise PureRegressError(f"{file.label} is empty: it has no rows")
        if all_features:
            width = usual([filled(row) for _, row in records])
            limits.enforce("MAX_FEATURES", width - 1, "features, one for each column,")
        records = [(line, self._unmarked(row)) for line, row in records]
        self.shape = Shape([row for _, row in records], self.missing, self.dialect.is_spaced)
        self._find_names(records, lines, flags, saved)
        self.dialect.start = self.start if self.header else file.first
        self.dialect.width = len(self.names)
        # The first row below a blank line, where a long footer may start.
        self.below_gap = next((b for (a, _), (b, _) in zip(records, records[1:]) if b > a + 1), 0)
        if self.header:
            self._check_for_comments(lines[: self.start - file.first])

    def _detect(
        self, lines: list[str], comment: str, flags: Settings, columns: list[Settings]
    ) -> Dialect:
        """The table's dialect, given the columns that a saved model needs."""
        delimiters = delimiters_to_try(flags.get("delimiter"))
        tried = [Dialect(delimiter, comment, self.file.first) for delimiter in delimiters]
        dialect = detect(tried, lines, [column["name"] for column in columns])
        if dialect.delimiter != "," or len(tried) == 1:
            return dialect
        # Rows such as 1,5 are one number each if they have one name, or the model expects that.
        rows = [row for _, row in sampled(dialect, lines)]
        named = len(rows[0]) == 1 and cells.are_words(rows[0])
        expected = len(columns) == 1 and (self.decimal or columns[0]["decimal"]) == ","
        pairs = [",".join(row) for row in rows if len(row) > 1]
        if (expected or (named and not flags.get("no_header"))) and all(
            map(cells.is_number, pairs)
        ):
            return tried[0]  # A tab leaves them whole.
        return dialect

    def _find_names(
        self, records: list[Record], lines: list[str], flags: Settings, saved: Settings
    ) -> None:
        """Set `names`, `start` and the attributes that say where the names came from."""
        dialect = self.dialect
        shape = self.shape
        rows = [row for _, row in records]
        if flags.get("no_header"):
            fits = [shape.is_full(row) and not shape.is_wider(row) for row in rows]
            top = next((i for i, row in enumerate(rows) if fits[i] or not cells.are_words(row)), 0)
        else:
            top = top_row(records, shape)
        self.start, names = records[top]
        self.above = records[:top]
        if top:
            title = cells.short(" ".join(rows[0]).strip())
            self.note(f"skipped what is above line {self.start}, as a title: {title}")

        before = lines[self.start - self.file.first - 1] if self.start > self.file.first else ""
        commented = dialect.names_in(before, len(names)) if dialect.is_marked(before) else None
        self.header = not flags.get("no_header")
        self.names_in_comment = bool(self.header and commented and shape.is_like_the_rest(names))
        if commented and self.names_in_comment:  # numpy writes them there.
            self.note("took the column names from the comment above the data")
            self.names = tidied(commented, dialect.is_spaced)
            return
        self.header = self.header and self._is_header(records[top], flags, saved)
        if not self.header:
            self.names = [f"c{j + 1}" for j in range(len(names))]
            return

        units = count_unit_rows(rows[top + 1 :], shape)
        for line, row in records[top + 1 : top + 1 + units]:
            self.note(f"skipped line {line}, as units: {cells.short(' '.join(row).strip())}")
        last = lines[records[-1][0] - self.file.first]
        if has_row_names(names, rows[top + 1 + units :], dialect.delimiter, last):
            names = ["", *names]
        self.names = tidied(names, dialect.is_spaced)
        self.start = records[top + units][0] + 1

    def _is_header(self, record: Record, flags: Settings, saved: Settings) -> bool:
        """Whether the table's first row holds names. If it may be either, the user must say."""
        line, row = record
        if flags.get("header") or not self.shape.is_like_the_rest(row):
            return True
        if saved:
            return bool(saved["header"])
        lists = ",".join(flags.get(name, "") for name in ("target", "features", "categorical"))
        asked = cells.listed(lists)
        if set(map(cells.folded, asked)) & set(map(cells.folded, row)):
            return True
        if not asked and self.shape.could_be_numbered_names(row):
            raise PureRegressError(
                f"line {line} could hold the names of the columns, or data: "
                + cells.short(" ".join(row)),
                "To say which, pass --header or --no-header",
            )
        return False

    def _check_for_comments(self, above_data: list[str]) -> None:
        """Point out a title or a header that looks like another program's comment."""
        advice = list(filter(None, map(self._comment_advice, above_data)))
        if advice and self.dialect.is_spaced and _COMMENT_MARK.fullmatch(self.names[0]):
            header = cells.short(" ".join(self.names))
            raise PureRegressError(f"the header '{header}' looks like a comment", advice[0])
        if len(advice) > bool(_COMMENT_MARK.match(self.names[0])):  # "% fat" alone is a name.
            self.note(f"a line above the data looks like a comment. {advice[0]}")

    def _unmarked(self, row: list[str]) -> list[str]:
        """The row without the marks of --strip on its numbers. Text keeps its marks."""
        bare = [cell.strip().strip(self.strip + " ") for cell in row]
        return [new if new != old and cells.is_number(new) else old for new, old in zip(bare, row)]

    def blocks(self, doing: str) -> Iterator[Block]:
        """All the rows of data, each as wide as the header. `doing` is shown as the progress."""
        width = len(self.names)
        done = 0
        records = dropwhile(lambda r: r[0] < self.start, self.dialect.records(self.file.lines()))
        while found := list(islice(records, max(BLOCK_CELLS // width, 100))):
            progress.text = f"{doing}: {done:,} rows"
            done += len(found)
            rows = [row if len(row) == width else self._resized(row, line) for line, row in found]
            unmarked = list(map(self._unmarked, rows)) if self.strip else rows
            yield Block([line for line, _ in found], unmarked, rows)

    def _resized(self, row: list[str], line: int) -> list[str]:
        """Pad or cut a row of another width. Between spaces, nothing shows which cell is absent."""
        width = len(self.names)
        is_short = self.dialect.is_spaced and any(self.names[len(row) :])
        texts = [cell.strip() for cell in row]
        if (is_short or any(texts[width:])) and not all(map(self.missing.holds, texts)):
            header = "the header" if self.header else "the first row"
            count = "1 cell" if len(row) == 1 else f"{len(row)} cells"
            cause = f"line {line} has {count}, but {header} has {width}: {cells.short(str(row))}"
            if self.dialect.delimiter == "," and len(row) > width:
                cause += ". A comma within a number or a text needs quotes"
            advice = [self.advice_to_skip(line)]
            if cells.are_words(texts) and len(texts) < 5:
                advice.append(f"To drop such lines, pass {self.missing_flag(texts)}")
            raise PureRegressError(cause, ". ".join(filter(None, advice)))
        return (row + [""] * width)[:width]

    def end_above(self, line: int) -> int:
        """The last line of the row of data above this line, or 0 if there is none."""
        above = deque(self.dialect.records(self.file.lines(line - 1)), maxlen=1)
        return sum(n + "".join(row).count("\n") for n, row in above if n >= self.start)

    def totals(self) -> dict[int, str]:
        """The label of each row that is labelled as totals, by its line."""

        def readable() -> Iterator[Record]:
            with suppress(PureRegressError):
                yield from self.dialect.records(self.file.lines())

        names = range(self.above[-1][0] + 1 if self.above else 0, self.start)
        return labelled_totals((r for r in readable() if r[0] not in names), self.shape)

    def lines_flag(self, first: int, last: int, without: Iterable[int] = ()) -> str:
        """The --lines that reads these lines, less any totals, which it would stop refusing."""
        totals = [] if self.file.is_chosen else self.totals()
        parts = []
        for line in sorted(n for n in {*totals, *without} if first <= n <= last):
            parts.append((first, line - 1))
            first = line + 1
        if not parts or last < self.start or self.end_above(last + 1) >= first:
            parts.append((first, last))
        if len(parts) > MOST_RANGES:
            return f"--lines on a copy without rows such as line {parts[0][1] + 1}"
        return self.file.flag(*parts)

    def advice_to_skip(self, line: int) -> str:
        """The flags that leave out a line which may be no part of the table."""
        end = self.end_above(line)
        text = deque(self.file.lines(line), maxlen=1)[0]
        row = self.dialect.split(text)
        advice = []
        if end:
            advice.append(f"If the table ends at line {end}, pass {self.lines_flag(1, end)}")
        elif self.below_gap > line:
            flag = self.lines_flag(self.below_gap, END)
            advice.append(f"If the table starts at line {self.below_gap}, pass {flag}")
        if cells.could_be_names(row) and filled(row) > bool(end):
            what = "starts another table" if end else "holds the names, below a title"
            advice.append(f"If this line {what}, pass {self.lines_flag(line, END)}")
        return self._comment_advice(text) or ". ".join(advice)

    def missing_flag(self, marks: Iterable[str]) -> str:
        """The flag that adds these marks to those that the user gave."""
        marks = dict.fromkeys([*marks, *(self.missing.given or [])])
        listed = (f'"{m}"' if "," in m else m for m in marks if 0 < len(m) <= cells.SHOWN)
        text = ",".join(listed)
        return "--missing=" + (quote(text) if text else "")

    def _comment_advice(self, line: str) -> str:
        found = _COMMENT_MARK.match(line)
        if not found or found[1] in (self.dialect.comment, self.dialect.delimiter):
            return ""
        return f"If {found[1]} starts a comment, pass --comment {quote(found[1])}"
