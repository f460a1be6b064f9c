"""MicroPython's dicts have no order. Wherever the order of their columns would matter, refuse."""

from __future__ import annotations

from typing import Any

from ..errors import PureRegressError
from ..parameters import Parameterised
from ..scalars.kinds import is_sequence


def no_order(what: str, advice: str) -> PureRegressError:
    """The error for something that goes by position."""
    return PureRegressError(
        f"MicroPython's dicts keep no order, but {what} goes by the order of the columns: {advice}"
    )


def require_no_positions(model: Parameterised) -> None:
    """Refuse a model with a setting that tells the columns apart by their order."""
    for path, value in model.get_params().items():
        if _goes_by_position(path.split("__")[-1], value):
            raise no_order(f"this model's {path}", "pass lists, or a collections.OrderedDict")


def _goes_by_position(name: str, value: Any) -> bool:
    if name in ("basis", "kernel"):  # A plain function is given rows.
        return callable(value) and not isinstance(value, Parameterised)
    if name == "centers":  # Numbers serve every column alike, but a point does not.
        return is_sequence(value) and any(map(is_sequence, value))
    return name in ("center", "scale", "start") and is_sequence(value)
