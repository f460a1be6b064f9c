"""The files that a command writes: the flag --out, and a check of their names."""

import os
from argparse import ArgumentParser

from ..errors import PureRegressError
from .homework_files import is_homework_file


def add_out_file(parser: ArgumentParser) -> None:
    """Declare --out, which sends what the command prints to a file."""
    parser.add_argument(
        "--out",
        dest="out_file",
        metavar="FILE",
        help="write the result to this file, as UTF-8. If the command fails, an old file is kept",
    )


def check_outputs(options: dict[str, str]) -> None:
    """Refuse at once an output file that cannot be written, or that would destroy another."""
    taken = [options[name] for name in ("model", "file") if name in options]
    for name, flag in {"out_file": "--out", "save": "--save", "plot": "--plot"}.items():
        if (path := options.get(name)) is None:
            continue
        if any(_is_same_file(path, other) for other in taken):
            raise PureRegressError(f"{flag} {path} would overwrite another file of this command")
        if is_homework_file(path):
            raise PureRegressError(
                f"{flag} {path} would overwrite or add to a homework's own files",
                "Give another name",
            )
        if os.path.isdir(path) or not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            raise PureRegressError(f"{flag} {path} must be a file in a folder that exists")
        taken.append(path)


def _is_same_file(a: str, b: str) -> bool:
    both_exist = os.path.exists(a) and os.path.exists(b)
    return os.path.samefile(a, b) if both_exist else os.path.realpath(a) == os.path.realpath(b)
