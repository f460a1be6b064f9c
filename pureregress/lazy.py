"""Re-exports that import on first use, so that a program pays only for what it calls."""

from __future__ import annotations

from typing import Any, Callable


def exports(package: str, homes: dict[str, str]) -> Callable[[str], Any]:
    """A module's `__getattr__`. `homes` maps each submodule to the names that it gives."""

    def find(name: str) -> Any:
        for home, names in homes.items():
            if name in names.split():
                module = __import__(f"{package}.{home}", None, None, [name])
                return module if name == home else getattr(module, name)
        raise AttributeError(f"module '{package}' has no attribute '{name}'")

    return find
