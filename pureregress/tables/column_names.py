"""Finding a column by the name that a user typed."""

from __future__ import annotations

import csv
import re
import unicodedata
from difflib import get_close_matches

from .errors import TableError

SHOWN = 30  # The most names that an error lists.


def _folded(name: str) -> str:
    """The name without differences of letter case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def find(wanted: str, names: list[str]) -> int:
    """The index of the column with this name, in any letter case.

    >>> find("mpg", ["Weight", "MPG"])
    1
    """
    found = [j for j, name in enumerate(names) if name == wanted]
    found = found or [j for j, name in enumerate(names) if _folded(name) == _folded(wanted)]
    if len(found) == 1:
        return found[0]
    if found:
        places = " and ".join(str(j + 1) for j in found)
        raise TableError(f"the name '{wanted}' is ambiguous: columns {places} both have it")
    folded = {_folded(name): name for name in names if name}
    near = get_close_matches(_folded(wanted), folded, n=1)
    guess = f" Did you mean '{folded[near[0]]}'?" if near else ""
    if re.fullmatch(r"c\d+", wanted):
        guess += " If the table has no header, pass --no-header."
    shown = ", ".join(filter(None, names[:SHOWN])) + (", ..." if len(names) > SHOWN else "")
    raise TableError(f"there is no column '{wanted}'.{guess} The columns are: {shown}")


def find_all(wanted: str, names: list[str]) -> list[int]:
    """The indices for a list such as a,b,"c, d"."""
    if _folded(wanted) in map(_folded, names) and wanted.strip():
        return [find(wanted, names)]
    return [find(name, names) for name in listed(wanted)]


def listed(text: str) -> list[str]:
    """The items of a list such as a,b,"c, d"."""
    typed = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return [item.strip() for item in typed if item.strip()]
