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
NEVER_SAVES = """
from pureregress import StreamingRegression, bases
model = StreamingRegression(basis=bases.Polynomial(2, center=2048, scale=2048), forgetting=0.99)
for i in range(400):
    x = i * 1237 % 4096
    model.learn_one(x, 0.02 * x - 20 + i % 7 / 50)
    if i > 8:
        print(model.predict_one(3000), model.predict_sd(3000))
"""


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
        (folder / "never_saves.py").write_text(NEVER_SAVES, encoding="utf-8")
        for runtime, script, path, size, step in (
            ("micropython-float32", SCRIPTS / "textbook_ridge.py", package, 48, 1),
            ("micropython-float32", SCRIPTS / "small_heap.py", folder, 72, 2),
            ("micropython-float32", folder / "never_saves.py", folder, 80, 1),
            ("micropython-float32", SCRIPTS / "whole_node.py", folder, 100, 1),
            ("micropython-float32", folder / "docs_node.py", folder, 100, 1),
        ):
            # A fragmented heap can fail where a smaller one works, so try each size from the top.
            least = size + step
            while run(runtime, script, least - step, path):
                least -= step
            print(f"{runtime} {script.name}: every heap from {least} to {size} KB works")
        print(run("micropython-float32", SCRIPTS / "node_speed.py", 1024, folder), end="")
