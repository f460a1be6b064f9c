"""What a cell holds: a number, nothing, something that only resembles a number, or text."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache

MISSING = frozenset(["", "NA", "NaN", "nan", "?"])

_SIGN, _POWER = "[-+−]?", "([eE][-+−]?[0-9]+)?"
_THOUSANDS = "[1-9][0-9]{0,2}"
_MONTH = (
    r"\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)"
)
_CURRENCY = r"[A-Z]{0,2}[$€£¥₹₩₽]|USD|EUR|GBP|CHF|JPY|Rs\.?|kr\.?"

# The first pattern that matches the whole cell gives its kind.
PATTERNS = {
    "whole": f"{_SIGN}[0-9]+{_POWER}",
    "point or thousands": rf"{_SIGN}{_THOUSANDS}\.[0-9]{{3}}",
    "comma or thousands": rf"{_SIGN}{_THOUSANDS},[0-9]{{3}}",
    "point": rf"{_SIGN}([0-9]+\.[0-9]*|\.[0-9]+){_POWER}",
    "comma": rf"{_SIGN}[0-9]*,[0-9]+{_POWER}",
    "grouped by commas": rf"{_SIGN}{_THOUSANDS}(,[0-9]{{3}})+(\.[0-9]*)?",
    "grouped by points": rf"{_SIGN}{_THOUSANDS}(\.[0-9]{{3}})+(,[0-9]*)?",
    "date": rf"(?i)(\d{{1,4}}([-/.])\d{{1,2}}\2\d|\d{{4}}[-/ ]?[QW]\d|Q\d[-/ ]\d|\d{{4}}[-/]\d\d?$"
    rf"|\d\d?[-/]\d{{4}}$|\d\d?:\d\d|\d{{4}}年|(?=.*\d).{{0,16}}{_MONTH}(\b|\d)).*",
    "text": r"(?i)\d+(st|nd|rd|th)\b.*",
    "not quite a number": rf"""(?s)[-+−–<>≤≥~≈(='" ]*({_CURRENCY})?[-+−\s]*[.,]?\d.*"""
    f"|(?i:{_SIGN}inf(inity)?)",
}
_COMPILED = {kind: re.compile(pattern) for kind, pattern in PATTERNS.items()}
NUMBERS = frozenset(list(PATTERNS)[:7])
# The kinds that can be read under each decimal mark: if the user has named it, and if not.
READABLE = {
    ".": NUMBERS - {"comma", "grouped by points"},
    ",": NUMBERS - {"point", "grouped by commas"},
}
UNGROUPED = {
    ".": frozenset(["whole", "point", "point or thousands"]),
    ",": frozenset(["whole", "comma", "comma or thousands"]),
}
_PLAIN = re.compile(r"[-+0-9.eE ]*")


@lru_cache(maxsize=4096)
def kind(cell: str) -> str:
    """The kind of a stripped cell.

    >>> [kind(cell) for cell in ("1.5", "1,234", "12 kg", "2024-01-31", "NA", "Gentoo")]
    ['point', 'comma or thousands', 'not quite a number', 'date', 'missing', 'text']
    """
    if cell in MISSING:
        return "missing"
    found = next((name for name, pattern in _COMPILED.items() if pattern.fullmatch(cell)), "text")
    if found in NUMBERS and (len(cell) > 300 or "e" in cell.lower()):
        mark = "," if found in ("comma", "grouped by points") else "."
        if math.isinf(float(standard(cell, mark))):
            return "not quite a number"
    return found


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal mark."""
    return kind(cell.strip()) in NUMBERS


def are_words(row: Sequence[str]) -> bool:
    """Whether a row has words and no number."""
    return not any(map(is_number, row)) and any(cell not in MISSING for cell in row)


def plain_sum(cells: Sequence[str]) -> float | None:
    """The sum, if all the cells are finite numbers as Python writes them. It is the quick way."""
    try:
        total = sum(map(float, cells))
    except ValueError:
        return None
    return total if math.isfinite(total) and _PLAIN.fullmatch("".join(cells)) else None


def amount(cell: str, mark: str | None) -> float:
    """What a stripped cell adds to a sum. With no mark named, a comma is taken for it."""
    mark = mark or ("," if "," in cell else ".")
    return float(standard(cell, mark)) if kind(cell) in READABLE[mark] else 0


def standard(cell: str, mark: str) -> str:
    """A number as Python writes it."""
    return cell.replace("," if mark == "." else ".", "").replace(",", ".").replace("−", "-")
