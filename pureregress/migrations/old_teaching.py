"""Old pickles of worked solutions, exercises and worksheets, converted to today's plain data."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any, Callable

from .old_paths import PACKAGE, OldObject

PlainData = dict[str, Any]

MOVED = {
    "linalg.elimination": {"migrations.old_teaching": "Swap Divide Subtract NoPivot"},
    "teach.answers": {"teach.exercises": "Verdict"},
    "teach.checking": {"teach.exercises": "Verdict"},
    "teach.working": {"teach.elimination": "Explanation Step"},
}
PRIVATE = "teach.eigen_exercises teach.line_fits teach.system_exercises"
# An old exercise does not name its topic. The first of these words in its question tells it.
OLD_TOPICS = {"Solve": "solve", "inverse": "inverse", "Factor": "lu", "determinant": "det"}
OLD_TOPICS |= {"null": "subspaces", "Project": "projection", "points": "line-fit"}
OLD_TOPICS |= {"Schmidt": "gram-schmidt", "eigenvalues": "eigen"}


class Operation:
    """A row operation in the first release's worked solutions. It unpacks as a step does today."""

    def __iter__(self) -> Iterator[object]:
        old = vars(self)
        if "divisor" in old:
            return iter(("divide", old["row"], old["row"], old["divisor"]))
        if "column" in old:
            return iter(("no pivot", old["row"], old["column"], 0))
        name = "subtract" if "factor" in old else "swap"
        return iter((name, old["row"], old["other"], old.get("factor", 0)))


Swap = Divide = Subtract = NoPivot = Operation


def serve_old_teaching_names() -> None:
    """Let pickle find `_mark`, the private function that an old exercise named in its module."""
    for path in ["determinants", "gram_schmidt", "inverses", "lu", "projection", "subspaces"]:
        vars(sys.modules[f"{PACKAGE}.teach.{path}"])["_mark"] = OldObject


def _old_page(old: PlainData) -> PlainData:
    blocks = [block.to_tuple() for block in old.pop("_blocks")]
    return dict(old, blocks=blocks)


def _old_exercise(old: PlainData) -> PlainData:
    question = old["_blocks"][0].text()
    old.pop("_mark", None)
    return _old_page(old) | {"topic": next(t for word, t in OLD_TOPICS.items() if word in question)}


def _old_verdict(old: PlainData) -> PlainData:
    old["message"] = old.pop("_message")
    old["readable"] = "cannot be read" not in old["message"]
    old.setdefault("slips", [] if old["first_wrong"] is None else [old["first_wrong"]])
    old.setdefault("finished", False)
    return dict(old, score=float(old["ok"] and old["finished"]))


OLD_RESULTS: dict[str, Callable[[PlainData], PlainData]] = {
    "Page": _old_page,
    "Explanation": _old_page,
    "Exercise": _old_exercise,
    "Verdict": _old_verdict,
    "Step": lambda old: {"operation": tuple(old["_operation"]), "matrix": old["matrix"]},
    "Key": lambda old: {"papers": old["_papers"], "seed": old["_seed"]},
    "Worksheet": lambda old: {"papers": old["papers"], "seed": old["_seed"]},
}
