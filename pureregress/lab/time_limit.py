"""End the process when the student's code takes too long.

The limit is on CPU time, so a busy machine costs no marks. Time spent in imports does not count.
"""

import faulthandler
import os
import sys
import threading
import time
from traceback import walk_stack
from typing import BinaryIO

TICK = 0.05  # Seconds between two looks at the clocks.
WAITING_SECONDS = 20  # Code that sleeps uses no CPU time. It gets this much more by the wall clock.
IMPORT_SECONDS = 300


class TimeLimit:
    """A thread that watches the clocks. Before it ends the process, it writes where the code was.

    Args:
        stack: The open file for that traceback.
    """

    def __init__(self, stack: BinaryIO) -> None:
        self.stack = stack
        self.student = threading.get_ident()
        self.restart(IMPORT_SECONDS)
        threading.Thread(target=self._watch, daemon=True).start()

    def restart(self, seconds: float) -> None:
        """Allow this many `seconds` of CPU time from now."""
        self.left = {"cpu": seconds, "wall": seconds + WAITING_SECONDS, "imports": IMPORT_SECONDS}

    def _watch(self) -> None:
        while min(self.left.values()) > 0:
            left = self.left  # If the limit is restarted meanwhile, the new one is not charged.
            # One long operation, such as 9**9**9, stops this thread too, but not this timer.
            patience = left["imports" if self._is_importing() else "wall"]
            faulthandler.dump_traceback_later(patience, exit=True, file=self.stack)
            cpu = time.process_time()
            wall = time.monotonic()
            time.sleep(TICK)
            if self._is_importing():
                left["imports"] -= time.monotonic() - wall
            else:
                left["cpu"] -= time.process_time() - cpu
                left["wall"] -= time.monotonic() - wall
        faulthandler.dump_traceback(self.stack)
        os._exit(1)

    def _is_importing(self) -> bool:
        frames = walk_stack(sys._current_frames()[self.student])
        return any("importlib._bootstrap" in frame.f_code.co_filename for frame, _ in frames)
