"""The page's files, and the static site: those files with the package, for Pyodide to run."""

from __future__ import annotations

import io
import json
import zipfile
from importlib import resources
from pathlib import Path

from ..bundling.write_bundles import sources
from ..errors import PureRegressError

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
ARCHIVE = "pureregress.zip"


def page_files() -> dict[str, bytes]:
    """The contents of page/, by name."""
    try:
        entries = (resources.files(__package__) / "page").iterdir()
        files = {e.name: e.read_bytes() for e in entries if e.name.endswith(tuple(TYPES))}
    except (OSError, TypeError, ValueError):  # Each Python has its own way to find no folder.
        files = {}
    if "index.html" not in files:
        raise PureRegressError(
            "this copy of pureregress lacks the playground's page, as the one-file bundle does: "
            "install the package with pip"
        )
    return files


def write_site(folder: Path, pyodide: Path | None = None) -> None:
    """Write the site. It holds a copy of the Pyodide in that folder, or else uses the CDN."""
    files = {ARCHIVE: _archive(), **page_files()}
    home = "pyodide/" if pyodide else PYODIDE_CDN
    files["settings.js"] = f"export const PYODIDE = {json.dumps(home)};\n".encode()
    if pyodide:
        files |= {home + name: _pyodide_file(pyodide, name) for name in PYODIDE_FILES}
    taken = [name for name in files if (folder / name).exists()]
    if taken and ARCHIVE not in taken:
        raise PureRegressError(
            f"{folder / taken[0]} exists, and is of no earlier playground: choose another folder"
        )
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _pyodide_file(folder: Path, name: str) -> bytes:
    if not (folder / name).is_file():
        raise PureRegressError(
            f"{folder} has no {name}: run `npm install pyodide@{PYODIDE_VERSION}`, "
            "and name the folder node_modules/pyodide"
        )
    return (folder / name).read_bytes()


def _archive() -> bytes:
    """The package's sources. They carry no dates, so the same package gives the same site."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in sources().items():
            archive.writestr(zipfile.ZipInfo(f"pureregress/{name}"), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
