"""What a fitted model has learned, as the fields of a saved file. docs/saving.md lists them."""

from typing import Any, Callable

from ..bases.basis import Basis
from ..core.matrix import Matrix
from ..core.vector import Vector
from ..exact.sums import Fading, Moments
from ..kernels import Kernel
from ..migrations.old_models import with_later_fields
from ..models.base import Model
from ..models.estimator import Estimator, adopt, stored_fit
from ..models.fit_record import Fit
from ..scalars.argument_checks import flag, not_negative, positive, whole
from ..scalars.integer_ratios import Integers
from ..scalars.number_types import number
from ..solvers.epoch import Epoch
from .json_values import decoded, encoded, kind_named

SOLVED = "alpha fit_intercept intercept typical_y"
# The fields that a model needs, by the first of these attributes that its class has.
NEEDED = (
    ("models_", "models"),
    ("X_fit_", "kernel dual_coef training_rows " + SOLVED),
    ("partial_fit", "basis terms sums"),
    ("coef_", "basis terms coef " + SOLVED),
)


def _of(kind: type) -> Callable[[object, str], Any]:
    def check(value: object, name: str) -> Any:
        _require(isinstance(value, kind), f"{name} is not a {kind.__name__}")
        return value

    return check


def _list(check: Callable[[object, str], Any]) -> Callable[[object, str], list[Any]]:
    return lambda values, name: [check(value, name) for value in _of(list)(values, name)]


def _vector(values: object, name: str) -> Vector:
    return Vector.unchecked(_list(number)(values, name))


def _floats(values: Any, name: str) -> Vector:
    return Vector.unchecked(map(float, values))  # Some may be NaN or infinite.


def _epoch(values: Any, name: str) -> Epoch:
    epoch, loss, weights = values
    return Epoch(whole(epoch, name), float(loss), _vector(weights, name))


def _matrix(rows: object, name: str) -> Matrix:
    return Matrix.unchecked(_list(_vector)(rows, name))


# The check that reads each field of a `Fit`.
FIELDS: dict[str, Callable[[Any, str], object]] = {
    "n_features": lambda value, name: whole(value, name, 1),
    "feature_names": _list(_of(str)),
    "unordered": flag,
    "target_names": _list(_of(str)),
    "basis": _of(Basis),
    "kernel": lambda value, name: _of(Kernel)(value, name),
    "alpha": not_negative,
    "fit_intercept": flag,
    "terms": _list(_of(str)),
    "intercept": number,
    "coef": _vector,
    "rank": whole,
    "dual_coef": _vector,
    "training_rows": _matrix,
    "n_rows": whole,
    "typical_y": not_negative,
    "y_sd": not_negative,
    "typical_features": _floats,
    "x_range": _list(_list(number)),
    "alphas": _list(positive),
    "chosen_alpha": not_negative,
    "loo_errors": _floats,
    "history": _list(_epoch),
    "start": _vector,
}


def written(model: Estimator) -> dict[str, Any]:
    """The model's class, parameters and learned fields."""
    document: dict[str, Any] = encoded(model, "class")
    fields = stored_fit(model).fields()
    learned = {name: encoded(fields[name], name) for name in FIELDS if name in fields}
    if "unrounded" in fields:
        weights = fields["unrounded"]
        learned["unrounded"] = encoded([weights.numerators, weights.denominator], "unrounded")
    if "models" in fields:
        learned["models"] = list(map(written, fields["models"]))
    if "sums" in fields:
        learned["sums"] = _written_sums(fields["sums"].fields())
    if "table" in fields:
        learned["table"] = fields["table"]
    return dict(document, learned=learned)


def read(document: dict[str, Any]) -> Estimator:
    """The model that `written` described."""
    model: Estimator = decoded(document)
    learned = document["learned"]
    _require(isinstance(model, Estimator), "it holds no model")
    needed = next(names for mark, names in NEEDED if hasattr(type(model), mark)).split()
    if hasattr(type(model), "loo_errors_"):
        needed += ["chosen_alpha", "loo_errors"]
    for name in ["n_features"] + needed:
        _require(name in learned, f"it lacks the field '{name}'")
    fields: dict[str, Any] = {}
    for name in FIELDS:
        if name in learned:  # A kernel's rows are its centres, and are read as settings are.
            fields[name] = FIELDS[name](decoded(learned[name], name == "training_rows"), name)
    if "models" in needed:
        fields["models"] = [_of(Model)(read(each), "models") for each in learned["models"]]
    if "sums" in needed:
        fields["sums"] = _read_sums(learned["sums"], len(learned["terms"]) + 2)
    if "table" in learned:
        fields["table"] = _read_table(learned["table"], fields["n_features"])
    _require_agreement(fields, needed)
    if "unrounded" in learned:
        _read_unrounded(learned["unrounded"], fields, "coef" if "coef" in needed else "dual_coef")
    adopt(model, Fit(**with_later_fields(fields, model.get_params(False))))
    return model


