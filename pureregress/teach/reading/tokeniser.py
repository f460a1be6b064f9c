"""Cut typed or pasted mathematics into tokens: numbers, letters, brackets, labels and so on.

Every notation that the package reads is listed in `PATTERNS`. The different spellings of one
thing, such as √, sqrt and \\sqrt, become tokens of one kind, so the grammar need not know them.
No pattern looks far ahead, which keeps the time in proportion to the length of the text.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import PureRegressError

# Marks of writing direction, and the like. They are invisible, and mean nothing here.
INVISIBLE = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
SAME_CHARACTERS = str.maketrans(
    dict(zip("−–—‐‑‒―﹣－·⋅×∗⁄∕⟨⟩〈〉′’", "---------****//<><>''"))
    | dict.fromkeys("$\xa0\u2002\u2003\u2007\u2009\u202f\ufeff\u200b", " ")
    | {digit: f"_{k}" for k, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
    | {"ᵀ": "^T", "⊤": "T"}
)

WORD_END = r"(?![^\W\d_])"
LETTER = rf"(?:\\?(?:lambda|mu|alpha|beta|tau)|[^\W\d_¼-¾⅐-⅞²³¹]){WORD_END}(?:_?\d+|_\{{\d+\}})?"
LETTERS = rf"{LETTER}(?:(?: ?[,;] ?| and ){LETTER}){{0,9}}"
TRANSPOSE = r"\^(?:T|\\top|\{(?:T|\\top|\\math\w\w\{T\})\})|\.T\b|\.?'"
# What stands before = or a colon, as in det(A), |A|, A^{-1}, left null space and (x, y).
NAME = (
    r"(?:(?:\\?[^\W\d]{2,20}|(?-i:A)|y(?=-int))[ -]){0,8}"
    r"(?:\|?\\?[^\W\d][\w\u0302]{0,20}(?:\{\w{1,9}\})?(?:\^[({]?(?:-1|T)[)}]?|⁻¹)?(?:\([^()\n]{1,9}\))?\|?"
    rf"|[(\[]{LETTERS}[)\]](?:{TRANSPOSE})?)"
)
IS_FREE = (
    r"(?:is |are |= ?)?(?:an? |any )?(?:(?:free|arbitrary|real|variables?|numbers?|parameters?"
    r"|scalars?|constants?) ?){1,3}|(?:∈|\\?in) ?(?:[ℝR]|\\mathbb\{R\})"
)
FOR_ANY = r"for (?:(?:any|all|every|each|some|real|arbitrary|numbers?|scalars?|values? of) ){1,4}"
# A formula that stands between a label and its value, as in A = ΦᵀΦ + αI = [3 1; 1 3]. It must have
# the symbols of matrices, since in x = 3 - 2t y = t the same place holds a value and a label.
MATRIX_SYMBOLS = (
    rf"(?:(?-i:[A-ZΦ])|phi)\)?(?:{TRANSPOSE}|\^[({{]?-1|⁻¹)"
    r"|(?:α|alpha)[ *]{0,3}(?-i:I)\b|w_?\d ?- ?(?:η|\\?eta)"
)
OTHER_WORD = r"(?<![^\W\d_])(?!phi|alpha|lambda|eta|top|inv|cdot)(?-i:[a-z]{3})"
FORMULA = (
    rf"(?:(?<==)|(?<== ))(?=[(\\]{{0,3}}[^\W\d_])(?=[^=≈]{{0,80}}(?:{MATRIX_SYMBOLS}))"
    rf"(?![^=≈]{{0,80}}{OTHER_WORD})[-+*/@^⁻'.(){{}}\\\w ]{{1,80}}[=≈]"
)
# After a word, only a dash that is written as in "answer -5" is sure to be a minus sign.
DASH = re.compile(r"-|\s+-[\s-]")
# Numbers that have two readings, and what to write in their place.
AMBIGUOUS = {
    r"(?<![\d.])\d{1,3}(?:(?:[\xa0\u2007\u2009\u202f]|\\,)\d| 0)\d\d(?![\d/])": (
        "may be one number or two: write 1000 with no space, and a comma between two numbers"
    ),
    r"(?<!\d)\d*\.\d*\(\d+\)": "may be a repeating decimal: write it as a fraction, such as 1/3",
    r"(?<![\d.])(?:\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{4})(?![\d.])": (
        "may be a date, which a spreadsheet made of a fraction: look up what was typed"
    ),
    r"(?:^|(?<==)) ?\| ?[-−–] ?[\d./]{1,40} ?\|(?=[\s.]{0,9}$)": (
        "may be an absolute value: write the number with no bars"
    ),
}
# At each place in the text, the first pattern that matches gives the token.
PATTERNS = {
    # As in ", x3 is free", "(s, t ∈ ℝ)" and a final "for any t".
    "free": (
        rf"(?:^|[,;:|\n(]|\\mid|(?<=\)) |\b(?:where|for|with|and)\b)[\s(]{{0,9}}"
        rf"(?P<letters>{LETTERS}) ?(?:{IS_FREE}){WORD_END}\)?"
        rf"|\b{FOR_ANY}(?P<any_letters>{LETTERS})(?: ?(?:{IS_FREE}))?[\s.]{{0,9}}$"
    ),
    # An empty set, and an empty matrix as Octave, MATLAB and sympy print it.
    "nothing": (
        r"∅|\\emptyset|(?:none|empty ?set|empty)\b|\[\]\(\d{1,2}x\d{1,2}\)"
        r"|\d{1,2}[x*]0 empty double matrix|Matrix\(\d{1,2}, \d{1,2}, \[\]\)"
    ),
    # What numpy and R print around their numbers.
    "printing": (
        r",\s{0,40}dtype=\w+|(?<=\[\]), shape=\([\d, ]{1,20}\)|\b(?:np|numpy|sp|sympy)\."
        r"|\[,\d+\]|\[\d+,\]|^\[1\](?= +-?\d)"
    ),
    "label": (
        rf"(?<![^\W_])(?:(?P<name>{NAME})(?:[ \t]{{0,9}}(?::?=|:|->|→|≈)| (?:is|are)\b(?! ?[:=]))"
        r"|(?P<value>-?[\d./]{1,40}(?:e[-+]?\d{1,3})?) ?(?::|->|→))"
    ),
    "formula": FORMULA,
    "number": r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?",
    "vulgar": r"[¼-¾⅐-⅞]",
    "root": r"√|sqrt| ?\\sqrt",
    "frac": r"\\[dt]?frac(?P<two_digits>\d\d)?",
    "ratio": r"(?:Fraction|Rational)(?=\()",
    "span": rf"(?:\\?span(?:ned by| of)?{WORD_END}|\\(?:operatorname|mathrm|text)\{{span\}})",
    "cbind": r"cbind(?=\()",
    "transpose": rf"{TRANSPOSE}|(?<=[)\]])(?-i:T)\b",
    "open": r"[(\[<]|\\?\{|\\langle|\\begin\{array\}\{[lcr| ]{1,70}\}|\\begin\{\w{0,6}matrix\}",
    "close": r"[)\]>]|\\?\}|\\rangle|\\end\{\w{1,12}\}",
    "line": r"\r\n|[\n\r]",
    "row": r"(?:;|\\\\(?:\[\d+pt\])?|\\cr\b|\b(?:and|where|with)\b)",
    "comma": r"[,&]",
    "bar": r"\|",
    "tab": r"\t",
    "sign": r"[-+]",
    "times": r"\*|\\cdot|\\times",
    "over": r"/",
    # Functions that only hold the numbers in their brackets.
    "function": (
        r"(?:(?:Immutable|Mutable)?(?:Dense)?Matrix|Vector|array|float\d*|int\d+|Decimal|list"
        r"|rbind)(?=[(\[])"
    ),
    # Words, spaces and commands that cannot change the meaning.
    "word": (
        r"(?:the|so|thus|hence|therefore|then|we|get|answer|solutions?|unique|basis|matrix"
        rf"|(?:eigen)?vectors?){WORD_END}|eigenvalue(?= -?[\d./]{{1,40}} ?:)"
    ),
    "space": (
        r" +|\\[ ,;:!()\[\]]|\\(?:left|right|q?quad|displaystyle|vphantom\{\\Big\(\})|\.\s{0,9}$"
        r"|(?<!\d)!\s{0,9}$"  # 3! is a factorial.
    ),
    "letter": LETTER,
    "unknown": r"\\?\w+|.",
}
SKIPPED = ("word", "space", "formula", "printing", "function")
TOKEN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in PATTERNS.items()),
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class Token:
    """A piece of the text. If it is an opening bracket, the parser fills in what is `inside`.

    `start` and `end` are its place in the `normalised` text.
    """

    kind: str
    text: str
    start: int = 0
    end: int = 0
    after_space: bool = False
    after_function: bool = False
    inside: Sequence[Token] = ()


def normalised(text: str) -> str:
    """Return the text with one spelling of each character. Refuse a number with two readings."""
    text = INVISIBLE.sub("", text)
    for pattern, cause in AMBIGUOUS.items():
        if found := re.search(pattern, text):
            raise PureRegressError(f"'{found[0][:40]}' {cause}")
    return text.translate(SAME_CHARACTERS).strip(" \r\n")


def tokenise(text: str) -> list[Token]:
    """Return the tokens of the text, without the spaces.

    >>> [(token.kind, token.text) for token in tokenise("v₁ = –2t")]
    [('label', 'v_1'), ('sign', '-'), ('number', '2'), ('letter', 't')]
    """
    text = normalised(text)
    # R writes a vector as c(1, 2). In (3, 0) + c(1, 2), the one c is a parameter.
    c_is_function = text.count("c(") > 1 or not re.search(r"[)\]T'] ?[-+]", text)
    tokens = []
    previous = ""
    for found in TOKEN.finditer(text):
        kind = str(found.lastgroup)
        if c_is_function and kind == "letter" and text.startswith("c(", found.start()):
            kind = "function"
        if kind == "word" and DASH.match(text, found.end()):
            raise PureRegressError(
                f"the dash after {found[0]!r} may be a minus sign or not: write = before the value"
            )
        if kind not in SKIPPED:
            groups = found.group("name", "value", "letters", "any_letters", 0)
            token = Token(kind, next(filter(None, groups)), *found.span())
            token.after_space = previous in (*SKIPPED, "line")
            token.after_function = previous == "function"
            tokens.append(token)
        if found["two_digits"]:  # LaTeX's \frac12.
            tokens += [Token("number", digit, *found.span()) for digit in found[0][-2:]]
        previous = kind
    return tokens


def spelled_plainly(name: str) -> str:
    """Return a name in lower case and without markup, so that x_{1}, x₁ and X1 are the same."""
    return re.sub(r"[\\_{}]", "", name).lower()
