"""A class's answers, as a form, a spreadsheet or Moodle saves them."""

from __future__ import annotations

import re
from datetime import datetime
from functools import cached_property
from itertools import product
from typing import NamedTuple

from ..errors import PureRegressError
from ..tables import dates
from ..tables.spreadsheets import read_rows
from .rosters import IdFinder, visible

# As in 1, Q1, Question 1, Response 1 and "1. Find ...". A quiz's own grades are not answers.
QUESTION = re.compile(
    r"(?is)(?:(?P<response>response|answer)|q|question|problem|exercise)?[\s._#-]*(?P<number>\d{1,3})"
    r"(?:[.:)](?!\d).*|\s+[^\s/\d].*)?(?<!\[score\])(?<!\[feedback\])"
)
PAPER = re.compile(r"(?i)paper(?:[\s_]*(?:number|no\.?|nr\.?|#))?[\s:*]*")
# The time of a submission, as Google Forms, Microsoft Forms and Moodle name it and write it.
SUBMITTED = re.compile(r"(?i)timestamp|completion time|completed|submitted(?: on| at)?")
DAYS = ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%d.%m.%Y"]
DAYS += ["%d %B %Y", "%B %d %Y"]
CLOCKS = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S %p"]
ZONE = re.compile(r" (?![AP]M$)[A-Z]{2,5}(?:[-+][\d:]+)?$")  # As in GMT+1. A table has only one.


class Row(NamedTuple):
    """A row of the table. `cells` has one for each column, and `answers` one for each question."""

    line: int
    cells: list[str]
    answers: list[str]
    has_extra_cells: bool


class AnswerTable:
    """The rows below the first that names a question.

    Attributes:
        header: The names of the columns.
        answer_columns: The column of each question.
        rows: The rows that are not blank.
    """

    def __init__(self, path: str, encoding: str, delimiter: str | None, questions: int) -> None:
        records = [
            each for each in read_rows(path, encoding, delimiter, "1") if visible("".join(each[1]))
        ]
        headers = (k for k, (_, row) in enumerate(records) if len(row) > 1 and _columns_of(1, row))
        start = next(headers, 0)
        self.header = list(map(visible, records[start][1])) if records else []
        self.answer_columns = [
            _only(_columns_of(k, self.header), f"for question {k}", f"{k}, Q{k} or Response {k}")
            for k in range(1, questions + 1)
        ]
        if _columns_of(questions + 1, self.header):
            raise PureRegressError(
                f"the table has a question {questions + 1}, but the papers do not"
            )
        self.rows = [self._row(line, cells) for line, cells in records[start + 1 :]]

    def _row(self, line: int, cells: list[str]) -> Row:
        width = len(self.header)
        padded = list(map(_as_typed, (cells + [""] * width)[:width]))
        answers = ["" if padded[j] == "-" else padded[j] for j in self.answer_columns]
        return Row(line, padded, answers, bool("".join(cells[width:]).strip()))

    def paper_column(self) -> int:
        """Return the column that holds the number of each paper."""
        found = [j for j, name in enumerate(self.header) if PAPER.fullmatch(name)]
        return _only(found, "for the paper", "paper or Paper number")

    def id_column(self, finder: IdFinder) -> int:
        """Return the column that names the most students. Refuse if another disagrees with it."""
        named = {
            j: [finder.find(row.cells[j]) for row in self.rows]
            for j in range(len(self.header))
            if j not in self.answer_columns
        }
        counts = {j: len(set(students) - {None}) for j, students in named.items()}
        best = max(counts, key=counts.__getitem__, default=None)
        if best is None or (self.rows and not counts[best]):
            raise PureRegressError("no column of the table holds the ids of this homework's roster")
        for j in (j for j in counts if 2 * counts[j] > counts[best]):
            if any(a and b and a != b for a, b in zip(named[j], named[best])):
                raise PureRegressError(
                    f"the columns {self.header[best]!r} and {self.header[j]!r} both hold ids of "
                    "the roster, and they differ",
                    "Delete the one that does not say who answered",
                )
        return best

    def latest(self, rows: list[Row]) -> Row:
        """Return the row that was submitted last or, if the times do not tell, the lowest."""
        lines = {
            max((times.get(row.line, datetime.min), row.line) for row in rows)[1]
            for times in self._readings_of_times
        }
        return next(row for row in rows if row.line in lines) if len(lines) == 1 else rows[-1]

    @cached_property
    def _readings_of_times(self) -> list[dict[int, datetime]]:
        """Each line's time, for each format that reads them all. An open attempt has no time."""
        columns = [j for j, name in enumerate(self.header) if SUBMITTED.fullmatch(name)]
        cells = {
            row.line: ZONE.sub("", row.cells[j].replace(",", ""))
            for row, j in product(self.rows, columns[:1])
            if row.cells[j] not in ("", "-")
        }
        return [
            {line: dates.parse(cell, form) or datetime.min for line, cell in cells.items()}
            for form in map(" ".join, product(DAYS, CLOCKS))
            if dates.all_match(list(cells.values()), form)
        ]


def _columns_of(question: int, header: list[str]) -> list[int]:
    """Moodle may give both Question 1, which repeats the question, and Response 1."""
    matches = enumerate(QUESTION.fullmatch(visible(name)) for name in header)
    found = {j: match for j, match in matches if match and int(match["number"]) == question}
    return [j for j, match in found.items() if match["response"]] or list(found)


def _only(columns: list[int], purpose: str, names: str) -> int:
    if len(columns) != 1:
        raise PureRegressError(
            f"the table has {len(columns)} columns {purpose}",
            f"It needs one, with a name such as {names}",
        )
    return columns[0]


def _as_typed(cell: str) -> str:
    """Moodle puts a quote before what a spreadsheet would take for a formula, such as -3."""
    return re.sub(r"^'(?=\s*[-+=@−])", "", visible(cell)).strip()
