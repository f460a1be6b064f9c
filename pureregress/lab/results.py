"""The result of one task of the marking, and the explanation of an exception."""

import re
from collections.abc import Iterator
from traceback import walk_tb
from typing import NamedTuple

from .beginner_errors import advice
from .steps import STUDENT

RAISED = "It raised"


class Mark(NamedTuple):
    """The result of a task, with an explanation unless it is right."""

    status: str  # "right", "wrong", "not yet written", or "running" while there is no result.
    output: str = ""
    lines: tuple[int, ...] = ()  # The student's lines that led to an error, the innermost first.
    missing: str = ""  # A name that the task needed, and that the file did not define.


Marks = Iterator[tuple[str, Mark]]  # Each with the name of its task.


def failure(context: str, error: BaseException) -> Mark:
    """The mark for an exception. Of the traceback, it keeps only the student's lines."""
    frames = walk_tb(error.__traceback__)
    lines = tuple(line for frame, line in frames if frame.f_code.co_filename == STUDENT)
    text = f"{RAISED} {type(error).__name__}: {error!s:.300}".removesuffix(": ")
    if isinstance(error, ImportError) and error.path:  # That may be in our temporary folder.
        text = text.replace(f" ({error.path})", "")
    if isinstance(error, (EOFError, SystemExit)):
        text = "It called input() or exit(), which code that is being marked cannot use."
    name = re.search(r"'(\w+)'", str(error)) if isinstance(error, NameError) else None
    output = f"{advice(error)}{context}\n{text}".strip()
    return Mark("wrong", output, lines[::-1], name[1] if name else "")
