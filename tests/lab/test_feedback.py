"""The files that --feedback writes."""

import os
from pathlib import Path

from pureregress.lab.feedback import feedback_files
from tests.lab.students import edited


def test_each_student_gets_every_explanation(lab):
    source = edited({"pivot": "return k", "dual": "raise ValueError('\\x1b[2J')"}) + "input()"
    Path("ada.py").write_bytes(source.encode())
    assert lab("check", "ada.py", "ben.py", "--feedback", "out/lab")[0] == 1
    ada = Path("out/lab/ada.txt").read_text(encoding="utf-8")
    assert "10 of 12" in ada and "pivot: There is no pivoting" in ada and "dual: Tried" in ada
    assert "called input()" in ada and "\x1b" not in ada
    assert "cannot be opened" in Path("out/lab/ben.txt").read_text(encoding="utf-8")


def test_no_two_students_share_a_file():
    def names(*paths):
        return [file.name for file in feedback_files(paths, "out").values()]

    assert names("all/ada/mine.py", "all/ben/mine.py") == ["ada-mine.txt", "ben-mine.txt"]
    assert names("ada.py", "ada.ipynb", "Ada.py") == ["ada.txt", "ada-ipynb.txt", "Ada-py.txt"]


def test_only_earlier_feedback_is_overwritten(lab):
    Path("ada.py").write_text("")
    assert [lab("check", "ada.py", "--feedback", ".")[0] for _ in range(2)] == [1, 1]
    Path("ada.txt").write_text("my notes")
    status, _, err = lab("check", "ada.py", "--feedback", ".")
    assert (status, Path("ada.txt").read_text()) == (2, "my notes") and "not feedback" in err
    assert sorted(os.listdir()) == ["ada.py", "ada.txt"]
