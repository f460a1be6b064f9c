"""Nearly singular matrices, against Fractions: each answer is right, or else it is refused.

`python -m tests.core.test_nearly_singular 20000` tries that many and prints the counts.
"""

import math
import sys
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from pureregress import Matrix, PureRegressError, linalg
from tests.support import assert_close, caught, flat, solve_exactly

LIMIT = 1e-9


def gaussian(random, rows, width):
    return [[random.gauss(0, 1) for _ in range(width)] for _ in range(rows)]


def low_rank(random, n):
    """A matrix of lower rank, plus a little noise."""
    rank, noise = random.randint(1, n - 1), 10 ** -random.uniform(4, 16)
    A = Matrix(gaussian(random, n, rank)) @ Matrix(gaussian(random, rank, n))
    return (A + noise * Matrix(gaussian(random, n, n))).tolist()


def typed(random, n):
    """Short decimals, in which a row is a sum of others but for one slip."""
    rows = [
        [round(random.uniform(-9, 9), random.randint(0, 1)) for _ in range(n)] for _ in range(n)
    ]
    weights = [random.randint(-2, 2) for _ in range(n - 1)]
    rows[-1] = [round(sum(w * a for w, a in zip(weights, c)), 1) for c in zip(*rows)]
    rows[-1][random.randrange(n)] += 10.0 ** -random.randint(5, 14)
    random.shuffle(rows)
    return rows


def in_odd_units(random, n):
    down, across = ([10 ** random.uniform(-12, 12) for _ in range(n)] for _ in range(2))
    return [[a * r * c for a, c in zip(row, across)] for row, r in zip(low_rank(random, n), down)]


def triangular(random, n):
    """No pivot is small, and yet the matrix is ill-conditioned."""
    size = 10 ** random.uniform(0, 14 / n)
    L = Matrix(
        [[size * random.gauss(0, 1) * (j < i) + (i == j) for j in range(n)] for i in range(n)]
    )
    return (L @ Matrix(gaussian(random, n, n))).tolist()


def true_pivots_and_factor(A):
    """The pivots of elimination in Fractions, and its multipliers, column by column."""
    rows, pivots, columns = [list(map(Fraction, row)) for row in A], [], []
    while rows:
        i = next((i for i, row in enumerate(rows) if row[0]), None)
        if i is None:
            return [0], []
        pivot, *top = rows.pop(i)
        columns.append([0] * len(pivots) + [1] + [row[0] / pivot for row in rows])
        pivots.append((-1) ** i * pivot)
        rows = [[a - row[0] * t / pivot for a, t in zip(row[1:], top)] for row in rows]
    return pivots, columns


def true_cholesky(A):
    pivots, columns = true_pivots_and_factor(A)
    return list(zip(*[[c * math.sqrt(p) for c in column] for p, column in zip(pivots, columns)]))


def true_inverse(A):
    return list(zip(*[solve_exactly(A, unit) for unit in Matrix.identity(len(A)).tolist()]))


def outcomes(A, random):
    """For each operation: its name, whether it warned, and its error or None if it refused."""
    M, b = Matrix(A), [random.gauss(0, 1) * max(map(abs, row)) for row in A]
    c = (M @ Matrix(gaussian(random, len(A), 1)))[:, 0].tolist()  # Its solution is not large.
    G = (M @ M.T).tolist()
    for name, run, truth in [
        ("inverse", M.inverse, lambda: true_inverse(A)),
        ("solve", lambda: M.solve(b), lambda: solve_exactly(A, b)),
        ("solve", lambda: M.solve(c), lambda: solve_exactly(A, c)),
        ("det", M.det, lambda: math.prod(true_pivots_and_factor(A)[0])),
        ("cholesky", lambda: linalg.cholesky(G), lambda: true_cholesky(G)),
    ]:
        try:
            with caught() as found:
                got = flat(run())
        except PureRegressError:
            got = [0]
        if not any(got):  # A determinant of 0 says that the matrix is singular, as the error does.
            yield name, False, None
        else:
            want = flat(truth())
            error = max(abs(Fraction(a) - w) for a, w in zip(got, want)) / max(map(abs, want))
            yield name, bool(found), float(error)


def survey(count):
    random, counts, worst = Random(0), Counter(), Counter()
    for _ in range(count):
        A = random.choice([low_rank, typed, in_odd_units, triangular])(random, random.randint(2, 6))
        for name, warned, error in outcomes(A, random):
            counts[name, "warned" if warned else "singular" if error is None else "quiet"] += 1
            worst[name] = max(worst[name], error or 0)
    return counts, worst


def test_no_nearly_singular_matrix_is_wrong():
    counts, worst = survey(120)
    assert max(worst.values()) < LIMIT
    assert all(counts[name, "quiet"] > 5 for name in worst) and counts["solve", "warned"] > 5


def test_well_conditioned_matrices_are_quiet():
    random = Random(1)
    for n in [1, 2, 3, 5, 8] * 6:
        for _, warned, error in outcomes(gaussian(random, n, n), random):
            assert not warned and error < 1e-9


def test_growth_during_elimination_is_noticed():
    n, random = (
        50,
        Random(0),
    )  # This matrix is well-conditioned, but its last column doubles.
    A = [[0.9 * (i == j) - 0.85 * (j < i) for j in range(n - 1)] + [0.7] for i in range(n)]
    b = [random.random() for _ in A]
    assert_close(Matrix(A).solve(b), list(map(float, solve_exactly(A, b))), LIMIT)


def test_a_determinant_in_extreme_units_is_right_and_quiet():
    A = Matrix([[2e-100, 1e100, 0], [1e-100, 3e100, 1e-200], [0, 1e50, 1]])
    assert A.det() == pytest.approx(5)


def test_rows_so_unequal_that_a_multiplier_underflows_are_solved():
    A = Matrix([[2e200, 1e200], [1e-200, 3e-200]])
    assert A.det() == pytest.approx(5)
    assert A.solve([3e200, 4e-200]).tolist() == pytest.approx([1, 1])


def test_a_solution_that_overflows_is_refused():
    with pytest.raises(PureRegressError, match="overflows"):
        Matrix([[1e-10]]).solve([1e300])


if __name__ == "__main__":
    counts, worst = survey(int(sys.argv[1]))
    print(*sorted(counts.items()), f"worst error: {dict(worst)}", sep="\n")
