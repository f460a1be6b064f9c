"""exactfit.py: its speed against LinearRegression, its time against width, and its heaps.

Run `python -m tests.benchmarks.exactfit` with `micropython-float32` on PATH. A time is the least
CPU time of interleaved rounds.
"""

import shutil
import subprocess
import tempfile
import timeit
from functools import partial
from pathlib import Path
from random import Random
from time import process_time

from pureregress import LinearRegression, exactfit

SCRIPTS = Path(__file__).parent.parent / "runtimes" / "scripts"
random = Random(0)


def race(calls, number, rounds):
    """The seconds that each call takes."""
    times = [
        [timeit.timeit(call, timer=process_time, number=number) / number for call in calls]
        for _ in range(rounds)
    ]
    return list(map(min, zip(*times)))


def normal(count):
    return [random.gauss(0, 1) for _ in range(count)]


def library(X, y):
    return LinearRegression().fit(X, y).coef_


def a_line():
    x = normal(10)
    y = normal(10)
    calls = [
        partial(library, x, y),
        lambda: exactfit.polyfit(x, y, 1).weights(),
        partial(exactfit.lstsq, [[1, v] for v in x], y),
    ]
    slow, *ours = race(calls, number=50, rounds=60)
    for name, seconds in zip(["polyfit", "lstsq"], ours):
        print(f"10 points, {name}: {seconds * 1e6:.0f} µs, {slow / seconds:.1f} times as fast")


def widths():
    print(
        "| columns, of 100 rows | lstsq, 12-bit ints | lstsq, floats | LinearRegression, floats |"
    )
    for width in 2, 5, 10, 20, 30, 40:
        X = [normal(width - 1) for _ in range(100)]
        y = normal(100)
        counts = [[random.randrange(4096) for _ in range(width + 1)] for _ in y]
        calls = [
            partial(exactfit.lstsq, [row[1:] for row in counts], [row[0] for row in counts]),
            partial(exactfit.lstsq, [[1, *row] for row in X], y),
            partial(library, X, y),
        ]
        cells = [f"{seconds * 1000:.3g} ms" for seconds in race(calls, number=1, rounds=3)]
        print("|", " | ".join([str(width), *cells]), "|")


def runs_and_restarts(script, kilobytes):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(exactfit.__file__, folder)
        shutil.copy(SCRIPTS / script, Path(folder, "main.py"))
        command = ["micropython-float32", "-X", f"heapsize={kilobytes}K", "main.py"]
        runs = (subprocess.run(command, cwd=folder, capture_output=True) for _ in range(2))
        return all(done.returncode == 0 for done in runs)


def heaps():
    for script in "exactfit_node.py", "exactfit_magnetometer.py":
        # A fragmented heap can fail where a smaller one works, so try each size from the top.
        least = 65
        while runs_and_restarts(script, least - 1):
            least -= 1
        print(f"{script}: every heap from {least} to 64 KB works")


if __name__ == "__main__":
    a_line()
    widths()
    heaps()
