"""Notice when a step leaves its work to the textbook, a library's solver or another file."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from itertools import takewhile
from traceback import walk_stack
from types import FrameType, ModuleType

from .steps import FUNCTIONS

INSTALLED = tuple(os.path.join(folder, "") for folder in sys.path)  # Before a student adds to it.
LIBRARIES = re.compile(r"(numpy\.polynomial|scipy|sklearn|statsmodels|sympy|mpmath)\b")
SOLVERS = {"inv", "pinv", "solve", "lstsq", "tensorinv", "tensorsolve"}  # Those of numpy.linalg,
SOLVERS |= {"cholesky", "qr", "svd", "eig", "eigh"}  # and its factorisations.
# These only describe a matrix, as a check of an input may, so they do no step's work.
MEASURES = {"norm", "matrix_norm", "det", "slogdet", "matrix_rank", "cond", "svdvals"}


@contextmanager
def borrowed_calls(student: ModuleType) -> Iterator[list[str]]:
    """Collect the names of the modules in which the `student` calls what a step may not use."""
    names: list[str] = []
    own = vars(student)

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        if frame.f_code.co_name in SOLVERS and _solves_with_numpy(frame, own):
            names.append("numpy.linalg")
        elif frame.f_globals is not own and frame.f_back and frame.f_back.f_globals is own:
            module = frame.f_globals.get("__name__", "")
            if _is_borrowed(module, frame.f_code.co_name, frame.f_code.co_filename):
                names.append(module.partition("._")[0])  # The rest is private to a library.

    sys.settrace(on_call)
    try:
        yield names
    finally:
        sys.settrace(None)


def _solves_with_numpy(frame: FrameType, own: dict[str, object]) -> bool:
    """Whether this call solves for the student, however it was reached, as by `np.matrix(A).I`."""
    if not frame.f_globals.get("__name__", "").startswith("numpy.linalg"):
        return False
    callers = takewhile(lambda f: f.f_globals is not own, (f for f, _ in walk_stack(frame)))
    # A measure may use a solver, and so may a module while it is imported.
    is_allowed = any(f.f_code.co_name in {*MEASURES, "<module>"} for f in callers)
    return not is_allowed and bool(frame.f_locals.get("compute_uv", True))  # False: as svdvals.


@cache
def _is_borrowed(module: str, function: str, file: str) -> bool:
    if module == "pureregress.textbook":
        return function in FUNCTIONS  # The rest of that file was given to the student.
    if LIBRARIES.match(module):
        return function not in MEASURES
    return not file.startswith(("<", *INSTALLED))
