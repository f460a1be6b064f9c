import json
import sys
from pathlib import Path
from types import ModuleType

import pytest

from pureregress.cli.main import main
from pureregress.lab.answers import answer_key
from pureregress.lab.marking import marks_of_step, use
from pureregress.lab.steps import STUDENT, place
from tests.lab.students import STEPS


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lab(capsys):
    return lambda *arguments: (main(["lab", *arguments]), *capsys.readouterr())


@pytest.fixture
def failures(lab):
    """Mark a source with --json, and give the output of each step that is not right."""

    def mark(source, name="mine.py"):
        Path(name).write_bytes(source if isinstance(source, bytes) else source.encode())
        status, out, _ = lab("check", name, "--json")
        report = json.loads(out)
        assert [(t["name"], t["max_score"]) for t in report["tests"]] == [(s, 1) for s in STEPS]
        failed = {test["name"]: test["output"] for test in report["tests"] if not test["score"]}
        assert (report["score"], status) == (12 - len(failed), int(bool(failed)))
        assert all(failed.values())
        return failed

    return mark


@pytest.fixture
def mark_here(monkeypatch):
    """Mark one step of a harmless source in this process, which is many times quicker."""

    def mark(step, source):
        student = ModuleType("student")
        monkeypatch.setitem(sys.modules, "student", student)
        exec(compile(source, STUDENT, "exec"), vars(student))
        use({step: getattr(*place(step, student))}, student)
        return list(marks_of_step(step, answer_key(step), student, []))[-1]

    return mark
