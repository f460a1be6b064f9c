"""Models as readable JSON files. Loading runs no code from the file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from ..errors import PureRegressError
from ..models.model import Estimator
from ..text import write_atomically
from . import fields

FORMAT, VERSION = "pureregress", 1


def save(model: Estimator, path: Any) -> None:
    """Write a fitted model. If that fails, an earlier file at `path` is left whole.

    >>> import tempfile
    >>> from pureregress import LinearRegression
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(LinearRegression().fit([1, 2], [3, 5]), folder + "/line.json")
    ...     load(folder + "/line.json").predict([3])
    Vector([7.0])
    """
    if not isinstance(model, Estimator):
        raise PureRegressError("save takes a model and then a path, but got " + repr(model)[:60])
    document = {"format": FORMAT, "version": VERSION, **fields.written(model)}
    write_atomically(path, _laid_out(document) + "\n")


def load(path: Any) -> Any:
    """The model that `save` wrote. It predicts the same, to the bit."""
    try:
        document = json.loads(Path(path).read_bytes())
    except (ValueError, RecursionError) as error:
        raise PureRegressError(
            f"{path} is truncated or is not a saved model, since it is not valid JSON: {error}"
        ) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise PureRegressError(f'{path} is not a pureregress model: it lacks "format": "{FORMAT}"')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise PureRegressError(f"{path} is damaged: it has no valid format version")
    if version > VERSION:
        raise PureRegressError(
            f"{path} has format version {version}, which is newer than this release reads "
            f"({VERSION}): upgrade pureregress"
        )
    try:
        return fields.read(document)
    except KeyError as error:
        raise PureRegressError(f"{path} is damaged: it lacks or misnames {error}") from None
    except (ValueError, TypeError, ArithmeticError, RecursionError) as error:
        raise PureRegressError(f"{path} is damaged: {error}") from None


def _laid_out(value: Any, indent: str = "\n") -> str:
    """JSON with a line for each field and each row, and not for each number."""
    inner = indent + "  "
    if isinstance(value, dict) and len(value) > 1:
        items = [f"{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
        return "{" + inner + ("," + inner).join(items) + indent + "}"
    if isinstance(value, list) and value and isinstance(value[0], (list, dict)):
        items = [json.dumps(v) if isinstance(v, list) else _laid_out(v, inner) for v in value]
        return "[" + inner + ("," + inner).join(items) + indent + "]"
    return json.dumps(value)
