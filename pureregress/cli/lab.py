"""`pureregress lab`: start a student's file, or mark one file or those of a whole class."""

import csv
import json
import sys
from argparse import ArgumentParser, Namespace

from .. import core, datasets
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..lab.marking import ALPHA, DUAL_ROWS, EPOCHS, RATE, TOGETHER
from ..lab.starting_file import starting_file
from ..lab.steps import STEPS, agrees
from ..lab.subprocesses import check
from ..metrics import half_mean_squared_error
from ..models.linear import LinearRegression, Ridge
from ..progress import note
from ..tables.spreadsheets import inert
from ..text_output import aligned, printable

EXAMPLES = ["lab start mine.py", "lab check mine.py", "lab check ada.py ben.py"]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    start = actions.add_parser("start", help="write a file with twelve functions for you to finish")
    start.add_argument("file", metavar="FILE", help="the new file, such as mine.py")
    check = actions.add_parser("check", help="run a student's file, and mark each step")
    check.add_argument(
        "files", metavar="FILE", nargs="+", help="with several files, the marks are printed as CSV"
    )
    check.add_argument("--json", action="store_true", help="print the marks as JSON for Gradescope")


def run(options: Namespace) -> int:
    """Return 0 if the file was started, or if all that was checked is right, and 1 if not."""
    if options.action == "start":
        with open(options.file, "x", encoding="utf-8") as file:  # "x" never overwrites a file.
            file.write(starting_file())
        print(f"Wrote {options.file}. Fill it in, and run: pureregress lab check {options.file}")
        return 0
    if len(options.files) == 1:
        passed = (print_json if options.json else print_report)(options.files[0])
    elif options.json:
        raise PureRegressError("--json takes one file. Leave it out to mark several files as CSV")
    else:
        passed = print_csv(options.files)
    return 0 if passed else 1


def print_report(path: str) -> bool:
    """List the steps, and explain the first that is not right. Return whether all went well."""
    open(path, "rb").close()  # A mistyped name is the command's error, and no step's.
    marks = check(path, list(STEPS))
    for step, mark in marks.items():
        print(f"{step:17}{mark.status}")
    left = [step for step, mark in marks.items() if mark.status != "right"]
    print(f"\n{len(STEPS) - len(left)} of {len(STEPS)} steps are right.\n", flush=True)
    passed, text = (False, f"{left[0]}: {marks[left[0]].output}") if left else experiment(path)
    print(*map(printable, text.splitlines()), sep="\n")
    return passed


def print_json(path: str) -> bool:
    """Print the marks as Gradescope reads them. Return whether every step is right."""
    tests = [
        {"name": step, "score": int(mark.status == "right"), "max_score": 1, "output": mark.output}
        for step, mark in check(path, list(STEPS)).items()
    ]
    score = sum(test["score"] == 1 for test in tests)
    print(json.dumps({"score": score, "tests": tests}, indent=2))
    return score == len(STEPS)


def print_csv(paths: list[str]) -> bool:
    """Print a row of marks for each file. Return whether every step of every file is right."""
    writer, passed = csv.writer(sys.stdout, lineterminator="\n"), True
    writer.writerow(["file", *STEPS, "score"])
    for i, path in enumerate(paths, 1):
        note(path, f"marking {i} of {len(paths)}")
        marks = list(check(path, list(STEPS)).values())
        row = [int(mark.status == "right") for mark in marks]
        if not any(row) and marks.count(marks[0]) == len(marks):  # The whole file is at fault.
            note(" ".join(marks[0].output.splitlines()), printable(path))
        writer.writerow([inert(printable(path)), *row, sum(row)])
        passed = passed and all(row)
    return passed


def experiment(path: str) -> tuple[bool, str]:
    """Whether the student's code alone fits the diabetes data as the library does, and a report."""
    X, X_test, y, y_test = datasets.diabetes_split()
    Phi, Phi_test = (Matrix([[1, *row] for row in rows]) for rows in (X, X_test))
    mark = check(path, ["experiment"], (Phi.tolist(), y))["experiment"]
    if mark.status != "right":
        return False, mark.output
    ridge, zeros = Ridge(ALPHA, fit_intercept=False), Vector([0] * Phi.shape[1])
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
