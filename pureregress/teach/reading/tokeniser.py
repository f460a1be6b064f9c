"""Cut typed or pasted mathematics into tokens: numbers, letters, brackets, labels and so on.

Every notation that the package reads is listed in `PATTERNS`. The different spellings of one
thing, such as √, sqrt and \\sqrt, become tokens of one kind, so the grammar need not know them.
No pattern looks far ahead, which keeps the time in proportion to the length of the text.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

SAME_CHARACTERS = str.maketrans(
    dict(zip("−–—‐‑‒―﹣－·⋅×∗⁄∕⟨⟩〈〉′’", "---------****//<><>''"))
    | dict.fromkeys("$\xa0\u2002\u2003\u2009\u202f\ufeff\u200b", " ")
    | {digit: f"_{k}" for k, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {"ᵀ": "^T", "⊤": "T"}
)

WORD_END = r"(?![^\W\d_])"
LETTER = rf"(?:\\?(?:lambda|mu|alpha|beta|tau)|[^\W\d_¼-¾⅐-⅞²³¹]){WORD_END}(?:_?\d+|_\{{\d+\}})?"
LETTERS = rf"{LETTER}(?: ?[,;] ?{LETTER}){{0,9}}"
TRANSPOSE = r"\^(?:T|\\top|\{(?:T|\\top|\\math\w\w\{T\})\})|\.T\b|\.?'"
# What stands before = or a colon, as in det(A), |A|, A^{-1}, left null space and (x, y).
NAME = (
    r"(?:(?:\\?[^\W\d]{2,20}|(?-i:A))[ -]){0,8}"
    r"(?:\|?\\?[^\W\d][\w\u0302]{0,20}(?:\{\w{1,9}\})?(?:\^[({]?(?:-1|T)[)}]?|⁻¹)?(?:\([^()\n]{1,9}\))?\|?"
    rf"|[(\[]{LETTERS}[)\]](?:{TRANSPOSE})?)"
)
IS_FREE = (
    r"(?:is |are |= ?)?(?:an? |any )?(?:(?:free|arbitrary|real) ?){1,2}"
    r"(?:variable|number|parameter)?s?|(?:∈|\\?in) ?(?:[ℝR]|\\mathbb\{R\})"
)
# At each place in the text, the first pattern that matches gives the token.
PATTERNS = {
    # As in ", x3 is free", "(s, t ∈ ℝ)" and a final "for any t".
    "free": (
        rf"(?:^|[,;:|\n(]|\\mid|(?<=\)) |\b(?:where|for|with|and)\b)[\s(]{{0,9}}"
        rf"(?P<letters>{LETTERS}) ?(?:{IS_FREE}){WORD_END}\)?|\b(?:where|for)\b[^=<>≠≤≥]{{0,60}}$"
    ),
    # What numpy and R print around their numbers.
    "printing": r",\s{0,40}dtype=\w+|\b(?:np|numpy|sp|sympy)\.|\[,\d+\]|\[\d+,\]|^\[1\](?= +-?\d)",
    "label": (
        rf"(?<![^\W_])(?:(?P<name>{NAME})(?:[ \t]{{0,9}}(?::?=|:|->|→|≈)| (?:is|are)\b(?! ?[:=]))"
        r"|(?P<value>-?[\d./]{1,40}(?:e[-+]?\d{1,3})?) ?(?::|->|→))"
    ),
    "number": r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?",
    "vulgar": r"[¼-¾⅐-⅞]",
    "root": r"√|sqrt| ?\\sqrt",
    "frac": r"\\[dt]?frac(?:(?P<top>\d)(?P<bottom>\d))?",
    "ratio": r"(?:Fraction|Rational)(?=\()",
    "cbind": r"cbind(?=\()",
    "transpose": rf"{TRANSPOSE}|(?<=[)\]])(?-i:T)\b",
    "open": r"[(\[<]|\\?\{|\\langle|\\begin\{array\}\{[lcr| ]{1,70}\}|\\begin\{\w{0,6}matrix\}",
    "close": r"[)\]>]|\\?\}|\\rangle|\\end\{\w{1,12}\}",
    "nothing": r"∅|\\emptyset|(?:none|empty ?set|empty)\b",
    "line": r"\r\n|[\n\r]",
    "row": r"(?:;|\\\\(?:\[\d+pt\])?|\\cr\b|\b(?:and|where|with)\b)",
    "comma": r"[,&]",
    "bar": r"\|",
    "tab": r"\t",
    "sign": r"[-+]",
    "times": r"\*|\\cdot|\\times",
    "over": r"/",
    # Spaces, and words and commands that do not change the meaning.
    "space": (
        r" +|\\[ ,;:!()\[\]]|\\(?:left|right|q?quad|displaystyle|vphantom\{\\Big\(\})|\.\s{0,9}$"
        r"|(?:(?:Immutable|Mutable)?(?:Dense)?Matrix|Vector|array|float\d*|int\d*|Decimal|list"
        r"|rbind|\\?span|spanned|by|the|so|thus|hence|therefore|then|we|get|answer|solutions?"
        rf"|unique|basis|(?:eigen)?vectors?){WORD_END}|(?<!\d)!\s{{0,9}}$"  # 3! is a factorial.
    ),
    "letter": LETTER,
    "unknown": r"\\?\w+|.",
}
TOKEN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in PATTERNS.items()),
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class Token:
    """A piece of the text. If it is an opening bracket, the parser fills in what is `inside`."""

    kind: str
    text: str
    after_space: bool = False
    inside: Sequence[Token] = ()


def tokenise(text: str) -> list[Token]:
    """Return the tokens of the text, without the spaces.

    >>> [(token.kind, token.text) for token in tokenise("v₁ = –2t")]
    [('label', 'v_1'), ('sign', '-'), ('number', '2'), ('letter', 't')]
    """
    text = text.translate(SAME_CHARACTERS).strip(" \r\n")
    # R writes a vector as c(1, 2). In (3, 0) + c(1, 2), the one c is a parameter.
    c_is_function = text.count("c(") > 1 or not re.search(r"[)\]T'] ?[-+]", text)
    tokens, after_space = [], False
    for found in TOKEN.finditer(text):
        kind = str(found.lastgroup)
        if kind in ("space", "printing") or (
            c_is_function and text.startswith("c(", found.start()) and kind == "letter"
        ):
            after_space = True
            continue
        written = found["name"] or found["value"] or found["letters"] or found[0]
        if kind == "free" and not found["letters"]:
            written = ""
        tokens.append(Token(kind, written, after_space))
        if found["top"]:  # LaTeX's \frac12.
            tokens += [Token("number", found["top"]), Token("number", found["bottom"])]
        after_space = kind == "line"
    return tokens


def spelled_plainly(name: str) -> str:
    """Return a name in lower case and without markup, so that x_{1}, x₁ and X1 are the same."""
    return re.sub(r"[\\_{}]", "", name).lower()


def is_rounded(number: str) -> bool:
    """Return whether a decimal is so long that a machine must have rounded it.

    That takes seven significant digits, or the eight decimal places that numpy prints.

    >>> is_rounded("0.3333333"), is_rounded("0.33"), is_rounded("12345678")
    (True, False, False)
    """
    digits, _, exponent = number.lower().partition("e")
    whole, point, decimals = digits.partition(".")
    places = len(decimals) - int(exponent[:5] or 0)
    return places >= 8 or (bool(point) and len((whole + decimals).lstrip("0")) >= 7)
