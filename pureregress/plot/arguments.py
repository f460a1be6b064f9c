"""Reading what the plots are given: a dict of models, and values that may come as an iterator."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..errors import PureRegressError
from ..models.base import Model

Models = Mapping[Any, Model]


def by_name(models: object) -> list[tuple[str, Any]]:
    """The name, as text, and the model, for each entry of a dict."""
    if not isinstance(models, Mapping) or not models:
        raise PureRegressError(
            'models must be a dict of fitted models by name, such as {"line": model}, not '
            + repr(models)
        )
    return [(f"{key:g}" if isinstance(key, float) else str(key), models[key]) for key in models]


def reusable(values: Any) -> Any:
    """The values, in a form that can be read more than once, as an iterator cannot."""
    return list(values) if isinstance(values, Iterator) else values
