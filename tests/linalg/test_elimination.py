from fractions import Fraction
from random import Random

import pytest

from pureregress import Matrix, SingularMatrixError, Vector
from tests.support import PEERS, assert_close, solve_exactly

GIVEN = PEERS["operations"]


def test_elimination_matches_numpy():
    A = Matrix(GIVEN["A"])
    assert_close(A.inverse(), GIVEN["inverse"])
    assert_close(A.solve(Vector(GIVEN["v"])), GIVEN["solve"])
    assert_close(A.solve(Matrix(GIVEN["B"])), GIVEN["solve_many"])
    assert_close(A.det(), GIVEN["det"])


@pytest.mark.parametrize("case", PEERS["factorisations"].values())
def test_rank_matches_numpy(case):
    assert Matrix(case["A"]).rank() == case["rank"]


def test_fractions_are_solved_exactly():
    random = Random(0)
    for _ in range(30):
        n = random.randint(1, 5)
        rows = [[Fraction(random.randint(1, 99), 7) for _ in range(n + 1)] for _ in range(n)]
        A, b = [row[1:] for row in rows], [row[0] for row in rows]
        assert Matrix(A).solve(b).tolist() == solve_exactly(A, b)


def test_the_rank_is_the_same_in_any_units():
    random = Random(1)

    def scales(n):
        return Matrix.diagonal([10 ** random.uniform(-20, 20) for _ in range(n)])

    for _ in range(300):
        m, n, inner = (random.randint(1, 6) for _ in range(3))
        left = Matrix([[random.randint(-5, 5) for _ in range(inner)] for _ in range(m)])
        A = left @ Matrix([[random.randint(-5, 5) for _ in range(n)] for _ in range(inner)])
        exact = Matrix.exact(A)
        assert all(not any(exact @ x) for x in exact.null_space())
        assert (scales(m) @ A @ scales(n)).rank() == n - len(exact.null_space())


def test_a_crumb_in_place_of_a_zero_pivot_is_singular():
    A = Matrix([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])
    with pytest.raises(SingularMatrixError, match="column 2") as error:
        A.inverse()
    assert (error.value.column, A.det()) == (2, 0)
    assert_close(A.rref(), [[1, 0, -1], [0, 1, 2], [0, 0, 0]])


def test_a_tiny_identity_is_regular():
    assert_close((1e-20 * Matrix.identity(3)).inverse(), 1e20 * Matrix.identity(3))


def test_a_determinant_does_not_overflow_on_the_way():
    assert Matrix.diagonal([1e200, 1e200, 1e-200, 1e-200]).det() == pytest.approx(1)
