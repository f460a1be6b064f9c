"""`pureregress bundle`: the library, ready to copy."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from ..embed.bundle import write_board_package, write_file
from ..errors import PureRegressError
from .console import note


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
