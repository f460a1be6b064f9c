"""Escape a user's text, so that Markdown and LaTeX show it and never take it for markup."""

import re
import unicodedata

from ...text_output import printable


def _pairs(characters: str, names: str, form: str) -> dict[str, str]:
    return {c: form % name for c, name in zip(characters, names.split())}


MARKDOWN = {c: "\\" + c for c in "`*_[]|~#!"} | {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    "\\": "&#92;",
    "$": r"<span>\$</span>",  # A notebook would typeset what lies between two bare ones.
    "@": "<span>@</span>",  # GitHub would make a link.
}

# With no package, pdfLaTeX has ASCII, a few more letters, accents, and the symbols of mathematics.
GREEK = _pairs(
    "αβγδεζηθικλμνξπρςστυφχψωϑϕϵΓΔΘΛΞΠΣΥΦΨΩ",
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma "
    "sigma tau upsilon phi chi psi omega vartheta phi epsilon "
    "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega",
    "$\\%s$",
)
LATEX = (
    GREEK
    | {c: "\\" + c for c in "#$%&_{}"}
    | dict(zip("οΑΒΕΖΗΙΚΜΝΟΡΤΧ\xa0‘’", "oABEZHIKMNOPTX~`'"))
    | _pairs("\\^~<>|", "backslash asciicircum asciitilde less greater bar", "\\text%s{}")
    | _pairs(
        "–—“”¡¿", "endash emdash quotedblleft quotedblright exclamdown questiondown", "\\text%s{}"
    )
    | _pairs("ßæÆœŒøØłŁı£€§", "ss ae AE oe OE o O l L i pounds texteuro S", "\\%s{}")
    | _pairs("≤≥≠≈±×÷·∞√∂∑", "le ge ne approx pm times div cdot infty surd partial sum", "$\\%s$")
    | _pairs("←→↔−°′⁄", r"\leftarrow \rightarrow \leftrightarrow - ^\circ ' /", "$%s$")
    | {"`": "{}`", '"': r"\texttt{\char34}", "đ": r"d\llap{\raise.6ex\hbox{-}}"}
    | dict.fromkeys("ĐÐ", r"\leavevmode\rlap{\raise.3ex\hbox{-}}D")
)
ACCENTS = _pairs(
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0331",
    "` ' ^ ~ = u . \" r H v d c c b",
    "\\%s{%%s}",
) | {"\u0328": r"\leavevmode{\ooalign{%s\crcr\hidewidth\lower1.6ex\hbox{`}}}"}  # \k needs a font.
GREEK_ACCENTS = _pairs(
    "\u0300\u0301\u0304\u0308\u0342", "grave acute bar ddot tilde", "$\\%s{%%s}$"
)
SCRIPTS = {"<sub>": "\\textsubscript{%s}", "<super>": "\\textsuperscript{%s}"}


def markdown_words(text: str) -> str:
    """Return Markdown that shows this text."""
    escaped = printable(text).translate(str.maketrans(MARKDOWN))
    return re.sub(r"(?i)(?=://)|(?<=www)(?=\.)", r"\\", escaped)  # Or GitHub would make a link.


def latex_words(text: str) -> str:
    r"""Return ASCII for pdfLaTeX. A character that it cannot draw shows as its code point.

    >>> print(latex_words("CO₂ ≥ ż, 水"))
    CO\textsubscript{2} $\ge$ \.{z}, [U+6C34]
    """
    written = "".join(map(_latex_character, unicodedata.normalize("NFC", printable(text))))
    return re.sub(r"-(?=-)", "-{}", written)  # Two hyphens would join into a dash.


def _latex_character(c: str) -> str:
    if c in LATEX or c.isascii():
        return LATEX.get(c, c)
    kind, *codes = unicodedata.decomposition(c).split() or [""]
    if kind.startswith("<"):  # Another form of plainer characters, such as ₂ or ﬁ.
        return SCRIPTS.get(kind, "%s") % "".join(_latex_character(chr(int(k, 16))) for k in codes)
    letter, *marks = list(unicodedata.normalize("NFD", c))
    accents = GREEK_ACCENTS if letter in GREEK else ACCENTS
    if not (letter in LATEX or letter.isascii()) or not all(mark in accents for mark in marks):
        return f"[U+{ord(c):04X}]"
    written = "\\i" if letter == "i" and marks[0] < "\u0320" else LATEX.get(letter, letter)
    for mark in sorted(marks, key=unicodedata.combining, reverse=True):  # Those above go on first.
        written = accents[mark] % written.strip("$")
    return written
