"""What a fitted model has learned, as the fields of a saved file. docs/saving.md lists them."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import Any, Callable

from ..bases.basis import Basis
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..exact.moments import Moments
from ..kernels import Kernel
from ..models.kernel import KernelModel
from ..models.model import Estimator, Model, adopt, held_by
from ..models.multi_output import MultiOutput
from ..models.record import Fit
from ..models.selection import KernelRidgeCV, RidgeCV
from ..models.streaming import StreamingRegression
from ..scalars.kinds import number
from ..scalars.settings import flag, not_negative, whole
from ..solvers.gradient_descent import Epoch
from .values import decoded, encoded

KINDS = {kind.__name__: kind for kind in (int, float, Fraction, Decimal)}


def _of(kind: type) -> Callable[[Any, str], Any]:
    def check(value: Any, name: str) -> Any:
        _require(isinstance(value, kind), f"{name} is not a {kind.__name__}")
        return value

    return check


def _list(check: Callable[[Any, str], Any]) -> Callable[[Any, str], list[Any]]:
    return lambda values, name: [check(value, name) for value in _of(list)(values, name)]


def _vector(values: Any, name: str) -> Vector:
    return Vector.unchecked(_list(number)(values, name))


def _epoch(values: Any, name: str) -> Epoch:
    epoch, loss, weights = values
    return Epoch(whole(epoch, name), float(loss), _vector(weights, name))


# The check that reads each field of the record.
FIELDS: dict[str, Callable[[Any, str], Any]] = {
    "n_features": lambda value, name: whole(value, name, 1),
    "feature_names": _list(_of(str)),
    "target_names": _list(_of(str)),
    "basis": _of(Basis),
    "kernel": _of(Kernel),
    "alpha": not_negative,
    "fit_intercept": flag,
    "terms": _list(_of(str)),
    "intercept": number,
    "coef": _vector,
    "rank": whole,
    "dual_coef": _vector,
    "training_rows": lambda rows, name: Matrix.unchecked(_list(_vector)(rows, name)),
    "typical_y": not_negative,
    "chosen_alpha": not_negative,
    "loo_errors": lambda values, name: Vector.unchecked(map(float, values)),
    "history": _list(_epoch),
    "start": _vector,
}


def written(model: Estimator) -> dict[str, Any]:
    """The model's class, parameters and learned fields."""
    document: dict[str, Any] = encoded(model, "class")
    fields = held_by(model).fields()
    learned = {name: encoded(fields[name], name) for name in FIELDS if name in fields}
    if isinstance(model, MultiOutput):
        learned["models"] = list(map(written, model.models_))
    if isinstance(model, StreamingRegression):
        learned["sums"] = _written_sums(fields["sums"].fields())
    if "table" in fields:
        learned["table"] = fields["table"]
    return {**document, "learned": learned}


def read(document: dict[str, Any]) -> Estimator:
    """The model that `written` described."""
    model, learned = decoded(document), document["learned"]
    _require(isinstance(model, Estimator), "it holds no model")
    fields = {n: check(decoded(learned[n]), n) for n, check in FIELDS.items() if n in learned}
    if isinstance(model, MultiOutput):
        fields["models"] = [_of(Model)(read(each), "models") for each in learned["models"]]
    if "table" in learned:
        fields["table"] = _read_table(learned["table"], fields["n_features"])
    if isinstance(model, StreamingRegression):
        fields["sums"] = _read_sums(learned["sums"], len(learned["terms"]) + 2)
    adopt(model, Fit(**fields))
    _check_whole(model, learned)
    fitted: Estimator = model
    return fitted


def _check_whole(model: Any, learned: dict[str, Any]) -> None:
    """Refuse a model that lacks a field, or whose fields do not fit together."""
    solved = ["alpha", "fit_intercept", "intercept", "typical_y"]
    if isinstance(model, MultiOutput):
        needed = []
    elif isinstance(model, KernelModel):
        needed = ["kernel", "dual_coef", "training_rows", *solved]
    else:
        needed = ["basis", "terms"] + (
            [] if isinstance(model, StreamingRegression) else ["coef", *solved]
        )
    if isinstance(model, (RidgeCV, KernelRidgeCV)):
        needed += ["chosen_alpha", "loo_errors"]
    for name in ["n_features", *needed]:
        _require(name in learned, f"it lacks the field '{name}'")

    width = model.n_features_in_
    widths = [len(learned["feature_names"])] if "feature_names" in learned else []
    if isinstance(model, MultiOutput):
        _require(bool(model.models_), "it holds no models")
        widths += [each.n_features_in_ for each in model.models_]
    elif isinstance(model, KernelModel):
        _require(len(model.X_fit_) == len(model.dual_coef_) > 0, "dual_coef has the wrong length")
        widths += map(len, model.X_fit_)
    else:
        sizes = {len(learned[name]) for name in ("terms", "coef") if name in learned}
        _require(sizes == {held_by(model).basis.size(width)}, "coef or terms has the wrong length")
    _require(set(widths) <= {width}, "its fields disagree about the number of features")


def _written_sums(sums: dict[str, Any]) -> dict[str, Any]:
    names = ("rows", "unit", "denominators", "floats", "hidden", "sums")
    found = {name: encoded(sums[name], name) for name in names}
    unweighted = sums["unweighted"] and _written_sums(sums["unweighted"])
    return {**found, "kind": sums["kind"].__name__, "unweighted": unweighted}


def _read_sums(given: dict[str, Any], size: int) -> Moments:
    sums = _list(_list(_of(int)))(decoded(given["sums"]), "sums")
    denominators = [whole(value, "denominators", 1) for value in decoded(given["denominators"])]
    floats = _list(whole)(decoded(given["floats"]), "floats")
    unit, rows = whole(decoded(given["unit"]), "unit", 1), whole(decoded(given["rows"]), "rows", 1)
    moments = Moments(sums, denominators, unit, rows, floats, KINDS[given["kind"]])
    moments.inherited_noise = _list(whole)(decoded(given["hidden"]), "hidden")
    triangle = list(map(len, sums)) == list(range(1, size + 1))
    _require(
        triangle and len(denominators) == len(floats) == len(moments.inherited_noise) == size,
        "the sums have the wrong shape",
    )
    _require(moments.are_possible(), "no rows could have its sums")
    if given["unweighted"] is not None:
        moments.unweighted = _read_sums(given["unweighted"], size)
    return moments


def _read_table(table: dict[str, Any], width: int) -> dict[str, Any]:
    """How the command line made a table's columns into features."""
    flag(table["header"], "header")
    _require(table["decimal"] in (".", ","), "its table has no decimal mark")
    if table.get("missing") is not None:
        _list(_of(str))(table["missing"], "missing")
    count = 0
    for column in table["columns"]:
        _of(str)(column["name"], "a column's name")
        _of(str)(column.get("sign", ""), "a column's sign")
        levels, has_base = (
            column["levels"],
            not flag(column.get("every_level", False), "every_level"),
        )
        count += 1 if levels is None else len(_list(_of(str))(levels, "levels")) - has_base
    _require(count == width, "its table's columns do not make its features")
    return table


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise ValueError(fault)
