"""`pureregress lab`: start a student's file, or mark one file or those of a whole class."""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from .. import core, datasets
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..lab.answers import agrees
from ..lab.feedback import (
    CHECKSUMS,
    explanations,
    feedback_files,
    feedback_text,
    paragraphs,
    summary,
)
from ..lab.marking import ALPHA, DUAL_ROWS, EPOCHS, RATE, TOGETHER
from ..lab.starting_file import starting_file, starting_notebook
from ..lab.steps import STEPS
from ..lab.submission import Submission, read
from ..lab.subprocesses import Report, check, run_experiment
from ..metrics import half_mean_squared_error
from ..models.linear import LinearRegression, Ridge
from ..progress import note
from ..tables.spreadsheets import inert
from ..text_output import aligned, printable
from .feedback_folder import write_feedback

EXAMPLES = ["lab start mine.py", "lab check mine.py", "lab check ada.py ben.py"]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    start = actions.add_parser("start", help="write a file with twelve functions for you to finish")
    start.add_argument("file", metavar="FILE", help="the new file, such as mine.py or mine.ipynb")
    check = actions.add_parser("check", help="run a student's file or notebook, and mark each step")
    check.add_argument(
        "files", metavar="FILE", nargs="+", help="with several files, the marks are printed as CSV"
    )
    check.add_argument("--json", action="store_true", help="print the marks as JSON for Gradescope")
    check.add_argument(
        "--feedback", metavar="DIR", help="write each student's explanations to a file in DIR"
    )


def run(options: Namespace) -> int:
    """Return 0 if the file was started, or if all that was checked is right, and 1 if not."""
    if options.action == "start":
        start(options.file)
        return 0
    paths = options.files
    if options.json and len(paths) > 1:
        raise PureRegressError("--json takes one file. Leave it out to mark several files as CSV")
    if len(paths) == 1 and not options.json:
        open(paths[0], "rb").close()  # A mistyped name is the command's error, and no step's.
    submissions = {path: read(path) for path in paths}  # All are read before any of them runs.
    feedback = feedback_files(paths, options.feedback) if options.feedback else {}

    def report_on(path: str) -> Report:
        report = check(submissions[path])
        if feedback:
            file = feedback[path]
            write_feedback(
                {file: feedback_text(path, report, file.parent)}, file.parent / CHECKSUMS
            )
        return report

    if len(paths) > 1:
        passed = print_csv(paths, report_on)
    elif options.json:
        passed = print_json(report_on(paths[0]))
    else:
        passed = print_report(report_on(paths[0]), submissions[paths[0]])
    return 0 if passed else 1


def start(path: str) -> None:
    """Write a student's new file, or a notebook if that is what the name asks for."""
    is_notebook = path.lower().endswith(".ipynb")
    with open(path, "x", encoding="utf-8") as file:  # "x" never overwrites a file.
        file.write(starting_notebook() if is_notebook else starting_file())
    if is_notebook:
        print(f"Wrote {path}. Open it in Jupyter or Colab, and follow its first cell.")
    else:
        print(f"Wrote {path}. Fill it in, and run: pureregress lab check {path}")


def print_report(report: Report, submission: Submission) -> bool:
    """List the steps, and explain the first that is not right. Return whether all went well."""
    print(summary(report), end="\n\n", flush=True)
    left = explanations(report)
    passed, text = (False, left[0]) if left else experiment(submission)
    skipped = [problem for problem in report.problems if problem not in text]
    print(paragraphs([text, *skipped]))
    return passed


def print_json(report: Report) -> bool:
    """Print the marks as Gradescope reads them. Return whether every step is right."""
    tests = [
        {"name": step, "score": int(mark.status == "right"), "max_score": 1, "output": mark.output}
        for step, mark in report.marks.items()
    ]
    score = sum(test["score"] == 1 for test in tests)
    output = {"output": "\n\n".join(report.problems)} if report.problems else {}
    print(json.dumps({"score": score, **output, "tests": tests}, indent=2))
    return score == len(STEPS)


def print_csv(paths: list[str], report_on: Callable[[str], Report]) -> bool:
    """Print a row of marks for each file. Return whether every step of every file is right."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["file", *STEPS, "score"])
    passed = True
    for i, path in enumerate(paths, 1):
        note(path, f"marking {i} of {len(paths)}")
        report = report_on(path)
        for problem in report.problems:
            note(" ".join(problem.splitlines()), printable(path))
        row = [int(mark.status == "right") for mark in report.marks.values()]
        writer.writerow([inert(printable(path)), *row, sum(row)])
        passed = passed and all(row)
    return passed


def experiment(submission: Submission) -> tuple[bool, str]:
    """Whether the student's code alone fits the diabetes data as the library does, and a report."""
    X, X_test, y, y_test = datasets.diabetes_split()
    Phi, Phi_test = (Matrix([[1, *row] for row in rows]) for rows in (X, X_test))
    mark = run_experiment(submission, (Phi.tolist(), y))
    if mark.status != "right":
        return False, mark.output
    ridge = Ridge(ALPHA, fit_intercept=False)
    zeros = Vector([0] * Phi.shape[1])
    descent = core.gradient_descent(Phi, Vector(y), learning_rate=RATE, epochs=EPOCHS, start=zeros)
    library = {
        "normal equation": LinearRegression(fit_intercept=False).fit(Phi, y).coef_,
        f"ridge, alpha {ALPHA}": ridge.fit(Phi, y).coef_,
        f"descent, {EPOCHS} epochs": descent,
        f"dual, {DUAL_ROWS} patients": ridge.fit(Phi[:DUAL_ROWS], y[:DUAL_ROWS]).coef_,
    }
    table = [["", "your intercept", "library's", "your test half-MSE", "library's"]]
    for (name, ours), yours in zip(library.items(), json.loads(mark.output)):
        if not agrees(yours, list(ours)):
            return False, f"{TOGETHER}\nYour weights differ from the library's for: {name}"
        losses = [half_mean_squared_error(y_test, Phi_test @ Vector(w)) for w in (yours, ours)]
        table.append([name, *(f"{value:.4f}" for value in (yours[0], ours[0], *losses))])
    title = f"Diabetes: {len(y)} patients to train on, {len(y_test)} to test on"
    return True, f"{title}\n\n{aligned(table)}"
