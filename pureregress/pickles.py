"""Pickles, which must load in every later release. All that we know of older ones is here.

A pickle written today holds a version and plain data: numbers, text, lists, dicts, and public
objects such as models and matrices. So the private code is free to change.

Earlier releases pickled their private objects whole, with the paths of their modules. This file
makes those paths importable, and converts what it finds there into today's plain data.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any, Callable

from .errors import PureRegressError
from .lazy_imports import exports

VERSION = 1
PACKAGE = __name__.rpartition(".")[0]

PlainData = dict[str, Any]

# For each module that is gone: the modules that now have its classes.
MOVED = {
    "bases.centered": {"bases.gaussian_and_steps": "Gaussian Heaviside Sigmoid"},
    "linalg.vector": {"core.vector": "Vector"},
    "linalg.matrix": {"core.matrix": "Matrix"},
    "linalg.elimination": {"pickles": "Swap Divide Subtract NoPivot"},
    "linalg.triangular": {"linalg.lu_and_cholesky": "CholeskyInverse cholesky lu"},
    "models.lasso": {"models.linear": "Lasso"},
    "models.kernel": {"models.kernel_ridge": "KernelRidge"},
    "models.selection": {"models.ridge_cv": "KernelRidgeCV RidgeCV"},
    "teach.answers": {"teach.exercises": "Verdict"},
    "teach.checking": {"teach.exercises": "Verdict"},
    "teach.working": {"teach.elimination": "Explanation Step"},
}
# Modules that are gone, and whose classes were private. Their objects load as `OldObject`.
PRIVATE = (
    "exact.fit exact.gram exact.ldl exact.moments inference.function_space inference.intervals "
    "inference.weight_space models.table scalars.kinds solvers.exact_fit solvers.gram solvers.ldl "
    "solvers.moments teach.eigen_exercises teach.line_fits teach.system_exercises"
)
# The module of each class of results. Pickles give only the class's name.
RESULTS = {"Summary": "inference.summary", "Posterior": "inference.posterior"}
RESULTS |= {"Page": "teach.document", "Key": "teach.worksheets", "Worksheet": "teach.worksheets"}
RESULTS |= dict.fromkeys(["Explanation", "Step"], "teach.elimination")
RESULTS |= dict.fromkeys(["Exercise", "Verdict"], "teach.exercises")
# An old exercise does not name its topic. The first of these words in its question tells it.
OLD_TOPICS = {"Solve": "solve", "inverse": "inverse", "Factor": "lu", "determinant": "det"}
OLD_TOPICS |= {"null": "subspaces", "Project": "projection", "points": "line-fit"}
OLD_TOPICS |= {"Schmidt": "gram-schmidt", "eigenvalues": "eigen"}

# The first release's attributes of a model, and the fields that they became.
RENAMED = {
    "n_features_in_": "n_features",
    "feature_names_in_": "feature_names",
    "X_fit_": "training_rows",
    "alpha_": "chosen_alpha",
    "_intercept": "fit_intercept",
    "_typical": "typical_y",
    "_moments": "sums",
}
SAME = "target_names_ models_ terms_ intercept_ coef_ rank_ dual_coef_ loo_errors_ history_ "
RENAMED.update({name: name.strip("_") for name in (SAME + "_basis _kernel _alpha _table").split()})


# Today's pickles.


class PickledAsData:
    """A result, such as a summary, that pickles as its class's name, a version and plain data."""

    def _to_data(self) -> PlainData:
        """By default, the attributes, which are also the arguments of the constructor."""
        return {name.lstrip("_"): value for name, value in vars(self).items()}

    def _from_data(self, data: PlainData) -> None:
        type(self).__init__(self, **data)

    def __reduce__(self) -> tuple[object, ...]:
        return result, (type(self).__name__, VERSION, self._to_data())

    def __setstate__(self, attributes: PlainData) -> None:
        """Only the pickles of earlier releases call this, with the attributes of their time."""
        self._from_data(OLD_RESULTS[type(self).__name__](attributes))


def result(name: str, version: int, data: PlainData) -> PickledAsData:
    """Rebuild a result from its plain data. Pickles name this function."""
    _require_known(version)
    module = __import__(f"{PACKAGE}.{RESULTS[name]}", fromlist=[name])
    made: PickledAsData = object.__new__(getattr(module, name))
    made._from_data(data)
    return made


