import math

import pytest

from pureregress import Matrix, PureRegressError, linalg
from tests.support import PEERS, assert_close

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
