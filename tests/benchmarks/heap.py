"""What the bundles cost in flash and in heap, and what a reading costs in time.

Run `python -m tests.benchmarks.heap` with `micropython` and `micropython-float32` on PATH.
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from pureregress.bundling.write_bundles import write_board_package, write_file

SCRIPTS = Path(__file__).parent.parent / "runtimes" / "scripts"


def node_in_the_docs():
    page = (SCRIPTS.parents[2] / "docs" / "embedding.md").read_text(encoding="utf-8")
    return re.findall(r"(?ms)^```python\n(.*?)^```", page)[0]


def run(runtime, script, kilobytes, path):
    """Return what a script prints, or None if it fails. The docs' node is also restarted."""
    with tempfile.TemporaryDirectory() as folder:
        command = [runtime, "-X", f"heapsize={kilobytes}K", script, folder]
        environment = {**os.environ, "MICROPYPATH": str(path)}
        for _ in range(2 if script.name == "docs_node.py" else 1):
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
            if done.returncode:
                return None
        return done.stdout.decode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        package = write_board_package(folder)
        sizes = [file.stat().st_size for file in package.iterdir()]
        blocks = sum(-(-size // 4096) for size in sizes)
        print(f"board package: {len(sizes)} files, {sum(sizes) // 1024} KB, {4 * blocks} in blocks")
        write_file(folder / "one.py")
        print(f"one file: {(folder / 'one.py').stat().st_size // 1024} KB")
        (folder / "docs_node.py").write_text(node_in_the_docs(), encoding="utf-8")
        for runtime, script, path, size, step in (
            ("micropython-float32", SCRIPTS / "textbook_ridge.py", package, 48, 1),
            ("micropython-float32", SCRIPTS / "small_heap.py", folder, 80, 2),
            ("micropython", SCRIPTS / "small_heap.py", folder, 120, 4),
            ("micropython-float32", SCRIPTS / "whole_node.py", folder, 96, 1),
            ("micropython-float32", folder / "docs_node.py", folder, 96, 1),
        ):
            # A fragmented heap can fail where a smaller one works, so try each size from the top.
            while run(runtime, script, size, path):
                size -= step
            print(f"{runtime} {script.name}: every heap from {size + step} KB up works")
        print(run("micropython-float32", SCRIPTS / "node_speed.py", 1024, folder), end="")
