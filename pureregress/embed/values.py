"""Numbers and settings as JSON values, and back. Only the classes listed here are ever built."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .. import bases, kernels, solvers
from ..bases.basis import Basis
from ..errors import PureRegressError
from ..models.kernel import KernelRidge
from ..models.lasso import Lasso
from ..models.linear import LinearRegression, Ridge
from ..models.multi_output import MultiOutput
from ..models.selection import KernelRidgeCV, RidgeCV
from ..models.streaming import StreamingRegression
from ..scalars.kinds import is_sequence, plain

MODELS = [LinearRegression, Ridge, RidgeCV, StreamingRegression, KernelRidge, KernelRidgeCV, Lasso]
CLASSES: dict[str, Any] = {
    **{model.__name__: model for model in [*MODELS, MultiOutput]},
    **{f"bases.{name}": getattr(bases, name) for name in bases.__all__},
    **{f"kernels.{name}": getattr(kernels, name) for name in kernels.__all__},
    **{f"solvers.{name}": getattr(solvers, name) for name in solvers.__all__},
    "bases.Identity": Basis,
}
NAMES = {cls: name for name, cls in CLASSES.items()}


def encoded(value: Any, where: str) -> Any:
    """The value in JSON's terms. `where` names it in an error."""
    if type(value) in NAMES:
        settings = {
            name: encoded(setting, name) for name, setting in value.get_params(False).items()
        }
        return {"class": NAMES[type(value)], "parameters": settings}
    if callable(value) or hasattr(value, "get_params"):
        advice = "set it to None first" if where == "on_epoch" else "use a built-in one, or pickle"
        raise PureRegressError(
            f"cannot save a model whose {where} is a plain function or a class of your own, "
            f"because a saved model holds no code: {advice}"
        )
    value = plain(value)
    if isinstance(value, Fraction):
        return {"fraction": encoded([value.numerator, value.denominator], where)}
    if isinstance(value, Decimal):
        return {"decimal": str(value)}
    if isinstance(value, float):
        return value if math.isfinite(value) else {"float": repr(value)}
    if isinstance(value, int) and abs(value) > 2**53:  # Other JSON readers would round it.
        return {"hex": hex(value)}
    if is_sequence(value):
        return [encoded(item, where) for item in value]
    if value is None or isinstance(value, (int, str)):
        return value
    raise PureRegressError(f"cannot save a model whose {where} is a {type(value).__name__}")


def decoded(value: Any) -> Any:
    """What `encoded` was given, with lists for all sequences."""
    if isinstance(value, list):
        return list(map(decoded, value))
    if not isinstance(value, dict):
        return value
    if "class" in value:
        if value["class"] not in CLASSES:
            raise ValueError("it names an unknown class, " + repr(value["class"]))
        cls, settings = CLASSES[value["class"]], value["parameters"]
        built = cls(**{name: decoded(settings[name]) for name in settings})
        for name in built.get_params(deep=False).keys() - settings:
            if not hasattr(cls, name):  # An argument that is newer than the file has its default.
                raise KeyError(name)
        return built
    ((tag, content),) = value.items()
    if tag == "fraction":
        top, bottom = decoded(content)
        return Fraction(top, bottom)
    return int(content, 16) if tag == "hex" else {"decimal": Decimal, "float": float}[tag](content)
