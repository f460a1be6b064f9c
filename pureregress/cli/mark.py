"""`pureregress mark`: mark a class's answers, and print the scores as CSV."""

from __future__ import annotations

import csv
import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import PureRegressError
from ..progress import note, showing_progress
from ..tables.spreadsheets import inert
from ..teach.exercises import Exercise
from ..teach.homework import feedback
from ..teach.marking.verdict import Verdict
from ..teach.paper_choice import worksheet
from .answer_tables import AnswerTable, Row
from .class_progress import MANY, counted, tell
from .feedback_folder import feedback_files, write_feedback
from .homework_files import CHECKSUMS
from .homework_folder import read_homework
from .output_files import add_out_file, check_outputs
from .page_formats import add_format, in_format
from .rosters import IdFinder
from .table_arguments import add_text_arguments
from .worksheet import require_seed_and_variants

HARDLY_ANY = 0.2  # With fewer right answers than this share, the papers may be the wrong ones.
EXTRA_CELLS = "The row has too many cells. Put quotes around an answer with commas."
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not take a file for UTF-8.
EXAMPLES = [
    "mark answers.csv --homework week3 --feedback returned --out marks.csv",
    "mark answers.csv lu det eigen --variants 30 --seed SEED --out marks.csv",
]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "file",
        metavar="ANSWERS",
        help="a table with a column of ids or of paper numbers, and a column for each question, "
        "with a name such as 1, Q1 or Response 1",
    )
    add_text_arguments(parser)
    add_out_file(parser)
    add_format(parser, "how to write the feedback (default: as the papers)")
    roster = parser.add_argument_group("homework for a roster")
    roster.add_argument("--homework", metavar="DIR", help="the --out of worksheet --roster")
    roster.add_argument(
        "--feedback", metavar="DIR", help="write each student's feedback into this folder"
    )
    roster.add_argument(
        "--id-column", metavar="NAME", help="the column that says who answered (default: detected)"
    )
    numbered = parser.add_argument_group("numbered papers: give all three, as for worksheet")
    numbered.add_argument("topics", metavar="TOPIC[:SIZE]", nargs="*", help="each question's topic")
    numbered.add_argument("--variants", metavar="N", type=int, help="the number of papers")
    numbered.add_argument("--seed", metavar="N", type=int, help="the seed of the papers")


def run(options: Namespace) -> None:
    """Print the table with scores in place of its answers, a total and remarks."""
    with showing_progress():
        marks = _mark_numbered(options) if options.homework is None else _mark_homework(options)
    if options.out_file is not None:
        sys.stdout.write(BYTE_ORDER_MARK)
    csv.writer(sys.stdout, lineterminator="\n").writerows(map(inert, row) for row in marks.rows)
    if marks.unmarked:
        count = f"{marks.unmarked} answer{'s' * (marks.unmarked > 1)}"
        note(f"{count} could not be read: see the empty cells and the remarks, and mark by hand")
    if sum(marks.right) < HARDLY_ANY * len(marks.right):
        doubt = f"Is {options.homework} the homework that was answered?"
        if options.homework is None:
            doubt = (
                f"Are the seed ({options.seed}) and the number of variants ({options.variants}) "
                "those of the papers, and are the topics in the same order?"
            )
        note(f"only {sum(marks.right)} of {len(marks.right)} answers are right. {doubt}", "warning")


class Marks:
    """The table of results, which grows by a row at a time.

    Attributes:
        rows: The header, and each row so far.
        unmarked: The number of answers that are left for the teacher to mark.
        right: Whether each answer was right, leaving out those that were not read.
    """

    def __init__(self, table: AnswerTable) -> None:
        self._columns = table.answer_columns
        self.rows = [[*table.header, "total", "remarks"]]
        self.unmarked = 0
        self.right = list[bool]()

    def add(self, row: Row, paper: list[Exercise], *remarks: str) -> list[Verdict]:
        """Mark a row against its paper, and return the verdicts."""
        if row.has_extra_cells:  # Its answers may be in the wrong columns.
            return self.add_unmarked(row, *remarks, EXTRA_CELLS)
        verdicts = [exercise.check(answer) for exercise, answer in zip(paper, row.answers)]
        scores: list[float | None] = []
        for k, (exercise, answer, verdict) in enumerate(zip(paper, row.answers, verdicts), 1):
            scores.append(verdict.score if verdict.readable or not answer else None)
            if scores[-1] is None:
                remarks += (f"Question {k}, {answer[:200]!r}: {verdict}",)
            if verdict.readable and exercise.solution.result is not None:
                self.right.append(verdict.ok)  # "No solution" would be right on any paper.
        self._append(row, scores, remarks)
        return verdicts

    def add_unmarked(self, row: Row, *remarks: str) -> list[Verdict]:
        """Add a row with all its scores left empty. The last remark says why."""
        self._append(row, [None] * len(self._columns), remarks)
        return [Verdict(remarks[-1], False, readable=False)] * len(self._columns)

    def _append(self, row: Row, scores: list[float | None], remarks: tuple[str, ...]) -> None:
        cells = list(row.cells)
        for j, score in zip(self._columns, scores):
            cells[j] = "" if score is None else f"{score:g}"
        given = [score for score in scores if score is not None]
        self.unmarked += sum(s is None for s, answer in zip(scores, row.answers) if answer)
        self.rows.append([*cells, f"{sum(given):g}" if given else "", " | ".join(remarks)])


