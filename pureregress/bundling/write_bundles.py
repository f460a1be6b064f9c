"""Write the library as one file for ordinary Python, or as a package for MicroPython."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from typing import Any

from .. import __version__
from .dependency_graph import PACKAGE
from .micropython_package import board_files
from .own_files import write_own_file, write_own_folder

MARK = "# Made by `pureregress bundle`"
IMPORTS_HEADING = "def _imports():  # Never called. It shows PyInstaller which modules to include."
IMPORTS = (ast.Import, ast.ImportFrom)
NOT_STANDARD = re.compile(r"\.|typing_extensions|sklearn|numpy|pureregress")


def sources() -> dict[str, str]:
    """The package's files by path, whether it runs from a folder, a zip file or a bundle."""

    def walk(folder: Any, prefix: str) -> Iterator[tuple[str, str]]:
        for entry in folder.iterdir():
            if entry.is_dir():
                yield from walk(entry, f"{prefix}{entry.name}/")
            elif entry.name.endswith((".py", ".csv", ".txt")):
                yield prefix + entry.name, entry.read_text(encoding="utf-8")

    bundled: dict[str, str] = vars(sys.modules[PACKAGE]).get("_FILES", {})
    return bundled or dict(sorted(walk(resources.files(PACKAGE), "")))


def write_file(path: Path) -> None:
    """Write one module that holds every source file, and imports from them.

    It replaces only an earlier bundle that the user has not changed.
    """
    files = sources()
    lines = [f"{MARK} from version {__version__}.", IMPORTS_HEADING]
    lines += [f"    import {name}" for name in _standard_modules(files)] + ["_FILES = {"]
    for name, text in files.items():
        quoted = [f"        {line!r}" for line in text.splitlines(True)]
        lines += [f"    {name!r}:", *quoted, "    ,"]
    lines += ["}", "", files["bundling/single_file_importer.py"], "install(globals())\n"]
    write_own_file(path, "\n".join(lines))


def _standard_modules(files: dict[str, str]) -> list[str]:
    """The modules that the sources import. Other people's packages are optional, and left out."""
    code = [ast.parse(text) for name, text in files.items() if name.endswith(".py")]
    lines = [ast.unparse(n) for tree in code for n in ast.walk(tree) if isinstance(n, IMPORTS)]
    return sorted({line.split()[1] for line in lines if not NOT_STANDARD.match(line.split()[1])})


def write_board_package(folder: Path, keep_names: bool = False) -> Path:
    """Write folder/pureregress, and folder/package.json, which lists its files for `mip`.

    With `keep_names`, modules, functions and lines keep their names and numbers, for debugging.
    Files that the user added or changed there are never replaced or removed.
    """
    texts = board_files(sources(), keep_names)
    heading = f"{MARK} from version {__version__}.\n__version__ = {__version__!r}\n"
    texts["__init__.py"] = heading + texts["__init__.py"]
    files = {f"pureregress/{name}": text.encode() for name, text in texts.items()}
    listing = {"urls": [[name, name] for name in sorted(files)], "version": __version__}
    files["package.json"] = (json.dumps(listing) + "\n").encode()
    write_own_folder(folder, "board", files)
    return folder / "pureregress"
