"""`pureregress bundle`: write the library as one file, or as a package for MicroPython."""

from argparse import Namespace
from pathlib import Path

from ..bundling.write_bundles import write_board_package, write_file
from ..errors import PureRegressError
from ..text_output import note


def run(options: Namespace) -> None:
    """Write the bundle."""
    path = Path(options.out)
    if options.micropython:
        path = write_board_package(path, options.keep_names)
    elif options.keep_names:
        raise PureRegressError("--keep-names needs --micropython: the one file keeps every name")
    elif path.suffix != ".py":
        raise PureRegressError(f"{path} must end in .py, so that it can be imported")
    else:
        write_file(path)
    note(f"wrote {path}")
