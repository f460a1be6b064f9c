"""The lasso, a large plot and error bands, each over the time of its twin.

Run `python -m tests.benchmarks.lasso_and_plots`. Times are CPU times, the best of interleaved
rounds. It exits with 1 if a ratio is past its limit.
"""

import math
import sys
from random import Random
from time import process_time

from pureregress import KernelRidge, Lasso, Ridge, bases, datasets, kernels, plot, posterior


def best_times(*works, rounds=7):
    best = [math.inf] * len(works)
    for _ in range(rounds):
        for k, work in enumerate(works):
            started = process_time()
            work()
            best[k] = min(best[k], process_time() - started)
    return best


def noisy_wave(rows):
    random = Random(0)
    x = [random.random() for _ in range(rows)]
    return x, [math.sin(6 * value) + random.gauss(0, 0.2) for value in x]


def races():
    """The name, the work, its twin, and the most that their ratio may be."""
    X, target = datasets.diabetes()
    yield (
        "Lasso(0.1) on the diabetes data, over Ridge",
        lambda: Lasso(0.1).fit(X, target),
        lambda: Ridge(0.1).fit(X, target),
        5,
    )
    x, y = noisy_wave(50_000)
    model = Ridge().fit(x, y)
    yield (
        "plot.fit of 50,000 points, over plot.residuals",
        lambda: plot.fit(model, x, y),
        lambda: plot.residuals(model, x, y),
        3,
    )


def band_time(model):
    """A posterior of 30 rows, and its band at 200 points."""
    (x, y), grid = noisy_wave(30), [k / 200 for k in range(200)]
    model.fit(x, y)
    return best_times(lambda: posterior(model, x, y).mean_interval(grid))[0]


def main():
    missed = False
    for name, work, twin, most in races():
        ours, theirs = best_times(work, twin)
        print(f"{name}: {ours / theirs:.1f} (at most {most}; {ours * 1e3:.1f} ms)")
        missed |= ours > most * theirs
    for name, model in {
        "degree 9": Ridge(0.01, basis=bases.Polynomial(9)),
        "12 Gaussians": Ridge(0.01, basis=bases.Gaussian([k / 11 for k in range(12)], 0.1)),
        "RBF kernel": KernelRidge(0.01, kernel=kernels.RBF(10)),
    }.items():
        print(f"a band from 30 rows, at 200 points, {name}: {band_time(model) * 1e3:.1f} ms")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
