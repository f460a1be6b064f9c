"""The time and memory of `pureregress fit` on long files. It needs Linux, and no peers.

Run `python -m tests.benchmarks.big_file`.
"""

import resource
import subprocess
import sys
import tempfile
from random import Random
from time import perf_counter

if __name__ == "__main__":
    random = Random(0)
    print("| rows of 10 columns | time | peak memory |\n|---|---|---|")
    for rows in (100_000, 1_000_000):
        with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
            print(*"abcdefghiy", sep=",", file=file)
            for _ in range(rows):
                print(",".join(f"{random.gauss(0, 1):.6f}" for _ in range(10)), file=file)
            file.flush()
            started = perf_counter()
            subprocess.check_output([sys.executable, "-m", "pureregress", "fit", file.name])
            seconds = perf_counter() - started
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"| {rows:,} | {seconds:.1f} s | {peak:.0f} MB |")
