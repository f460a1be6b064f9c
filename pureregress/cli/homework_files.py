"""The names of the files in a homework's folder, which no command's output may replace."""

import os
import re
from pathlib import Path

SETTINGS = "homework.json"
PAPERS = "papers"
CHECKSUMS = "feedback-checksums.txt"
KEY = re.compile(r"key(-\d+)?\.(txt|md|tex)")


def is_homework_file(path: str) -> bool:
    """Whether a path is, or would be, one of the files that make up a homework."""
    file = Path(os.path.realpath(path))
    if file.parent.name.lower() == PAPERS and os.path.isfile(file.parent.parent / SETTINGS):
        return True
    name = file.name.lower()  # Some file systems ignore the case of letters.
    has_such_a_name = name in (SETTINGS, CHECKSUMS) or bool(KEY.fullmatch(name))
    return has_such_a_name and os.path.isfile(file.parent / SETTINGS)
