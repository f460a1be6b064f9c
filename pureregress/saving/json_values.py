"""Convert numbers and settings to JSON values, and back.

Loading builds only the package's own public classes, so a file cannot make it run other code.
"""

import math
import sys
from typing import Any

from ..bases.basis import Basis
from ..errors import PureRegressError
from ..parameters import Parameterised, signature
from ..scalars.number_types import is_fraction, is_sequence, plain
from ..scalars.portability import MICROPYTHON
from .micropython_json import text_float

PACKAGE = __name__.rsplit(".", 2)[0]
GROUPS = ("", "bases.", "kernels.", "solvers.")
IDENTITY = "bases.Identity"


def _class_named(name: str) -> Any:
    """The model, basis, kernel or solver of this name, or None. Only that one is loaded."""
    if name == IDENTITY:
        return Basis
    if name[: name.rfind(".") + 1] not in GROUPS:
        return None
    found: Any = sys.modules[PACKAGE]
    for part in name.split("."):
        found = getattr(found, part, None) if MICROPYTHON or part in found.__all__ else None
    return found if isinstance(found, type) and issubclass(found, Parameterised) else None


def _encoded_object(value: Any, where: str) -> dict[str, Any]:
    """Describe an object. An argument added since format 1 is left out if it has its default."""
    cls = type(value)
    for name in [IDENTITY] + [group + cls.__name__ for group in GROUPS]:
        if _class_named(name) is cls:
            settings = {
                key: encoded(setting, key)
                for key, setting in value.get_params(False).items()
                if not hasattr(cls, key) or signature(setting) != getattr(cls, key)
            }
            return {"class": name, "parameters": settings}
    advice = "set it to None first" if where == "on_epoch" else "use a built-in one, or pickle"
    raise PureRegressError(
        f"cannot save a model whose {where} is a plain function or a class of your own, "
        f"because a saved model holds no code: {advice}"
    )


def encoded(value: Any, where: str) -> Any:
    """Convert a value to one that JSON can hold. `where` names it in an error."""
    if callable(value) or hasattr(value, "get_params"):
        return _encoded_object(value, where)
    value = plain(value)
    kind = type(value)
    if is_fraction(kind):
        return {"fraction": encoded([value.numerator, value.denominator], where)}
    if kind.__name__ == "Decimal":
        return {"decimal": str(value)}
    if isinstance(value, float):
        return value if math.isfinite(value) else {"float": repr(value)}
    if isinstance(value, int) and abs(value) > 2**53:  # Other JSON readers would round it.
        return {"hex": hex(value)}
    if is_sequence(value):
        return [encoded(item, where) for item in value]
    if value is None or isinstance(value, (int, bool, str)):
        return value
    raise PureRegressError(f"cannot save a model whose {where} is a {kind.__name__}")


def decoded(value: Any, is_setting: bool = False) -> Any:
    """Undo `encoded`. Every sequence comes back as a list."""
    if isinstance(value, list):
        return [decoded(item, is_setting) for item in value]
    if not isinstance(value, dict):
        return value
    if "class" in value:
        return _decoded_object(value["class"], value["parameters"])
    ((tag, content),) = value.items()
    if tag == "hex":
        return int(content, 16)
    if tag == "float":
        return text_float(str(content), is_setting) if MICROPYTHON else float(content)
    if tag == "fraction":
        top, bottom = decoded(content)
        return kind_named("Fraction")(top, bottom)
    return kind_named({"decimal": "Decimal"}[tag])(content)


def _decoded_object(name: object, settings: dict[str, Any]) -> Any:
    """Build an object. NotImplementedError means that the file needs a newer version."""
    cls = _class_named(str(name))
    if not cls:
        raise NotImplementedError("it names an unknown class, " + repr(name))
    arguments = {key: decoded(settings[key], True) for key in settings}
    try:
        built = cls(**arguments)
    except TypeError as error:
        if "unexpected keyword" not in str(error):
            raise
        raise NotImplementedError(f"it gives {name} an unknown argument ({error})") from None
    for key in built.get_params(False):
        if key not in settings and not hasattr(cls, key):
            raise KeyError(key)
    return built


def kind_named(name: str) -> Any:
    """Return int, float, Fraction or Decimal by name. MicroPython has only the first two."""
    if name in ("int", "float"):
        return int if name == "int" else float
    return getattr(__import__({"Fraction": "fractions", "Decimal": "decimal"}[name]), name)
