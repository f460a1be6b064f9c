"""Check that every cell of the used columns can be read, and name the flag for one that cannot."""

from __future__ import annotations

import re
from collections import Counter
from shlex import quote

from . import cells
from .column_types import UsedColumn
from .decimal_marks import settle_marks
from .missing_codes import possible_codes
from .survey import Place, Profile, Survey, cell_error

_FAULTS = {
    "text": "is not a number",
    "failed formula": "is not a number",
    "not quite a number": "is not a plain finite number",
    "date": "is a date or a time, where a number is needed",
}
_FOOTNOTED = re.compile(r"([*#†‡]*)[-+−$€£]?[\d.,]*\d%? ?([*#†‡§¶^!?+¹²³⁴]*|[a-z]|\[[a-z]\])")


def check_cells(survey: Survey, uses: list[UsedColumn]) -> None:
    """Check the used columns, and give each its unit, sign, decimal mark and gaps."""
    if any(map(str.isalpha, survey.source.strip)) or any(use.unit for use in uses):
        _check_units(survey, [use for use in uses if use.is_numeric])
    for use in uses:
        profile = survey.profiles[use.index]
        faults = list(_FAULTS) if use.is_numeric else []
        if use.is_date and profile.counts["date"] and not survey.source.date_format:
            faults = [kind for kind in profile.first if kind != "date"]
        if at := profile.earliest(faults):
            why = "is not a date" if use.is_date else _FAULTS[cells.read(at[1]).kind]
            raise cell_error(use.name, at, why, *_advice(survey, use, at, uses))
        if use.is_numeric:
            use.sign = _sign(profile, use.sign)
            if set(profile.signs) - {"", "()"}:
                name = cells.short(use.name)
                survey.source.note(f"read column '{name}' as written, without its {use.sign} sign")
    settle_marks(survey, uses)
    if any(survey.profiles[use.index].counts[cells.THOUSANDS[use.decimal]] for use in uses):
        # Only now can 9,999 be summed, or matched with a code.
        survey.read({use.index: use.decimal for use in uses})
    for use in uses:
        profile = survey.profiles[use.index]
        levels = use.levels or []
        has_numbers = any(map(cells.is_number, levels)) if levels else "" in profile.signs
        gaps = profile.gaps if use.levels is None or has_numbers else profile.gaps_among_words()
        use.gaps = {cell: count for cell, count in gaps.items() if cell not in levels}


def _check_units(survey: Survey, uses: list[UsedColumn]) -> None:
    """Find each column's unit. If it had one in the fit, refuse another, as g would be for kg."""
    found = {use: Counter[str]() for use in uses}
    for block in survey.source.blocks("checking units"):
        for use, counts in found.items():
            for line, row in zip(block.lines, block.written):
                if match := cells.WITH_UNIT.fullmatch(row[use.index].strip()):
                    unit = "".join(filter(str.isalpha, match[1]))
                    counts.update([unit] if unit else [])
                    if use.unit and unit not in ("", use.unit):
                        why = f"is not in {use.unit}, the unit that the column had in the fit"
                        raise cell_error(use.name, (line, match[0]), why, "Convert it")
    for use, counts in found.items():
        if len(counts) == 1 and 2 * sum(counts.values()) > survey.rows:
            use.unit = next(iter(counts))


def _sign(profile: Profile, expected: str) -> str:
    """The currency or percent sign of a column's numbers, if any. Two signs are an error."""
    written = [sign for sign in profile.signs if sign not in ("", "()")]
    sign = expected or next(iter(written), "")
    # Accounts may show the currency in one row only, but 0.5 beside 12% may mean 50%.
    allowed = {sign} if sign == "" or "%" in written else {sign, ""}
    for other, at in profile.signs.items():
        if other not in allowed and (other != "()" or sign in ("", "%")):
            has = f"the sign {sign}" if sign else "no currency sign, to make brackets a loss"
            why = f"does not agree with its column, which has {has}"
            raise cell_error(profile.name, at, why, "Correct it, or choose other --features")
    return sign


def _advice(survey: Survey, use: UsedColumn, at: Place, uses: list[UsedColumn]) -> list[str]:
    """The flags that would get past a cell that is not a number."""
    source = survey.source
    line, cell = at
    profile = survey.profiles[use.index]
    numeric = [survey.profiles[other.index] for other in uses if other.is_numeric]
    if units := _units(profile):
        for other in numeric:  # --strip would take the units off every column.
            if len(mixed := _units(other)) > 1:
                name = cells.short(other.name)
                return [f"Give '{name}' one unit, since it has {cells.listing(mixed)}"]
        every_unit = "".join(unit for other in numeric for unit in _units(other))
        marks = "".join(dict.fromkeys(source.strip + every_unit))
        return [f"To read it without its unit, {units[0]}, pass --strip {quote(marks)}"]
    if _FOOTNOTED.fullmatch(cell):
        found = filter(None, (_FOOTNOTED.fullmatch(text) for p in numeric for text in p.texts))
        marks = "".join(sorted(set(source.strip).union(*(m[1] + m[2] for m in found))))
        if set(marks) > set(source.strip):
            return [f"If that is a footnote mark and not a unit, pass --strip {quote(marks)}"]
    if use.is_numeric and not profile.count(cells.NUMBERS):
        return ["Correct the column, leave it out with --features, or see --categorical"]
    texts = [cell, *(text for p in numeric for text in p.texts)][:9]
    texts += [code for _, code, _ in possible_codes(survey, uses)]  # The flag settles those too.
    flag = survey.missing_flag(texts, [other.index for other in uses])
    dropping = f"If the cell means a missing value, pass {flag}" if len(cell) <= cells.SHOWN else ""
    return [source.advice_to_skip(line), dropping]


def _units(profile: Profile) -> list[str]:
    """The units in a column where every number has one, as 20.5C has."""
    found = map(cells.WITH_UNIT.fullmatch, profile.texts)
    units = {match[1] if match else "" for match in found}
    return [] if "" in units or profile.count(cells.NUMBERS) else sorted(units)
