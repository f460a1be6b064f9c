"""What each column of a table holds, learned in one pass and in bounded memory."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from shlex import quote

from .. import limits
from . import cells
from .categories import UsedColumn
from .errors import TableError
from .reader import Source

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
