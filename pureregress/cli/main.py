"""The entry point. A user's mistake exits with 2, a short message and no traceback."""

from __future__ import annotations

import io
import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from typing import Any

from ..errors import PureRegressError, PureRegressWarning
from ..file_output import replacing
from ..progress import discard, note
from .advice import in_flags
from .output_files import check_outputs
from .parser import parse


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return the exit status."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before we began.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)  # An exact fraction may have thousands of digits.
    options = parse(sys.argv[1:] if arguments is None else arguments)
    status = 0
    try:
        with warnings.catch_warnings():
            _say_warnings_once()
            status = _run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        discard(sys.stdout)  # Whoever read the output has had enough.
    except KeyboardInterrupt:
        return 130
    except PureRegressError as error:
        note(in_flags(error), "error")
        return 2
    except OSError as error:
        note(f"{error.filename}: {error.strerror}" if error.filename else str(error), "error")
        return 2
    return status


def _run(options: Namespace) -> int:
    """Run the command from the module of its name. With --out, what it prints goes to that file."""
    command = import_module(f".{options.command}", __package__)
    check_outputs(vars(options))
    if getattr(options, "out_file", None) is None:
        return command.run(options) or 0
    with replacing(options.out_file) as file, redirect_stdout(file):
        return command.run(options) or 0


def _say_warnings_once() -> None:
    """A fit and its summary, or each block of predictions, would repeat the same warning."""
    said: set[Any] = set()

    def show(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
        subject = str(message) if category is PureRegressWarning else category
        if subject not in said:
            said.add(subject)
            note(
                in_flags(message) if isinstance(message, PureRegressWarning) else str(message),
                "warning",
            )

    warnings.simplefilter("always", PureRegressWarning)
    warnings.showwarning = show
