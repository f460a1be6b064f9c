"""The library as one file for desktop hosts, and as a stripped package for boards."""

from __future__ import annotations

import re
import sys
import tempfile
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

from .. import __version__
from ..errors import PureRegressError
from ..text import write_atomically
from .stripping import stripped

PACKAGE = __name__.rsplit(".", 2)[0]
DESKTOP_ONLY = ("cli", "datasets", "embed", "inference", "plot", "teach")
DESKTOP_FILES = ("text.py", "pickles.py", "__main__.py", "scalars/aliases.py")
MARK = "# Made by `pureregress bundle`"
# Collecting after each import keeps the compiler's litter from breaking up a small heap.
TIDY = "\n__import__('gc').collect()\n"
# Nested imports use up a small stack, so each package first loads its base, from the bottom up.
PRELOADS = {
    "__init__.py": "errors scalars.arithmetic scalars.settings parameters limits",
    "solvers/__init__.py": "scalars.ratios core.vector bases.basis exact.moments exact.fit",
    "models/__init__.py": "models.table solvers solvers.exact models.data",
}


def sources() -> dict[str, str]:
    """The package's files by path, whether it runs from a folder, a zip file or a bundle."""

    def walk(folder: Any, prefix: str) -> Iterator[tuple[str, str]]:
        for entry in folder.iterdir():
            if entry.is_dir():
                yield from walk(entry, f"{prefix}{entry.name}/")
            elif entry.name.endswith((".py", ".csv")):
                yield prefix + entry.name, entry.read_text(encoding="utf-8")

    bundled: dict[str, str] = vars(sys.modules[PACKAGE]).get("_FILES", {})
    return bundled or dict(sorted(walk(resources.files(PACKAGE), "")))


def write_file(path: Path) -> None:
    """One module that holds every source file, and imports from them."""
    files = sources()
    lines = [f"{MARK} from version {__version__}.", "_FILES = {"]
    for name, text in files.items():
        lines += [
            f"    {name!r}:",
            *[f"        {line!r}" for line in text.splitlines(True)],
            "    ,",
        ]
    write_atomically(
        path, "\n".join([*lines, "}", "", files["embed/unbundling.py"], "install(globals())\n"])
    )


def write_board_package(folder: Path) -> Path:
    """folder/pureregress, one file to a module: one big file would need three times the heap."""
    target = folder / "pureregress"
    init = target / "__init__.py"
    if target.exists() and not (init.is_file() and init.read_bytes().startswith(MARK.encode())):
        raise PureRegressError(f"{target} exists and is no earlier bundle: choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        draft = Path(scratch, "new")
        for name, text in sources().items():
            if name.split("/")[0] not in DESKTOP_ONLY and name not in DESKTOP_FILES:
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                code = _board_init(text) if name == "__init__.py" else stripped(text)
                for module in PRELOADS.get(name, "").split():
                    code += f"\n__import__('pureregress.{module}')"
                (draft / name).write_text(code + TIDY, encoding="utf-8")
        if target.exists():
            target.rename(Path(scratch, "old"))
        draft.rename(target)
    return target


def _board_init(source: str) -> str:
    """The package's `__init__`, without the names whose modules stay behind."""
    homes = re.sub(rf'(?m)^    "({"|".join(DESKTOP_ONLY)})\b.*\n', "", source)
    homes = homes.replace("serve_old_paths()", "")
    return f"{MARK} from version {__version__}.\n{stripped(homes)}"
