"""Old pickles of models, summaries and posteriors, converted to today's plain data."""

from __future__ import annotations

from typing import Any, Callable

from ..scalars.number_types import is_sequence
from .old_paths import OldObject

PlainData = dict[str, Any]

MOVED = {
    "bases.centered": {"bases.gaussian_and_steps": "Gaussian Heaviside Sigmoid"},
    "linalg.vector": {"core.vector": "Vector"},
    "linalg.matrix": {"core.matrix": "Matrix"},
    "models.lasso": {"models.linear": "Lasso"},
    "models.kernel": {"models.kernel_ridge": "KernelRidge"},
    "models.selection": {"models.ridge_cv": "KernelRidgeCV RidgeCV"},
}
PRIVATE = (
    "exact.fit exact.gram exact.ldl exact.moments inference.function_space inference.intervals "
    "inference.weight_space models.table scalars.kinds solvers.exact_fit solvers.gram solvers.ldl "
    "solvers.moments linalg.triangular"
)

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


def with_later_fields(learned: PlainData, parameters: PlainData) -> PlainData:
    """The fields of a fit, with any that an earlier release did not store but implied."""
    if "loo_errors" in learned and "alphas" not in learned:
        alphas = parameters["alphas"]
        learned["alphas"] = list(alphas) if is_sequence(alphas) else [alphas]
    return learned


def todays_process(process: PlainData) -> PlainData:
    """What a Gaussian process keeps. Earlier ones were in floats, and held their weights too."""
    return {name: process.get(name, 0) for name in ("columns", "L", "condition", "digits")}


def old_model(state: PlainData, cls: type) -> tuple[PlainData, PlainData]:
    """A model's attributes and learned fields, from the attributes in a pickle with no version."""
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
    model = old.pop("_model")
    space = vars(old.pop("_space"))
    if "fit" in space:
        return dict(old, model=model, sums=_old_sums(vars(space["fit"])["moments"]))
    system = vars(space["system"])
    process = {
        "columns": [column.values for column in space["X"].columns],
        "L": vars(system["inverse"])["L"],
        "condition": space["condition"],
    }
    return dict(old, model=model, process=process)


OLD_RESULTS: dict[str, Callable[[PlainData], PlainData]] = {
    "Summary": _old_summary,
    "Posterior": _old_posterior,
}
