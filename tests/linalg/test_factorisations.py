import math
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from pureregress import Matrix, PureRegressError, linalg
from tests.support import PEERS, assert_close, hard_problem, true_weights

GIVEN = PEERS["operations"]
shapes = pytest.mark.parametrize(
    "case", PEERS["factorisations"].values(), ids=PEERS["factorisations"]
)


def assert_orthonormal(Q):
    assert_close(Q.T @ Q, Matrix.identity(Q.shape[1]))


@shapes
def test_lu_is_triangular_and_multiplies_back(case):
    P, L, U = linalg.lu(Matrix(case["A"]))
    assert_close(P @ L @ U, case["A"])
    assert all(L[i, i] == 1 and not any(L[i][i + 1 :]) and not any(U[i][:i]) for i in range(len(U)))


@shapes
def test_qr_matches_numpy(case):
    Q, R = linalg.qr(Matrix(case["A"]))
    assert_orthonormal(Q)
    assert_close(Q @ R, case["A"])
    assert_close(R, case["R"])
    assert_close(Q[:, : case["rank"]], [row[: case["rank"]] for row in case["Q"]])


@shapes
def test_svd_pinv_and_cond_match_numpy(case):
    A = Matrix(case["A"])
    U, s, Vt = linalg.svd(A)
    assert_orthonormal(U)
    assert_orthonormal(Vt.T)
    assert_close(s, case["s"])
    assert_close(U @ Matrix.diagonal(s) @ Vt, A)
    assert_close(linalg.pinv(A), case["pinv"])
    assert linalg.cond(A) == pytest.approx(case["cond"] or math.inf, rel=1e-12)


def test_cholesky_and_eigh_match_numpy():
    A = Matrix(GIVEN["spd"])
    assert_close(linalg.cholesky(A), GIVEN["cholesky"])
    values, vectors = linalg.eigh(A)
    assert_close(values, GIVEN["eigenvalues"])
    cosines = vectors.T @ Matrix(GIVEN["eigenvectors"])
    assert_close([list(map(abs, row)) for row in cosines], Matrix.identity(5))


def test_the_wrong_kind_of_matrix_is_refused():
    with pytest.raises(PureRegressError, match="positive definite"):
        linalg.cholesky(Matrix([[1, 2], [2, 1]]))
    with pytest.raises(PureRegressError, match="symmetric"):
        linalg.eigh(Matrix([[1, 2], [3, 4]]))


@shapes
def test_full_matrices_makes_both_factors_square(case):
    A = Matrix(case["A"])
    U, s, Vt = linalg.svd(A, full_matrices=True)
    assert (U.shape, Vt.shape) == ((len(A), len(A)), (len(A.T), len(A.T)))
    assert_orthonormal(U)
    assert_orthonormal(Vt)
    assert_close(U[:, : len(s)] @ Matrix.diagonal(s) @ Vt[: len(s)], A)


def test_lstsq_is_right_on_hard_problems():
    random = Random(0)
    for _ in range(40):
        X, y = hard_problem(random, scale_digits=6)
        want = list(map(float, true_weights(X, y, intercept=False)[1:]))
        assert_close(linalg.lstsq(X, y), want, 1e-9)


@pytest.mark.parametrize("unit", [1, 0.1, Fraction(1, 3), Decimal("0.1")])
def test_lstsq_takes_the_shortest_solution_of_dependent_columns(unit):
    x = linalg.lstsq([[unit, 2 * unit], [3 * unit, 6 * unit]], [5 * unit, 15 * unit])
    assert type(x[0]) is type(unit / 1)
    assert_close(list(map(float, x)), [1, 2])
    assert_close(list(map(float, linalg.lstsq([[unit, 2 * unit]], [5 * unit]))), [1, 2])


def test_lstsq_gives_exactly_zero_for_a_b_that_no_column_reaches():
    assert linalg.lstsq([[0.1], [0.1]], [0.7, -0.7]).tolist() == [0]
    assert linalg.lstsq([[0, 0]], [1]).tolist() == [0, 0]


def test_solve_on_a_tall_matrix_points_to_lstsq():
    with pytest.raises(PureRegressError, match="linalg.lstsq"):
        Matrix([[1], [2]]).solve([1, 2])


def test_cholesky_of_whole_numbers_gives_the_nearest_floats():
    L = Matrix([[3, 0, 0], [10**8, 1, 0], [7, 0, 5]])
    assert linalg.cholesky(L @ L.T) == L
    assert linalg.cholesky([[2, 1], [1, 2]]).tolist() == [[2**0.5, 0], [0.5**0.5, 1.5**0.5]]
