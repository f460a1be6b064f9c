"""Saved files on a microcontroller, whose power may fail at any moment.

A save writes the model to `path.spare`, then to `path`, and then removes the spare. So at every
moment one of the two is whole, and a load reads that one.

A desktop would write a new file and rename it. On the FAT file system that is unsafe: a power cut
inside `os.rename` leaves two names for the same blocks. Removing or rewriting either name then
frees the blocks of the other, which are soon given to some third file.
"""

import os
from collections.abc import Iterable
from typing import Callable

NO_SUCH_FILE = 2  # This is `errno.ENOENT`, but not every build has that module.


def write_safely(path: str, pieces: Callable[[], Iterable[str]]) -> None:
    """Write the text of `pieces()`, so that a power cut leaves the old model or the new."""
    spare = path + ".spare"
    existed = _exists(path)
    if file_to_read(path) != spare:  # After a power cut, the spare may be the only whole copy.
        _write(spare, pieces())
    _write(path, pieces())
    os.remove(spare)

    # Release 0.1.0 saved by renaming `path.new`. If a cut left both names, they may share blocks.
    # Then we must never remove that file, so we give it a name that is not loaded.
    if _exists(path + ".new"):
        if not existed:
            os.remove(path + ".new")
        elif not _exists(path + ".unused"):
            os.rename(path + ".new", path + ".unused")


def file_to_read(path: str) -> str:
    """The file that holds the model: `path`, unless a save was cut short."""
    if _is_whole(path + ".spare") and not _is_whole(path):
        return path + ".spare"
    if not _exists(path) and _exists(path + ".new"):  # Release 0.1.0 left it.
        return path + ".new"
    return path


def _write(path: str, pieces: Iterable[str]) -> None:
    _create(path)
    with open(path, "w") as file:
        for piece in pieces:
            file.write(piece)
        file.write("\n")


def _create(path: str) -> None:
    """Make sure that the file exists, and can be found.

    On FAT, a power cut while a folder grows can leave a gap in its list of files. A long name does
    not fit in the gap, and is put after it, where no search looks. Files with short names fill the
    gap, and it stays closed when they are removed.
    """
    open(path, "a").close()
    folder = path[: path.rfind("/") + 1]
    fillers = []
    number = 0
    while not _exists(path):
        number += 1
        filler = f"{folder}GAP{number}"
        if not _exists(filler):
            open(filler, "a").close()
            fillers.append(filler)
    for filler in fillers:
        os.remove(filler)


def _is_whole(path: str) -> bool:
    """Whether a saved file was written to its end. Only its last brace starts a line."""
    if not _exists(path):
        return False
    with open(path, "rb") as file:
        file.seek(max(os.stat(path)[6] - 8, 0))  # Entry 6 is the size.
        return file.read(8).rstrip().endswith(b"\n}")


def _exists(path: str) -> bool:
    """Whether there is such a file. A failure to read the flash is raised, not taken for a no."""
    try:
        os.stat(path)
    except OSError as error:
        if error.errno != NO_SUCH_FILE:
            raise
        return False
    return True
