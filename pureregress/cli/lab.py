"""`pureregress lab`: start a student's file, or mark one file or those of a whole class."""

import csv
import json
import sys
from argparse import Namespace

from .. import core, datasets
from ..console import note
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..lab.experiment import ALPHA, DUAL_ROWS, EPOCHS, RATE
from ..lab.starting_file import starting_file
from ..lab.steps import STEPS
from ..lab.subprocesses import check
from ..metrics import half_mean_squared_error
from ..models.linear import LinearRegression, Ridge
from ..tables.text_cells import inert
from ..text_output import aligned, printable


def run(options: Namespace) -> int:
    """Return 0 if the file was started, or if every step of every file is right."""
    if options.action == "start":
        with open(options.file, "x", encoding="utf-8") as file:  # "x" never overwrites a file.
            file.write(starting_file())
        print(f"Wrote {options.file}. Fill it in, and run: pureregress lab check {options.file}")
        return 0
    if len(options.files) == 1:
        scores = [(print_json if options.json else print_report)(options.files[0])]
    elif options.json:
        raise PureRegressError("--json takes one file. Leave it out to mark several files as CSV")
    else:
        scores = print_csv(options.files)
    return int(min(scores) < len(STEPS))


def print_report(path: str) -> int:
    """List the steps, explain the first that is not right, and return the score."""
    open(path, "rb").close()  # A mistyped name is the command's error, and no step's.
    marks = check(path, list(STEPS))
    for step, mark in marks.items():
        print(f"{step:17}{mark.status}")
    left = [step for step, mark in marks.items() if mark.status != "right"]
    print(f"\n{len(STEPS) - len(left)} of {len(STEPS)} steps are right.\n", flush=True)
    text = f"{left[0]}: {marks[left[0]].output}" if left else experiment(path)
    print(*map(printable, text.splitlines()), sep="\n")
    return len(STEPS) - len(left)


def print_json(path: str) -> int:
    """Print the marks as Gradescope reads them, and return the score."""
    tests = [
        {"name": step, "score": int(mark.status == "right"), "max_score": 1, "output": mark.output}
        for step, mark in check(path, list(STEPS)).items()
    ]
    score = sum(test["score"] == 1 for test in tests)
    print(json.dumps({"score": score, "tests": tests}, indent=2))
    return score


def print_csv(paths: list[str]) -> list[int]:
    """Print a row of marks for each file, and return the scores."""
    writer, scores = csv.writer(sys.stdout, lineterminator="\n"), []
    writer.writerow(["file", *STEPS, "score"])
    for i, path in enumerate(paths, 1):
        note(path, f"marking {i} of {len(paths)}")
        row = [int(mark.status == "right") for mark in check(path, list(STEPS)).values()]
        scores.append(sum(row))
        writer.writerow([inert(printable(path)), *row, sum(row)])
    return scores


def experiment(path: str) -> str:
    """The diabetes data fitted by the student's code alone, beside the library's fits."""
    X, X_test, y, y_test = datasets.diabetes_split()
    Phi, Phi_test = (Matrix([[1, *row] for row in rows]) for rows in (X, X_test))
    mark = check(path, ["experiment"], (Phi.tolist(), y))["experiment"]
    if mark.status != "right":
        return mark.output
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
        losses = [half_mean_squared_error(y_test, Phi_test @ Vector(w)) for w in (yours, ours)]
        table.append([name, *(f"{value:.4f}" for value in (yours[0], ours[0], *losses))])
    return f"Diabetes: {len(y)} patients to train on, {len(y_test)} to test on\n\n{aligned(table)}"
