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
    assert sorted(os.listdir()) == [".feedback-checksums", "ada.py", "ada.txt"]


def test_feedback_that_the_teacher_edited_is_kept(lab):
    Path("ada.py").write_text("")
    lab("check", "ada.py", "ben.py", "--feedback", "out")
    text = "Dear Ada,\n" + Path("out/ada.txt").read_text() + "See me."
    Path("out/ada.txt").write_text(text)
    Path("ben.py").write_text("")
    assert "ada.txt was edited" in lab("check", "ada.py", "ben.py", "--feedback", "out")[2]
    assert Path("out/ada.txt").read_text() == text and "empty" in Path("out/ben.txt").read_text()


def test_files_of_one_name_keep_their_own_feedback_from_run_to_run(lab):
    paths = ["ada/mine.py", "ben/mine.py", "late/ben/mine.py"]
    for path in map(Path, paths):
        path.parent.mkdir(parents=True)
        path.write_text("")
        lab("check", str(path), "--feedback", "out")
    lab("check", *paths, "--feedback", "out")
    origins = {file.name: file.read_text().split("../")[-1] for file in Path("out").glob("*.txt")}
    names = ["mine.txt", "ben-mine.txt", "ben-mine-py.txt"]
    assert origins == {name: f"{path}\n" for name, path in zip(names, paths)}
