"""The folder of one piece of homework: homework.json, the key, and papers/.

Writing it again only adds to it. The secret is kept, and so is any file that the teacher changed.
"""

from __future__ import annotations

import json
import secrets
from itertools import count
from pathlib import Path

from ..errors import PureRegressError
from ..file_output import write_atomically
from ..progress import note
from ..teach.homework import Homework, question_paper, worked_key
from ..teach.pages.handouts import END
from .class_progress import counted
from .homework_files import PAPERS, SETTINGS
from .page_formats import SUFFIXES, in_format
from .rosters import IdFinder, file_stems

VERSION = 1


def read_homework(folder: Path) -> tuple[Homework, str]:
    """Return the homework in a folder, and the format that its papers were last written in."""
    path = folder / SETTINGS
    if not path.is_file():
        raise PureRegressError(
            f"{folder} has no {SETTINGS}", "Name the --out of worksheet --roster"
        )
    try:
        data = json.loads(path.read_text(encoding="utf-8-sig"))
        is_newer = data["version"] > VERSION
        topics, secret, students, form = map(data.get, ["topics", "secret", "students", "format"])
        is_whole = isinstance(topics, list) and isinstance(students, list) and form in SUFFIXES
        is_whole = is_whole and all(isinstance(each, str) for each in [secret, *topics, *students])
    except (ValueError, TypeError, KeyError):
        is_newer = is_whole = False
    if is_newer:
        raise PureRegressError(f"{path} was written by a newer version", "Upgrade pureregress")
    if not is_whole:
        raise PureRegressError(f"{path} is damaged", "Restore it: the papers depend on its secret")
    return Homework(topics, secret, students), form


def write_homework(folder: Path, topics: list[str], roster: list[str], form: str | None) -> None:
    """Write a paper for each student and the key, keeping what an earlier run wrote."""
    homework, earlier_form = _earlier_or_new(folder, topics)
    form = form or earlier_form
    _add_students(homework, roster)
    papers = {each: homework.paper(each) for each in counted(homework.students, "making paper")}

    (folder / PAPERS).mkdir(parents=True, exist_ok=True)
    settings = {"version": VERSION, "topics": topics, "format": form, "secret": homework.secret}
    settings["students"] = homework.students
    write_atomically(folder / SETTINGS, json.dumps(settings, indent=1) + "\n")
    for student, stem in file_stems(homework.students).items():
        path = folder / PAPERS / (stem + SUFFIXES[form])
        text = in_format(question_paper(student, papers[student]), form)
        if not path.exists():
            write_atomically(path, text)
        elif path.read_bytes() != text.encode():
            note(f"{path} was changed after it was written, and is left as it is")
    key = _write_key(folder, in_format(worked_key(papers), form), SUFFIXES[form])
    note(f"hand out the files in {folder / PAPERS}. Keep {key} and {folder / SETTINGS} to yourself")


def _earlier_or_new(folder: Path, topics: list[str]) -> tuple[Homework, str]:
    if (folder / SETTINGS).exists():
        homework, form = read_homework(folder)
        if homework.topics != topics:
            raise PureRegressError(
                f"{folder} holds homework on {' '.join(homework.topics)}",
                "Give those topics, or another folder",
            )
        return homework, form
    if any((folder / PAPERS).glob("*")):
        raise PureRegressError(
            f"{folder / PAPERS} has files, but there is no {SETTINGS} with their secret",
            "Put that file back, or give another folder",
        )
    return Homework(topics, secrets.token_hex(16), []), "text"


def _add_students(homework: Homework, roster: list[str]) -> None:
    """Earlier students stay, since they have papers. An id may come back spelled differently."""
    earlier = set(homework.students)
    absent = dict.fromkeys(earlier - set(roster))
    finder = IdFinder(absent)
    for student in (each for each in roster if each not in earlier):
        if (same := finder.find(student)) in absent:
            del absent[same]
        else:
            homework.students.append(student)
    if absent:
        note(f"{len(absent)} from an earlier roster are not on this one, and keep their papers")


def _write_key(folder: Path, text: str, suffix: str) -> Path:
    """Replace only a key that the new one begins with. Otherwise write key-2, and so on."""
    paths = (folder / (f"key-{k}{suffix}" if k > 1 else f"key{suffix}") for k in count(1))
    path = next(
        path
        for path in paths
        if not path.exists()
        or text.encode().startswith(path.read_bytes().removesuffix(END.encode()))
    )
    write_atomically(path, text)
    return path
