"""The grammar of numbers, sums, vectors and matrices. All typed mathematics is read by it.

    table   = row, row, ...          separated by semicolons or new lines
    row     = entry, entry, ...      separated by commas, tabs, spaces or a bar
    entry   = product ± product ...
    product = factor * factor / factor ..., where the * may be left out
    factor  = number | letter | √ factor | \\frac factor factor | span factor | (table) | (table)ᵀ

The result is a tree: nested lists whose leaves are sums such as 3 − 2t. A plain number is a sum
with no letters. Text that has no reading, or has two, is refused with the cause.
"""

from __future__ import annotations

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import count, dropwhile

from ...errors import PureRegressError
from .rounded_entries import printed_entry
from .rounded_numbers import from_decimal, is_machine_rounded, square_root
from .tokeniser import Token, spelled_plainly
from .trees import (
    MAX_FACTORS,
    Sum,
    Tree,
    add,
    multiply,
    number,
    reciprocal,
    span,
    term,
    transposed,
    unwrapped,
)

MAX_DEPTH = 10  # Brackets inside brackets.
CLOSING = {"(": ")", "[": "]", "<": ">", "{": "}", "\\{": "\\}", "\\langle": "\\rangle"}
FACTORS = ("number", "vulgar", "sign", "root", "frac", "ratio", "cbind", "span", "open", "nothing")
SEPARATORS = ("comma", "tab", "row", "line")
POWER_OF_TEN = re.compile(r"1\.0+e[-+]\d{2,3}")
AMBIGUOUS_COMMA = "a comma between digits is ambiguous here: write 1.5 or 3/2, and 1000 with none"
AMBIGUOUS_SCALE = (
    "the first * may multiply one entry or all: put brackets around what it multiplies"
)
EMPTY_CELL = "a cell is empty: write 0 if that is meant"


Tokens = Sequence[Token]


def nested(tokens: Iterable[Token]) -> list[Token]:
    """Return the tokens with all that stands between two brackets moved inside the first."""
    levels: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind != "close":
            levels[-1].append(token)
            if token.kind == "open":
                levels.append([])
            if len(levels) > MAX_DEPTH:
                raise PureRegressError("the text has too many brackets inside one another")
            continue
        inside = tuple(levels.pop())
        if not levels or CLOSING.get(levels[-1][-1].text, token.text) != token.text:
            raise PureRegressError(f"the bracket {token.text} has no partner")
        levels[-1][-1].inside = inside
        levels[-1][-1].end = token.end
    if len(levels) > 1:
        raise PureRegressError(f"the bracket {levels[-2][-1].text} is never closed")
    return levels[0]


def split(tokens: Tokens, *kinds: str) -> list[list[Token]]:
    """Return the stretches between the tokens of these kinds, including the empty ones."""
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind in kinds:
            pieces.append([])
        else:
            pieces[-1].append(token)
    return pieces


def contains(tokens: Tokens, *kinds: str) -> bool:
    """Return whether a token of one of these kinds stands outside all brackets."""
    return any(token.kind in kinds for token in tokens)


def contains_anywhere(tokens: Tokens, *kinds: str) -> bool:
    """Return whether there is a token of one of these kinds, inside brackets or outside."""
    return any(token.kind in kinds or contains_anywhere(token.inside, *kinds) for token in tokens)


