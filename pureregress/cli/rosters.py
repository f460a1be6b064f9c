"""Students' ids: read from a roster, found among the answers, and used as the names of files."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import quote

from ..errors import PureRegressError
from ..progress import note
from ..tables.spreadsheets import read_rows
from ..teach.reading.tokeniser import INVISIBLE

# The usual headings of a column of ids, such as "Student ID", "Roll No" and "OrgDefinedId".
ID_HEADING = re.compile(
    r"(?i)(?:(?:students?|pupil|learner|user|login|e-?mail|mail|address|identifier"
    r"|(?:sur|net|u)?(?:name|id)s?|number|no|nr|first|last|full|matri[ck]\w*|candidate|sis"
    r"|kennung)[\s._#:-]*)+"
    r"|[^\d@]+(?:[ _](?:id|no|nr|number|code)|(?-i:[a-z]I[dD]))[.:]?"
)
# The headings of other columns that show a row to be the header, whatever its first cell says.
OTHER_HEADING = re.compile(r"(?i)(?:\w+ )?(?:(?:sur|user|vor|nach)?name|e-?mail(?: address)?)")
POINTS_ROW = "points possible"  # Canvas ends its header with this row.
# What a file name cannot hold on some system, or would be taken for an option or a hidden file.
UNSAFE = re.compile(
    r'[<>:"/\\|?*%~]|^[-. ]|[. ]$|(?i:^(?=(?:con|prn|aux|nul|com.|lpt.) *(?:\.|$)).)'
)
ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+")  # Excel saves a long number as 1.23457E+11.
MAX_HEADER_ROWS = 10
LONGEST_NAME = 200  # Bytes. Most file systems allow 255.


def visible(cell: str) -> str:
    """Return a cell without its invisible marks, or the spaces around it."""
    return unicodedata.normalize("NFC", INVISIBLE.sub("", cell)).strip()


def read_roster(path: str, encoding: str, delimiter: str | None) -> list[str]:
    """Return the ids in the first column of a roster, which may have a header."""
    records = read_rows(path, encoding, delimiter)
    rows = [(line, list(map(visible, row))) for line, row in records if visible("".join(row))]
    del rows[: _header_rows([row for _, row in rows])]
    students: dict[str, list[str]] = {}
    for line, row in rows:
        if not row[0]:
            raise PureRegressError(f"line {line} of {path} has no id in its first column")
        if ROUNDED_ID.fullmatch(row[0]):
            raise PureRegressError(
                f"line {line} of {path} has the id {row[0]!r}, which a spreadsheet has rounded",
                "Format that column as text, and save the roster again",
            )
        if students.setdefault(row[0], row) != row:
            raise PureRegressError(
                f"line {line} of {path} repeats the id {row[0]!r}",
                "The first column must be different for each student, as an address is",
            )
    if not students:
        raise PureRegressError(f"{path} has no students")
    note(f"students on the roster: {len(students)}, of whom the first is {rows[0][1][0]!r}")
    return list(students)


def _header_rows(rows: list[list[str]]) -> int:
    """The number of rows above the first student: any titles, and the header."""
    firsts = [row[0] for row in rows]
    for k, first in enumerate(firsts[:MAX_HEADER_ROWS]):
        if first.casefold() == POINTS_ROW:
            return k + 1
    for k, row in enumerate(rows[:MAX_HEADER_ROWS]):
        below_titles = all(not any(title[1:]) for title in rows[:k]) and any(row[1:])
        is_top = k == 0 or below_titles
        if ID_HEADING.fullmatch(row[0]) and (is_top or _differ(firsts, k + 1)):
            return k + 1
        if is_top and (_differ(firsts[k:], 1) or any(map(OTHER_HEADING.fullmatch, row[1:]))):
            note(f"{row[0]!r} is taken as the roster's header, and not as a student")
            return k + 1
    return 0


def _differ(ids: list[str], count: int) -> bool:
    """Whether all but the first few are addresses, or are numbers, or have two digits in a row."""
    marks = ["@"] if any("@" in each for each in ids) else [r"^\d+$", r"\d\d"]
    kinds = ([bool(re.search(mark, each)) for each in ids] for mark in marks)
    return count < len(ids) and any(all(kind[count:]) and not any(kind[:count]) for kind in kinds)


class IdFinder:
    """Finds the student that a cell names, however it is spelled, unless that leaves two."""

    def __init__(self, students: Iterable[str]) -> None:
        self._alike: dict[str, list[str]] = {}
        for student in students:
            self._alike.setdefault(_plain_id(student), []).append(student)

    def find(self, cell: str) -> str | None:
        """Return the id as the roster spells it, or None."""
        cell = visible(cell)
        alike = self._alike.get(_plain_id(cell), [])
        return cell if cell in alike else alike[0] if len(alike) == 1 else None


def _plain_id(student: str) -> str:
    """An id in lower case, and a number without the leading zeros that a spreadsheet drops."""
    return re.sub(r"^0+(?=\d+$)", "", student.casefold())


def file_stems(students: Iterable[str]) -> dict[str, str]:
    """Name a file after each id. No two names are the same, even where case is ignored.

    >>> list(file_stems(["ann@x.org", "Ann@x.org", "../b"]).values())
    ['ann@x.org', 'Ann@x.org~2', '%2E.%2Fb']
    """
    stems: dict[str, str] = {}
    uses: dict[str, int] = {}
    for student in students:
        stem = UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", student)
        stem = "".join(c if c.isprintable() else quote(c) for c in stem)
        stem = stem.encode()[:LONGEST_NAME].decode(errors="ignore")
        key = unicodedata.normalize("NFKD", stem.upper().casefold())
        uses[key] = uses.get(key, 0) + 1
        stems[student] = stem if uses[key] == 1 else f"{stem}~{uses[key]}"
    return stems
