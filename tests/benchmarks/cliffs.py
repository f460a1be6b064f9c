"""The time on ordinary but awkward data, over the time on its easy twin.

Run `python -m tests.benchmarks.cliffs`. Each time is the processor's, for the whole public call,
and is the best of several interleaved rounds. Rows with no limit are variants of the one above.
"""

import math
import warnings
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

import pureregress as pr
from pureregress.cli.main import main

random = Random(0)
ALPHAS = [10 ** (k / 2 - 3) for k in range(10)]


def data(rows, width):
    X = [[random.gauss(0, 1) for _ in range(width)] for _ in range(rows)]
    return X, [sum(row) + random.gauss(0, 1) for row in X]


def fit(model, *given):
    return partial(model.fit, *given)


def zero_slopes():
    X = [[float(i % 80 == j) for j in range(80)] for i in range(400)]
    hits, floats = [int(random.random() < 0.3) for _ in X], [random.random() for _ in X]
    for work, model, most in [
        ("80 one-hot groups and a 0/1 target", pr.LinearRegression(fit_intercept=False), 3),
        ("the same with an intercept", pr.LinearRegression(), ""),
        ("the same with a penalty", pr.Ridge(0.1, fit_intercept=False), ""),
    ]:
        yield work, "a float target", most, fit(model, X, hits), fit(model, X, floats)
    (X, y), model = data(200, 40), pr.LinearRegression()
    copied = fit(model, X, [row[0] for row in X])
    yield "y is one of 40 columns", "a noisy y", "", copied, fit(model, X, y)


def far_tails():
    x = [random.uniform(0, 27) for _ in range(1000)]
    y = [math.sin(v) + random.gauss(0, 0.1) for v in x]
    basis = pr.bases.Gaussian(range(28), width=0.6)
    model = pr.LinearRegression(basis=basis)
    plain, fitted = fit(model, x, y), pr.LinearRegression(basis=basis).fit(x, y)
    whole, floats = [random.randint(1, 4) for _ in x], [random.uniform(0.1, 9) for _ in x]
    yield "28 narrow Gaussians, weights of 1 to 4", "no weights", 4, fit(model, x, y, whole), plain
    yield "the same with float weights", "no weights", "", fit(model, x, y, floats), plain
    yield "`summarize` on that basis", "the fit", 4, partial(pr.summarize, fitted, x, y), plain
    stream = pr.StreamingRegression(basis=basis)
    yield "a stream on that basis", "the fit", "", lambda: stream.fit(x, y).coef_, plain
    yield choosing("`RidgeCV` on that basis", "", x, y, basis=basis)


def wide():
    X, y = data(40, 260)
    for work, s, most in [
        ("default `Ridge`, 40 × 260", None, 10),
        ("the same with float weights", [random.uniform(0.1, 9) for _ in y], ""),
    ]:
        dual = pr.Ridge(solver=pr.solvers.Dual())
        yield work, "`Dual()`", most, fit(pr.Ridge(), X, y, s), fit(dual, X, y, s)


def checked_answers():
    X, y = data(40, 260)
    far = [[10000 + x for x in row] for row in X]  # Then `Dual`'s quick bound is too large.
    audited = fit(pr.Ridge(1e-9, solver=pr.solvers.Dual()), far, y)
    yield (
        "`Dual()` with its exact check, 40 × 260",
        "the default",
        3,
        audited,
        fit(pr.Ridge(1e-9), far, y),
    )
    X, y = data(600, 5)
    kernels = [pr.KernelRidge(kernel=k(0.1)) for k in (pr.kernels.Tanh, pr.kernels.RBF)]
    yield "the tanh kernel, 600 rows", "RBF", 4, *[fit(model, X, y) for model in kernels]
    rows, b = data(100, 100)
    near = rows[:-1] + [[x + random.gauss(0, 1e-10) for x in rows[0]]]
    runs = [partial(pr.Matrix(A).solve, b) for A in (near, rows)]
    yield "an ill-conditioned `solve`, 100 × 100", "a random matrix", "", *runs


def choosing(work, most, *given, basis=None):
    def each():
        return [pr.Ridge(alpha, basis=basis).fit(*given) for alpha in ALPHAS]

    return work, "10 fits", most, fit(pr.RidgeCV(ALPHAS, basis=basis), *given), each


def leave_one_out():
    X, y = data(442, 10)
    yield choosing("`RidgeCV`, 10 alphas, 442 × 10", 2.5, X, y)
    yield choosing("the same with float weights", "", X, y, [random.uniform(0.1, 9) for _ in y])
    for rows, width in [(3000, 2), (300, 40), (40, 260)]:
        yield choosing(f"the same, {rows:,} × {width}", "", *data(rows, width))


def wide_lasso():
    X, y = data(60, 300)
    few = [sum(row[:5]) + random.gauss(0, 0.1) for row in X]
    for work, target in [("`Lasso(1e-4)`, 60 × 300", y), ("the same with 5 true slopes", few)]:
        runs = [fit(pr.Lasso(alpha), X, target) for alpha in (1e-4, 0.1)]
        yield work, "`Lasso(0.1)`", 4, *runs


def command(folder, columns, levels, flags):
    """`pureregress fit` on 2,000 rows. Column g has these levels, k has 10, and x is a number."""
    path, lines = Path(folder, f"{columns}{levels}.csv"), [",".join(columns + "y")]
    for i in range(2000):
        cells = {"g": f"g{i % levels}", "k": f"k{random.randrange(10)}"}
        cells.update(x=f"{random.gauss(5, 2):.3f}", y=f"{random.gauss(0, 1):.3f}")
        lines.append(",".join(cells[name] for name in columns + "y"))
    path.write_text("\n".join(lines))

    def run():
        with redirect_stdout(StringIO()):
            assert not main(["fit", str(path), *flags])

    return run


def many_levels():
    with TemporaryDirectory() as folder:
        for work, most, columns, *flags in [
            ("`fit`, a text column of 500 levels", 20, "g"),
            ("the same after a numeric column", 20, "xg"),
            ("the same before a numeric column", 20, "gx"),
            ("the same with `--alpha 1`", 20, "gx", "--alpha", "1"),
            ("the same with a second text column, of 10 levels", "", "gk"),
        ]:
            yield work, "50 levels", most, *[command(folder, columns, n, flags) for n in (500, 50)]


def best_times(*runs, rounds=5):
    best = [math.inf] * len(runs)
    for _ in range(rounds):
        for i, run in enumerate(runs):
            before = process_time()
            run()
            best[i] = min(best[i], process_time() - before)
    return best


if __name__ == "__main__":
    warnings.simplefilter("ignore", pr.RankWarning)
    print("| work | twin | time | ratio | at most |\n|---|---|---|---|---|")
    warnings.simplefilter("ignore", pr.PrecisionWarning)
    kinds = zero_slopes, far_tails, wide, leave_one_out, wide_lasso, many_levels, checked_answers
    for kind in kinds:
        for work, twin, most, *runs in kind():
            hard, easy = best_times(*runs)
            print(f"| {work} | {twin} | {hard * 1000:.0f} ms | {hard / easy:.1f} | {most} |")
