"""The start of a board's `__init__`: every public name exists before its code is loaded.

MicroPython 1.25 gives `import *` only the names that exist, and has not the heap to load them all.
So a class starts empty, and is filled in when it is first called. It stays the same class.
"""

from __future__ import annotations

import gc
import sys
from typing import Any

_PROPERTY = property()  # A class can be given properties later only if it has one from the start.
_classes: dict[int, type] = {}
_loaded: dict[str, Any] = {}


def _load(files: str) -> Any:
    """Import each file, and give the last."""
    module = _loaded.get(files)
    for file in [] if module else files.split():
        if file not in _loaded:
            try:
                _loaded[file] = _compiled(file)
            except MemoryError:
                _make_room()
                _loaded[file] = _compiled(file)
        module = _loaded[file]
    return module


def _compiled(file: str) -> Any:
    gc.collect()  # Or the compiler's litter would break up a small heap.
    opt_level: Any = getattr(__import__("micropython"), "opt_level", int)  # Some builds have none.
    level = opt_level()
    opt_level(3)  # No line numbers.
    try:
        return __import__("pureregress." + file, None, None, [file])
    finally:
        opt_level(level)


def _make_room() -> None:
    """Let go of the files that say that they can be loaded again."""
    for file in list(_loaded):
        if hasattr(_loaded[file], "_reloadable"):
            del _loaded[file], sys.modules["pureregress." + file], globals()[file]


class _Module:
    def __init__(self, file: str) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(_load(self._file), name)


def _function(file: str, name: str) -> Any:
    return lambda *given, **named: getattr(_load(file), name)(*given, **named)


@staticmethod  # type: ignore[misc]
def _new(cls: Any, *given: Any, **named: Any) -> Any:
    _load(cls.in_file__)
    return object.__new__(cls)


def _declare(key: int, name: str, file: str, parents: Any, static_methods: Any) -> None:
    """Make the class with this key, empty, unless it is there already."""

    def static(method: str) -> Any:
        return staticmethod(lambda *a, **k: getattr(getattr(_load(file), name), method)(*a, **k))

    if key not in _classes:
        body = {"__new__": _new, "in_file__": file, "_": _PROPERTY}
        body.update({method: static(method) for method in static_methods})
        _classes[key] = type(name, tuple([_classes[parent] for parent in parents]), body)


def _filled(key: int, whole: type) -> type:
    """The class with this key, with all that `whole` has."""
    cls = _classes.setdefault(key, whole)
    if cls is not whole:
        if "in_file__" in cls.__dict__:
            del cls.__new__, cls.in_file__, cls._  # type: ignore[attr-defined]
        for name, value in whole.__dict__.items():
            setattr(cls, name, value)
    return cls
