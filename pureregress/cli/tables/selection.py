"""Which columns of a table a fit uses, and how."""

from __future__ import annotations

import re
import unicodedata
from argparse import Namespace

from ... import limits
from ...errors import PureRegressError
from ..console import note
from .encoding import Use, complete_rows
from .names import find, find_all
from .source import Source
from .survey import Survey
from .totals import check_for_totals

# "N/A" may be a true answer, and "#REF!" a formula that failed, so only the user can tell.
_MAYBE_MISSING = re.compile(
    r"(?i)#?n[./]?a\.?|<NA>|null|nan|\\N|[-–—.]+|#[\w/¡¿]+[!?]|#N/?[BDV]|Err:\d+"
)


class Selection:
    """The `target`, the `features`, the `dropped` columns with reasons, and the decimal `mark`."""

    def __init__(self, source: Source, options: Namespace) -> None:
        self.source, names = source, source.names
        target = None if options.target is None else find(options.target, names)
        features = None if options.features is None else find_all(options.features, names)
        categorical = find_all(options.categorical or "", names)
        self.survey = survey = Survey(source, options.decimal)
        if not survey.rows:
            raise PureRegressError(f"{source.label} has a header, but no rows of data")
        check_for_totals(survey)

        named = [j for j, name in enumerate(names) if not _is_unnamed(name)]
        if not named or len(names) == 1:
            raise PureRegressError(
                f"{source.label} needs two named columns or more, but has {names}: "
                "see --delimiter and --no-header"
            )
        target = named[-1] if target is None else target
        self.dropped: dict[str, str] = {}
        if features is None:
            features = [
                j for j in range(len(names)) if j != target and self._keep(j, j in categorical)
            ]
        self._check(target, features, categorical)

        texts = [j for j in features if j in categorical or survey.profiles[j].is_text()]
        self.target = Use(target, names[target], None)
        self.features = [Use(j, names[j], [] if j in texts else None) for j in features]
        self.mark = survey.decimal_mark([j for j in [*features, target] if j not in texts])
        if texts:
            self._find_levels()
        self.terms = [term for use in self.features for term in use.terms()]
        if not self.terms:
            why = "".join(f"; {name} was dropped, as {why}" for name, why in self.dropped.items())
            raise PureRegressError(f"no feature is left to predict '{names[target]}' from{why}")

    def _keep(self, j: int, categorical: bool) -> bool:
        """Whether a column is a feature by default. If not, record why."""
        name, profile = self.source.names[j], self.survey.profiles[j]
        if _is_unnamed(name):
            if not profile.is_empty():
                self.dropped[f"{j + 1} (unnamed)"] = "row labels"
        elif profile.is_empty():
            self.dropped[name] = "empty"
        elif profile.is_labels() and not categorical:
            kind = "dates" if profile.counts["date"] > profile.counts["text"] else "text"
            self.dropped[name] = f"row labels ({kind}, different in every row)"
        else:
            return True
        return False

    def _check(self, target: int, features: list[int], categorical: list[int]) -> None:
        names = self.source.names
        used = [names[j] for j in [*features, target]]
        if target in features:
            raise PureRegressError(
                f"'{names[target]}' is both a feature and the target: choose another with --target"
            )
        for name in used:
            if used.count(name) > 1:
                raise PureRegressError(
                    f"the name '{name}' is used for two columns: rename or drop one"
                )
        profile = self.survey.profiles[target]
        if profile.is_text() or profile.is_labels() or target in categorical:
            line, cell = min(
                v for kind, v in profile.first.items() if kind != "missing" or profile.is_empty()
            )
            raise PureRegressError(
                f"the target '{names[target]}' holds text ('{cell[:40]}' on line {line}), "
                "but must hold numbers: choose another with --target"
            )

    def _find_levels(self) -> None:
        """The levels in the complete rows. One seen only in a dropped row would be all zeros."""
        found: dict[Use, set[str]] = {use: set() for use in self.features if use.levels is not None}
        uses = [*self.features, self.target]
        for block in self.source.blocks("finding levels"):
            for use, column in zip(uses, complete_rows(block, uses)[0]):
                if use in found:
                    found[use].update(column)
                    limits.enforce(
                        "MAX_FEATURES", len(found[use]) - 1, f"or more levels of '{use.name}'"
                    )
        for use, levels in found.items():
            if not levels:
                raise self.no_rows()
            use.levels = sorted(levels)
            _note_odd_levels(use.name, use.levels, self.survey.rows)

    def gaps(self) -> str:
        """The used columns that have missing values, with how many."""
        profiles = [self.survey.profiles[use.index] for use in [*self.features, self.target]]
        return ", ".join(
            f"{p.name} ({p.counts['missing']})" for p in profiles if p.counts["missing"]
        )

    def no_rows(self) -> PureRegressError:
        """The error for a table with a gap in every row."""
        return PureRegressError(f"every row has a missing value, in {self.gaps()}")


def _note_odd_levels(name: str, levels: list[str], rows: int) -> None:
    """Point out levels that may not be what the user meant."""
    if len(levels) == 1:
        note(f"'{name}' has only the level '{levels[0]}', so it adds no feature")
    if len(levels) > max(rows / 2, 10):
        note(f"'{name}' has {len(levels)} levels: if they are labels, pass --features")
    spellings: dict[str, str] = {}
    for level in levels:
        if _MAYBE_MISSING.fullmatch(level):
            note(f"'{level}' is kept as a level of '{name}': if it means missing, write NA")
        visible = "".join(c for c in level if unicodedata.category(c) != "Cf")
        plain = " ".join(unicodedata.normalize("NFKC", visible).casefold().split()).rstrip(".")
        other = spellings.setdefault(plain, level)
        if other != level:
            note(f"the levels {other!r} and {level!r} of '{name}' look alike, but are kept apart")


def _is_unnamed(name: str) -> bool:
    return bool(re.fullmatch(r"#?|Unnamed: \d+", name))  # The last is how pandas saves no name.
