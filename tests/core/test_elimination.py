"""Gauss-Jordan elimination. A test that takes `library` holds both core/ and textbook.py."""

from fractions import Fraction
from random import Random

import pytest

from pureregress import Matrix, SingularMatrixError, Vector
from pureregress.core.gauss_jordan import gauss_jordan
from pureregress.core.pivoting import PartialPivoting
from tests.core.libraries import both_libraries, rows_of
from tests.support import PEERS, assert_close, solve_exactly

A = Matrix([[2, 1, -1], [4, -3, 2], [1, 5, 7]])


@both_libraries
def test_the_inverse_matches_numpy(library):
    want = [  # np.linalg.inv(A)
        [0.27927927927927926, 0.1081081081081081, 0.00900900900900901],
        [0.23423423423423423, -0.13513513513513514, 0.07207207207207207],
        [-0.2072072072072072, 0.08108108108108109, 0.09009009009009009],
    ]
    assert_close(rows_of(library.Matrix(A).inverse()), want)
    assert_close(A.solve(Matrix.identity(3)), want)


@both_libraries
@pytest.mark.parametrize("corner", [0, 1e-20])
def test_a_zero_or_tiny_pivot_is_swapped_away(library, corner):
    inverse = library.Matrix([[corner, 1], [-1, 1]]).inverse()
    assert_close(rows_of(inverse), [[1, -1], [1, 0]])  # np.linalg.inv([[corner, 1], [-1, 1]])


@both_libraries
def test_a_singular_matrix_has_no_inverse(library):
    with pytest.raises(ValueError, match="singular"):
        library.Matrix([[1, 2], [2, 4]]).inverse()


def test_a_solution_and_a_determinant_match_numpy():
    want = [0.5225225225225226, 0.1801801801801802, 0.2252252252252252]
    assert_close(A.solve(Vector([1, 2, 3])), want)  # np.linalg.solve(A, [1, 2, 3])
    assert_close((A / 10).det(), -0.111)  # np.linalg.det(np.array(A) / 10)


def test_forward_elimination_leaves_a_triangle_and_tells_its_multipliers():
    rows = [[2, 1], [6, 8]]
    steps = list(gauss_jordan(rows, 2, lambda top, column: top, below_only=True))
    assert (steps, rows) == ([("subtract", 1, 0, 3)], [[2, 1], [0, 5]])


@pytest.mark.parametrize("big", [1e6, 1e20])  # Only the second fails the quick accuracy check.
def test_a_pivot_is_large_for_its_row_and_not_only_large(big):
    rows = [[2.1, 2.3 * big], [1.3, 0.7]]
    b = [2.3 * big, 2.0]
    want = list(map(float, solve_exactly(rows, b)))
    assert_close(Matrix(rows).solve(b), want, 1e-15)
    assert_close(Matrix([[*row, c] for row, c in zip(rows, b)]).rref()[:, 2], want, 1e-15)


@pytest.mark.parametrize("case", PEERS["factorisations"].values())
def test_rank_matches_numpy(case):
    assert Matrix(case["A"]).rank() == case["rank"]


@both_libraries
def test_fractions_are_solved_exactly(library):
    random = Random(0)
    for _ in range(30):
        n = random.randint(1, 5)
        rows = [[Fraction(random.randint(1, 99), 7) for _ in range(n + 1)] for _ in range(n)]
        A, b = [row[1:] for row in rows], [row[0] for row in rows]
        x = library.Matrix(A).inverse() @ library.Vector(b)
        assert list(x) == Matrix(A).solve(b).tolist() == solve_exactly(A, b)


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


def test_rounding_error_in_place_of_a_zero_pivot_is_singular():
    A = Matrix([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])
    with pytest.raises(SingularMatrixError, match="column 2") as error:
        A.inverse()
    assert (error.value.column, A.det()) == (2, 0)
    assert_close(A.rref(), [[1, 0, -1], [0, 1, 2], [0, 0, 0]])


@both_libraries
def test_a_tiny_identity_has_an_inverse(library):
    inverse = (1e-20 * library.Matrix.identity(2)).inverse()
    assert_close(rows_of(inverse), [[1e20, 0], [0, 1e20]])


def test_a_determinant_does_not_overflow_on_the_way():
    assert Matrix.diagonal([1e200, 1e200, 1e-200, 1e-200]).det() == pytest.approx(1)


def test_elimination_leaves_an_exact_zero_where_rounding_would_not():
    rows = [[49.0, 1.0], [1.0, 1.0]]
    assert 1 - 1 / 49 * 49 != 0
    list(gauss_jordan(rows, 2, lambda top, column: top, below_only=True))
    assert rows[1][0] == 0


def test_a_rows_scale_moves_with_it_when_rows_are_swapped():
    rows = [[1.0, 10.0, 1000.0], [0.0, 1.0, 2.0], [1.0, 0.0, 1.0]]
    steps = gauss_jordan(rows, 3, PartialPivoting(rows, 3).choose, below_only=True)
    # After the first swap, 10 is small for the old first row, so the 1 above it stays the pivot.
    assert [step[1:3] for step in steps if step[0] == "swap"] == [(0, 2)]
