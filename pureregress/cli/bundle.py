"""`pureregress bundle`: the library, ready to copy."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from ..bundling.write_bundles import write_board_package, write_file
from ..console import note
from ..errors import PureRegressError


def run(options: Namespace) -> None:
    """Write the bundle."""
    path = Path(options.out)
    if options.micropython:
        path = write_board_package(path)
    elif path.suffix != ".py":
        raise PureRegressError(f"{path} must end in .py, so that it can be imported")
    else:
        write_file(path)
    note(f"wrote {path}")
