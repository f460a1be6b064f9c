"""Run `marking` in a process of its own, and start another if the student's code ends that one."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .marking import EXPERIMENT_SECONDS, STUDENT, Data, Mark
from .starting_file import package_file, starting_file

# The process gets its own copy of these, so it needs no installed package, and a student who
# imports pureregress.textbook does not get the module that gives the right answers.
PROGRAM = ["textbook", "lab/steps", "lab/mistakes", "lab/marking"]
NOT_UTF8 = "The file is not UTF-8 text. Save it again, and choose UTF-8 as its encoding."
EMPTY = "The file is empty. Was it saved? `pureregress lab start` writes a new one."


def check(path: str, tasks: list[str], data: Data = ([], [])) -> dict[str, Mark]:
    """The mark of each task, which is the name of a step, or "experiment" to fit the data."""
    try:
        source = Path(path).read_text(encoding="utf-8-sig")
    except OSError as error:
        return dict.fromkeys(tasks, Mark("wrong", f"The file cannot be opened: {error.strerror}."))
    except UnicodeError:
        return dict.fromkeys(tasks, Mark("wrong", NOT_UTF8))
    if "\0" in source or not source.strip():  # UTF-16 is full of zero bytes.
        return dict.fromkeys(tasks, Mark("wrong", NOT_UTF8 if "\0" in source else EMPTY))
    marks: dict[str, Mark] = {}
    while left := [task for task in tasks if task not in marks]:
        found = _run_once(path=os.path.abspath(path), source=source, tasks=left, data=data)
        loading = found.pop("loading")
        marks |= found or dict.fromkeys(left, loading)
    return {task: _with_line(marks[task], source) for task in tasks}


def _run_once(**job: object) -> dict[str, Mark]:
    """The last mark of each task that one process began."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "marker" / "lab").mkdir(parents=True)
        for module in PROGRAM:
            (folder / "marker" / f"{module}.py").write_bytes(package_file(f"{module}.py"))
        paths = os.pathsep.join(map(os.path.abspath, [name, *sys.path]))
        with suppress(subprocess.TimeoutExpired):  # The process has its own, shorter time limits.
            subprocess.run(
                [sys.executable, "-B", "-m", "marker.lab.marking"],
                cwd=folder,
                env={**os.environ, "PYTHONPATH": paths, "PYTHONOPTIMIZE": ""},
                input=json.dumps(job).encode(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=2 * EXPERIMENT_SECONDS,
            )
        records = dict(map(json.loads, (folder / "marks").read_bytes().splitlines()))
        stack = (folder / "stack").read_text(encoding="utf-8")
    return {task: _finished(Mark(*record), stack) for task, record in records.items()}


def _finished(mark: Mark, stack: str) -> Mark:
    """Explain a task that gave no result. The stack is empty unless its time ran out."""
    if mark.status != "running":
        return mark
    cause = "It ran too long. Is there an endless loop?" if stack else "It made Python exit."
    lines = tuple(map(int, re.findall(rf'"{STUDENT}", line (\d+)', stack)))
    return Mark("wrong", f"{mark.output}\n{cause}", lines)


def _with_line(mark: Mark, source: str) -> Mark:
    """Quote the innermost line that the student wrote, passing over those that they were given."""
    if not mark.lines:
        return mark
    lines, given = dict(enumerate(source.split("\n"), 1)), starting_file().splitlines()
    n = min(mark.lines, key=lambda n: lines.get(n) in given)
    return Mark(mark.status, f"{mark.output}\nSee line {n}: {lines.get(n, '').strip():.200}")
