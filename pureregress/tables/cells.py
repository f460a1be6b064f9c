"""What a cell holds: a number, nothing, something that only resembles a number, or text."""

from __future__ import annotations

import csv
import math
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

MISSING = frozenset(["", "NA", "NaN", "nan", "?"])  # These mean a missing value in any column,
NO_NUMBER = re.compile(r"(?i)|#?n/a|na|<na>|nan|null|\*{3,}|[-.?]")  # and these among numbers.
WITH_UNIT = re.compile(r"[-+−]?[\d.,]*\d ?([^-−.,\d]{1,12})")  # As in 20.5 C.

LONGEST_VALUE = 4000  # A longer cell is text.
SHOWN = 40  # The most characters of a cell that a message repeats.

_SIGN = "[-+−]?"
_POWER = "([eE][-+−]?[0-9]+)?"
_THOUSANDS = "[1-9][0-9]{0,2}"
_DIGITS = rf"([0-9]+|{_THOUSANDS}([ \xa0\u202f][0-9]{{3}})+)"  # Spaces may group digits.
_MONTH = (
    r"\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?)"
)
_CURRENCY = r"[A-Z]{0,2}[$¢£¥฿₠-₿]|USD|EUR|GBP|CHF|JPY|Rs\.?|kr\.?|zł|Kč"
_UNIT = re.compile(rf"^([-+−(]?)\s*({_CURRENCY}|%)\s*|\s*({_CURRENCY}|%)(\)?)$")

# The first pattern that matches the whole cell gives its kind.
PATTERNS = {
    "whole": f"{_SIGN}{_DIGITS}{_POWER}",
    "point or thousands": rf"{_SIGN}{_THOUSANDS}\.[0-9]{{3}}",
    "comma or thousands": rf"{_SIGN}{_THOUSANDS},[0-9]{{3}}",
    "point": rf"{_SIGN}({_DIGITS}\.[0-9]*|\.[0-9]+){_POWER}",
    "comma": rf"{_SIGN}{_DIGITS}?,[0-9]+{_POWER}",
    "grouped by commas": rf"{_SIGN}{_THOUSANDS}(,[0-9]{{2}})*(,[0-9]{{3}})+(\.[0-9]*)?",
    "grouped by points": rf"{_SIGN}{_THOUSANDS}(\.[0-9]{{3}})+(,[0-9]*)?",
    "date": rf"(?i)(\d{{1,4}}([-/.])\d{{1,2}}\2\d|\d{{4}}[-/ ]?[QW]\d|Q\d[-/ ]\d|\d{{4}}[-/]\d\d?$"
    rf"|\d\d?[-/]\d{{4}}$|\d\d?:\d\d|\d{{4}}年|(?=.*\d).{{0,16}}{_MONTH}(\b|\d)).*",
    "failed formula": r"#[\w/¡¿]+[!?]|#N/?[ABDV]|Err:\d+",
    "text": r"(?i)\d+(st|nd|rd|th)\b.*|[\d.]+[a-z]+ [^\W\d]{3}.*",  # 2nd, or 5kg plate
    "not quite a number": rf"""(?s)[-+−–<>≤≥~≈(='" ]*({_CURRENCY})?[-+−\s]*[.,]?\d.*"""
    f"|(?i:{_SIGN}inf(inity)?)",
}
_COMPILED = {kind: re.compile(pattern) for kind, pattern in PATTERNS.items()}
NUMBERS = frozenset(list(PATTERNS)[:7])
# Under each decimal mark: the kinds that only it can read, and the one that it reads as thousands.
ONLY = {".": ("point", "grouped by commas"), ",": ("comma", "grouped by points")}
THOUSANDS = {".": "comma or thousands", ",": "point or thousands"}
_PLAIN = {"whole": "[-+0-9eE ]*", "point": "[-+0-9eE .]*", "comma": "[-+0-9eE ,]*"}


class Cell(NamedTuple):
    """A cell's kind and, if it is a number, its value and any currency or percent sign."""

    kind: str
    value: float = 0
    sign: str = ""


