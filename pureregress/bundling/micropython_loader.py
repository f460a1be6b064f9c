"""The start of the MicroPython package's `__init__.py`, which loads code when it is first used.

`_files.b2.name` loads the file `b2.py` if need be, and gives `name` from it. The bundler writes
every reference from one file to another in that form.

Every public name must exist before its code is loaded, because MicroPython 1.25 gives `import *`
only the names that exist. So a public class starts with a placeholder for each of its members, and
gets the real ones when it is first used. It stays the same class throughout.
"""

from __future__ import annotations

import gc
import os
import sys
from typing import Any, Callable

__path__: str
_OPTIMISATION: int  # The bundler sets it. At level 3, code is compiled without line numbers.

# A relative path would stop working after `os.chdir`.
if __path__[0] != "/" and ".frozen" not in __path__:  # noqa: F821
    __path__ = os.getcwd().rstrip("/") + "/" + __path__  # noqa: F821

_CLASS_SIZE = 16000  # About the free bytes that it takes to load a class.
_PROPERTY = property()
_classes: dict[int, Any] = {}
_originals: dict[type, type] = {}  # The real members of a class that the user has patched.


class _Files:
    """Loads a file when it is first asked for, and then keeps it as an attribute."""

    def __getattr__(self, file: str) -> Any:
        try:
            module = _import(file)
        except MemoryError:
            _unload()
            module = _import(file)
        setattr(self, file, module)
        return module


_files = _Files()


def _import(file: str) -> Any:
    _make_room(0)
    opt_level: Any = getattr(__import__("micropython"), "opt_level", int)  # Some builds have none.
    level = opt_level()
    opt_level(_OPTIMISATION)  # noqa: F821
    try:
        return __import__("pureregress." + file.replace("__", "."), None, None, [file])
    finally:
        opt_level(level)


def _unload() -> None:
    """Unload the files that can be loaded again."""
    for file in list(globals()):
        if hasattr(sys.modules.get("pureregress." + file), "_reloadable"):
            _delete(_files, file)
            del sys.modules["pureregress." + file], globals()[file]


def _make_room(size: int) -> None:
    """Prepare to load `size` bytes. If no class would fit after that, free the placeholders."""
    gc.collect()  # Otherwise the code would be placed among garbage, and fragment the heap.
    if gc.mem_free() - size > _CLASS_SIZE:  # type: ignore[attr-defined]
        return
    for cls in _classes.values():
        if "_unloaded" in cls.__dict__:
            kept = [each for each in cls._unloaded if type(each) in (str, staticmethod)]
            for name, member in list(cls.__dict__.items()):
                if member in cls._unloaded and member not in kept:
                    _delete(cls, name)
            cls._unloaded = kept
    gc.collect()


def _delete(owner: object, name: str) -> None:
    setattr(owner, name, None)  # MicroPython's `delattr` alone would not free the value.
    delattr(owner, name)


class _Module:
    """The placeholder of a public module."""

    def __init__(self, file: str) -> None:
        self._file = file

    def __getattr__(self, name: str) -> Any:
        return getattr(getattr(_files, self._file), name)


def _function(file: str, name: str) -> Callable[..., object]:
    """The placeholder of a public function."""
    return lambda *a, **k: getattr(getattr(_files, file), name)(*a, **k)


def _property(name: str) -> property:
    """The placeholder of a property."""
    return property(lambda self: getattr(self, name), lambda self, x: setattr(self, name, x))


def _loaded(cls: Any) -> Any:
    """Load a class. Until then, `_unloaded` lists the name of its file and its placeholders."""
    if hasattr(cls, "_unloaded"):
        getattr(_files, cls._unloaded[0])
    return cls


@staticmethod  # type: ignore[misc]
def _new(cls: Any, *a: object, **k: object) -> object:
    return object.__new__(_loaded(cls))


def _declare(key: int, name: str, file: str, parents: list[int], names: Any, members: Any) -> None:
    """Make the class with this key, from constant `members` and placeholders for `names`."""

    def method(name: str) -> Callable[..., object]:
        return lambda *a, **k: getattr(_originals.get(_loaded(cls), cls), name)(*a, **k)

    if key not in _classes:
        makers: Any = method, lambda name: staticmethod(method(name)), _property
        for make, listed in zip(makers, names):
            members.update({each: make(each) for each in listed.split()})
        # A class can be given properties later only if it has one from the start.
        members.update(_=_PROPERTY, _unloaded=[file] + list(members.values()), __new__=_new)
        cls = _classes[key] = type(name, tuple([_classes[each] for each in parents]), members)


def _fill(key: int, real: type) -> Any:
    """Give the class with this key its real members, except those that the user has replaced."""
    cls = _classes.setdefault(key, real)
    members = cls.__dict__
    if "_unloaded" in members:
        for name, value in real.__dict__.items():
            if name not in members or members[name] in cls._unloaded:
                setattr(cls, name, value)
            else:
                _originals[cls] = real
        for name in ("__new__", "_unloaded", "_"):
            _delete(cls, name)
    return cls
