"""Writing a file so that a failure leaves the earlier one whole."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """Write the text as UTF-8. If that fails, an earlier file at `path` is left whole."""
    with replacing(path) as file:
        file.write(text)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """Open a temporary file beside `path`, and rename it to `path` once it is fully written."""
    if os.path.exists(path) and not os.path.isfile(path):  # A device or a pipe has no earlier text.
        with open(path, "w", encoding="utf-8") as file:
            yield file
        return
    target = os.path.realpath(path)
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        if os.path.exists(target):  # A rename would replace a read-only file.
            open(target, "ab").close()
        with open(draft, "x", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(target):
            os.chmod(draft, os.stat(target).st_mode)
        os.replace(draft, target)
    except OSError as error:
        if error.filename not in (None, draft, target):  # The caller failed on another file.
            raise
        raise type(error)(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)
