"""Pickles, which must load in every later release.

A pickle holds a version and plain data: numbers, text, lists, dicts, and public objects such as
models and matrices. So the private code is free to change. Older pickles go through migrations/.
"""

from __future__ import annotations

from typing import Any

from .errors import PureRegressError
from .migrations import old_models, old_teaching
from .migrations.old_paths import PACKAGE, serve_old_paths

VERSION = 1

PlainData = dict[str, Any]

# The module of each class of results. Pickles give only the class's name.
RESULTS = {"Summary": "inference.summary", "Posterior": "inference.posterior"}
RESULTS |= {"Page": "teach.pages.document"}
RESULTS |= dict.fromkeys(["Key", "Worksheet"], "teach.worksheets")
RESULTS |= dict.fromkeys(["Explanation", "Step"], "teach.elimination")
RESULTS |= {"Exercise": "teach.exercises", "Verdict": "teach.marking.verdict"}


class PickledAsData:
    """A result, such as a summary, that pickles as its class's name, a version and plain data."""

    def _to_data(self) -> PlainData:
        """By default, the attributes, which are also the arguments of the constructor."""
        return {name.lstrip("_"): value for name, value in vars(self).items()}

    def _from_data(self, data: PlainData) -> None:
        type(self).__init__(self, **data)

    def __reduce__(self) -> tuple[object, ...]:
        return result, (type(self).__name__, VERSION, self._to_data())

    def __setstate__(self, attributes: PlainData) -> None:
        """Only the pickles of earlier releases call this, with the attributes of their time."""
        migrations = old_models.OLD_RESULTS | old_teaching.OLD_RESULTS
        self._from_data(migrations[type(self).__name__](attributes))


def result(name: str, version: int, data: PlainData) -> PickledAsData:
    """Rebuild a result from its plain data. Pickles name this function."""
    _require_known(version)
    module = __import__(f"{PACKAGE}.{RESULTS[name]}", fromlist=[name])
    made: PickledAsData = object.__new__(getattr(module, name))
    made._from_data(data)
    return made


def array(cls: Any, version: int, entries: list[object]) -> object:
    """Rebuild a Vector or a Matrix. Pickles name this function."""
    _require_known(version)
    plain = cls.unchecked(entries)
    made = object.__new__(cls)  # `cls` may be a user's subclass.
    for slot in type(plain).__slots__:
        setattr(made, slot, getattr(plain, slot))
    return made


def subspaces(version: int, bases: list[object]) -> object:
    """Rebuild the bases of the four subspaces. Pickles name this function."""
    _require_known(version)
    module = __import__(f"{PACKAGE}.teach.topics.subspaces", fromlist=["Subspaces"])
    return module.Subspaces(*bases)


def _require_known(version: int) -> None:
    if version > VERSION:
        raise PureRegressError(f"this pickle has the newer version {version}: upgrade pureregress")


def upgraded(state: Any, cls: type) -> tuple[PlainData, PlainData]:
    """A model's attributes and learned fields, from the state in a pickle of any release."""
    if isinstance(state, tuple):
        _require_known(state[0])
        return state[1], dict(state[2])
    return old_models.old_model(state, cls)


def serve_old_modules() -> None:
    """Let pickle import the modules that have moved or are gone."""
    serve_old_paths(old_models.MOVED, old_models.PRIVATE)
    serve_old_paths(old_teaching.MOVED, old_teaching.PRIVATE)
