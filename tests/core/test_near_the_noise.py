"""Answers that rounding once spoiled without a word."""

import itertools
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from pureregress import Matrix, PureRegressError, Vector, linalg
from tests.support import assert_close, caught


def less_identity(P):
    return Matrix(P).T - Matrix.identity(len(P))


def test_a_markov_chain_has_its_steady_state():
    (x,) = less_identity([[0.96, 0.04], [0.03, 0.97]]).null_space()
    assert_close(x, [3 / 4, 1])


@pytest.mark.parametrize("unit, quiet_at_least", [(100, 900), (1000, 600), (10000, 0)])
def test_a_chains_rank_is_right_or_comes_with_a_warning(unit, quiet_at_least):
    quiet = 0
    for a, b in itertools.product(range(1, 31), repeat=2):
        P = [[(unit - a) / unit, a / unit], [b / unit, (unit - b) / unit]]
        with caught() as found:
            rank = less_identity(P).rank()
        assert rank == 1 or "Matrix.exact" in str(found[0].message)
        quiet += not found
    assert quiet >= quiet_at_least


def test_ordinary_matrices_have_their_rank_without_a_warning():
    random = Random(0)
    for n in (2, 5, 20):
        A = Matrix([[random.gauss(0, 1) for _ in range(n)] for _ in range(n)])
        assert (A.rank(), (A[:, 1:] @ A[1:]).rank()) == (n, n - 1)
    assert (1e-20 * Matrix.identity(3)).rank() == 3
    assert Matrix([[1 / (i + j + 1) for j in range(8)] for i in range(8)]).rank() == 8


TIMES = Matrix([[1, 1700000000 + 60 * i] for i in range(10)])


def test_pinv_keeps_every_column_that_the_rank_counts():
    y = Vector([20 + 0.6 * i for i in range(10)])
    assert (linalg.pinv(TIMES) @ y)[1] == pytest.approx(0.01, rel=1e-6)
    assert_close(linalg.pinv(TIMES.T).T, linalg.pinv(TIMES), 1e-7)


def test_rcond_drops_the_small_singular_values():
    assert_close(linalg.pinv([[4, 0], [0, 0.001]], rcond=0.01), [[0.25, 0], [0, 0]])
    with pytest.raises(PureRegressError, match="rcond is negative"):
        linalg.pinv(TIMES, rcond=-1)


def by_permutations(A):
    total = 0
    for order in itertools.permutations(range(len(A))):
        term = (-1) ** sum(a > b for a, b in itertools.combinations(order, 2))
        for row, j in zip(A, order):
            term *= row[j]
        total += term
    return total


@pytest.mark.parametrize("kind", [int, float])
def test_the_determinant_of_whole_numbers_is_whole(kind):
    random = Random(0)
    for _ in range(100):
        n, size = random.randint(1, 5), random.choice([1, 9, 10**6])
        A = [[random.randint(-size, size) for _ in range(n)] for _ in range(n)]
        det = Matrix([list(map(kind, row)) for row in A]).det()
        assert type(det) is float and det == float(by_permutations(A))
    assert Matrix([[10**9 + 1, 10**9], [10**9, 10**9 - 1]]).det() == -1


def test_a_large_matrix_with_a_small_whole_determinant():
    n = 40  # The second differences, whose determinant is n + 1.
    assert (
        Matrix([[{0: 2, 1: -1}.get(abs(i - j), 0) for j in range(n)] for i in range(n)]).det() == 41
    )


@pytest.mark.parametrize("kind", [int, float, Fraction, Decimal])
def test_cholesky_refuses_every_singular_matrix(kind):
    random = Random(0)
    singular = [Matrix([[884, 356, 864], [356, 152, 276], [864, 276, 1444]])]
    for n in [3, 4, 6] * 60:
        B = Matrix([[random.randint(-30, 30) for _ in range(n - 1)] for _ in range(n)])
        singular.append(B @ B.T)
    for A in singular:
        with pytest.raises(PureRegressError, match="positive definite"):
            linalg.cholesky([list(map(kind, row)) for row in A])
