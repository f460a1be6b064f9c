"""Old pickles of worked solutions, exercises and worksheets, and the topics in old links."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Callable

from .old_paths import OldObject

PlainData = dict[str, Any]

MOVED = {
    "linalg.elimination": {"migrations.old_teaching": "Swap Divide Subtract NoPivot"},
    "teach.answers": {"teach.marking.verdict": "Verdict"},
    "teach.checking": {"teach.marking.verdict": "Verdict"},
    "teach.working": {"teach.elimination": "Explanation Step"},
    "teach.document": {"teach.pages.document": "Math Sentence Display Page"},
    "teach.step_marking": {"teach.marking.steps": "check_work"},
    "teach.regression": {
        "teach.topics.model_fits": "explain_fit",
        "teach.topics.line_fit": "line_fit_exercise",
    },
}
# The public names of each module that moved into teach/topics.
TOPIC_MODULES = {
    "determinants": "det_exercise explain_cofactors explain_det",
    "eigenvalues": "eigen_exercise explain_eigen",
    "gram_schmidt": "gram_schmidt_exercise explain_gram_schmidt",
    "inverses": "inverse_exercise explain_inverse",
    "lu": "lu_exercise explain_lu",
    "projection": "projection_exercise explain_projection",
    "subspaces": "subspaces_exercise explain_subspaces Subspaces",
    "systems": "system_exercise explain_solve explain_rref",
}
MOVED |= {
    f"teach.{module}": {f"teach.topics.{module}": names, "migrations.old_teaching": "_mark"}
    for module, names in TOPIC_MODULES.items()
}
RENAMED_TOPICS = {"system": "solve"}  # A link to the playground may hold an old name.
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
_mark = OldObject  # The private function that an old exercise named in the module of its topic.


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
