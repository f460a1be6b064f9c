"""What the tests share: fixtures, comparisons, and an independent solver in Fractions."""

import csv
import json
import math
import os
import shutil
import warnings
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared" / "data"


def fixture(name):
    return json.loads((ROOT / "tests" / "fixtures" / f"{name}.json").read_text(encoding="utf-8"))


PEERS = fixture("peers")
DATA = PEERS["regression"]


def shared(path):
    """A file of the reference data that we may not redistribute."""
    if not (SHARED / path).exists():
        pytest.skip(f"the reference data ../shared/data/{path} is absent")
    return SHARED / path


def absent(what):
    """Skip for want of an optional program. In CI, everything must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def program(name):
    return shutil.which(name) or absent(name)


def nist(name, number=float):
    """X, y and the certified values of one of NIST's data sets."""
    with shared(f"nist/{name}.csv").open() as file:
        rows = [[number(cell) for cell in row] for row in list(csv.reader(file))[1:]]
    certified = json.loads(shared("nist/certified.json").read_text())[name]
    return [row[1:] for row in rows], [row[0] for row in rows], certified


NIST = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley"]
NIST += [f"Wampler{i}" for i in range(1, 6)]


def digits(got, certified):
    """NIST's log relative error: how many digits are right, up to the 15 that are certified."""
    if not math.isfinite(got):
        return 0
    want = Fraction(certified)
    error = abs(Fraction(got) - want) / (abs(want) or 1)
    return max(min(-math.log10(error), 15), 0) if error else 15


def flat(values):
    return [x for v in values for x in flat(v)] if hasattr(values, "__len__") else [values]


def assert_close(got, want, tolerance=1e-12):
    """Within `tolerance` of the largest expected value."""
    got, want = flat(got), flat(want)
    assert got == pytest.approx(want, rel=0, abs=tolerance * max(map(abs, want), default=0))


def weights_of(model):
    return [model.intercept_, *model.coef_]


@contextmanager
def caught():
    """The warnings that a block gives, as a list."""
    with warnings.catch_warnings(record=True) as found:
        warnings.simplefilter("always")
        yield found


def solve_exactly(A, b):
    """Plain Gaussian elimination in Fractions, sharing no code with the package."""
    rows = [[Fraction(v) for v in [*row, rhs]] for row, rhs in zip(A, b)]
    for k in range(len(rows)):
        pivot = rows.pop(next(i for i in range(k, len(rows)) if rows[i][k]))
        pivot = [v / pivot[k] for v in pivot]
        rows = [[v - row[k] * p for v, p in zip(row, pivot)] for row in rows]
        rows.insert(k, pivot)
    return [row[-1] for row in rows]


def true_weights(X, y, s=None, alpha=0, intercept=True):
    """The intercept and the slopes, as Fractions."""
    rows = [[1] * intercept + [Fraction(v) for v in row] for row in X]
    s, size = [Fraction(v) for v in s or [1] * len(y)], len(rows[0])
    gram = [
        [sum(w * row[i] * row[j] for w, row in zip(s, rows)) for j in range(size)]
        for i in range(size)
    ]
    for j in range(intercept, size):
        gram[j][j] += Fraction(alpha)
    right = [sum(w * r[i] * Fraction(t) for w, r, t in zip(s, rows, y)) for i in range(size)]
    return [Fraction(0)] * (not intercept) + solve_exactly(gram, right)


def hard_problem(random, offset_digits=9, scale_digits=30, closeness_digits=7):
    """Full-rank X and y with large offsets, mixed units and nearly parallel columns."""
    n, p = random.randint(8, 20), random.randint(1, 4)
    base = [random.gauss(0, 1) for _ in range(n)]
    columns, y = [], [random.gauss(0, 1) for _ in range(n)]
    for _ in range(p):
        own = 10 ** -random.uniform(0, closeness_digits) if random.random() < 0.5 else 1
        offset = own * 10 ** random.uniform(0, offset_digits) if random.random() < 0.5 else 0
        scale, slope = 10 ** random.uniform(-scale_digits, scale_digits), random.gauss(0, 3)
        column = [b + own * random.gauss(0, 1) for b in base]
        y = [target + slope * v for target, v in zip(y, column)]
        columns.append([(v + offset) * scale for v in column])
    scale = 10 ** random.uniform(-scale_digits, scale_digits)
    return [list(row) for row in zip(*columns)], [target * scale for target in y]
