"""`pureregress mark`: mark a class's answers to a worksheet, and print the scores as CSV."""

import csv
import re
import sys
from argparse import ArgumentParser, Namespace

from ..errors import PureRegressError
from ..progress import note, progress, showing_progress
from ..tables.spreadsheets import inert, read_rows
from ..teach.exercises import Exercise
from ..teach.worksheets import worksheet
from .output_files import add_out_file
from .table_arguments import add_text_arguments
from .worksheet import add_paper_arguments

HARDLY_ANY = 0.2  # With fewer right answers than this share, the papers may be the wrong ones.
MANY = 50  # Papers or rows that take long enough to deserve a line of progress.
EXAMPLES = ["mark answers.csv lu det eigen --variants 30 --out marks.csv"]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "file",
        metavar="ANSWERS",
        help="a table with a column named paper, and a column for each question, named 1, 2, ...",
    )
    add_paper_arguments(parser)
    add_text_arguments(parser)
    add_out_file(parser)


def run(options: Namespace) -> None:
    """Print each row of the table with scores in place of its answers, a total and remarks."""
    rows = [row for _, row in read_rows(options.file, options.encoding, options.delimiter, "paper")]
    start = next((k for k, row in enumerate(rows) if "paper" in map(_name, row)), 0)
    header, *students = [row for row in rows[start:] if "".join(row).strip()] or [[]]
    marker = ClassMarker(header, len(options.topics))
    marked = [[*map(inert, header), "total", "remarks"]]
    with showing_progress():
        _tell(f"making the {options.variants} papers again", options.variants >= MANY)
        papers = worksheet(options.topics, options.variants, options.seed).papers
        for k, row in enumerate(students, 1):
            _tell(f"marking row {k} of {len(students)}", k % MANY == 0)
            marked.append(marker.marked(row, papers))
    csv.writer(sys.stdout, lineterminator="\n").writerows(marked)
    if marker.unmarked:
        count = f"{marker.unmarked} answer{'s' * (marker.unmarked > 1)}"
        note(f"{count} could not be read: see the empty cells and the remarks, and mark by hand")
    if sum(marker.right) < HARDLY_ANY * len(marker.right):
        note(
            f"only {sum(marker.right)} of {len(marker.right)} answers are right. Are the seed "
            f"({options.seed}) and the number of variants ({options.variants}) those printed on "
            "the papers, and are the topics in the same order?",
            "warning",
        )


def _tell(text: str, is_milestone: bool) -> None:
    """A terminal always shows the progress. A log gets a line of it now and then."""
    progress.text = text
    if is_milestone and not sys.stderr.isatty():
        note(text, "progress")


class ClassMarker:
    """Marks the rows of a table with this header.

    Attributes:
        unmarked: The number of answers so far that are left for the teacher to mark.
        right: Whether each answer so far was right, leaving out those that were not read.
    """

    def __init__(self, header: list[str], questions: int) -> None:
        names, wanted = list(map(_name, header)), ["paper", *map(str, range(1, questions + 1))]
        for name in wanted:
            if names.count(name) != 1:
                raise PureRegressError(
                    f"the table has {names.count(name)} columns named {name!r}, but with these "
                    f"topics it needs one each of {', '.join(wanted)}"
                )
        if str(questions + 1) in names:
            raise PureRegressError(f"the table has a question {questions + 1}: give its topic too")
        self.paper_column, *self.answer_columns = map(names.index, wanted)
        self.width, self.unmarked, self.right = len(header), 0, list[bool]()

    def marked(self, row: list[str], papers: list[list[Exercise]]) -> list[str]:
        """Return the row with its scores. If its paper is in doubt, all of them are left empty."""
        cells = (row + [""] * self.width)[: self.width]
        found = re.fullmatch(r"(?:paper ?)?(\d{1,9})(?:[.,]0+)?", _name(cells[self.paper_column]))
        scores, remarks = dict[int, float](), []
        if "".join(row[self.width :]).strip():
            remarks.append("The row has too many cells. Put quotes around an answer with commas.")
        elif not found or not 1 <= int(found[1]) <= len(papers):
            remarks.append(f"The paper is not a number from 1 to {len(papers)}.")
        else:
            for k, (j, exercise) in enumerate(zip(self.answer_columns, papers[int(found[1]) - 1])):
                verdict = exercise.check(cells[j])
                if verdict.readable or not cells[j].strip():
                    scores[j] = verdict.score
                else:
                    remarks.append(f"Question {k + 1}, {cells[j][:200]!r}: {verdict}")
                if verdict.readable and exercise.solution.result is not None:
                    self.right.append(verdict.ok)  # "No solution" would be right on any paper.
        self.unmarked += len(self.answer_columns) - len(scores)
        for j in self.answer_columns:
            cells[j] = f"{scores[j]:g}" if j in scores else ""
        total = f"{sum(scores.values()):g}" if scores else ""
        return list(map(inert, [*cells, total, " | ".join(remarks)]))


def _name(cell: str) -> str:
    return cell.strip().lower()