class Parser:
    """Reads nested tokens by the grammar. Each rule is a method.

    Args:
        exact: Read the matrix of a problem. Its entries are numbers, with no sums, letters or
            roots. Otherwise read an answer, where any decimal may have been rounded.
        has_letters: Whether letters are expected. If not, a stray one does not join its neighbours.

    Attributes:
        bars: For each bar that was met, the number of entries before it in its row.
    """

    def __init__(self, exact: bool = False, has_letters: bool = False) -> None:
        self.exact = exact
        self.has_letters = has_letters
        self.bars = set[int]()
        self._new_letters = (f"span {k}" for k in count(1))

    def parse(self, tokens: Tokens) -> Tree:
        """Return the tree of a whole text."""
        tokens = list(dropwhile(lambda token: token.kind == "line", tokens))
        if _has_common_factor(tokens):
            return multiply(term(Fraction(tokens[0].text)), self._unscaled(tokens[3:]))
        return self._unscaled(tokens)

    def _unscaled(self, tokens: Tokens) -> Tree:
        self.algebra = self.has_letters and contains_anywhere(tokens, "letter")
        rows = self._rows(tokens)
        if len({row[0].kind in ("tab", "comma") for row in rows}) > 1:
            raise PureRegressError(EMPTY_CELL)
        table = self._table(rows, spaces_separate=not self.algebra)
        if len(table) > 1 and not self.algebra and _starts_with_a_scale(rows[0]):
            raise PureRegressError(AMBIGUOUS_SCALE)
        return table[0] if len(table) == 1 and not isinstance(table[0], Sum) else table

    def _rows(self, tokens: Tokens) -> list[list[Token]]:
        """Semicolons end rows, except in lines such as 2;1;4, which a spreadsheet writes."""
        lines = [line for line in split(tokens, "line") if line]
        rows = split(tokens, "line", "row")
        if len(lines) > 1 and any(contains(line[:-1], "row") for line in lines):
            if any(map(_has_comma_between_digits, rows)):
                raise PureRegressError(AMBIGUOUS_COMMA)
            if not any(contains(row, "comma", "tab", "open") or _has_space(row) for row in rows):
                comma = Token("comma", ";")
                rows = [[comma if t.text == ";" else t for t in line] for line in lines]
        return [row for row in rows if any(split(row, "comma", "tab"))]

    def _table(self, rows: list[list[Token]], spaces_separate: bool) -> list[Tree]:
        """One row gives a flat list. So do rows of whole vectors, however they are separated."""
        table = [self._row(row, spaces_separate) for row in rows]
        entries = [entry for row in table for entry in row]
        if len(table) == 1 or not any(isinstance(entry, Sum) for entry in entries):
            return entries
        return list(table)

    def _row(self, tokens: Tokens, spaces_separate: bool) -> list[Tree]:
        row: list[Tree] = []
        for k, side in enumerate(split(tokens, "bar")):
            if k:
                self.bars.add(len(row))
            typed = _cells(side)
            cells = [self._entries(cell, spaces_separate) for cell in typed]
            spaced = [t for t, c in zip(typed, cells) if len(c) > 1 and isinstance(c[0], Sum)]
            spaced = spaced if len(cells) > 1 else []
            if spaced and _has_comma_between_digits(side):
                raise PureRegressError(AMBIGUOUS_COMMA)
            if spaced and all(map(_may_be_mixed_number, spaced)):
                raise PureRegressError("a cell such as 1 1/2 may be one number or two: write 3/2")
            if len(spaced) == len(cells) and not (self.exact or contains(side, "tab")):
                row += cells  # As in 1 0, 0 1, which is two vectors.
            else:
                row += [entry for cell in cells for entry in cell]
        return row

    def _entries(self, tokens: Tokens, spaces_separate: bool) -> list[Tree]:
        """1 -2 is two entries where spaces separate, but 1 - 2 and 1-2 are always one."""
        rest = deque(tokens)
        entries = []
        while rest:
            budget = count(MAX_FACTORS, -1)
            first = rest[0]
            size = len(rest)
            total = self._product(rest, spaces_separate, budget)
            if len(rest) == size - 1:
                self._refuse_bracketed_negative(first)
            while len(rest) > 1 and rest[0].kind == "sign":
                if spaces_separate and rest[0].after_space and not rest[1].after_space:
                    break
                if self.exact:
                    raise PureRegressError("a sign stands between two numbers: write 1 -2, or -1")
                total = add(total, self._product(rest, spaces_separate, budget))
            if rest and not rest[0].after_space and isinstance(total, Sum):
                raise _misplaced(rest[0])
            entries.append(total)
        return entries

    def _refuse_bracketed_negative(self, entry: Token) -> None:
        """Accountants write −4 as (4.00). But in an answer, (4) is a vector with one entry."""
        if entry.text == "(" and [token.kind for token in entry.inside] == ["number"]:
            text = entry.inside[0].text[:40]
            if (self.exact or "." in text) and not entry.after_function:
                raise PureRegressError(f"({text}) may mean -{text}: write it with no brackets")

    def _product(self, rest: deque[Token], spaces_separate: bool, budget: Iterator[int]) -> Tree:
        product = self._factor(rest, budget)
        divided = False
        while rest:
            token = rest[0]
            if token.kind == "over" and (divided or (self.exact and token.after_space)):
                raise PureRegressError("a / is ambiguous here: write 1/2, and ; between rows")
            if token.kind in ("times", "over"):
                rest.popleft()
            elif not _multiplies(product, token, spaces_separate):
                break
            elif divided and token.kind == "root":
                raise PureRegressError("1/2√2 is ambiguous: write 1/(2√2) or (1/2)√2")
            factor = self._factor(rest, budget)
            divided = token.kind == "over"
            product = multiply(product, reciprocal(factor) if divided else factor)
        return product

    def _factor(self, rest: deque[Token], budget: Iterator[int]) -> Tree:
        if not rest or not next(budget):
            raise PureRegressError("an entry is too long" if rest else "an entry is unfinished")
        token = rest.popleft()
        if self.algebra and token.text in ("O", "o"):
            raise PureRegressError("it has the letter O, where the digit 0 may be meant")
        if token.kind == "letter" or (self.exact and token.kind in ("unknown", "root")):
            return term(1, spelled_plainly(token.text) or token.text)  # A matrix names its place.
        if token.kind not in FACTORS:
            raise _misplaced(token)
        if token.kind == "number":
            if self.exact:
                return term(printed_entry(token.text))
            return term(from_decimal(token.text, is_machine_rounded(token.text)))
        if token.kind == "vulgar":
            return term(Fraction(unicodedata.normalize("NFKC", token.text).replace("⁄", "/")))
        if token.kind == "nothing":
            return []
        if token.kind == "open":
            table = self._bracket(token)
            if rest and rest[0].kind == "transpose":
                rest.popleft()
                return transposed(table)
            return table
        operand = self._factor(rest, budget)
        if token.kind == "sign":
            return multiply(term(-1 if token.text == "-" else 1), operand)
        if token.kind == "root":
            return term(square_root(number(operand)))
        if token.kind == "span":
            return span(operand, self._new_letters)
        if token.kind == "cbind":
            return transposed(operand)
        if token.kind == "frac":
            return multiply(operand, reciprocal(self._factor(rest, budget)))
        if len(operand) != 2 or isinstance(operand, Sum):  # Only Fraction(1, 2) is left.
            raise _misplaced(token)
        return multiply(operand[0], reciprocal(operand[1]))

    def _bracket(self, bracket: Token) -> Tree:
        tokens = bracket.inside
        if bracket.text.startswith("\\begin"):
            tokens = _on_one_line(tokens)
            if "|" in bracket.text:
                self.bars.add(bracket.text.rpartition("{")[2].replace(" ", "").index("|"))
        elif sum(token.text == "[" for token in tokens) > 1:  # numpy wraps a long row.
            for token in tokens:
                token.inside = _on_one_line(token.inside)
        spaces_separate = not (self.algebra and contains(tokens, "comma", "row"))
        table = self._table(self._rows(tokens), spaces_separate)
        lengths = {len(row) for row in table if isinstance(row, list)}
        if len(lengths) > 1 and not (self.exact or contains(tokens, "row", "open")):
            table = self._row(_on_one_line(tokens), spaces_separate)  # A wrapped vector.
        if len(table) > 1 and not self.algebra and _starts_with_a_scale(tokens, spaced=True):
            raise PureRegressError(AMBIGUOUS_SCALE)
        holds_vectors = table and not any(isinstance(unwrapped(item), Sum) for item in table)
        if bracket.text in ("<", "\\langle") and holds_vectors and tokens[0].text in ("(", "["):
            return span(table, self._new_letters)  # As some books write it: ⟨(1, 0), (0, 1)⟩.
        return tuple(table) if bracket.text in ("(", "<", "\\langle") else table


