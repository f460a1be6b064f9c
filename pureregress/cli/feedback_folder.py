"""The folder of feedback. Marking again replaces only the files that the teacher has not changed.

To tell which those are, a record keeps a checksum of each file that was written.
"""

from __future__ import annotations

import hashlib
from pathlib import Path

from ..errors import PureRegressError
from ..file_output import write_atomically
from ..progress import note
from ..teach.homework import FEEDBACK
from .homework_files import PAPERS
from .page_formats import SUFFIXES
from .rosters import file_stems


def feedback_files(out: str, homework: Path, students: list[str], form: str) -> dict[str, Path]:
    """Return the file for each student's feedback. Refuse a folder where other files are."""
    if Path(out).resolve() in (homework.resolve(), (homework / PAPERS).resolve()):
        raise PureRegressError(f"--feedback {out} holds the homework itself", "Give another folder")
    files = {each: Path(out, stem + SUFFIXES[form]) for each, stem in file_stems(students).items()}
    for path in files.values():
        if path.exists() and FEEDBACK.encode() not in path.read_bytes():
            raise PureRegressError(f"--feedback would replace {path}, which is not feedback")
    return files


def write_feedback(texts: dict[Path, str], record: Path) -> None:
    """Write each text to its file. The record comes first, so an interrupted run can be redone."""
    ours = {_checksum(text.encode()) for text in texts.values()}
    if record.exists():
        ours.update(record.read_text(encoding="utf-8").split())
    write_atomically(record, "\n".join(sorted(ours)) + "\n")
    for path, text in texts.items():
        if path.exists() and _checksum(path.read_bytes()) not in ours:
            note(f"{path} was edited or is for other work, and is left. Delete it to renew it")
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