@lru_cache(maxsize=1024)
def read(cell: str, mark: str | None = None) -> Cell:
    """What a stripped cell holds. The decimal mark matters only where the cell leaves it open.

    >>> read("($1,200.50)"), read("1,200", ".").value
    (Cell(kind='grouped by commas', value=-1200.5, sign='$'), 1200)
    >>> [read(cell).kind for cell in ("12 kg", "2024-01-31", "Gentoo")]
    ['not quite a number', 'date', 'text']
    """
    if len(cell) > LONGEST_VALUE:
        return Cell("text")
    is_bare = cell[:1].isdigit() and cell[-1].isdigit()
    digits, sign = (cell, "") if is_bare else without_sign(cell)
    kind = _kind(digits)
    if kind not in NUMBERS:
        return Cell(_kind(cell) if sign else kind)
    is_comma = kind in ONLY[","] or (kind.endswith("thousands") and mark == ",")
    text = standard(digits, "," if is_comma or (not mark and kind == THOUSANDS["."]) else ".")
    value = float(text)
    if math.isinf(value):
        return Cell("not quite a number")
    return Cell(kind, int(text) if text.lstrip("+-").isdigit() else value, sign)


def _kind(cell: str) -> str:
    return next((name for name, pattern in _COMPILED.items() if pattern.fullmatch(cell)), "text")


def without_sign(cell: str) -> tuple[str, str]:
    """A cell without its currency or percent sign, and that sign.

    In accounts, $ - is 0, and brackets mean a loss.
    """
    found = _UNIT.search(cell) if len(cell) < 100 else None
    sign = (found[2] or found[3]) if found else ""
    digits = _UNIT.sub(r"\1\4", cell, count=1) if found else cell
    if digits.startswith("(") and digits.endswith(")"):
        return "-" + digits[1:-1].strip(), sign or "()"
    return "0" if digits in ("-", "–") and sign not in ("", "%") else digits, sign


def standard(cell: str, mark: str) -> str:
    """A number as Python writes it."""
    for thousands in ("," if mark == "." else ".", " ", "\xa0", "\u202f"):
        cell = cell.replace(thousands, "")
    return cell.replace(",", ".").replace("−", "-")


class Missing:
    """The marks for a missing value: those `given`, or else the usual. A code matches by value."""

    def __init__(self, given: list[str] | None) -> None:
        self.given = given
        self.words = {"", *map(str.casefold, given or [])}
        self.codes = {read(mark).value for mark in given or [] if is_number(mark)}

    def holds(self, cell: str) -> bool:
        """Whether a stripped cell that is not a number is one of the marks."""
        usual = self.given is None and NO_NUMBER.fullmatch(cell)
        return bool(usual) or cell.casefold() in self.words


def listed(text: str) -> list[str]:
    """The items of a list such as a,b,"c, d"."""
    typed = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return [item.strip() for item in typed if item.strip()]


def short(cell: str) -> str:
    """As much of a cell as a message shows."""
    return cell if len(cell) <= SHOWN else cell[:SHOWN] + "..."


def listing(texts: Sequence[str]) -> str:
    """As much of a list of names or levels as a message shows."""
    return ", ".join(map(short, texts[:30])) + (", ..." if len(texts) > 30 else "")


def folded(text: str) -> str:
    """A name or a level without differences of letter case, spacing or a stop at its end.

    >>> folded("Red  Clay.")
    'red clay'
    """
    if not text.isascii():
        visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
        text = unicodedata.normalize("NFKC", visible)
    return " ".join(text.casefold().split()).rstrip(".,;") or text


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal mark."""
    return read(cell.strip()).kind in NUMBERS


def could_be_names(row: Sequence[str]) -> bool:
    """Whether no cell starts as a value does, such as 5mg, #REF! or the detection limit <0.05."""
    return not any(re.match(r"\s*[<>≤≥#]|\W*\d", cell) for cell in row)


def are_words(row: Sequence[str]) -> bool:
    """Whether a row has words and no number."""
    return not any(map(is_number, row)) and any(cell not in MISSING for cell in row)


def could_be_years(row: Sequence[str]) -> bool:
    """Whether a row has numbers, and all of them could be years."""
    numbers = [cell.strip() for cell in row if is_number(cell)]
    return bool(numbers) and all(re.fullmatch(r"(1[7-9]|20)\d\d|2100", n) for n in numbers)


def plain_values(cells: Sequence[str], kind: str) -> list[float] | None:
    """The values of cells that are all plain numbers of this kind, or else None.

    This is many times as fast as `read` on each cell.
    """
    if not re.fullmatch(_PLAIN[kind], "".join(cells)):
        return None
    pointed = [cell.replace(",", ".") for cell in cells] if kind == "comma" else cells
    try:
        values = list(map(float, pointed))
    except ValueError:
        return None
    return values if math.isfinite(sum(values)) else None
