"""Which columns of a table a fit uses: those that the user names, or else those with data."""

import re
import shlex
import unicodedata
from difflib import get_close_matches

from .. import limits
from . import cells
from .column_types import Survey, UsedColumn, complete_rows, same_levels
from .errors import TableError
from .reader import Settings, Source
from .suspect_data import check_totals, note_second_table, note_sums

SHOWN = 30  # The most names that an error lists.
EMPTY, LABELS, REMARKS = "empty", "row labels", "probably remarks"
_UNNAMED = re.compile(r"#?|Unnamed: \d+")  # The last is how pandas saves no name.
# What exporters call row labels, and the names that mean so only over numbers that count rows.
_LABELS = re.compile(r"(?i)row[._ ]?names?|Unnamed: [\d.]+|\.\.\.1|__index_level_0__")
_COUNTER = re.compile(r"(?i)index|idx|level_0|id|obs|record|no\.?|row[._ ]?(id|nr|no|num|number)?")
_ADDRESS = re.compile(r"\d\S* (\D+ \D+|[A-Z]\D{5,})")
# "N/A" may be a true answer, and "#REF!" a formula that failed, so only the user can tell.
_MAYBE_MISSING = re.compile(
    r"(?i)#?n[./]?a\.?|<NA>|null|nan|\\N|[-–—.]+|#[\w/¡¿]+[!?]|#N/?[BDV]|Err:\d+"
)