def array(cls: Any, version: int, entries: list[object]) -> object:
    """Rebuild a Vector or a Matrix. Pickles name this function."""
    _require_known(version)
    plain, made = cls.unchecked(entries), object.__new__(cls)  # `cls` may be a user's subclass.
    for slot in type(plain).__slots__:
        setattr(made, slot, getattr(plain, slot))
    return made


def subspaces(version: int, bases: list[object]) -> object:
    """Rebuild the bases of the four subspaces. Pickles name this function."""
    _require_known(version)
    return __import__(f"{PACKAGE}.teach.subspaces", fromlist=["Subspaces"]).Subspaces(*bases)


def _require_known(version: int) -> None:
    if version > VERSION:
        raise PureRegressError(f"this pickle has the newer version {version}: upgrade pureregress")


# The pickles of earlier releases.


class OldObject:
    """Holds the attributes of a private object of an earlier release, until they are converted."""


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


def serve_old_paths() -> None:
    """Let pickle import the modules that have moved or are gone."""
    finders = {path: exports(PACKAGE, homes) for path, homes in MOVED.items()}
    finders.update(dict.fromkeys(PRIVATE.split(), _old_class))
    for path, find in finders.items():
        module = sys.modules[f"{PACKAGE}.{path}"] = type(sys)(f"{PACKAGE}.{path}")
        vars(module)["__getattr__"] = find


def serve_old_teaching_names() -> None:
    """Let pickle find `_mark`, the private function that an old exercise named in its module."""
    for path in ["determinants", "gram_schmidt", "inverses", "lu", "projection", "subspaces"]:
        vars(sys.modules[f"{PACKAGE}.teach.{path}"])["_mark"] = OldObject


def _old_class(name: str) -> type:
    if name.startswith("__"):  # Tools such as `inspect` ask every module for its `__file__`.
        raise AttributeError(name)
    return OldObject


def upgraded(state: Any, cls: type) -> tuple[PlainData, PlainData]:
    """A model's attributes and learned fields, from the state in a pickle of any release."""
    if isinstance(state, tuple):
        _require_known(state[0])
        return state[1], dict(state[2])
    ours = [name for name in RENAMED if name[0] == "_" or hasattr(cls, name)]  # Not a subclass's.
    learned = {RENAMED[name]: value for name, value in state.items() if name in ours}
    if "sums" in learned:
        learned["sums"] = _old_sums(learned["sums"])
    gone = ours + ["n_samples_seen_", "_cache"] * hasattr(cls, "forget")
    return {name: value for name, value in state.items() if name not in gone}, learned


def _old_sums(sums: OldObject | None) -> PlainData | None:
    if sums is None:
        return None
    old = vars(sums)
    noise = old.get("hidden") or old["inherited_noise"]  # The second release renamed it.
    old.pop("fading", None)  # No result could be made from a stream with forgetting.
    return dict(old, hidden=noise, unweighted=_old_sums(old.get("unweighted")))


def _old_summary(old: PlainData) -> PlainData:
    intervals = vars(old.pop("_intervals"))
    sums = _old_sums(vars(intervals["fit"])["moments"])
    return dict(old, model=intervals["model"], sums=sums, variance=intervals["variance"])


def _old_posterior(old: PlainData) -> PlainData:
    model, space = old.pop("_model"), vars(old.pop("_space"))
    if "fit" in space:
        return dict(old, model=model, sums=_old_sums(vars(space["fit"])["moments"]))
    system = vars(space["system"])
    process = {
        "columns": [column.values for column in space["X"].columns],
        "a": list(system["a"]),
        "b": system["b"],
        "L": vars(system["inverse"])["L"],
        "condition": space["condition"],
    }
    return dict(old, model=model, process=process)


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
    "Summary": _old_summary,
    "Posterior": _old_posterior,
    "Page": _old_page,
    "Explanation": _old_page,
    "Exercise": _old_exercise,
    "Verdict": _old_verdict,
    "Step": lambda old: {"operation": tuple(old["_operation"]), "matrix": old["matrix"]},
    "Key": lambda old: {"papers": old["_papers"], "seed": old["_seed"]},
    "Worksheet": lambda old: {"papers": old["papers"], "seed": old["_seed"]},
}
