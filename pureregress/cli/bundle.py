"""`pureregress bundle`: write the library as one file, or as a package for MicroPython."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..bundling.write_bundles import write_board_package, write_file
from ..errors import PureRegressError
from ..progress import note

EXAMPLES = ["bundle pureregress.py", "bundle --micropython board"]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "out", metavar="OUT", help="the .py file to write or, with --micropython, the folder"
    )
    parser.add_argument(
        "--micropython",
        action="store_true",
        help="write OUT/pureregress/, a package that is small enough for a microcontroller",
    )
    parser.add_argument(
        "--keep-names",
        action="store_true",
        help="with --micropython, keep the names of modules and functions, and the line numbers, "
        "so that a traceback can be read. This needs more memory",
    )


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
