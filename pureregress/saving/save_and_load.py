"""Save models as readable JSON files, and load them. Loading runs no code from the file."""

from __future__ import annotations

import json
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from ..errors import PureRegressError
from ..file_output import write_atomically
from ..models.base import Estimator, Model
from ..scalars.portability import MICROPYTHON
from .micropython_files import float_text, read_json, write_safely
from .model_fields import read, written

FORMAT, VERSION = "pureregress", 2
ADDED_IN_2 = ("forgetting", "fading")  # A file without these is of format 1, for older releases.


def save(model: Estimator, path: str | PathLike[str]) -> None:
    """Write a fitted model to a JSON file. If that fails, an earlier file there is left whole.

    Args:
        model: Any fitted model of this package.
        path: The file to write.

    Raises:
        PureRegressError: If the model is not fitted, or holds a function or class of your own.

    >>> import tempfile
    >>> from pureregress import LinearRegression
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(LinearRegression().fit([1, 2], [3, 5]), folder + "/line.json")
    ...     load(folder + "/line.json").predict([3])
    Vector([7.0])
    """
    if not isinstance(model, Estimator):
        raise PureRegressError("save takes a model and then a path, but got " + repr(model)[:60])
    fields = written(model)
    pieces = _laid_out(dict({"format": FORMAT, "version": _version(fields)}, **fields))
    if MICROPYTHON:
        write_safely(str(path), pieces)
    else:
        write_atomically(path, "".join(pieces) + "\n")


def _version(value: object) -> int:
    """The first format that has all the fields in this value."""
    if isinstance(value, dict):
        return max([2 if key in ADDED_IN_2 else _version(value[key]) for key in value], default=1)
    return max(map(_version, value), default=1) if isinstance(value, list) else 1


def load(path: str | PathLike[str]) -> Model:
    """Read a model that `save` wrote. It makes exactly the same predictions as the saved one.

    Args:
        path: The file to read.

    Returns:
        The fitted model, of the class that was saved. A type checker sees it as a model of one
        target. To tell it the exact class, write `typing.cast(MultiOutput, load(path))`.

    Raises:
        OSError: If the file cannot be opened.
        PureRegressError: If the file is damaged, needs a newer version of pureregress, or could
            not be read for lack of stack space. The message says which.
    """
    # This comes first because, with no stack left, MicroPython could not load the message's text.
    too_deep = ": ran out of stack. The call of load, or the file, is too deeply nested"
    try:
        return _model_in(_document_at(path), path)
    except RuntimeError:  # MicroPython has no RecursionError, which is a kind of RuntimeError.
        raise PureRegressError(str(path) + too_deep) from None


def _document_at(path: str | PathLike[str]) -> dict[str, object]:
    """Read the JSON in a file, and check its format and version."""
    try:
        document = read_json(str(path)) if MICROPYTHON else json.loads(Path(path).read_bytes())
    except ValueError as error:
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
    return document


def _model_in(document: dict[str, object], path: object) -> Model:
    """Build the model, and turn each kind of failure into an error that names its cause."""
    try:
        return read(document)  # type: ignore[return-value]
    except NotImplementedError as error:
        raise PureRegressError(f"{path} needs a newer version of pureregress: {error}") from None
    except ImportError:
        raise PureRegressError(f"{path} holds Fractions or Decimals: fit it in floats") from None
    except KeyError as error:
        raise PureRegressError(f"{path} is damaged: it lacks or misnames {error}") from None
    except (ValueError, TypeError, ArithmeticError) as error:
        raise PureRegressError(f"{path} is damaged: {error}") from None


def _laid_out(value: Any, indent: str = "\n") -> Iterator[str]:
    """Yield JSON in small pieces, to save memory, with a line for each field and each row."""
    is_dict = isinstance(value, dict)
    if not is_dict and not isinstance(value, list):
        yield float_text(value) if MICROPYTHON and type(value) is float else json.dumps(value)
        return
    is_tall = len(value) > 1 if is_dict else value and isinstance(value[0], (list, dict))
    inner = indent + "  " if indent and is_tall else ""
    yield ("{" if is_dict else "[") + inner
    for i, item in enumerate(value):
        if i:
            yield "," + (inner or " ")
        if is_dict:
            yield json.dumps(item) + ": "
        is_row = not is_dict and isinstance(item, list)
        yield from _laid_out(value[item] if is_dict else item, "" if is_row else inner)
    yield (inner and indent) + ("}" if is_dict else "]")
