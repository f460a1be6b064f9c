"""Our speed against other packages, as ratios in one interleaved run.

Run `python -m tests.benchmarks.speed` with the `peers` extra installed. Words after it choose
the tables: versus, small, compiled, start, awkward, growth. Every timing is the whole public
call, from plain lists, and is the best of its rounds.
"""

import compileall
import math
import operator
import platform
import subprocess
import sys
import tracemalloc
from importlib.metadata import version
from random import Random
from time import perf_counter

import larzmatrix
import matrixa
import mpmath
import numpy as np
from sklearn import kernel_ridge, linear_model

import pureregress as pr

random = Random(0)


def table(rows, width):
    return [[random.gauss(0, 1) for _ in range(width)] for _ in range(rows)]


def data(rows, width):
    X = table(rows, width)
    return X, [sum(row) + random.gauss(0, 1) for row in X]


def race(entrants, agree=True, seconds=3):
    """The best time of each, taking turns. All must give the first one's answer."""
    best, started, rounds = dict.fromkeys(entrants, math.inf), perf_counter(), 0
    while rounds < 3 or perf_counter() - started < seconds:
        answers = []
        for name, run in entrants.items():
            before = perf_counter()
            answers.append(run())
            best[name] = min(best[name], perf_counter() - before)
        if agree and not rounds:
            first, *others = (np.array(answer, dtype=float).ravel() for answer in answers)
            assert all(np.allclose(other, first, 0, 1e-7 * abs(first).max()) for other in others)
        rounds += 1
    return best


def peak(run):
    tracemalloc.start()
    run()
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{size / 1e6:.2f} MB"


def line(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    line(*cells)
    print("|" + "---|" * len(cells))


def rounded(value, digits):
    return f"{float(f'{value:.{digits}g}'):g}"


def ms(seconds):
    return f"{rounded(seconds * 1000, 3)} ms"


def least_squares(X, y):
    def ours():
        model = pr.LinearRegression().fit(X, y)
        return [model.intercept_, *model.coef_]

    def design():
        return [[1.0, *row] for row in X]

    def with_matrixa():
        A = matrixa.Matrix(design())
        At = A.transpose()
        return (At @ A).solve(At @ matrixa.Matrix([[t] for t in y])).data

    def with_larzmatrix():
        A = larzmatrix.Matrix(design())
        At = A.transpose()
        return (At * A).solve((At * larzmatrix.Matrix([[t] for t in y])).col(0))

    def with_mpmath():
        A = mpmath.matrix(design())
        return list(mpmath.lu_solve(A.T * A, A.T * mpmath.matrix(y)))

    def with_sklearn():
        model = linear_model.LinearRegression().fit(X, y)
        return [model.intercept_, *model.coef_]

    def with_numpy():
        return np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), y, rcond=None)[0]

    found = {"ours": ours, "matrixa": with_matrixa, "larzmatrix": with_larzmatrix}
    found |= {"mpmath": with_mpmath} if len(X) < 500 else {}
    return found | {"numpy": with_numpy, "scikit-learn": with_sklearn}


def kernel(X, y):
    """The pure-Python peers and numpy are given K + αI, and only solve."""
    A = [[math.exp(-0.1 * math.dist(x, z) ** 2) + (x is z) for z in X] for x in X]
    theirs = kernel_ridge.KernelRidge(1, kernel="rbf", gamma=0.1)
    return {
        "ours": lambda: pr.KernelRidge(1, kernel=pr.kernels.RBF(0.1)).fit(X, y).dual_coef_,
        "matrixa": lambda: matrixa.Matrix(A).solve(matrixa.Matrix([[t] for t in y])).data,
        "larzmatrix": lambda: larzmatrix.Matrix(A).solve(y),
        "numpy": lambda: np.linalg.solve(A, y),
        "scikit-learn": lambda: theirs.fit(X, y).dual_coef_,
    }


def product(A, B):
    return {
        "ours": lambda: pr.Matrix(A) @ pr.Matrix(B),
        "matrixa": lambda: (matrixa.Matrix(A) @ matrixa.Matrix(B)).data,
        "larzmatrix": lambda: (larzmatrix.Matrix(A) * larzmatrix.Matrix(B)).rows,
        "mpmath": lambda: (mpmath.matrix(A) * mpmath.matrix(B)).tolist(),
        "numpy": lambda: np.array(A) @ np.array(B),
    }


