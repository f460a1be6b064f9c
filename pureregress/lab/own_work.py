"""Notice when a step leaves its work to the textbook, a library's solver or another file."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType, ModuleType

from .steps import FUNCTIONS

INSTALLED = tuple(os.path.join(folder, "") for folder in sys.path)  # Before a student adds to it.
SOLVERS = re.compile(r"(numpy\.(linalg|polynomial)|scipy|sklearn|statsmodels|sympy|mpmath)\b")


@contextmanager
def borrowed_calls(student: ModuleType) -> Iterator[list[str]]:
    """Collect the names of the modules in which the `student` calls what a step may not use."""
    names: list[str] = []
    own = vars(student)

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        if frame.f_globals is not own and frame.f_back and frame.f_back.f_globals is own:
            module = frame.f_globals.get("__name__", "")
            if _is_borrowed(module, frame.f_code.co_name, frame.f_code.co_filename):
                names.append(module.partition("._")[0])  # The rest is private to a library.

    sys.settrace(on_call)
    try:
        yield names
    finally:
        sys.settrace(None)


@cache
def _is_borrowed(module: str, function: str, file: str) -> bool:
    if module == "pureregress.textbook":
        return function in FUNCTIONS  # The rest of that file was given to the student.
    if SOLVERS.match(module):
        return function not in ("norm", "_norm_dispatcher")  # The length of a vector is no step.
    return not file.startswith(("<", *INSTALLED))
