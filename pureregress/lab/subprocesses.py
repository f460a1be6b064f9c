"""Run `marking` in a process of its own, and start another if the student's code ends that one."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ..errors import PureRegressError
from .answers import answer_key
from .marking import Data
from .results import RAISED, Mark
from .starting_file import package_file, starting_file
from .steps import STEPS, STUDENT
from .submission import Problem, Submission

# The process gets its own copy of these, so it needs no installed package.
PROGRAM = ["answers", "beginner_errors", "guards", "inputs", "marking", "mistakes", "own_work"]
PROGRAM += ["loading", "results", "steps", "time_limit"]
NEEDED = ["PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"]  # Python may not start without.
NEEDED += ["SYSTEMROOT", "PATH"] if os.name == "nt" else []
SETTINGS = {
    "PYTHONHASHSEED": "0",  # The same file always gets the same marks.
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",  # A plot opens no window.
    "OMP_NUM_THREADS": "1",  # numpy's idle threads would use up the CPU time.
    "OPENBLAS_NUM_THREADS": "1",
}


class Report(NamedTuple):
    """The result of checking a file."""

    marks: dict[str, Mark]
    problems: list[str]  # Why the file, or each of some statements in it, did not load.


def check(submission: Submission) -> Report:
    """Mark each step of the `submission`."""
    if submission.unreadable:
        mark = Mark("wrong", submission.unreadable)
        return Report(dict.fromkeys(STEPS, mark), [submission.unreadable])
    marks, problems = _run(submission, [*STEPS, "second tries", "circles"], ([], []))
    explained = {step: _explained(marks[step], submission, problems) for step in STEPS}
    return Report(explained, [_described(problem, submission) for problem in problems])


def run_experiment(submission: Submission, data: Data) -> Mark:
    """Fit the `data` with the `submission` alone. A right mark's output is the weights, as JSON."""
    marks, problems = _run(submission, ["experiment"], data)
    return _explained(marks["experiment"], submission, problems)


def _run(
    submission: Submission, tasks: list[str], data: Data
) -> tuple[dict[str, Mark], list[Problem]]:
    """The mark of each task, and the statements that did not load."""
    marks: dict[str, Mark] = {}
    while left := [task for task in tasks if task not in marks]:
        failed = [task for task, mark in marks.items() if mark.status != "right"]
        right = [step for step in STEPS if step in marks and step not in failed]
        job = {"source": submission.source, "skip": failed, "tasks": left, "right": right}
        job["raised"] = [step for step in STEPS if step in failed and RAISED in marks[step].output]
        keys = {step: answer_key(step) for step in tasks if step in STEPS}
        before = dict(marks)
        marks |= _run_once({**job, "keys": keys, "data": data}, os.path.dirname(submission.path))
        if marks == before:  # The process ended between two tasks, and it would do so again.
            marks |= dict.fromkeys(left, Mark("wrong", "The file made Python exit."))
    problems = list(submission.problems)
    for task, mark in marks.items():
        if task not in [*STEPS, *tasks] and mark.status != "right":
            line = mark.lines[-1]
            problems.append(Problem(line, mark.output, submission.lines[line - 1][1]))
    return marks, sorted(problems)


def _run_once(job: dict[str, object], home: str) -> dict[str, Mark]:
    """The last mark of each task that one process began. `home` is the student's own folder."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        _write_program(folder)
        with (folder / "job").open("w+", encoding="utf-8") as file:
            json.dump(job, file)
            file.seek(0)
            process = subprocess.Popen(
                [sys.executable, "-B", "-m", "marker.lab.marking"],
                cwd=folder,
                env=_environment(folder, home),
                stdin=file,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # It leads a group, which any process that it starts joins.
            )
        try:
            process.wait()  # It has its own time limits.
        finally:
            _end_group(process)
        if not (folder / "marks").exists():
            raise PureRegressError(f"{sys.executable} could not be started to run the file")
        records = dict(map(json.loads, (folder / "marks").read_bytes().split(b"\n")[:-1]))
        stack = (folder / "stack").read_text(encoding="utf-8")
    return {task: _finished(Mark(*record), stack) for task, record in records.items()}


def _write_program(folder: Path) -> None:
    """Fill the `folder` with the marker's code, and make an empty one in it for the student.

    Whatever is installed, the student's `pureregress` is a second copy of the textbook alone.
    """
    for name in "marker/lab", "pureregress", "empty":
        (folder / name).mkdir(parents=True)
    for module in PROGRAM:
        (folder / f"marker/lab/{module}.py").write_bytes(package_file(f"lab/{module}.py"))
    for package in "marker", "pureregress":
        (folder / package / "textbook.py").write_bytes(package_file("textbook.py"))
        (folder / package / "__init__.py").write_bytes(b"from . import textbook\n")


def _environment(folder: Path, home: str) -> dict[str, str]:
    """Only the variables that Python needs. It finds packages, but no classmate's file."""
    nearby = [Path.cwd(), Path(home), *Path(home).parents]
    paths = [folder, *(path for path in map(Path, sys.path) if path.resolve() not in nearby)]
    return {
        **{name: os.environ[name] for name in NEEDED if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(folder / "empty")),
        **SETTINGS,
        "PYTHONPATH": os.pathsep.join(str(path.resolve()) for path in paths),
    }


def _end_group(process: "subprocess.Popen[bytes]") -> None:
    """End the process and, except on Windows, every process that it started."""
    if sys.platform != "win32":
        with suppress(OSError):  # All of them have ended already.
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _finished(mark: Mark, stack: str) -> Mark:
    """Explain a task that gave no result. The stack is empty unless its time ran out."""
    if mark.status != "running":
        return mark
    cause = "It ran too long. Is there an endless loop?" if stack else "It made Python exit."
    lines = map(int, re.findall(rf'"{STUDENT}", line (\d+)', stack))
    return Mark("wrong", f"{mark.output}\n{cause}".strip(), (*lines, *mark.lines))


def _explained(mark: Mark, submission: Submission, problems: list[Problem]) -> Mark:
    """Add the line that failed, and any statement that the task needed but that was skipped."""
    parts = [mark.output]
    texts = {n: text for n, (_, text) in enumerate(submission.lines, 1)}
    if lines := [n for n in mark.lines if n in texts]:
        given = starting_file().splitlines()  # A line that the student wrote tells more than these.
        parts.append(_see(min(lines, key=lambda n: texts[n] in given), submission))
    if mark.missing:
        names = mark.missing.replace(".", "|")  # A method may be lost with its whole class.
        defines = rf"(^|def |class |import .*)\b({names})\b|import \*"
        needed = [problem for problem in problems if re.search(defines, problem.code)]
        parts += [_described(problem, submission) for problem in needed]
    return Mark(mark.status, "\n".join(parts))


def _described(problem: Problem, submission: Submission) -> str:
    return f"A statement was skipped. {problem.cause}\n{_see(problem.line, submission)}"


def _see(line: int, submission: Submission) -> str:
    place, text = submission.lines[line - 1]
    return f"See {place}: {text.strip():.200}"
