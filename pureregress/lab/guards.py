"""Keep careless code from harming the machine that marks it.

Python announces each file that it opens, each socket and each new process to an audit hook, which
can refuse. Code that means harm has ways around that, such as ctypes.
"""

import os
import sys
from typing import Any, NoReturn

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
CHANGES = {  # The events that change files, and how many of their first arguments are paths.
    "os.chflags": 1,
    "os.chmod": 1,
    "os.chown": 1,
    "os.link": 2,
    "os.mkdir": 1,
    "os.remove": 1,
    "os.removexattr": 1,
    "os.rename": 2,
    "os.rmdir": 1,
    "os.setxattr": 1,
    "os.symlink": 2,
    "os.truncate": 1,
    "os.utime": 1,
    "sqlite3.connect": 1,
    "_winapi.CopyFile2": 2,
}
PROCESSES = {
    "os.exec",
    "os.fork",
    "os.forkpty",
    "os.kill",
    "os.killpg",
    "os.posix_spawn",
    "os.spawn",
    "os.startfile",
    "os.system",
    "subprocess.Popen",
    "_winapi.CreateProcess",
}


def confine(folder: str) -> None:
    """From now on, refuse writes outside the `folder`, sockets and new processes."""
    inside = os.path.join(os.path.realpath(folder), "")

    def require_inside(path: Any) -> None:
        if isinstance(path, int) or os.fsdecode(path) == os.devnull:  # An int is an open file.
            return
        if not os.path.join(os.path.realpath(os.fsdecode(path)), "").startswith(inside):
            _refuse("change files outside its own temporary folder")

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            path, mode, flags = arguments  # `open` gives a mode, and `os.open` only flags.
            is_writing = set(mode) & set("wax+") if mode else flags & WRITING
            # Files can be changed through an open folder, by names that do not show where they are.
            if is_writing or os.path.isdir(path):
                require_inside(path)
        elif event in CHANGES:
            for path in arguments[: CHANGES[event]]:
                require_inside(path)
        elif event in PROCESSES:
            _refuse_process()
        elif event.startswith("socket.") and event != "socket.gethostname":
            _refuse("use the network")

    if os.name == "posix":  # multiprocessing starts a process by this function, with no event.
        vars(__import__("_posixsubprocess"))["fork_exec"] = _refuse_process
    sys.addaudithook(audit)


def _refuse_process(*_: object) -> NoReturn:
    _refuse("start or stop other programs")


def _refuse(action: str) -> NoReturn:
    raise PermissionError(f"code that is being marked may not {action}")
