"""What the bundles cost in flash and in heap, and what a reading costs in time.

Run `python -m tests.benchmarks.heap` with `micropython` and `micropython-float32` on PATH.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from pureregress.bundling.write_bundles import write_board_package, write_file

SCRIPTS = Path(__file__).parent.parent / "runtimes" / "scripts"


def run(runtime, script, kilobytes, folder):
    command = [runtime, "-X", f"heapsize={kilobytes}K", SCRIPTS / script, folder]
    environment = {**os.environ, "MICROPYPATH": folder}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sizes = [file.stat().st_size for file in write_board_package(Path(folder)).iterdir()]
        blocks = sum(-(-size // 4096) for size in sizes)
        print(f"board package: {len(sizes)} files, {sum(sizes) // 1024} KB, {4 * blocks} in blocks")
        write_file(Path(folder, "one.py"))
        print(f"one file: {Path(folder, 'one.py').stat().st_size // 1024} KB")
        for runtime, script, size, step in (
            ("micropython-float32", "small_heap.py", 80, 2),
            ("micropython", "small_heap.py", 120, 4),
            ("micropython-float32", "whole_node.py", 100, 2),
        ):
            # A fragmented heap can fail, and a smaller one then work.
            while not run(runtime, script, size - step, folder).returncode:
                size -= step
            print(f"{runtime} {script}: every heap from {size} KB up works")
        print(run("micropython-float32", "node_speed.py", 1024, folder).stdout, end="")
