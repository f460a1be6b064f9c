"""Which columns of a table a fit uses: those that the user names, or else those with data."""

from __future__ import annotations

import re
from collections import Counter
from difflib import get_close_matches
from shlex import quote

from .. import limits
from ..errors import PureRegressError
from . import cells, dates
from . import column_roles as roles
from .cell_checks import check_cells
from .cells import short
from .column_types import UsedColumn, complete_rows
from .extra_rows import refuse_marked_row, refuse_second_table, refuse_totals
from .levels import same_levels
from .missing_codes import refuse_codes
from .reader import Settings, Source
from .survey import Survey

# Among words, each of these may be a true answer, so only the user can tell.
_MAYBE_MISSING = re.compile(r"(?i)n[./]a\.?|<NA>|null|\\N|[-–—.]+")


def _plain(name: str) -> str:
    """A name as it is compared. A # in front may be part of it, or may have marked a comment."""
    return cells.folded(name.lstrip("#") or name)


def find(wanted: str, names: list[str]) -> int:
    """The index of the column with this name, in any letter case.

    >>> find("mpg", ["Weight", "MPG"])
    1
    """
    found = [j for j, name in enumerate(names) if name == wanted]
    found = found or [j for j, name in enumerate(names) if _plain(name) == _plain(wanted)]
    if len(found) == 1:
        return found[0]
    if found:
        places = " and ".join(str(j + 1) for j in found[:2])
        cause = f"the name '{short(wanted)}' is ambiguous: columns {places} both have it"
        raise PureRegressError(cause)
    plain = {_plain(name): name for name in map(short, names) if name}
    near = get_close_matches(_plain(short(wanted)), plain, n=1)
    advice = f"Did you mean '{plain[near[0]]}'? " if near else ""
    if names[0] == "c1":
        advice += "If the first row holds the names, pass --header. "
    elif re.fullmatch(r"c\d+", wanted):
        advice += "If the table has no header, pass --no-header. "
    advice += f"The columns are: {cells.listing(list(filter(None, names)))}"
    raise PureRegressError(f"there is no column '{short(wanted)}'", advice)


def find_all(wanted: str, names: list[str]) -> list[int]:
    """The indices for a list such as a,b,"c, d"."""
    if wanted.strip() and _plain(wanted) in map(_plain, names):
        return [find(wanted, names)]
    return [find(name, names) for name in cells.listed(wanted)]