def _mark_numbered(options: Namespace) -> Marks:
    """One row of marks for each row of answers."""
    if not options.topics:
        raise PureRegressError("mark needs --homework, or else the topics, --seed and --variants")
    if options.feedback is not None:
        raise PureRegressError("--feedback needs --homework, whose ids name the files")
    if options.id_column is not None:
        raise PureRegressError("--id-column needs --homework. Numbered papers go by their numbers")
    require_seed_and_variants(options, "mark")
    table = AnswerTable(options.file, options.encoding, options.delimiter, len(options.topics))
    column = table.paper_column()
    table.refuse_rows_inside_cells(column, lambda cell: _paper_number(cell, options.variants))
    tell(f"making the {options.variants} papers again", options.variants >= MANY)
    papers = worksheet(options.topics, options.variants, options.seed).papers
    marks = Marks(table)
    for row in counted(table.rows, "marking row"):
        if number := _paper_number(row.cells[column], len(papers)):
            marks.add(row, papers[number - 1])
        else:
            marks.add_unmarked(row, f"The paper is not a number from 1 to {len(papers)}.")
    return marks


def _paper_number(cell: str, papers: int) -> int | None:
    found = re.fullmatch(r"(?i)(?:paper ?)?(\d{1,9})(?:[.,]0+)?", cell)
    return int(found[1]) if found and 1 <= int(found[1]) <= papers else None


def _mark_homework(options: Namespace) -> Marks:
    """One row of marks for each student of the roster, and then the rows of unknown ids."""
    if options.topics or options.seed is not None or options.variants is not None:
        raise PureRegressError(
            "--homework knows its own papers, and takes no topics, --seed or --variants"
        )
    folder = Path(options.homework)
    homework, form = read_homework(folder)
    form = options.format or form
    files: dict[str, Path] = {}
    if options.feedback is not None:
        files = feedback_files(options.feedback, folder, homework.students, form)
    for file in files.values():
        check_outputs({"file": str(file), "out_file": options.out_file})
    table = AnswerTable(options.file, options.encoding, options.delimiter, len(homework.topics))
    finder = IdFinder(homework.students)
    column = table.column_named(options.id_column) if options.id_column else table.id_column(finder)
    table.refuse_rows_inside_cells(column, finder.find)
    submissions: dict[str | None, list[Row]] = {}
    for row in table.rows:
        submissions.setdefault(finder.find(row.cells[column]), []).append(row)

    marks = Marks(table)
    texts = {}
    for student in counted(homework.students, "marking student"):
        row, remarks, counts = _counting_row(table, submissions.get(student, []))
        row.cells[column] = student
        paper = homework.paper(student)
        verdicts = marks.add(row, paper, *remarks) if counts else marks.add_unmarked(row, *remarks)
        if files:
            texts[files[student]] = in_format(feedback(student, paper, row.answers, verdicts), form)
    if texts:
        write_feedback(texts, folder / CHECKSUMS)
    for row in submissions.get(None, []):
        marks.add_unmarked(row, f"Unknown id: line {row.line} names nobody on the roster.")
        note(f"line {row.line} has the id {row.cells[column][:80]!r}, which is not on the roster")
    return marks


def _counting_row(table: AnswerTable, rows: list[Row]) -> tuple[Row, list[str], bool]:
    """A student's last row, any remark on that, and whether it is safe to mark."""
    if not rows:
        blank = Row(0, [""] * len(table.header), [""] * len(table.answer_columns))
        return blank, ["No submission."], True
    if len(rows) == 1:
        return rows[0], [], True
    count = f"{len(rows)} submissions"
    *rivals, last = table.latest(rows)
    if not table.times:
        return last, [f"{count} with no times: the lowest, on line {last.line}, counts."], True
    if all(row.answers == last.answers for row in rivals):
        return last, [f"{count}: the last, on line {last.line}, counts."], True
    lines = ", ".join(str(row.line) for row in rivals) + f" and {last.line}"
    doubt = f"the times do not tell which of lines {lines} is the last"
    note(f"{doubt}, so that student is not marked. Delete the rows that do not count", "warning")
    return last, [f"{count}, not marked: {doubt}."], False
