"""What all models share: their `Fit`, and what scikit-learn and pickle ask of them."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from ..core.vector import Vector
from ..errors import NotFittedError
from ..exact.sums import Moments
from ..migrations.old_models import with_later_fields
from ..parameters import Parameterised
from ..pickles import VERSION, upgraded
from ..scalars.integer_ratios import Integers
from ..scalars.portability import MICROPYTHON
from .fit_record import Fit


class Names(list[str]):
    """A list of names, from which scikit-learn can also pick some with a numpy array."""

    def __getitem__(self, index: Any) -> Any:
        if getattr(index, "ndim", 0):
            return sys.modules["numpy"].array(list(self), dtype=object)[index]
        return super().__getitem__(index)

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)


def learned(field: str, doc: str, solved: bool = False) -> Any:
    """An attribute that shows one field of the `Fit`. If `solved`, a stream is solved first."""

    def get(model: Estimator) -> Any:
        value = getattr(model._solved() if solved else model._fit, field, None)
        if value is None:
            advice = "" if model._fit else ": call fit first"
            raise AttributeError(f"this {type(model).__name__} has learned no {field}{advice}")
        if not MICROPYTHON:
            value = Names(value) if field == "feature_names" else value
        return value

    def put(model: Estimator, value: Any) -> None:
        changes = {field: Vector(value) if field.endswith("coef") else value}
        if field in ("intercept", "coef", "dual_coef"):  # Predictions must use the new value.
            changes["unrounded"] = None
        model._fit = (model._fit or Fit()).replace(**changes)

    return property(get, put, None, doc)


class Estimator(Parameterised):
    """What all models share: their `Fit`, and what scikit-learn and pickle ask of them."""

    _estimator_type = "regressor"
    _multi_output = False
    _fit: Fit | None = None
    n_features_in_: int = learned("n_features", "The number of columns of X.")
    feature_names_in_: list[str] = learned("feature_names", "The names of X's columns, if any.")

    def _solved(self) -> Fit | None:
        return self._fit

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self._fit, "n_features")

    def __sklearn_tags__(self) -> object:
        from sklearn.utils import RegressorTags, Tags, TargetTags

        several = self._multi_output
        target = TargetTags(required=True, multi_output=several, single_output=not several)
        return Tags("regressor", target, regressor_tags=RegressorTags())

    if TYPE_CHECKING or not MICROPYTHON:

        def get_metadata_routing(self) -> object:
            """Tell scikit-learn's pipelines that this model always wants the sample weights.

            Returns:
                A `MetadataRequest` of scikit-learn's.
            """
            routing = sys.modules["sklearn.utils.metadata_routing"]  # Only scikit-learn calls this.
            request = routing.MetadataRequest(owner=type(self).__name__)
            for method in (request.fit, request.partial_fit, request.score):
                method.add_request(param="sample_weight", alias=True)
            return request

    def __getstate__(self) -> tuple[int, dict[str, object], dict[str, object]]:
        fields = self._fit.fields() if self._fit else {}
        if "sums" in fields:
            fields["sums"] = fields["sums"].fields()
        if "unrounded" in fields:
            fields["unrounded"] = fields["unrounded"].numerators, fields["unrounded"].denominator
        ours = ["_fit"] + ["_cache", "_lock"] * hasattr(self, "learn_one")
        return VERSION, {k: v for k, v in vars(self).items() if k not in ours}, fields

    def __setstate__(self, state: object) -> None:
        attributes, fields = upgraded(state, type(self))
        vars(self).update(attributes)
        if "sums" in fields:
            fields["sums"] = Moments.from_fields(fields["sums"])
        if "unrounded" in fields:
            fields["unrounded"] = Integers(*fields["unrounded"])
        if fields:
            self._fit = Fit(**with_later_fields(fields, attributes))


def stored_fit(model: Estimator) -> Fit:
    """What a fitted model has learned. For a stream that is its sums, which are not solved."""
    if model._fit is None or not model.__sklearn_is_fitted__():
        raise NotFittedError(f"this {type(model).__name__} is not fitted yet: call fit first")
    return model._fit


def fit_of(model: Estimator) -> Fit:
    """What a fitted model has learned, with its weights."""
    held = stored_fit(model)
    return model._solved() or held


def adopt(model: Estimator, fit: Fit) -> None:
    """Give a model a `Fit` that was made elsewhere, as by loading a file."""
    model._fit = fit
