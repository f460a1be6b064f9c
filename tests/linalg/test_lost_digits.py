import math
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from pureregress import LinearRegression, Matrix, PrecisionWarning, solvers
from tests.support import caught, flat, solve_exactly


def hilbert(n):
    return [[1 / (i + j + 1) for j in range(n)] for i in range(n)]


def true_determinant(A):
    """By Cramer's rule, the last entry of the inverse is the leading minor over the determinant."""
    last = [0] * (len(A) - 1) + [1]
    return true_determinant([row[:-1] for row in A[:-1]]) / solve_exactly(A, last)[-1] if A else 1


def true_inverse(A):
    return list(zip(*[solve_exactly(A, unit) for unit in Matrix.identity(len(A)).tolist()]))


def error_of(got, want):
    got, want = flat(got), flat(want)
    return max(abs(Fraction(a) - b) for a, b in zip(got, want)) / max(map(abs, want))


def nearly_singular(random):
    """The last row is nearly a mix of the others. Rows and columns are in units of their own."""
    n, closeness = random.randint(2, 5), 10 ** -random.uniform(0, 15)
    rows = [[random.gauss(0, 1) for _ in range(n)] for _ in range(n - 1)]
    rows.append([sum(column) + closeness * random.gauss(0, 1) for column in zip(*rows)])
    down, across = ([10 ** random.uniform(-20, 20) for _ in range(n)] for _ in range(2))
    A = [[a * r * c for a, c in zip(row, across)] for row, r in zip(rows, down)]
    return A, [random.gauss(0, 1) * r for r in down]


@pytest.mark.parametrize("use", [Matrix.inverse, Matrix.det, lambda A: A.solve([1] * len(A))])
def test_a_hilbert_matrix_warns_once_it_is_large(use):
    use(Matrix(hilbert(7)))
    with pytest.warns(PrecisionWarning, match="ill-conditioned.*digits are right.*Matrix.exact"):
        use(Matrix(hilbert(11)))


def test_a_result_warns_if_it_is_wrong_and_not_if_it_is_right():
    random, warned = Random(0), 0
    for _ in range(100):
        A, b = nearly_singular(random)
        if Matrix(A).rank() < len(A):
            continue
        for use, want in [
            (Matrix.inverse, true_inverse(A)),
            (Matrix.det, true_determinant(A)),
            (lambda A, b=b: A.solve(b), solve_exactly(A, b)),
        ]:
            with caught() as found:
                error = error_of(use(Matrix(A)), want)
            assert error > 1e-9 if found else error < 1e-5
            warned += len(found)
    assert 30 < warned < 200


@pytest.mark.parametrize(
    "A",
    [
        [[1, 1], [1, 1 + 2**-40]],
        [[1, 1e20, 0], [0, 1, 1e20], [0, 0, 1]],
        [[1e-300, 0], [0, 1e300]],
        [[1e300, 1.1e300], [0, 1e-30]],
        [[math.comb(i + j, i) for j in range(6)] for i in range(6)],
    ],
)
def test_a_large_condition_number_alone_is_no_warning(A):
    assert error_of(Matrix(A).inverse(), true_inverse(A)) < 1e-12
    assert error_of(Matrix(A).det(), true_determinant(A)) < 1e-12


def test_each_right_side_counts_whatever_its_size():
    A = hilbert(11)
    with pytest.warns(PrecisionWarning):
        Matrix(A).solve(Matrix([[1e30 * 2**70, 0, 1e-30] for _ in A]))


def test_kinds_of_number_may_differ_between_the_sides():
    X = Matrix([[2.0, 0], [0, 4]]).solve(Matrix([[Decimal(1), 0], [Decimal(1), 0]]))
    assert X.tolist() == [[0.5, 0], [0.25, 0]]
    assert Matrix([[Decimal(2)]]).solve([0.5]).tolist() == [0.25]


def test_the_normal_equation_gives_its_own_warning_and_no_other():
    x = [1e6 + i / 7 for i in range(20)]
    with caught() as found:
        LinearRegression(solver=solvers.NormalEquation()).fit(x, [math.sin(v) for v in x])
    assert [str(warning.message).split(":")[0] for warning in found] == [
        "NormalEquation lost precision"
    ]
