"""What each column of a table holds, numbers or categories, and how its cells become features.

The types are learned in one pass over the rows, and in bounded memory.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from shlex import quote

from .. import limits
from ..scalars.matrix_checks import fraction
from ..scalars.type_aliases import Scalar
from . import cells
from .errors import TableError
from .reader import Block, Source

_TOTAL = re.compile(r"(?i)((grand |sub-?)?tota(l|ls|le|al)|sum|summe|gesamt|all|mean|average):?")
_FAULTS = {
    "text": "is not a number",
    "not quite a number": "is not a plain finite number",
    "date": "is a date or a time. Turn it into a number, such as a count of days",
}
_FOOTNOTED = re.compile(r"([*#†‡]*)[-+−$€£]?[\d.,]*\d%? ?([*#†‡§¶^!?+¹²³⁴]*|[a-z])")


class Profile:
    """What one column holds. A gap is a cell that stands for a missing value.

    Attributes:
        counts: How many cells there are of each kind (see `cells.PATTERNS`).
        first: The line and the text of the first cell of each kind.
        signs: The same for each currency or percent sign.
        texts: How often each cell that is not a number occurs, up to the limit on features.
        gaps: How often each gap occurs.
        sum: The sum of the numbers.
        totals: The line of each label such as "Total" or "Mean".
    """

    def __init__(self, name: str, mark: str | None, source: Source) -> None:
        self.name, self.mark, self.source, self.missing = name, mark, source, source.missing
        self.sum = 0.0
        self.counts: Counter[str] = Counter()
        self.first: dict[str, tuple[int, str]] = {}
        self.signs: dict[str, tuple[int, str]] = {}  # A number with none, unless 0, is under "".
        self.texts: Counter[str] = Counter()
        self.gaps: Counter[str] = Counter()
        self.totals: dict[str, int] = {}

    def add(self, lines: Sequence[int], column: Sequence[str]) -> None:
        """Take in a block of cells."""
        # More plain numbers of a kind that was seen already need only be counted and summed.
        kind = next((kind for kind in ("point", "comma", "whole") if kind in self.first), "")
        rest = [cell for cell in column if cell.strip() not in self.gaps] if self.gaps else column
        plain_sum = cells.plain_sum(rest, kind, self.missing.codes) if kind else None
        if plain_sum is None or (self.signs and "" not in self.signs):
            for line, cell in zip(lines, map(str.strip, column)):
                self._add_cell(line, cell)
            return
        self.sum += plain_sum
        self.counts[kind] += len(rest)
        self.gaps.update([c for c in map(str.strip, column) if c in self.gaps] if self.gaps else [])

    def _add_cell(self, line: int, cell: str) -> None:
        kind, value, sign = cells.read(cell, self.mark)
        is_number = kind in cells.NUMBERS
        if value in self.missing.codes if is_number else self.missing.holds(cell):
            self.gaps[cell] += 1
            return
        self.counts[kind] += 1
        self.first.setdefault(kind, (line, cell))
        self.sum += value
        if sign or value:
            self.signs.setdefault(sign, (line, cell))
        if kind == "text" and _TOTAL.fullmatch(cell):
            self.totals[cell] = line
        if not is_number and (len(self.texts) <= limits.MAX_FEATURES + 1 or cell in self.texts):
            self.texts[cell] += 1

    def count(self, kinds: Iterable[str]) -> int:
        """How many cells are of these kinds."""
        return sum(self.counts[kind] for kind in kinds)

    def is_text(self) -> bool:
        """Whether it holds words, and no plain numbers. "4wd" among "fwd" and "rwd" is a word."""
        return "" not in self.signs and 2 * self.counts["text"] > self.count(self.counts)

    def gaps_among_words(self) -> Counter[str]:
        """The cells that mean missing even in a column of text, where - or N/A may be a level."""
        named = self.missing.given is not None
        return Counter({c: n for c, n in self.gaps.items() if named or c in cells.MISSING})

    def sign(self, expected: str) -> str:
        """The currency or percent sign of its numbers, if any. Two signs are an error."""
        written = [sign for sign in self.signs if sign not in ("", "()")]
        sign = expected or next(iter(written), "")
        # Accounts may show the currency in one row only, but 0.5 beside 12% may mean 50%.
        allowed = {sign} if sign == "" or "%" in written else {sign, ""}
        for other in self.signs:
            if other not in allowed and (other != "()" or sign in ("", "%")):
                has = f"the sign {sign}" if sign else "no currency sign, to make brackets a loss"
                why = f"does not agree with its column, which has {has}"
                raise self.error(self.signs[other], why, "Correct it, or choose other --features")
        if written:
            self.source.note(f"read column '{self.name}' as written, without its {sign} sign")
        return sign

    def earliest(self, kinds: Iterable[str]) -> tuple[int, str] | None:
        """The line and the text of the first cell that is of one of these kinds."""
        return min((self.first[kind] for kind in kinds if kind in self.first), default=None)

    def error(self, at: tuple[int, str], why: str, *advice: str) -> TableError:
        """The error for the cell with this line and text."""
        return TableError(f"line {at[0]}, column '{self.name}': '{at[1][:60]}' {why}", *advice)


class Survey:
    """A profile of each column of a table, and the count of its `rows`."""

    def __init__(self, source: Source) -> None:
        self.source, self.mark = source, source.decimal
        self._read(self.mark)
        if source.dialect.commented_rows:
            source.note(
                f"skipped {source.dialect.commented_rows} rows that start with "
                f"{source.dialect.comment}, as comments. If they are data, pass --comment="
            )

    def note_numeric_header(self) -> None:
        """Point out a header with numbers wherever the rows have them."""
        numeric = [p.name for p in self.profiles if p.count(cells.NUMBERS)] or self.source.names
        if self.source.header and all(cells.is_number(n) or n in cells.MISSING for n in numeric):
            self.source.note("the first row is taken as names: if it is data, pass --no-header")

    def _read(self, mark: str | None) -> None:
        self.profiles = [Profile(name, mark, self.source) for name in self.source.names]
        self.rows = self.repeat = 0  # `repeat` is the first line that repeats the header.
        self.last: tuple[int, list[str]] = (0, [])  # The last line with a number, and its cells.
        for block in self.source.blocks("reading"):
            self.top: list[list[str]] = self.top if self.rows else block.rows[:200]
            self.rows += len(block.rows)
            self.repeat = self.repeat or self.source.repeated_header(block)
            backwards = zip(reversed(block.lines), reversed(block.rows))
            self.last = next((r for r in backwards if any(map(cells.is_number, r[1]))), self.last)
            for profile, column in zip(self.profiles, zip(*block.rows)):
                profile.add(block.lines, column)

    def settle(self, uses: list[UsedColumn]) -> str:
        """Check the used columns, and give each its sign and its gaps. Return the decimal mark."""
        numbers = [use for use in uses if use.levels is None]
        used = [self.profiles[use.index] for use in numbers]
        for use, profile in zip(numbers, used):
            if fault := profile.earliest(_FAULTS):
                why = _FAULTS[cells.read(fault[1]).kind]
                raise profile.error(fault, why, *self._advice(profile, *fault, uses))
            use.sign = profile.sign(use.sign)
        mark = self._decimal_mark({p: use.sign for p, use in zip(used, numbers)})
        if not self.mark and any(profile.counts[cells.THOUSANDS[mark]] for profile in used):
            self._read(mark)  # Only now can 9,999 be summed, or matched with a code.
        for use in uses:
            profile, levels = self.profiles[use.index], use.levels or []
            has_numbers = any(map(cells.is_number, levels)) if levels else "" in profile.signs
            gaps = profile.gaps if use in numbers or has_numbers else profile.gaps_among_words()
            use.gaps = {cell: count for cell, count in gaps.items() if cell not in levels}
        return mark

    def _advice(self, profile: Profile, line: int, cell: str, uses: list[UsedColumn]) -> list[str]:
        """The flags that would get past a cell that is not a number."""
        source = self.source
        used = [self.profiles[use.index] for use in uses if use.levels is None]
        if _FOOTNOTED.fullmatch(cell):
            found = filter(None, (_FOOTNOTED.fullmatch(text) for p in used for text in p.texts))
            marks = "".join(sorted(set(source.strip).union(*(m[1] + m[2] for m in found))))
            if set(marks) > set(source.strip):
                return [f"If that is a footnote mark and not a unit, pass --strip {quote(marks)}"]
        if not profile.count(cells.NUMBERS):
            return ["Correct the column, leave it out with --features, or see --categorical"]
        flag = self.missing_flag([cell, *(text for p in used for text in p.texts)][:9], uses)
        return [source.advice_to_skip(line), f"If the cell means a missing value, pass {flag}"]

    def missing_flag(self, marks: list[str], uses: list[UsedColumn]) -> str:
        """The flag that adds these marks. It replaces the list, so it names those in use too."""
        in_use = [cell for use in uses for cell in self.profiles[use.index].gaps if cell]
        marks = list(dict.fromkeys(marks + (self.source.missing.given or in_use)))
        return "--missing=" + quote(",".join(f'"{m}"' if "," in m else m for m in marks))

    def _decimal_mark(self, used: dict[Profile, str]) -> str:
        """The decimal mark of these columns, given with their signs. An unclear one is an error."""
        model, semicolons = self.source.saved, self.source.commas_likely
        numeric = [p for p in self.profiles if p.count(cells.NUMBERS) > p.counts["text"]]
        money = [p for p, sign in used.items() if sign not in ("", "%")]
        points = [p for p in numeric if p.count(cells.ONLY["."])]
        commas = sum(p.count(cells.ONLY[","] if p in used else ["comma"]) for p in numeric)
        saved = model.get("decimal", ".")
        is_comma = commas > sum(p.count(cells.ONLY["."]) for p in used)
        mark = self.mark or ("," if is_comma else "." if points else saved)
        other = "." if mark == "," else ","

        # A mark before just three digits, as in 2,500, could be a decimal mark or separate
        # thousands. `settled` lists the marks whose meaning is known, and a model saves it.
        self.settled = str(model.get("settled", "")) if mark == saved else ""
        if self.mark or any(p.counts[cells.ONLY[mark][1]] for p in numeric):
            self.settled = ".,"
        elif semicolons and mark == ".":  # Whatever the model saw, 2,500 may be 2.5 here.
            self.settled = self.settled.replace(",", "")
        if mark == "," or any(p in points for p in money):
            self.settled = self.settled or mark

        why = "is ambiguous: it is not clear whether the decimal mark is a point or a comma"
        why = f"is not a number with the decimal mark '{mark}'" if self.mark else why
        for profile, sign in used.items():
            ambiguous, foreign = [*cells.ONLY[other]], semicolons and not points
            if mark not in self.settled and (foreign or profile in money):
                ambiguous.append(cells.THOUSANDS[other])  # Here 1.250 is often 1250.
            priced = mark == "." and sign in tuple("$£¥₹") and not foreign
            if other not in self.settled and not priced:
                ambiguous.append(cells.THOUSANDS[mark])
            if fault := profile.earliest(ambiguous):
                raise profile.error(fault, why, "Name the mark with --decimal . or --decimal ,")
        return mark


# Turning cells into numbers, and categories into indicators.
#
# The different values of a text column are its levels. Each level but the first becomes an
# indicator: a feature that is 1 in the rows with that level, and 0 in the others.


Columns = list[list[Scalar]]


class UsedColumn:
    """A column that a model uses: where it is, and its levels if it is text."""

    def __init__(self, index: int, name: str, levels: list[str] | None) -> None:
        self.index, self.name, self.levels = index, name, levels
        self.sign = ""  # The currency or percent sign that its numbers have, if any.
        self.every_level = False  # With no intercept, the first level needs an indicator too.
        self.spellings: dict[str, str] = {}  # During a fit, the level that each cell stands for.
        self.gaps: dict[str, int] = {}  # The cells that mean missing, and how often each comes.

    def indicated(self) -> list[str]:
        """The levels that have an indicator."""
        return (self.levels or [])[0 if self.every_level else 1 :]

    def terms(self) -> list[str]:
        """The names of the features that it becomes."""
        if self.levels is None:
            return [self.name]
        return [f"{self.name}[{level}]" for level in self.indicated()]


def complete_rows(block: Block, uses: list[UsedColumn]) -> tuple[list[list[str]], list[int]]:
    """The used columns without the rows that have a missing value, and the kept rows' indices."""
    everything = list(zip(*block.rows))
    columns = [list(map(str.strip, everything[use.index])) for use in uses]
    gapped: set[int] = set()
    for use, column in zip(uses, columns):
        if use.gaps:
            gapped.update(i for i, cell in enumerate(column) if cell in use.gaps)
    complete = [i for i in range(len(block.rows)) if i not in gapped]
    return [[column[i] for i in complete] for column in columns] if gapped else columns, complete


