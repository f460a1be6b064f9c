"""How soon the playground redraws after a slider moves, with 30 points, in real Chromium.

Run `python -m tests.benchmarks.playground`, with puppeteer-core and pyodide on NODE_PATH. The aims
are 50 ms when served, and 150 ms under Pyodide. Each slider visits nine places, in five
interleaved rounds. "Best" takes each place's best round, which leaves out a busy machine's pauses.
"""

import json
import subprocess
import tempfile
from pathlib import Path
from statistics import median

from pureregress.playground.local_server import Server
from pureregress.playground.static_site import write_site
from tests.playground.hosting import WebHost, browser_command, node_package, running


def timed(server):
    with running(server) as address:
        command = [*browser_command("time_sliders.cjs", "chromium"), address]
        return json.loads(subprocess.check_output(command, timeout=900))


def figures(rounds):
    best = list(map(min, zip(*rounds)))
    return f"{median(best):.0f} | {max(best):.0f} | {median(sum(rounds, [])):.0f}"


def main():
    with tempfile.TemporaryDirectory() as folder:
        write_site(Path(folder), node_package("pyodide"))
        served, static = timed(Server(0)), timed(WebHost(folder))
    print(
        f"The start takes {served.pop('start')} ms served, {static.pop('start')} ms in Pyodide.\n"
    )
    columns = "best, median | best, slowest place | all, median"
    print(f"| slider, ms | served: {columns} | Pyodide: {columns} |\n" + "|---" * 7 + "|")
    for name in served:
        print(f"| {name} | {figures(served[name])} | {figures(static[name])} |")


if __name__ == "__main__":
    main()