def inverse(A):
    return {
        "ours": lambda: pr.Matrix(A).inverse(),
        "matrixa": lambda: matrixa.Matrix(A).inverse().data,
        "larzmatrix": lambda: larzmatrix.Matrix(A).inverse().rows,
        "numpy": lambda: np.linalg.inv(A),
    }


def versus():
    peers = ["matrixa", "larzmatrix", "mpmath", "numpy", "scikit-learn"]
    heading("work", "our time", "our peak", *peers)
    for work, entrants in {
        "least squares, 442 × 10": least_squares(*data(442, 10)),
        "least squares, 10,000 × 20": least_squares(*data(10000, 20)),
        "least squares, 2,000 × 100": least_squares(*data(2000, 100)),
        "RBF kernel ridge, 300 rows": kernel(*data(300, 5)),
        "multiply, 100 × 100": product(table(100, 100), table(100, 100)),
        "inverse, 100 × 100": inverse(table(100, 100)),
    }.items():
        best = race(entrants)
        ratios = [f"{rounded(best[p] / best['ours'], 2)}×" if p in best else "" for p in peers]
        line(work, ms(best["ours"]), peak(entrants["ours"]), *ratios)


def repeated(run, times):
    """Work too small to time once."""
    return lambda: [run() for _ in range(times)][0]


def solution(A, b):
    return {
        "ours": lambda: pr.Matrix(A).solve(b),
        "matrixa": lambda: matrixa.Matrix(A).solve(matrixa.Matrix([[t] for t in b])).data,
        "larzmatrix": lambda: larzmatrix.Matrix(A).solve(b),
    }


def determinant(A):
    return {
        "ours": lambda: pr.Matrix(A).det(),
        "matrixa": lambda: matrixa.Matrix(A).determinant(),
        "larzmatrix": lambda: larzmatrix.Matrix(A).determinant(),
    }


def normal_equation(X, y):
    def ours():
        model = pr.LinearRegression(solver=pr.solvers.NormalEquation()).fit(X, y)
        return [model.intercept_, *model.coef_]

    def formula(Matrix, times):
        Phi = Matrix([[1.0, *row] for row in X])
        PhiT = Phi.transpose()
        return times(times(PhiT, Phi).inverse(), times(PhiT, Matrix([[t] for t in y])))

    return {
        "ours": ours,
        "matrixa": lambda: formula(matrixa.Matrix, operator.matmul).data,
        "larzmatrix": lambda: formula(larzmatrix.Matrix, operator.mul).rows,
    }


def descent(X, y, rate=0.05, size=64, epochs=30):
    def by_hand():
        rows, order, losses = [[1.0, *row] for row in X], list(range(len(X))), []
        w, shuffle = [0.0] * len(rows[0]), Random(0).shuffle
        for _ in range(epochs):
            shuffle(order)
            for start in range(0, len(order), size):
                batch = order[start : start + size]
                errors = [sum(a * x for a, x in zip(w, rows[i])) - y[i] for i in batch]
                slopes = [sum(e * rows[i][j] for e, i in zip(errors, batch)) for j in range(len(w))]
                w = [a - rate * slope / len(batch) for a, slope in zip(w, slopes)]
            squares = ((sum(a * x for a, x in zip(w, row)) - t) ** 2 for row, t in zip(rows, y))
            losses.append(sum(squares) / (2 * len(y)))

    model = pr.LinearRegression(solver=pr.solvers.GradientDescent(rate, size, epochs))
    return {"ours": lambda: model.fit(X, y), "a loop by hand": by_hand}


def prediction(model, X):
    W, b = model.coef_.tolist(), model.intercept_
    return {
        "ours": lambda: model.predict(X),
        "a comprehension": lambda: [b + sum(w * x for w, x in zip(W, row)) for row in X],
    }


def small():
    X, y = data(442, 10)
    model, A = pr.LinearRegression().fit(X, y), table(100, 100)
    heading("work", "our time", "the faster other", "ratio")
    for work, times, entrants in [
        ("inverse, 3 × 3", 20, inverse(table(3, 3))),
        ("multiply, 3 × 3", 20, product(table(3, 3), table(3, 3))),
        ("solve, 100 × 100", 1, solution(A, y[:100])),
        ("det, 100 × 100", 1, determinant(A)),
        ("`NormalEquation`, 442 × 10", 1, normal_equation(X, y)),
        ("descent, 442 × 10, batches of 64, 30 epochs", 1, descent(X, y)),
        ("predict 442 rows of 10", 1, prediction(model, X)),
        ("predict one row", 100, prediction(model, X[:1])),
    ]:
        pure = {n: repeated(f, times) for n, f in entrants.items() if n not in ("numpy", "mpmath")}
        best = race(pure, agree="descent" not in work, seconds=2)  # The shuffles differ.
        ours = best.pop("ours")
        other = min(best, key=best.get)
        line(work, ms(ours / times), other, f"{best[other] / ours:.2f}×")


