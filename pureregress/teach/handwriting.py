"""The many ways of writing one answer, brought down to rows of entries and to sums."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from typing import Any

from ..errors import PureRegressError
from ..scalars.matrix_checks import fraction
from .reading import split_rows

SIGNS = str.maketrans("−–—‐‑·⋅×₀₁₂₃₄₅₆₇₈₉", "-----***0123456789")
SPELLINGS = {
    r"(?:sqrt|√) ?[({](\d+)[)}]|sqrt ?(\d+)": r"√\1\2",
    r"/\((\d+)\*?(√\d+)\)": r"/\2/\1",  # 1/(2√2)
    r"_\{?(\d+)\}?": r"\1",
    r"([(\[][^()\[\];\n]*[)\]]) ?(?:\^[T⊤]|\^\{T\}|ᵀ)": r"\1",  # Of a vector, and never a matrix.
    r",? *\band\b": ";",
    r"[.!]\s*$": "",
}
LETTER = r"(?:lambda|mu|alpha|beta|[^\W\d_])\d*"
# As in det(A) =, |A| =, A^-1 = and v1 =.
NAME = r"(?:\|?[^\W\d](?:[\w :|⁻\u0302]|\^[({]?-1[)}]?|\(\w\)){0,40}=\s*)+"
FACTOR = r"-?[\d./√]*\d"
SCALED = re.compile(
    rf"(?<![^\s,;])(?! )(?:\[({FACTOR})\]|({FACTOR}|-))? *\*? *\[([^\[\]]*)\](?: */ *(√?\d+))?"
)
ROOT = re.compile(r"([-+]?)(\d{0,9})(/?)√([1-9]\d{0,8})(?:/([1-9]\d{0,8}))?")
TERM = re.compile(rf"([-+]?)([\d./]*)\*?({LETTER})?(?:/(\d+))?")


def tidy(text: str) -> str:
    """The text with one spelling of each sign.

    >>> tidy("v₁ = (–1/sqrt(5), 2)^T.")
    'v1 = (-1/√5, 2)'
    """
    text = text.translate(SIGNS).strip()
    for pattern, spelling in SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text


def text_rows(text: str) -> list[list[str]]:
    """The entries of each row. Names are dropped, and a factor goes into its brackets.

    >>> text_rows("v1 = (1/√2)(1, -1), v2 = (1, 1)")
    [['1/√2*1', '1/√2*-1'], ['1', '1']]
    """
    text = re.sub(r"\bspan\b|(?<!\^)\{|(?<!\{-1)\}", "", tidy(text)).strip()
    text = re.sub(rf"^{NAME}|(?<=[\s,;]){NAME}(?=(?:{FACTOR}|-)? ?[(\[])", " ", text)
    text = SCALED.sub(_multiplied, text.replace("(", "[").replace(")", "]"))
    if re.search(r"[^\s,;\[\]] *\[|\] *[^\s,;\[\]]", text):
        raise PureRegressError("write vectors as in (1, 2), (1/√2)(1, 1), and a matrix as 1 2; 3 4")
    return split_rows(text)[0]


def _multiplied(found: re.Match[str]) -> str:
    before = found[1] or {"-": "-1"}.get(found[2], found[2])
    factors = [f"{before}*"] * bool(before) + [f"1/{found[4]}*"] * bool(found[4])
    rows = split_rows(found[3])[0] if factors else []
    written = "; ".join(" ".join("".join(factors) + entry for entry in row) for row in rows)
    return f" [{written or found[3]}]"


def read_product(text: str) -> Any:
    """An entry. It is exact, unless it has a root, as 1/√2 has."""
    return math.prod(map(_factor, tidy(text).split("*")))


def _factor(text: str) -> Any:
    if found := ROOT.fullmatch(text):
        sign, top, under, radicand, bottom = found.groups()
        size = math.sqrt(int(radicand)) ** (-1 if under else 1)
        return int(sign + (top or "1")) * size / int(bottom or 1)
    return fraction(text, "an entry")


def read_sum(text: str) -> dict[str, Fraction]:
    """The factor of each letter in a sum. The constant's letter is "".

    >>> read_sum("3 - t/2")
    {'': Fraction(3, 1), 't': Fraction(-1, 2)}
    """
    factors: dict[str, Fraction] = {}
    for term in re.split(r"(?<=.)(?=[-+])", re.sub(r"\s", "", text)):
        found = TERM.fullmatch(term)
        if not found or not (found[2] or found[3]) or re.search(r"\w\s+\d", text):
            raise PureRegressError(f"'{text.strip()[:40]}' is not a sum such as 3 - 2t")
        sign, size, letter, divisor = found.groups("")
        factor = fraction(sign + (size or "1"), "a factor")
        factors[letter] = factors.get(letter, 0) + factor * fraction(
            f"1/{divisor or 1}", "a factor"
        )
    return factors
