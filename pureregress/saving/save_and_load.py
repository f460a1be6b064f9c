"""Save models as readable JSON, in a file or a string, and load them. Loading runs no code."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import PureRegressError
from ..file_output import write_atomically
from ..models.estimator import Estimator
from ..scalars.portability import MICROPYTHON
from .loaded_model import LoadedModel
from .micropython_files import file_to_read, write_safely
from .micropython_json import float_text, read_json
from .model_fields import read, written

FORMAT = "pureregress"
VERSION = 2
ADDED_IN_2 = ("forgetting", "fading")  # A file without these is of format 1, for older releases.


def save(model: Estimator, path: str | PathLike[str]) -> None:
    """Write a fitted model to a JSON file. If that fails, an earlier model there is not lost.

    The file of a kernel model holds its training rows.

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
    if MICROPYTHON:  # A small heap may have no room for the whole text.
        document = _document_of(model)
        write_safely(str(path), lambda: _laid_out(document))
    else:
        write_atomically(path, dumps(model))


def dumps(model: Estimator) -> str:
    """Give the text that `save` would write, to keep in settings, a database or a zip file.

    The text of a kernel model holds its training rows.

    Args:
        model: Any fitted model of this package.

    Raises:
        PureRegressError: If the model is not fitted, or holds a function or class of your own.

    >>> from pureregress import LinearRegression
    >>> text = dumps(LinearRegression().fit([1, 2], [3, 5]))
    >>> loads(text).predict([3])
    Vector([7.0])
    """
    if not isinstance(model, Estimator):
        raise PureRegressError("dumps takes a model, but got " + repr(model)[:60])
    text = io.StringIO()
    for piece in _laid_out(_document_of(model)):  # `join` would first make a list of them all.
        text.write(piece)
    text.write("\n")
    return text.getvalue()


def _document_of(model: Estimator) -> dict[str, object]:
    """All that is saved, as values that JSON can hold."""
    fields = written(model)
    return dict({"format": FORMAT, "version": _version(fields)}, **fields)


def _version(value: object) -> int:
    """The first format that has all the fields in this value."""
    if isinstance(value, dict):
        return max([2 if key in ADDED_IN_2 else _version(value[key]) for key in value], default=1)
    return max(map(_version, value), default=1) if isinstance(value, list) else 1


def load(path: str | PathLike[str]) -> LoadedModel:
    """Read a model that `save` wrote. It makes exactly the same predictions as the saved one.

    Args:
        path: The file to read.

    Returns:
        The fitted model, of the class that was saved. To tell a type checker which class that is,
        write `model: MultiOutput = load(path)`.

    Raises:
        OSError: If the file cannot be read. Its `errno` is `errno.ENOENT` if there is no such file.
        PureRegressError: If the file is damaged, needs a newer version of pureregress, or could
            not be read for lack of stack space. The message says which.
    """
    # This comes first because, with no stack left, MicroPython could not load the message's text.
    too_deep = ": ran out of stack. The call of load, or the file, is too deeply nested"
    try:
        with open(file_to_read(str(path)) if MICROPYTHON else Path(path), "rb") as file:
            document = _document_in(file, path)
        return _model_in(document, path)
    except RuntimeError:  # MicroPython has no RecursionError, which is a kind of RuntimeError.
        raise PureRegressError(str(path) + too_deep) from None


def loads(text: str | bytes) -> LoadedModel:
    """Read a model from the text that `dumps` gave, or that a saved file holds.

    Args:
        text: The JSON, as a string or as bytes in UTF-8.

    Returns:
        The fitted model, as `load` gives it.

    Raises:
        PureRegressError: If the text is damaged, needs a newer version of pureregress, or could
            not be read for lack of stack space. The message says which.
    """
    too_deep = "ran out of stack. The call of loads, or the text, is too deeply nested"
    if not isinstance(text, (str, bytes, bytearray, memoryview)):
        raise PureRegressError(
            "loads takes the text of a saved model, but got " + repr(text)[:60],
            "To read a file, use load",
        )
    try:
        content = io.BytesIO(text.encode() if isinstance(text, str) else text)
        return _model_in(_document_in(content, "the text"), "the text")
    except RuntimeError:
        raise PureRegressError(too_deep) from None


def _document_in(file: BinaryIO, source: object) -> dict[str, object]:
    """Read the JSON in a file, and check its format and version. Errors name it `source`."""
    try:
        document = read_json(file) if MICROPYTHON else json.load(file)
    except ValueError as error:
        raise PureRegressError(
            f"{source} is truncated or is not a saved model, since it is not valid JSON: {error}"
        ) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise PureRegressError(
            f'{source} is not a pureregress model: it lacks "format": "{FORMAT}"'
        )
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise PureRegressError(f"{source} is damaged: it has no valid format version")
    if version > VERSION:
        raise PureRegressError(
            f"{source} has format version {version}, which is newer than this release reads "
            f"({VERSION}): upgrade pureregress"
        )
    return document


def _model_in(document: dict[str, object], source: object) -> LoadedModel:
    """Build the model, and turn each kind of failure into an error that names its cause."""
    try:
        return read(document)  # type: ignore[return-value]
    except NotImplementedError as error:
        raise PureRegressError(f"{source} needs a newer version of pureregress: {error}") from None
    except ImportError:
        raise PureRegressError(f"{source} holds Fractions or Decimals: fit it in floats") from None
    except KeyError as error:
        raise PureRegressError(f"{source} is damaged: it lacks or misnames {error}") from None
    except (ValueError, TypeError, ArithmeticError) as error:
        raise PureRegressError(f"{source} is damaged: {error}") from None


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