def _cells(tokens: Tokens) -> list[list[Token]]:
    """The cells between commas, or else between tabs. Only those at the ends may be empty."""
    if contains(tokens, "comma"):
        cells = [c for piece in split(tokens, "comma") for c in _cells(piece) or [[]]]
    else:
        cells = split(tokens, "tab")
    filled = [k for k, cell in enumerate(cells) if cell]
    if filled and len(filled) <= filled[-1] - filled[0]:
        raise PureRegressError(EMPTY_CELL)
    if _has_comma_between_digits(tokens, thousands=True) or (
        _has_comma_between_digits(tokens) and len(filled) > len(split(tokens, "comma"))
    ):
        raise PureRegressError(AMBIGUOUS_COMMA)
    return [cells[k] for k in filled]


def _has_comma_between_digits(tokens: Tokens, thousands: bool = False) -> bool:
    """As in 1,5. With `thousands`, only as in 1,000, where no number would start with the 0."""
    return any(
        (a.kind, comma.text, b.kind, b.after_space) == ("number", ",", "number", False)
        and (not thousands or (b.text[0] == "0" and b.text[1:2].isdigit()))
        for a, comma, b in zip(tokens, tokens[1:], tokens[2:])
    )


def _has_common_factor(tokens: Tokens) -> bool:
    """MATLAB prints the factor of all the entries on a line of its own, as in 1.0e+03 *."""
    kinds = [token.kind for token in tokens[:3]]
    return kinds == ["number", "times", "line"] and bool(POWER_OF_TEN.fullmatch(tokens[0].text))


