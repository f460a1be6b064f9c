"""Pickles, which load for ever. All that the package knows of older ones is here.

A pickle holds a version, and names what a model learned as a saved file does. Those of the first
release have no version: they hold its private attributes, and the paths that its modules had.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any

from .errors import PureRegressError
from .lazy_imports import exports

VERSION = 1
PACKAGE = __name__.rpartition(".")[0]

# For each path that is gone: the module that now has its class.
MOVED = {
    "linalg.vector": {"core.vector": "Vector"},
    "linalg.matrix": {"core.matrix": "Matrix"},
    "linalg.elimination": {"pickles": "Swap Divide Subtract NoPivot"},
    "solvers.moments": {"exact.sums": "Moments"},
    "solvers.exact_fit": {"exact.fit": "ExactFit"},
    "solvers.gram": {"exact.gram_matrix": "Gram"},
    "solvers.ldl": {"exact.ldl": "LDL Numbers Regression"},
    "bases.centered": {"bases.gaussian_and_steps": "Gaussian Heaviside Sigmoid"},
    "models.kernel": {"models.kernel_ridge": "KernelRidge"},
    "models.selection": {"models.cross_validation": "KernelRidgeCV RidgeCV"},
}
# The first release's attributes, and the fields that they became.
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
    """Let pickle import the modules that have moved."""
    for path, homes in MOVED.items():
        module = sys.modules[f"{PACKAGE}.{path}"] = type(sys)(f"{PACKAGE}.{path}")
        vars(module)["__getattr__"] = exports(PACKAGE, homes)


def array(cls: Any, version: int, entries: list[Any]) -> Any:
    """A Vector or a Matrix. Pickles name this function."""
    _require_known(version)
    plain, made = cls.unchecked(entries), object.__new__(cls)  # `cls` may be a user's subclass.
    for slot in type(plain).__slots__:
        setattr(made, slot, getattr(plain, slot))
    return made


def upgraded(state: Any, cls: type) -> tuple[dict[str, Any], dict[str, Any]]:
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


def _old_sums(moments: Any) -> Any:
    return moments and dict(vars(moments), unweighted=_old_sums(moments.unweighted))


def _require_known(version: int) -> None:
    if version > VERSION:
        raise PureRegressError(f"this pickle has the newer version {version}: upgrade pureregress")
