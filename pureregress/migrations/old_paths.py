"""A pickle names the module of each of its classes, so old paths must still be importable."""

import sys

from ..lazy_imports import exports

PACKAGE = __name__.rsplit(".", 2)[0]


class OldObject:
    """Holds the attributes of a private object of an earlier release, until they are converted."""


def serve_old_paths(moved: dict[str, dict[str, str]], private: str) -> None:
    """Let pickle import modules that are gone.

    Args:
        moved: For each old module, the modules that now have its classes.
        private: Old modules whose classes were private. Their objects load as `OldObject`.
    """
    finders = {path: exports(PACKAGE, homes) for path, homes in moved.items()}
    finders.update(dict.fromkeys(private.split(), _old_class))
    for path, find in finders.items():
        module = sys.modules[f"{PACKAGE}.{path}"] = type(sys)(f"{PACKAGE}.{path}")
        vars(module)["__getattr__"] = find


def _old_class(name: str) -> type:
    if name.startswith("__"):  # Tools such as `inspect` ask every module for its `__file__`.
        raise AttributeError(name)
    return OldObject