def _folded(name: str) -> str:
    """The name without differences of letter case, spacing or a comma at its end."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(",;")


def find(wanted: str, names: list[str]) -> int:
    """The index of the column with this name, in any letter case.

    >>> find("mpg", ["Weight", "MPG"])
    1
    """
    found = [j for j, name in enumerate(names) if name == wanted]
    found = found or [j for j, name in enumerate(names) if _folded(name) == _folded(wanted)]
    if len(found) == 1:
        return found[0]
    if found:
        places = " and ".join(str(j + 1) for j in found)
        raise TableError(f"the name '{wanted}' is ambiguous: columns {places} both have it")
    folded = {_folded(name): name for name in names if name}
    near = get_close_matches(_folded(wanted), folded, n=1)
    guess = f" Did you mean '{folded[near[0]]}'?" if near else ""
    if re.fullmatch(r"c\d+", wanted):
        guess += " If the table has no header, pass --no-header."
    shown = ", ".join(filter(None, names[:SHOWN])) + (", ..." if len(names) > SHOWN else "")
    raise TableError(f"there is no column '{wanted}'.{guess} The columns are: {shown}")


def find_all(wanted: str, names: list[str]) -> list[int]:
    """The indices for a list such as a,b,"c, d"."""
    if _folded(wanted) in map(_folded, names) and wanted.strip():
        return [find(wanted, names)]
    return [find(name, names) for name in cells.listed(wanted)]


def why_no_feature(survey: Survey, j: int) -> str:
    """Why column j is left out unless the user names it, or "" if it is a feature."""
    profile = survey.profiles[j]
    name, numbers = profile.name, profile.count(cells.NUMBERS)
    words, gaps = profile.count(["text", "date"]), profile.gaps_among_words()
    texts, empty = profile.texts + (profile.gaps - gaps), sum(gaps.values())
    if not profile.first:
        return EMPTY
    if _UNNAMED.fullmatch(name) or _LABELS.fullmatch(name):
        return LABELS
    if _COUNTER.fullmatch(name) and _counts_rows([row[j] for row in survey.top], survey.rows):
        return "row numbers"
    if words >= max(numbers, 1) and (2 * empty > survey.rows or (empty and len(texts) == 1)):
        cell = " or ".join(f"'{gap}'" if gap else "blank" for gap in gaps)
        advice = f"if that is a level, pass --categorical {shlex.quote(name)}"
        return f"{REMARKS} ({cell} in {empty} of {survey.rows} rows; {advice})"
    # Amounts such as "12 kg" share a unit, but addresses such as "12 High St" have many names.
    streets = {found[1] for found in map(_ADDRESS.match, texts) if found}
    mostly = words > max(numbers + profile.counts["not quite a number"], 1)
    if (mostly or (len(streets) > 1 and not numbers)) and len(texts) > 0.75 * sum(texts.values()):
        kind = "dates" if profile.counts["date"] > profile.counts["text"] else "text"
        nearly = "nearly " if max(texts.values()) > 1 else ""
        return f"row labels ({kind}, different in {nearly}every row)"
    return ""


def _counts_rows(column: list[str], rows: int) -> bool:
    """Whether the cells are different whole numbers that are consecutive or start low."""
    seen = {cells.read(cell).value for cell in map(str.strip, column) if cell.isdecimal()}
    return len(seen) == len(column) and (min(seen) <= rows / 2 or max(seen) - min(seen) < len(seen))


class Selection:
    """The columns that a fit uses.

    Args:
        source: The table.
        flags: The user's choices. `target` is by default the last column with data, and `features`,
            as in "a,b", are the other columns with data. `categorical` names the columns whose
            numbers stand for categories, and `no_intercept` says that the model has no constant.

    Attributes:
        target: The column to predict.
        features: The columns to predict it from.
        terms: The names of the features once text columns have become indicators.
        dropped: The reason for each column that was left out.
        mark: The decimal mark.
    """

    def __init__(self, source: Source, flags: Settings) -> None:
        self.source, names = source, source.names
        target = None if flags["target"] is None else find(flags["target"], names)
        features = None if flags["features"] is None else find_all(flags["features"], names)
        categorical = find_all(flags["categorical"] or "", names)
        self.survey = survey = Survey(source)
        if not survey.rows:
            raise TableError(f"{source.file.label} has a header, but no rows of data")
        if target is None and features is None and not categorical:
            survey.note_numeric_header()
        note_second_table(survey)
        check_totals(survey)

        roles = [why_no_feature(survey, j) for j in range(len(names))]
        named = [j for j, name in enumerate(names) if not _UNNAMED.fullmatch(name)]
        sparse = [j for j in named if roles[j].startswith(REMARKS)]
        if not named or len(names) == 1:
            raise TableError(
                f"{source.file.label} needs two named columns or more, but has {names}: "
                "see --delimiter, --lines and --no-header",
                source.advice_to_skip(source.below_gap) if source.below_gap > source.start else "",
            )
        if target is None:
            filled = [j for j in named if roles[j] not in (EMPTY, LABELS) and j not in sparse]
            target = (filled or named)[-1]
        others = [j for j in range(len(names)) if j != target]
        if features is None:
            asked = [j for j in categorical if j in named and roles[j] != EMPTY]
            features = [j for j in others if j in asked or not roles[j]]
        else:  # Report only the columns that were passed over in looking for the target.
            others = [j for j in others if j > target and flags["target"] is None]
        self.dropped = {
            names[j] if j in named else f"{j + 1} (unnamed)": roles[j]
            for j in others
            if j not in features and (j in named or roles[j] != EMPTY)
        }
        self._check(target, features, categorical)

        texts = [j for j in features if j in categorical or survey.profiles[j].is_text()]
        self.target = UsedColumn(target, names[target], None)
        self.features = [UsedColumn(j, names[j], [] if j in texts else None) for j in features]
        for use in self.features:  # In a text column that is mostly gaps, a gap is a level too.
            j, profile = use.index, survey.profiles[use.index]
            if j in sparse and j in texts and (j in categorical or len(profile.texts) == 1):
                use.levels = list(profile.gaps)
        self.uses = [*self.features, self.target]
        self.mark = survey.settle(self.uses)
        note_sums(survey)
        if texts:
            self._find_levels()
        for use in [use for use in self.features if use.indicated()][:1]:
            use.every_level = flags["no_intercept"]
        self.terms = [term for use in self.features for term in use.terms()]
        if not self.terms:
            why = "".join(f"; {name} was dropped, as {why}" for name, why in self.dropped.items())
            raise TableError(
                f"no feature is left to predict '{names[target]}' from{why}. "
                "Add a column to predict from, or name one with --features"
            )

    def _check(self, target: int, features: list[int], categorical: list[int]) -> None:
        names = self.source.names
        used = [names[j] for j in [*features, target]]
        if target in features:
            raise TableError(
                f"'{names[target]}' is both a feature and the target: choose another with --target"
            )
        for name in used:
            if used.count(name) > 1:
                raise TableError(
                    f"the name '{name}' is used for two columns: rename one, choose "
                    "others with --features, or pass --no-header if that row is data"
                )
        profile = self.survey.profiles[target]
        if not profile.first:
            raise TableError(f"the target '{names[target]}' is empty: see --target")
        if profile.is_text() or target in categorical:
            line, cell = min(profile.first.values())
            raise TableError(
                f"the target '{names[target]}' holds text ('{cell[:40]}' on line {line}), "
                "but must hold numbers: choose another with --target, or see --lines"
            )

    def _find_levels(self) -> None:
        """Find the levels in the complete rows. Any other level would give a column of zeros."""
        found = {use: set[str]() for use in self.features if use.levels is not None}
        for block in self.source.blocks("finding levels"):
            for use, column in zip(self.uses, complete_rows(block, self.uses)[0]):
                if use in found:
                    found[use].update(column)
                    what = f"or more levels of '{use.name}'"
                    limits.enforce("MAX_FEATURES", len(found[use]) - 1, what)
        for use, levels in found.items():
            if not levels:
                raise self.no_rows()
            use.spellings = same_levels(sorted(levels, key=lambda s: (len(s), s)), self.mark)
            for spelling, level in use.spellings.items():
                if spelling != level:
                    self.source.note(f"read '{spelling}' as the level '{level}' of '{use.name}'")
            use.levels = sorted(set(use.spellings.values()))
            _note_odd_levels(use.name, use.levels, self.survey)

    def gaps(self) -> str:
        """The used columns that have missing values, with how many."""
        return ", ".join(f"{use.name} ({sum(use.gaps.values())})" for use in self.uses if use.gaps)

    def no_rows(self) -> TableError:
        """The error for a table with a gap in every row."""
        return TableError(f"every row has a missing value, in {self.gaps()}: see --features")


def _note_odd_levels(name: str, levels: list[str], survey: Survey) -> None:
    """Point out levels that may not be what the user meant."""
    note, missing = survey.source.note, survey.source.missing
    if len(levels) == 1:
        note(f"'{name}' has only the level '{levels[0]}', so it adds no feature")
    if len(levels) > max(survey.rows / 2, 10):
        note(f"'{name}' has {len(levels)} levels: if they are labels, pass --features")
    spellings: dict[object, str] = {}
    for level in levels:
        if _MAYBE_MISSING.fullmatch(level) and (missing.given is None or missing.codes):
            note(f"'{level}' is kept as a level of '{name}': if it means missing, see --missing")
        visible = "".join(c for c in level if unicodedata.category(c) != "Cf")
        plain = cells.read(level)[1:] if cells.is_number(level) else _folded(visible).rstrip(".")
        other = spellings.setdefault(plain, level)
        if other != level:
            note(f"the levels {other!r} and {level!r} of '{name}' look alike, but are kept apart")
