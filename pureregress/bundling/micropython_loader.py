"""The start of the MicroPython package's `__init__.py`, which loads code when it is first used.

`_files._b2.name` loads the file `_b2.py` if need be, and gives `name` from it. The bundler writes
every reference from one file to another in that form.

Every public name must exist from the start, because MicroPython 1.25 gives `import *` only the
names that exist. So modules and functions have placeholders. Classes are real, but each of their
longer methods only calls a function in another file.
"""

from __future__ import annotations

import gc
import os
import sys
from typing import Any, Callable

__path__: str
# The bundler sets these two.
_OPTIMISATION: int  # At level 3, code is compiled without line numbers.
_GROUP_SIZES: dict[str, int]  # {"_b": 3} means that _b0, _b1 and _b2 are loaded together.

# A relative path would stop working after `os.chdir`. Only a package has a `__path__`.
if __name__ == "pureregress" and __path__[0] != "/" and ".frozen" not in __path__:  # noqa: F821
    __path__ = os.getcwd().rstrip("/") + "/" + __path__  # noqa: F821


class _Files:
    """Loads a file when it is first asked for, and then keeps it as an attribute."""

    def __getattr__(self, file: str) -> Any:
        if file.startswith("_d"):  # Saving is large, and comes after a node's start-up is over.
            _unload(file)
        try:
            return _load_group(file)
        except MemoryError:
            _unload(file)
            return _load_group(file)


_files = _Files()


def _load_group(file: str) -> Any:
    """Load a file with its group, since later the heap may be too fragmented to compile them."""
    group = file.rstrip("0123456789")
    for i in range(_GROUP_SIZES.get(group, 0)):  # noqa: F821
        _load(group + str(i))
    return _load(file)


def _unload(wanted: str) -> None:
    """Make room for a file. Classes must stay, and so must _a and _b, which a node always runs."""
    for file, module in _files.__dict__.copy().items():
        has_class = type in map(type, module.__dict__.values())
        if "_c" < file < "_~" and file[1] != wanted[1] and not has_class:
            setattr(_files, file, None)  # MicroPython's `delattr` alone would not free the value.
            delattr(_files, file)
            del sys.modules["pureregress." + file], globals()[file]


def _load(file: str) -> Any:
    gc.collect()  # Otherwise the code would be placed among garbage, and fragment the heap.
    opt_level: Any = getattr(__import__("micropython"), "opt_level", int)  # Some builds have none.
    level = opt_level()
    opt_level(_OPTIMISATION)  # noqa: F821
    try:
        module = __import__("pureregress." + file.replace("__", "."), None, None, [file])
    finally:
        opt_level(level)
    setattr(_files, file, module)
    return module


class _Module:
    """The placeholder of a public module. Using one of its classes does not load the others."""

    def __init__(self, file: str, **class_files: str) -> None:
        self._file = file
        self._class_files = class_files

    def __getattr__(self, name: str) -> Any:
        return getattr(getattr(_files, self._class_files.get(name, self._file)), name)


def _function(file: str, name: str) -> Callable[..., object]:
    """The placeholder of a public function."""
    return lambda *a, **k: getattr(getattr(_files, file), name)(*a, **k)
