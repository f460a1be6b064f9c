"""The marks in words, and the files that take them to each student."""

import os
from contextlib import suppress
from pathlib import Path

from ..errors import PureRegressError
from ..text_output import printable
from .subprocesses import Report

HEADING = "Lab feedback for "
ORIGIN = "The file that was marked, from this folder: "  # The last line says whose feedback it is.
CHECKSUMS = ".feedback-checksums"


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

    ada.py gets ada.txt. If the files are in several folders, ada/mine.py gets ada-mine.txt. A file
    that was marked before keeps its feedback's name, and no other file is given that name.
    """
    earlier = _earlier_feedback(Path(folder))
    full = {path: Path(os.path.abspath(path)) for path in paths}
    shared = len(os.path.commonprefix([path.parent.parts for path in full.values()]))
    earlier_names = {file.stem.casefold() for file in earlier}  # Some file systems ignore case.
    taken = set(earlier_names)
    files = {}
    for path in full:
        origin = _origin(path, Path(folder))
        if own := [file for file, lines in earlier.items() if origin in lines]:
            files[path] = own[0]
            continue
        name = "-".join([*full[path].parent.parts[max(shared, 1) :], full[path].stem])
        if name.casefold() in earlier_names:
            name = f"{full[path].parent.name}-{full[path].stem}"
        while name.casefold() in taken:
            name += "-" + (full[path].suffix[1:] or "2")
        taken.add(name.casefold())
        file = files[path] = Path(folder, f"{name}.txt")
        if file.exists():
            raise PureRegressError(f"{file} exists and is not feedback", "Choose another folder")
    os.makedirs(folder, exist_ok=True)
    return files


def _earlier_feedback(folder: Path) -> dict[Path, list[str]]:
    """The lines of each file of feedback in the `folder`."""
    files = filter(Path.is_file, sorted(folder.glob("*.txt")))
    texts = {file: file.read_text(encoding="utf-8", errors="replace") for file in files}
    return {file: text.splitlines() for file, text in texts.items() if HEADING in text}


def _origin(path: str, folder: Path) -> str:
    place = os.path.realpath(path)
    with suppress(ValueError):  # On Windows, the two may be on different drives.
        place = os.path.relpath(place, folder.resolve())
    return ORIGIN + printable(Path(place).as_posix())


def feedback_text(path: str, report: Report, folder: Path) -> str:
    """All that the `report` says of the student's file at `path`, for a file in the `folder`."""
    texts = [HEADING + os.path.basename(path), summary(report), *explanations(report)]
    texts += [problem for problem in report.problems if not any(problem in text for text in texts)]
    return f"{paragraphs(texts)}\n\n{_origin(path, folder)}\n"