def compiled():
    heading("least squares", "our time", "numpy", "scikit-learn")
    for rows, width in [(10, 1), (100, 3), (1000, 10), (30000, 10)]:
        entrants = least_squares(*data(rows, width))
        best = race({name: entrants[name] for name in ("ours", "numpy", "scikit-learn")}, seconds=1)
        line(f"{rows:,} × {width}", *map(ms, best.values()))


def start():
    compileall.compile_dir(pr.__path__[0], quiet=1)  # As pip has done for the others.
    read = "rows = [[float(v) for v in line.split(',')] for line in list(open(path))[1:]]; "
    read = f"path = {pr.__path__[0] + '/datasets/diabetes.csv'!r}; {read}"
    read += "X, y = [r[:10] for r in rows], [r[10] for r in rows]; "
    fits = {
        "ours": "import pureregress; b = pureregress.LinearRegression().fit(X, y).intercept_",
        "numpy": "import numpy; b = numpy.linalg.lstsq([[1] + x for x in X], y, rcond=None)[0][0]",
        "scikit-learn": "from sklearn.linear_model import LinearRegression; "
        "b = LinearRegression().fit(X, y).intercept_",
    }
    commands = {
        name: [sys.executable, "-c", f"{read}{fit}; print(b)"] for name, fit in fits.items()
    }
    best = race(
        {name: lambda c=c: float(subprocess.check_output(c)) for name, c in commands.items()},
        seconds=10,
    )
    heading("work", "our time", "numpy", "scikit-learn")
    ratios = [f"{best[peer] / best['ours']:.3g}×" for peer in ("numpy", "scikit-learn")]
    line("a whole process that imports, and fits the diabetes data", ms(best["ours"]), *ratios)


def awkward():
    def fit(X, y, basis=None):
        return lambda: pr.LinearRegression(basis=basis).fit(X, y)

    x, (X, y) = [random.uniform(0, 37) for _ in range(2000)], data(2000, 100)
    tails = pr.bases.Gaussian([37 * k / 19 for k in range(20)])
    heading("awkward data", "time, against ordinary data of its shape")
    for work, hard, easy in [
        (
            "Gaussian basis with tails to 1e-300, 2,000 × 20",
            fit(x, y, tails),
            fit(table(2000, 20), y),
        ),
        (
            "one dependent column, 2,000 × 100",
            fit([[*r[1:], r[1] + r[2]] for r in X], y),
            fit(X, y),
        ),
    ]:
        best = race({"hard": hard, "easy": easy}, agree=False)
        line(work, f"{best['hard'] / best['easy']:.1f}×")


def growth():
    X, y = data(100000, 10)

    def batch(rows):
        return lambda part=(X[:rows], y[:rows]): pr.LinearRegression().fit(*part)

    def stream(rows):
        def run():
            model = pr.StreamingRegression()
            for i in range(0, rows, 1000):
                model.partial_fit(X[i : i + 1000], y[i : i + 1000])
            return model.coef_

        return run

    heading("from 10,000 to 100,000 rows of 10", "time", "peak before", "peak after")
    for work, make in {"fit": batch, "partial_fit, 1,000 rows at a time": stream}.items():
        runs = {"few": make(10000), "many": make(100000)}
        best = race(runs, agree=False)
        line(work, f"{best['many'] / best['few']:.1f}×", *map(peak, runs.values()))


if __name__ == "__main__":
    import warnings

    warnings.simplefilter("ignore", pr.RankWarning)
    warnings.simplefilter("ignore", pr.ConvergenceWarning)
    names = ["matrixa", "larzmatrix", "mpmath", "numpy", "scikit-learn"]
    print(f"Python {platform.python_version()};", ", ".join(f"{n} {version(n)}" for n in names))
    for part in (versus, small, compiled, start, awkward, growth):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
