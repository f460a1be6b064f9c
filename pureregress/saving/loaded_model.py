"""The type of what `load` and `loads` return. Only the file says which class of model it holds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..models.estimator import Estimator

if TYPE_CHECKING:
    from ..core.vector import Vector
    from ..scalars.type_aliases import Features, Row

    # With `Any` as a base, a type checker lets it stand for any class of model, and have that
    # class's attributes. The members below are declared so that their uses are still checked.
    class LoadedModel(Estimator, Any):  # type: ignore[misc]
        """A fitted model of any class. `| Any` stands for what a `MultiOutput` gives instead."""

        coef_: Vector[float] | Any
        intercept_: float | Any

        def predict(self, X: Features) -> Vector[float] | Any: ...

        def predict_one(self, x: Row) -> float | Any: ...

else:
    LoadedModel = Estimator
