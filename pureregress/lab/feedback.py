"""The marks in words, and the files that take them to each student."""

import os
from pathlib import Path

from ..errors import PureRegressError
from ..file_output import write_atomically
from ..text_output import printable
from .subprocesses import Report

HEADING = "Lab feedback for "


def summary(report: Report) -> str:
    """A line for each step of the `report`, and the score."""
    lines = [f"{step:17}{mark.status}" for step, mark in report.marks.items()]
    score = sum(mark.status == "right" for mark in report.marks.values())
    return "\n".join([*lines, "", f"{score} of {len(lines)} steps are right."])


def explanations(report: Report) -> list[str]:
    """The explanation of each step in the `report` that is not right."""
    return [f"{step}: {m.output}" for step, m in report.marks.items() if m.status != "right"]


def paragraphs(texts: list[str]) -> str:
    """The `texts` with blank lines between, and with a student's control characters spelled out."""
    return "\n".join(map(printable, "\n\n".join(texts).split("\n")))


def feedback_files(paths: list[str], folder: str) -> dict[str, Path]:
    """Make the `folder`, and choose a different file in it for each of the students' `paths`.

    ada.py gets ada.txt. If the files are in several folders, ada/mine.py gets ada-mine.txt.
    """
    full = {path: Path(os.path.abspath(path)) for path in paths}
    shared = len(os.path.commonprefix([path.parent.parts for path in full.values()]))
    files = {}
    taken = set()
    for path in full:
        name = "-".join([*full[path].parent.parts[max(shared, 1) :], full[path].stem])
        while name.casefold() in taken:  # Some file systems ignore the case of letters.
            name += "-" + (full[path].suffix[1:] or "2")
        taken.add(name.casefold())
        file = files[path] = Path(folder, f"{name}.txt")
        if file.exists() and not file.read_bytes().startswith(HEADING.encode()):
            raise PureRegressError(f"{file} exists and is not feedback", "Choose another folder")
    os.makedirs(folder, exist_ok=True)
    return files


def write_feedback(file: Path, path: str, report: Report) -> None:
    """Write to `file` all that the `report` says of the student's file at `path`."""
    texts = [HEADING + os.path.basename(path), summary(report), *explanations(report)]
    texts += [problem for problem in report.problems if not any(problem in text for text in texts)]
    write_atomically(file, paragraphs(texts) + "\n")