class Selection:
    """The columns that a fit uses.

    Args:
        source: The table.
        flags: The user's choices. `target` is by default the last column with data, and `features`,
            as in "a,b", are the other columns with data. `categorical` names the columns whose
            cells are levels just as they are written, and `no_intercept` says that the model has
            no constant.

    Attributes:
        target: The column to predict.
        features: The columns to predict it from.
        uses: The features, and then the target.
        terms: The names of the features once text columns have become indicators.
        dropped: The reason for each column that was left out.
    """

    def __init__(self, source: Source, flags: Settings) -> None:
        self.source = source
        names = source.names
        if flags["comment"] is None:
            source.dialect.is_row = lambda line, row: refuse_marked_row(source, line, row)
        self.survey = survey = Survey(source)
        if not survey.rows:
            raise PureRegressError(f"{source.file.label} has a header, but no rows of data")
        refuse_second_table(survey)

        self.categorical = find_all(flags["categorical"] or "", names)
        self.roles = [roles.role(survey, j) for j in range(len(names))]
        target, features = self._choose(flags)
        self.target = UsedColumn(names[target], index=target)
        self.features = [self._feature(j) for j in features]
        self.uses = [*self.features, self.target]
        refuse_totals(survey, self.uses)
        self._check(target, features)
        check_cells(survey, self.uses)
        if any(profile.mark for profile in survey.profiles):  # Its thousands are summed only now.
            refuse_totals(survey, self.uses)
        refuse_codes(survey, self.uses)
        for use in self.features:
            values = survey.profiles[use.index].extremes
            use.span = [min(values), max(values)] if use.is_numeric and values else []

        if any(use.levels is not None for use in self.features):
            self._find_levels()
        for use in [use for use in self.features if use.indicated()][:1]:
            use.every_level = flags["no_intercept"]
        self.terms = [term for use in self.features for term in use.terms()]
        if not self.terms:
            dropped = list(self.dropped.items())[:10]
            why = "".join(f"; {short(name)} was dropped, as {why}" for name, why in dropped)
            raise PureRegressError(
                f"no feature is left to predict '{short(names[target])}' from{why}",
                "Add a column to predict from, or name one with --features",
            )

    def _choose(self, flags: Settings) -> tuple[int, list[int]]:
        """The indices of the target and of the features. It also sets `dropped`."""
        source = self.source
        role = self.roles
        names = source.names
        named = [j for j, name in enumerate(names) if not roles.UNNAMED.fullmatch(name)]
        if not named or len(names) == 1:
            raise PureRegressError(
                f"{source.file.label} needs two named columns or more, but has "
                f"[{cells.listing(names)}]: see --delimiter, --lines and --no-header",
                source.advice_to_skip(source.below_gap) if source.below_gap > source.start else "",
            )

        # Dates, and then columns that are mostly empty, are used if nothing else can explain.
        for usable in ([""], ["", roles.DATES], ["", roles.DATES, roles.SPARSE]):
            data = [j for j in named if role[j] in usable]
            if flags["target"] is None:
                never = (roles.EMPTY, roles.LABELS, roles.ROW_NUMBERS, roles.REMARKS, roles.DATES)
                targets = [j for j in (data if data[1:] else named) if role[j] not in never]
                target = (targets or named)[-1]
            else:
                target = find(flags["target"], names)
            asked = [j for j in self.categorical if j in named and role[j] != roles.EMPTY]
            features = sorted({*data, *asked} - {target})
            profiles = [self.survey.profiles[j] for j in features]
            is_chosen = target in data or flags["target"] is not None
            if is_chosen and any(len(p.texts) + len(p.extremes) > 1 for p in profiles):
                break
        others = [j for j in range(len(names)) if j != target]
        if flags["features"] is not None:
            features = find_all(flags["features"], names)
            # Report only the columns that were passed over in looking for the target.
            others = [j for j in others if j > target and flags["target"] is None]
        kept = set(features)
        self.dropped = {
            f"{j + 1} (unnamed)" if roles.UNNAMED.fullmatch(names[j]) else names[j]: self._why(j)
            for j in others
            if j not in kept and (names[j] or role[j] != roles.EMPTY)
        }
        return target, features

    def _why(self, j: int) -> str:
        """The reason that column j is dropped, with the flag that would keep it."""
        role = self.roles[j]
        profile = self.survey.profiles[j]
        if role == roles.TEXT_LABELS:
            nearly = "nearly " if max(profile.texts.values(), default=1) > 1 else ""
            return f"row labels (text, different in {nearly}every row)"
        if role == roles.DATES:
            return f"{role} (to use them, name the column in --features)"
        if role not in (roles.SPARSE, roles.REMARKS):
            return role
        gaps = profile.gaps if role == roles.SPARSE else profile.gaps_among_words()
        marks = " or ".join(f"'{short(gap)}'" if gap else "blank" for gap in list(gaps)[:5])
        advice = "to use it, name it in --features or --target"
        if role == roles.REMARKS:
            advice = f"if that is a level, pass --categorical {quote(short(profile.name))}"
        return f"{role} ({marks} in {sum(gaps.values())} of {self.survey.rows} rows; {advice})"

    def _feature(self, j: int) -> UsedColumn:
        """Column j as dates, text or numbers. The levels of text are found later."""
        profile = self.survey.profiles[j]
        use = UsedColumn(profile.name, index=j)
        is_named = j in self.categorical
        if not is_named and roles.holds_dates(self.survey, j):
            use.is_date = True
        elif is_named or profile.is_text():
            use.any_case = not is_named
            # In remarks that the user keeps, a gap is a level too.
            gaps_count = self.roles[j] == roles.REMARKS and (is_named or len(profile.texts) == 1)
            use.levels = list(profile.gaps) if gaps_count else []
        elif self.source.date_format is None and dates.are_compact(self.survey.top_cells(j)):
            raise PureRegressError(
                f"'{short(use.name)}' holds {self.survey.top_cells(j)[0]}, which could be a date",
                "Pass --date-format %Y%m%d for dates, or --date-format= for numbers",
            )
        return use

    def _check(self, target: int, features: list[int]) -> None:
        name = short(self.target.name)
        if target in features:
            cause = f"'{name}' is both a feature and the target: choose another with --target"
            raise PureRegressError(cause)
        repeated, count = Counter(use.name for use in self.uses).most_common(1)[0]
        if count > 1:
            raise PureRegressError(
                f"the name '{short(repeated)}' is used for two columns",
                "Rename one, choose others with --features, or pass --no-header for a row of data",
            )
        profile = self.survey.profiles[target]
        if not profile.first:
            raise PureRegressError(f"the target '{name}' is empty: see --target")
        if profile.is_text() or target in self.categorical:
            line, cell = min(profile.first.values())
            raise PureRegressError(
                f"the target '{name}' holds text ('{short(cell)}' on line {line}), "
                "but must hold numbers",
                self._target_advice(),
            )

    def _target_advice(self) -> str:
        """The flags for a target of numbers, with the text column as a feature and without it."""
        used = [p for p, role in zip(self.survey.profiles, self.roles) if not role]
        numeric = [short(p.name) for p in used if not p.texts]
        if not numeric:
            return "Choose another with --target, or see --lines"
        flag = f"--target {quote(numeric[-1])}"
        others = [short(p.name) for p in used if short(p.name) != numeric[-1]]
        rest = [name for name in others if name != short(self.target.name)]
        if rest == others or not 0 < len(rest) <= 30:
            return f"Choose another, as in {flag}"
        listed = ",".join(f'"{name}"' if "," in name else name for name in rest)
        without = f"{flag} --features {quote(listed)}"
        return f"Pass {flag} to use it as a feature, or {without} to leave it out"

    def _find_levels(self) -> None:
        """Find the levels in the complete rows. Any other level would give a column of zeros."""
        found = {use: Counter[str]() for use in self.features if use.levels is not None}
        for block in self.source.blocks("finding levels"):
            for use, column in zip(self.uses, complete_rows(block, self.uses)[0]):
                if use in found:
                    found[use].update(column)
                    what = f"or more levels of '{short(use.name)}'"
                    limits.enforce("MAX_FEATURES", len(found[use]) - 1, what)
        for use, counts in found.items():
            if not counts:
                raise self.no_rows()
            # A level is named by its commonest spelling or, as written, by its shortest.
            spellings = [spelling for spelling, _ in counts.most_common()]
            if not use.any_case:
                spellings.sort(key=lambda spelling: (len(spelling), spelling))
            use.spellings = same_levels(spellings, use.decimal, use.any_case)
            use.levels = sorted(set(use.spellings.values()))
            self._check_levels(use, use.levels)

    def _check_levels(self, use: UsedColumn, levels: list[str]) -> None:
        """Refuse a level that may mean a missing value, and tell which spellings were joined."""
        name = short(use.name)
        doubtful = [level for level in levels if _MAYBE_MISSING.fullmatch(level)]
        if doubtful and use.any_case and self.source.missing.given is None and "+" not in levels:
            dropping = self.survey.missing_flag(doubtful, [other.index for other in self.uses])
            raise PureRegressError(
                f"'{short(doubtful[0])}' in column '{name}' could be a level, or a missing value",
                f"To say which, pass {dropping} if it means missing, or "
                f"--categorical {quote(name)} if it is a level",
            )
        for spelling, level in use.spellings.items():
            if spelling != level:
                remark = f"read '{short(spelling)}' as the level '{short(level)}' of '{name}'"
                if not cells.is_number(level):
                    remark += f". To keep them apart, pass --categorical {quote(name)}"
                self.source.note(remark)

    def gaps(self) -> str:
        """The used columns that have missing values, with how many."""
        counts = (f"{short(use.name)} ({sum(use.gaps.values())})" for use in self.uses if use.gaps)
        return ", ".join(counts)

    def no_rows(self) -> PureRegressError:
        """The error for a table with a gap in every row."""
        return PureRegressError(f"every row has a missing value, in {self.gaps()}: see --features")
