"""Write the playground as a static site: a folder of files that any web host can serve.

The folder holds the page and a zip file of the package. Pyodide, which is Python compiled for web
browsers, runs the package on each student's own computer.
"""

from __future__ import annotations

import io
import json
import zipfile
from importlib import resources
from pathlib import Path

from ..bundling.own_files import write_own_folder
from ..bundling.write_bundles import sources
from ..errors import PureRegressError
from .preview_site import TYPES

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
ARCHIVE = "pureregress.zip"


def page_files() -> dict[str, bytes]:
    """Read the files of page/, and return their contents by name."""
    try:
        entries = (resources.files(__package__) / "page").iterdir()
        files = {e.name: e.read_bytes() for e in entries if e.name.endswith(tuple(TYPES))}
    except (OSError, TypeError, ValueError):  # A missing folder, by Python version.
        files = {}
    if "index.html" not in files:
        raise PureRegressError(
            "this copy of pureregress lacks the playground's page, as the one-file bundle does: "
            "install the package with pip"
        )
    return files


def write_site(folder: Path, pyodide: Path | None = None) -> None:
    """Write the static site.

    Args:
        folder: Where to write it. An earlier playground is replaced, and other files are kept.
        pyodide: A folder that holds Pyodide, to be copied into the site. By default, browsers
            fetch Pyodide from its public download site.

    Raises:
        PureRegressError: If a file that the user wrote or changed would be overwritten, or Pyodide
            is incomplete.
    """
    files = {ARCHIVE: _archive(), **page_files()}
    files["serve.py"] = sources()["playground/preview_site.py"].encode()
    home = "pyodide/" if pyodide else PYODIDE_CDN
    files["pyodide_address.js"] = f"export const PYODIDE = {json.dumps(home)};\n".encode()
    if pyodide:
        for name in PYODIDE_FILES:
            if not (pyodide / name).is_file():
                raise PureRegressError(
                    f"{pyodide} has no {name}: run `npm install pyodide@{PYODIDE_VERSION}`, "
                    "and name the folder node_modules/pyodide"
                )
            files[home + name] = (pyodide / name).read_bytes()
    write_own_folder(folder, "site", files)


def _archive() -> bytes:
    """The package's sources. They carry no dates, so the same package gives the same site."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in sources().items():
            archive.writestr(zipfile.ZipInfo(f"pureregress/{name}"), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