def _read_unrounded(given: object, fields: dict[str, Any], name: str) -> None:
    """Add the unrounded weights, and round them again, since this Python's floats may be longer."""
    numerators, denominator = decoded(given)
    weights = Integers(_list(_of(int))(numerators, "unrounded"), whole(denominator, "unrounded", 1))
    saved = [fields["intercept"]] + list(fields[name])
    found = weights.to(float) if type(saved[0]) is float else saved
    close = [abs(a - b) * 10**5 <= abs(a) or not b for a, b in zip(found, saved)]
    _require(
        len(numerators) == len(saved) and all(close),
        f"intercept or {name} disagrees with the field unrounded. If you changed them, delete it",
    )
    fields.update({"unrounded": weights, "intercept": found[0], name: Vector.unchecked(found[1:])})


def _require_agreement(fields: dict[str, Any], needed: list[str]) -> None:
    """Refuse fields that do not fit together."""
    width = fields["n_features"]
    widths = [len(fields["feature_names"])] if "feature_names" in fields else []
    if "x_range" in fields:
        widths += [len(fields["x_range"])]
        _require(set(map(len, fields["x_range"])) == {2}, "x_range does not hold pairs")
    if "models" in needed:
        _require(bool(fields["models"]), "it holds no models")
        widths += [each.n_features_in_ for each in fields["models"]]
    elif "kernel" in needed:
        rows = fields["training_rows"]
        _require(len(rows) == len(fields["dual_coef"]) > 0, "dual_coef has the wrong length")
        widths += map(len, rows)
    else:
        sizes = {len(fields[n]) for n in ("terms", "coef", "typical_features") if n in fields}
        _require(sizes == {fields["basis"].size(width)}, "coef or terms has the wrong length")
    _require(set(widths) <= {width}, "its fields disagree about the number of features")


def _written_sums(sums: dict[str, Any]) -> dict[str, Any]:
    names = ("rows", "unit", "denominators", "floats", "hidden", "sums")
    found = {name: encoded(sums[name], name) for name in names}
    if "fading" in sums:
        found["fading"] = {name: encoded(value, name) for name, value in sums["fading"].items()}
    unweighted = sums["unweighted"] and _written_sums(sums["unweighted"])
    return dict(found, kind=sums["kind"].__name__, unweighted=unweighted)


def _read_sums(given: dict[str, Any], size: int) -> Moments:
    sums = _list(_list(_of(int)))(decoded(given["sums"]), "sums")
    denominators = [whole(value, "denominators", 1) for value in decoded(given["denominators"])]
    floats, noise = [_list(whole)(decoded(given[name]), name) for name in ("floats", "hidden")]
    unit = whole(decoded(given["unit"]), "unit", 1)
    rows = whole(decoded(given["rows"]), "rows", 1)
    moments = Moments(sums, denominators, unit, rows, floats, kind_named(given["kind"]), noise)
    triangle = list(map(len, sums)) == list(range(1, size + 1))
    _require(
        triangle and len(denominators) == len(floats) == len(noise) == size,
        "the sums have the wrong shape",
    )
    if "fading" in given:
        past = {name: decoded(given["fading"][name]) for name in given["fading"]}
        moments.fading = Fading(
            whole(past["lightest"], "lightest", 1),
            _list(whole)(past["suspects"], "suspects"),
            positive(past["count"], "count"),
            positive(past["squares"], "squares"),
        )
    _require(moments.are_possible(), "no rows could have its sums")
    if given["unweighted"] is not None:
        moments.unweighted = _read_sums(given["unweighted"], size)
    return moments


def _read_table(table: dict[str, Any], width: int) -> dict[str, Any]:
    """How the command line made a table's columns into features."""
    flag(table["header"], "header")
    for part in [table] + list(table["columns"]):
        _require(part.get("decimal", ".") in (".", ","), "its table has no decimal mark")
        _of(str)(part.get("settled", ""), "settled")
    _of(str)(table.get("date_format") or "", "date_format")
    if table.get("missing") is not None:
        _list(_of(str))(table["missing"], "missing")
    count = 0
    for column in table["columns"]:
        _of(str)(column["name"], "a column's name")
        _of(str)(column.get("sign", ""), "a column's sign")
        _of(str)(column.get("unit", ""), "a column's unit")
        flag(column.get("is_date", False), "is_date")
        _list(_of(float))(column.get("span", []), "a column's span")
        levels = column["levels"]
        has_base = not flag(column.get("every_level", False), "every_level")
        count += 1 if levels is None else len(_list(_of(str))(levels, "levels")) - has_base
    _require(count == width, "its table's columns do not make its features")
    return table


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise ValueError(fault)
