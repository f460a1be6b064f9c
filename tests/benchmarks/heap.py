"""The smallest heap in which MicroPython streams 5,000 rows of 4 features, and bundles' sizes.

Run `python -m tests.benchmarks.heap` with `micropython` and `micropython-float32` on PATH.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from pureregress.embed.bundle import write_board_package, write_file

SCRIPT = Path(__file__).parent.parent / "runtimes" / "scripts" / "small_heap.py"


def works(runtime, kilobytes, folder):
    command = [runtime, "-X", f"heapsize={kilobytes}K", SCRIPT]
    done = subprocess.run(command, env={**os.environ, "MICROPYPATH": folder}, capture_output=True)
    return done.returncode == 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        files = list(write_board_package(Path(folder)).rglob("*.py"))
        print(
            f"board package: {len(files)} files, {sum(f.stat().st_size for f in files) // 1024} KB"
        )
        write_file(Path(folder, "one.py"))
        print(f"one file: {Path(folder, 'one.py').stat().st_size // 1024} KB")
        for runtime, step in (("micropython-float32", 2), ("micropython", 4)):
            size = 64 * step
            while works(runtime, size - step, folder):  # A fragmented heap can fail, then work.
                size -= step
            print(f"{runtime}: every heap from {size} KB up works")