def encode(
    block: Block, uses: list[UsedColumn], mark: str, exact: bool
) -> tuple[Columns, list[int]]:
    """The complete rows of a checked block as columns of numbers, and the indices of those rows."""
    texts, complete = complete_rows(block, uses)
    columns: Columns = []
    for use, column in zip(uses, texts):
        if use.levels is None:
            columns.append(_numbers(column, use, mark, exact))
        else:
            columns += _indicators(column, use, mark, [block.lines[i] for i in complete])
    return columns, complete


def _indicators(column: list[str], use: UsedColumn, mark: str, lines: list[int]) -> Columns:
    """A column of zeros and ones for each level that has an indicator."""
    levels = use.levels or []
    same = use.spellings or same_levels([*levels, *set(column)], mark)
    same = {**same, **dict(zip(levels, levels))}  # An older model may have both 4 and 4.0.
    indicators: dict[str, list[Scalar]] = {level: [0] * len(column) for level in levels}
    for i, cell in enumerate(column):
        if same[cell] not in indicators:
            raise TableError(
                f"line {lines[i]}, column '{use.name}': the level '{cell}' was not seen in "
                f"the fit, which had {', '.join(levels[:20])}",
                "To leave the prediction of such rows empty, list the level in --missing",
            )
        indicators[same[cell]][i] = 1
    return [indicators[level] for level in use.indicated()]