def _starts_with_a_scale(tokens: Tokens, spaced: bool = False) -> bool:
    """As in 1.0e+03 * 1 2 3, where MATLAB means the factor for every entry."""
    for k, (token, following) in enumerate(zip(tokens, tokens[1:])):
        if token.kind == "times":
            return following.kind in ("number", "sign") and (token.after_space or not spaced)
        if token.kind in SEPARATORS or (k and token.after_space):
            break
    return False


def _has_space(tokens: Tokens) -> bool:
    return any(token.after_space for token in tokens[1:])


def _on_one_line(tokens: Tokens) -> Tokens:
    return [token for token in tokens if token.kind != "line"]


def _may_be_mixed_number(cell: Tokens) -> bool:
    """Whether it is a whole number and a proper fraction. 1 0.5 and 1 3/2 are two numbers."""
    text = "".join(" " * token.after_space + token.text for token in cell)
    found = re.fullmatch(r" ?[-+]? ?\d+ (?:(\d+) ?/ ?(\d+)|[¼-¾⅐-⅞]|\\.?frac.*)", text)
    return found is not None and (not found[1] or float(found[1]) < float(found[2]))


def _multiplies(left: Tree, token: Token, spaces_separate: bool) -> bool:
    """Whether a factor that follows with no sign multiplies, as in 2t, 2√2 and 1/2 (1, 1)."""
    scalar = isinstance(unwrapped(left), Sum) and not (
        isinstance(left, list) and token.text == "["  # [1] [2] is a column.
    )
    if token.kind == "open":
        is_array = contains(token.inside, *SEPARATORS, "open") or _has_space(token.inside)
        return scalar and (is_array or not token.after_space)
    return token.kind in ("letter", "root") and not (token.after_space and spaces_separate)


def _misplaced(token: Token) -> PureRegressError:
    return PureRegressError(f"the text has {token.text[:40]!r} where it is not understood")
