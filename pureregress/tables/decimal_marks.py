"""Which of the point and the comma is a column's decimal mark.

A number such as 1,5 or 1,200.50 shows it. A mark before just three digits, as in 2,500, does not,
for it may separate thousands. Such a number is read only where something else settles that.
"""

from __future__ import annotations

from ..errors import PureRegressError
from . import cells
from .column_types import UsedColumn
from .survey import Place, Profile, Survey, cell_error

OTHER = {".": ",", ",": "."}


class AmbiguousNumberError(PureRegressError):
    """A number such as 1,234 has two readings.

    Attributes:
        retyped: How to write it so that it has one: as a whole number, and with decimals.
    """

    retyped = ("", "")


def settle_marks(survey: Survey, uses: list[UsedColumn]) -> None:
    """Give each used column its decimal mark: its own, or else the user's, table's or model's."""
    source = survey.source
    numeric = [p for p in survey.profiles if p.count(cells.NUMBERS) > p.counts["text"]]
    used = [survey.profiles[use.index] for use in uses if use.is_numeric]
    in_table = _shown(used) or _shown(numeric)
    grouped = {mark for mark in OTHER if any(p.counts[cells.ONLY[mark][1]] for p in numeric)}
    in_money = _shown([survey.profiles[use.index] for use in uses if use.sign not in ("", "%")])
    # Tables with semicolons mostly have decimal commas, so there 1.250 is often 1250.
    semicolons = source.dialect.delimiter == ";" and len(source.names) > 1
    foreign = semicolons and "." not in _shown(numeric)

    for use in uses:
        profile = survey.profiles[use.index]
        own = _shown([profile])
        if len(own) == 2 and use.is_numeric:
            raise _mixed_error(profile)
        is_open = not own and len(in_table) == 2  # The other columns disagree.
        mark = own[:1] or source.decimal or ("" if is_open else in_table) or use.decimal
        settled = set(use.settled if mark == use.decimal else "")
        if mark == source.decimal or (mark in grouped and not is_open):
            settled = set(OTHER)
        elif semicolons and mark == ".":  # Whatever the model saw, 2,500 may be 2.5 here.
            settled.discard(",")
        is_money = use.sign not in ("", "%")
        if own or (not is_open and (mark == "," or mark in in_money)):
            settled.add(mark)
        use.decimal = mark
        use.settled = "".join(sorted(settled))

        unclear = []
        # Beside 980, and with no other decimals in sight, 1.200 may well be 1200.
        has_hundreds = not in_table and any(abs(v) >= 100 and v % 1 == 0 for v in profile.extremes)
        if mark not in settled and (foreign or is_money or is_open or has_hundreds):
            unclear.append(cells.THOUSANDS[OTHER[mark]])
        is_priced = mark == "." and use.sign in tuple("$£¥₹") and not foreign
        if OTHER[mark] not in settled and not is_priced:
            unclear.append(cells.THOUSANDS[mark])
        if use.is_numeric and (at := profile.earliest(unclear)):
            raise _ambiguous_error(use, at, own, is_plain=len(unclear) == 1)


def _shown(profiles: list[Profile]) -> str:
    """The decimal marks that some number in these columns shows."""
    return "".join(mark for mark in OTHER if any(p.count(cells.ONLY[mark]) for p in profiles))


def _mixed_error(profile: Profile) -> PureRegressError:
    first, second = sorted(filter(None, map(profile.earliest, cells.ONLY.values())))
    why = f"is ambiguous: '{cells.short(first[1])}' on line {first[0]} has the other decimal mark"
    return cell_error(profile.name, second, why + ", so one of them must be corrected")


def _ambiguous_error(use: UsedColumn, at: Place, own: str, is_plain: bool) -> PureRegressError:
    digits = cells.without_sign(at[1])[0]
    whole, decimals = digits[:-4], digits[-3:]
    why = "is ambiguous: its mark may be a decimal mark, or may separate thousands"
    advice = "Name the decimal mark: pass --decimal . or --decimal ,"
    if own:  # The column would keep its own mark, whatever the flag said.
        advice = f"If it is {whole}{decimals}, pass --decimal {own} and if not, correct the cell"
    error = AmbiguousNumberError(cell_error(use.name, at, why).cause, advice)
    # A fourth digit shows that a mark does not separate thousands.
    padding = "" if is_plain and digits[-4] != use.decimal else "0"
    error.retyped = whole + decimals, whole + use.decimal + decimals + padding
    return error
