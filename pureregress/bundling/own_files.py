"""Write generated files, but touch only those that we wrote and the user has not changed.

A checksum tells which files those are. A file that stands alone ends with its own checksum, and is
said to be sealed. A folder's checksums are in a record, which is a sealed file in that folder.
Release 0.1.0 kept no checksums, so released_files.txt is the record of what it wrote.
"""

import hashlib
import pkgutil
from contextlib import ExitStack, suppress
from pathlib import Path

from ..errors import PureRegressError
from ..file_output import replacing, write_atomically

SEAL = "# Checksum of the lines above: "
Record = set[tuple[str, str]]  # Pairs of a checksum and a path within the folder.


def write_own_file(path: Path, text: str) -> None:
    """Write a sealed file.

    Raises:
        PureRegressError: If that would replace a file that is the user's.
    """
    _require_ours(path, {checksum for checksum, _ in _released("module")})
    write_atomically(path, _sealed(text))


def write_own_folder(folder: Path, kind: str, files: dict[str, bytes]) -> None:
    """Write files into a folder, and remove our earlier ones that are no longer needed.

    Args:
        folder: Where to write. The user's files there are left alone.
        kind: "board" or "site". Each kind has its own record, so they can share a folder.
        files: The content of each file, by its path within the folder.

    Raises:
        PureRegressError: If that would replace a file that is the user's. Nothing is written.
    """
    record = folder / f".pureregress-{kind}"
    _require_ours(record, set())
    recorded = _entries(record.read_text(encoding="utf-8")) if record.exists() else set()
    ours = {
        (checksum, name)
        for checksum, name in recorded | _released(kind)
        if _holds(folder / name, checksum)
    }
    wanted = {(_checksum(content), name) for name, content in files.items()}
    to_write = {
        (checksum, name) for checksum, name in wanted if not _holds(folder / name, checksum)
    }
    for _, name in sorted(to_write):
        _require_ours(folder / name, {checksum for checksum, other in ours if other == name})

    # The old and the new files are both recorded first, so an interrupted run can be run again.
    folder.mkdir(parents=True, exist_ok=True)
    _write_record(record, ours | to_write)
    _write_all(folder, {name: files[name] for _, name in to_write})
    for name in {name for _, name in ours} - set(files):
        _remove(folder, name)
    _write_record(record, (ours & wanted) | to_write)


def _require_ours(path: Path, checksums: set[str]) -> None:
    """Refuse unless the path is free, or its file is sealed or has one of these checksums."""
    for parent in path.parents:
        if parent.exists() and not parent.is_dir():
            raise PureRegressError(f"{parent} is not a folder", "Move it, or write somewhere else")
    if not path.exists():
        return
    if path.is_file() and (_is_sealed(path) or _checksum(path.read_bytes()) in checksums):
        return
    raise PureRegressError(
        f"{path} would be overwritten, but pureregress did not write it, or it was changed since",
        "Move or delete it, or choose another folder or name. Nothing was written",
    )


def _checksum(content: bytes) -> str:
    """A short hash. It ignores Windows line ends, which git may put in by itself."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _holds(path: Path, checksum: str) -> bool:
    return path.is_file() and _checksum(path.read_bytes()) == checksum


def _sealed(text: str) -> str:
    return text + SEAL + _checksum(text.encode()) + "\n"


def _is_sealed(path: Path) -> bool:
    above, seal, checksum = path.read_bytes().rpartition(SEAL.encode())
    return bool(seal) and checksum.strip() == _checksum(above).encode()


def _entries(text: str) -> Record:
    """Read a record's lines. A path that leads out of the folder is not one that we wrote."""
    lines = [line.partition(" ") for line in text.splitlines() if not line.startswith("#")]
    return {
        (checksum, name)
        for checksum, _, name in lines
        if not Path(name).anchor and ".." not in Path(name).parts
    }


def _released(kind: str) -> Record:
    """What release 0.1.0 wrote. In its record, each path starts with the kind."""
    text = (pkgutil.get_data(__package__, "released_files.txt") or b"").decode()
    return {
        (checksum, name.removeprefix(kind + "/"))
        for checksum, name in _entries(text)
        if name.startswith(kind + "/")
    }


def _write_record(path: Path, record: Record) -> None:
    lines = ["# The files that pureregress wrote here. It replaces or removes only these.\n"]
    lines += [f"{checksum} {name}\n" for checksum, name in sorted(record, key=lambda e: e[::-1])]
    write_atomically(path, _sealed("".join(lines)))


def _write_all(folder: Path, files: dict[str, bytes]) -> None:
    """Put no file in its place until all are written, so that a full disk changes none."""
    with ExitStack() as drafts:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            draft = drafts.enter_context(replacing(folder / name))
            draft.buffer.write(content)
            draft.flush()


def _remove(folder: Path, name: str) -> None:
    """Remove a file, and the subfolders that this leaves empty."""
    (folder / name).unlink()
    with suppress(OSError):  # `rmdir` refuses a folder that still holds something.
        for parent in list(Path(name).parents)[:-1]:
            (folder / parent).rmdir()
