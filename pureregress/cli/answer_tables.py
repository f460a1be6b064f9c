"""A class's answers, as a form, a spreadsheet or Moodle saves them."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ..errors import PureRegressError
from ..tables.spreadsheets import read_rows
from .rosters import IdFinder, visible
from .submission_times import Reading, holds_times, may_be_latest, readings

# As in 1, Q1, Question 1, Response 1 and "1. Find ...". A quiz's own grades are not answers.
QUESTION = re.compile(
    r"(?is)(?:\d{4,}: )?(?:(?P<response>response|answer)(?: to question)?|q|question|problem"
    r"|exercise)?[\s._#-]*(?P<number>\d{1,3})"
    r"(?:[.:)](?!\d).*|\s+[^\s/\d].*)?(?<!\[score\])(?<!\[feedback\])"
)
# Canvas starts the name of a question with its own id, and names the next column by its points.
CANVAS_QUESTION = re.compile(r"\d{4,}: ")
PAPER = re.compile(r"(?i)paper(?:[\s_]*(?:number|no\.?|nr\.?|#))?[\s:*]*")
# The time of a submission, as Google Forms, Microsoft Forms and Moodle name it in English.
SUBMITTED = re.compile(r"(?i)timestamp|completion time|completed|submitted(?: on| at)?")
OF_STUDENTS = re.compile(r"(?i)student|candidate|matri[ck]|regist|roll|user|login")
SMALL_NUMBER = re.compile(r"0*\d{1,4}")
NAME_THE_COLUMN = "Name the column that says who answered, with --id-column"


class Row(NamedTuple):
    """A row of the table. `cells` has one for each column, and `answers` one for each question."""

    line: int
    cells: list[str]
    answers: list[str]
    has_extra_cells: bool = False
    lines: Sequence[str] = ()  # Its text, which has several lines if a cell does.


class AnswerTable:
    """The rows below the header, which names the questions.

    Attributes:
        header: The names of the columns.
        answer_columns: The column of each question.
        rows: The rows that are not blank.
    """

    def __init__(self, path: str, encoding: str, delimiter: str | None, questions: int) -> None:
        records = read_rows(path, encoding, delimiter, _is_header)
        records = [each for each in records if visible("".join(each[1]))]
        start = _count_titles([row for _, row in records])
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
        has_extra_cells = bool("".join(cells[width:]).strip())
        return Row(line, padded, answers, has_extra_cells, ",".join(cells).splitlines())

    def paper_column(self) -> int:
        """Return the column that holds the number of each paper."""
        found = [j for j, name in enumerate(self.header) if PAPER.fullmatch(name)]
        return _only(found, "for the paper", "paper or Paper number")

    def column_named(self, name: str) -> int:
        """Return the column that the teacher named, in any letter case."""
        wanted = visible(name).casefold()
        found = [j for j, each in enumerate(self.header) if each.casefold() == wanted]
        if len(found) != 1:
            raise PureRegressError(f"the table has {len(found)} columns with the name {name!r}")
        return found[0]

    def id_column(self, finder: IdFinder) -> int:
        """Return the column that names the most students. Refuse if that would be a guess."""
        columns = [j for j in self._other_columns() if not self._is_forms_counter(j)]
        if columns and not self.rows:
            return columns[0]
        named = {j: list(map(finder.find, self._column(j))) for j in columns}
        named = {j: students for j, students in named.items() if any(students)}
        if not named:
            cause = "no column of the table holds the ids of this homework's roster"
            if self._is_forms_counter(0):
                cause += (
                    f". Microsoft Forms' own column {self.header[0]!r} only counts the responses"
                )
            raise PureRegressError(cause)
        for i, j in combinations(named, 2):
            for row, a, b in zip(self.rows, named[i], named[j]):
                if _disagree(a, b):
                    raise PureRegressError(
                        f"the columns {self.header[i]!r} and {self.header[j]!r} both hold ids of "
                        f"the roster, and they differ on line {row.line}",
                        NAME_THE_COLUMN,
                    )
        best = max(named, key=lambda j: len(set(named[j]) - {None}))
        if all(map(self._may_count_rows, named)):
            raise PureRegressError(
                f"the column {self.header[best]!r} may hold ids, or may only count the rows",
                NAME_THE_COLUMN,
            )
        return best

    def _column(self, j: int) -> list[str]:
        return [row.cells[j] for row in self.rows]

    def _other_columns(self) -> list[int]:
        return [j for j in range(len(self.header)) if j not in self.answer_columns]

    def _is_forms_counter(self, j: int) -> bool:
        """In any language, Microsoft Forms starts with ID, the start time and the end time."""
        if j > 0 or len(self.header) < 3 or self.header[0].casefold() != "id":
            return False
        is_small = all(map(SMALL_NUMBER.fullmatch, self._column(0)))
        return is_small and holds_times(self._column(1)) and holds_times(self._column(2))

    def _may_count_rows(self, j: int) -> bool:
        counts = all(cell == str(k) for k, cell in enumerate(self._column(j), 1))
        return counts and not OF_STUDENTS.search(self.header[j])

    def refuse_rows_inside_cells(self, column: int, find: Callable[[str], object]) -> None:
        """Refuse a row that lies between two stray quotes, which make it part of a cell.

        Such a row is known by its id in this `column`. `find` says whose id a text is, if anyone's.
        """
        present = set(map(find, self._column(column)))
        for row in self.rows:
            for k, line in enumerate(row.lines[1:], 1):
                cells = re.split(r"[,;\t]", line)
                if len(cells) <= max(column, 1) or not (owner := find(cells[column].strip())):
                    continue
                # A line of a matrix may hold a small number in that place too.
                is_missing = owner not in present and len(cells) >= len(self.header)
                if is_missing or not SMALL_NUMBER.fullmatch(cells[column].strip()):
                    raise PureRegressError(
                        f"line {row.line + k} looks like a row, but is inside a quote that line "
                        f"{row.line} opens",
                        "Remove the stray quotes. If it is part of an answer, put that on one line",
                    )

    def latest(self, rows: list[Row]) -> list[Row]:
        """Return the row that was submitted last, or several if the times do not tell which."""
        found: set[int] = set()
        for j, ways in self.times.items():
            if len({row.cells[j] for row in rows}) > 1:  # A date of birth tells nothing.
                found |= may_be_latest([row.cells[j] for row in rows], ways)
        return [rows[i] for i in sorted(found)] or rows

    @cached_property
    def times(self) -> dict[int, list[Reading]]:
        """The readings of each column that may say when a row was submitted."""
        columns = self._other_columns()
        named = [j for j in columns if SUBMITTED.fullmatch(self.header[j]) and any(self._column(j))]
        columns = named or [j for j in columns if holds_times(self._column(j))]
        return {j: readings(self._column(j)) for j in columns}


def _disagree(a: str | None, b: str | None) -> bool:
    """Whether two cells name different students. A number may be an id by chance, as a count is."""
    ids = {each for each in (a, b) if each}
    return a != b and (len(ids) == 2 or any(map(SMALL_NUMBER.fullmatch, ids)))


def _count_titles(rows: list[list[str]]) -> int:
    """The number of rows above the header.

    A student's answer 1 looks like a question's name. So the header is the widest row down to the
    first that seems to name a question.
    """
    start = next((k for k, row in enumerate(rows) if _is_header(row)), 0)
    widths = [sum(bool(visible(cell)) for cell in row) for row in rows[: start + 1]]
    return widths.index(max(widths)) if widths else 0


def _is_header(row: list[str]) -> bool:
    return len(row) > 1 and bool(_columns_of(1, row))


def _columns_of(question: int, header: list[str]) -> list[int]:
    """Moodle may give both Question 1, which repeats the question, and Response 1."""
    matches = enumerate(QUESTION.fullmatch(visible(name)) for name in header)
    found = {j: match for j, match in matches if match and int(match["number"]) == question}
    found = {j: found[j] for j in found if not (j and CANVAS_QUESTION.match(header[j - 1]))}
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
