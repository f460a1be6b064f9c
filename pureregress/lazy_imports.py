"""Import a public name when it is first used, so that a program loads only what it needs."""

import sys
from typing import Any, Callable


def exports(package: str, homes: dict[str, str]) -> Callable[[str], Any]:
    """Make a module's `__getattr__`. `homes` maps each submodule to its names."""

    def find(name: str) -> Any:
        for home, names in homes.items():
            if name in names.split():
                module = __import__(f"{package}.{home}", None, None, [name])
                found = module if name == home else getattr(module, name)
                setattr(sys.modules[package], name, found)  # The next use will not come here.
                return found
        raise AttributeError(f"module '{package}' has no attribute '{name}'")

    return find