def _numbers(column: list[str], use: UsedColumn, mark: str, exact: bool) -> list[Scalar]:
    """A column of checked cells as numbers."""
    if use.sign:
        column = [cells.without_sign(cell)[0] for cell in column]
    text = "\n".join(column)
    if column and (mark == "," or "," in text or not text.isascii()):
        text = cells.standard(text, mark)
        column = text.split("\n")
    if exact:
        return [fraction(cell, f"a cell of '{use.name}'") for cell in column]
    # Whole numbers stay ints, since a float cannot hold a time in nanoseconds.
    try:
        return list(map(int, column))
    except ValueError:
        return list(map(float, column))


def same_levels(spellings: list[str], mark: str) -> dict[str, str]:
    """For each spelling of a level, the first one that means the same.

    >>> same_levels(["4.5", "4.50"], "."), same_levels(["3.1", "3.10"], ".")
    ({'4.5': '4.5', '4.50': '4.5'}, {'3.1': '3.1', '3.10': '3.10'})
    """
    labels = {s for s in spellings if not cells.is_number(s)}
    if labels:  # Beside A1, 1E1 and 01 are labels too.
        labels.update(s for s in spellings if re.search(r"^0\d|[eE]\d", s))
    labels |= _counted(set(spellings))
    first: dict[object, str] = {}
    return {
        s: first.setdefault(s if s in labels else cells.read(s, mark)[1:], s) for s in spellings
    }


def _counted(spellings: set[str]) -> set[str]:
    """The spellings that are versions or the like, where 3.10 follows 3.9 and is not 3.1.

    The digits after the mark are taken for a count if they are 10 or 20, or are next to another
    spelling's, as 50 is to 49.
    """
    tails = {s: found[1] for s in spellings if (found := re.fullmatch(r"\d+[.,](\d\d\d?)", s))}
    reached = {10, 20} | {int(tail) + step for tail in tails.values() for step in (-1, 1)}
    counted = {s for s, tail in tails.items() if int(tail) in reached}
    twins = {s for s in tails if s.endswith("0") and s.rstrip("0") in spellings}
    # No count explains 4.00, or a lone 4.50 beside 4.5. Then the column's zeros are only padding.
    is_padded = twins - counted or any(tail.startswith("0") for tail in tails.values())
    return set() if is_padded else counted
