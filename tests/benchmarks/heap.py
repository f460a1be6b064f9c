"""What the bundles cost in flash and in heap, and what a reading costs in time.

Run `python -m tests.benchmarks.heap` with `micropython-float32` on PATH.
To measure only some programs, name them: `python -m tests.benchmarks.heap docs_node dict_rows`.
"""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

from pureregress.bundling.write_bundles import write_board_package, write_file

SCRIPTS = Path(__file__).parent.parent / "runtimes" / "scripts"
RUNTIME = "micropython-float32"
# Each is a file of SCRIPTS, except for the node, which is read from docs/embedding.md.
PROGRAMS = [
    "exactfit_node",
    "textbook_ridge",
    "small_heap",
    "never_saves",
    "docs_node",
    "whole_node",
]
PROGRAMS += ["dict_rows", "eight_features", "three_inputs"]
LARGEST = 256  # KB
MARGIN = 10  # KB


def node_in_the_docs():
    page = (SCRIPTS.parents[2] / "docs" / "embedding.md").read_text(encoding="utf-8")
    programs = re.findall(r"(?ms)^```python\n(.*?)^```", page)
    return next(text for text in programs if "StreamingRegression" in text)


def run(script, kilobytes, path):
    """Return what a script prints, or None if it fails. The docs' node is also restarted."""
    with tempfile.TemporaryDirectory() as folder:
        command = [RUNTIME, "-X", f"heapsize={kilobytes}K", script, folder]
        environment = {**os.environ, "MICROPYPATH": str(path)}
        for _ in range(2 if script.name == "docs_node.py" else 1):
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
            if done.returncode:
                return None
        return done.stdout.decode()


def least_heap(script, path):
    """The smallest heap in KB that works, as does each of the next MARGIN sizes."""
    if run(script, LARGEST, path) is None:
        raise SystemExit(f"{script.name} fails even in {LARGEST} KB")
    fails, works = 0, LARGEST
    while works - fails > 1:
        middle = (fails + works) // 2
        if run(script, middle, path) is None:
            fails = middle
        else:
            works = middle
    size = works
    while size < works + MARGIN:  # A fragmented heap can fail where a smaller one works.
        size += 1
        if run(script, size, path) is None:
            works = size + 1
    return works


def print_sizes(package):
    sizes = [file.stat().st_size for file in package.iterdir()]
    blocks = sum(-(-size // 4096) for size in sizes)
    print(f"board package: {len(sizes)} files, {sum(sizes) // 1024} KB, {4 * blocks} KB in blocks")
    write_file(package.parent / "one.py")
    print(f"one file: {(package.parent / 'one.py').stat().st_size // 1024} KB")


def main():
    everything = ["sizes", *PROGRAMS, "speed"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="any of " + ", ".join(everything))
    names = parser.parse_args().names or everything
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        package = write_board_package(folder)
        (folder / "docs_node.py").write_text(node_in_the_docs(), encoding="utf-8")
        for name in names:
            if name == "sizes":
                print_sizes(package)
            elif name == "speed":
                print(run(SCRIPTS / "node_speed.py", 1024, folder), end="")
            else:
                script = (folder if name == "docs_node" else SCRIPTS) / f"{name}.py"
                is_alone = "pureregress" not in script.read_text(encoding="utf-8")
                size = least_heap(script, package if is_alone else folder)
                print(f"{name}: {size} KB", flush=True)


if __name__ == "__main__":
    main()
