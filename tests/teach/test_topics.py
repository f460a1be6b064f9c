"""The expected values are sympy's."""

import math
import re
from fractions import Fraction
from random import Random

import pytest

from pureregress import LinearRegression, Matrix, PureRegressError, Ridge, Vector, solvers, teach
from pureregress.errors import PrecisionWarning
from pureregress.models.linear import LinearModel
from pureregress.teach.reading.matrix_input import read_matrix
from tests.support import assert_close
from tests.teach.test_worked_solutions import replay

REGULAR, SINGULAR = "2 1 -1; -3 -1 2; -2 1 2", "1 2 3; 4 5 6; 7 8 9"
SWAPPED = "0 2 1 3; 1 0 0 2; 4 1 -1 0; 2 2 5 1"
WIDE, TALL = "1 2 0 3; 2 4 1 7; 3 6 1 10", "1 0; 1 1; 1 2"
REPEATED, DEFECTIVE = "2 1 1; 1 2 1; 1 1 2", "5 4 2 1; 0 1 -1 -1; -1 -1 3 0; 1 1 -1 2"


def M(text):
    return Matrix.exact(row.split() for row in text.split(";"))


def vectors(text):
    return list(M(text)) if text else []


def random_matrices(count, square=False):
    random = Random(0)
    for _ in range(count):
        m = random.randint(1, 4)
        n = m if square else random.randint(1, 4)
        yield Matrix.exact(
            [[random.choice([-2, -1, 0, 0, 1, 3]) for _ in range(n)] for _ in range(m)]
        )


@pytest.mark.parametrize(
    "A, L, U",
    [
        (REGULAR, "1 0 0; -3/2 1 0; -1 4 1", "2 1 -1; 0 1/2 1/2; 0 0 -1"),
        (SINGULAR, "1 0 0; 4 1 0; 7 2 1", "1 2 3; 0 -3 -6; 0 0 0"),
        (WIDE, "1 0 0; 2 1 0; 3 1 1", "1 2 0 3; 0 0 1 1; 0 0 0 0"),
        (TALL, "1 0 0; 1 1 0; 1 2 1", "1 0; 0 1; 0 0"),
        (
            SWAPPED,
            "1 0 0 0; 0 1 0 0; 4 1/2 1 0; 2 1 -8/3 1",
            "1 0 0 2; 0 2 1 3; 0 0 -3/2 -19/2; 0 0 0 -94/3",
        ),
    ],
)
def test_lu_swaps_only_at_a_zero(A, L, U):
    P, *factors = teach.explain_lu(A).result
    assert factors == [M(L), M(U)] and P @ M(L) @ M(U) == M(A)


@pytest.mark.parametrize(
    "A, det",
    [(REGULAR, -1), (SINGULAR, 0), (SWAPPED, -94), (DEFECTIVE, 32), ("0 0; 0 0", 0), ("7", 7)],
)
@pytest.mark.parametrize("explain", [teach.explain_det, teach.explain_cofactors])
def test_determinants(explain, A, det):
    assert explain(A).result == det


def test_cofactors_go_along_the_line_with_most_zeros():
    text = str(teach.explain_cofactors("1 2 3; 4 0 6; 7 0 9"))
    assert "Expand along column 2: det A = −2 det M₁₂." in text


@pytest.mark.parametrize(
    "A, bases",
    [
        (SINGULAR, ["1 4 7; 2 5 8", "1 -2 1", "1 0 -1; 0 1 2", "1 -2 1"]),
        (WIDE, ["1 2 3; 0 1 1", "-2 1 0 0; -3 0 -1 1", "1 2 0 3; 0 0 1 1", "-1 -1 1"]),
        (TALL, ["1 1 1; 0 1 2", "", "1 0; 0 1", "1 -2 1"]),
        ("0 0", ["", "1 0; 0 1", "", "1"]),
    ],
)
def test_subspaces(A, bases):
    found = teach.explain_subspaces(A).result
    assert [found.column, found.null, found.row, found.left_null] == list(map(vectors, bases))


@pytest.mark.parametrize(
    "A, p",
    [(TALL, "29/6 7/3 -1/6"), (WIDE, "13/3 -5/3 8/3"), (REGULAR, "6 0 1"), ("0; 0; 0", "0 0 0")],
)
def test_projection(A, p):
    assert teach.explain_projection(A, [6, 0, 1]).result == M(p)[0]


@pytest.mark.parametrize(
    "A, columns",
    [
        (REGULAR, "2 -3 -2; 11/17 -8/17 23/17; 5/42 2/21 -1/42"),
        (WIDE, "1 2 3; -5/14 2/7 -1/14"),
        (TALL, "1 1 1; -1 0 1"),
    ],
)
def test_gram_schmidt(A, columns):
    e = teach.explain_gram_schmidt(A)
    assert e.result == M(columns).T and ("left out" in str(e)) == (A == WIDE)


def test_the_printed_q_and_r_multiply_to_a():
    def value(text):
        code = re.sub(r"√(\d+)", r"sqrt(\1)", re.sub(r"(?<=[\d)])√", "*√", text))
        return float(eval(code.replace("−", "-"), {"sqrt": math.sqrt}))

    for A in random_matrices(40):
        shown = [b["rows"] for b in teach.explain_gram_schmidt(A).data() if b["kind"] == "matrix"]
        if A.rank():
            Q, R = (Matrix([map(value, row) for row in rows]) for rows in shown[1:])
            assert_close(Q @ R, [list(map(float, row)) for row in A])
            assert_close(Q.T @ Q, Matrix.identity(A.rank()))


@pytest.mark.parametrize(
    "A, spaces, words",
    [
        (REPEATED, {1: "-1 1 0; -1 0 1", 4: "1 1 1"}, "−(λ − 1)²(λ − 4)"),
        (DEFECTIVE, {1: "-1 1 0 0", 2: "1 -1 0 1", 4: "1 0 -1 1"}, "not diagonalizable"),
        ([[0.9, 0.2], [0.1, 0.8]], {Fraction(7, 10): "-1 1", 1: "2 1"}, "so A = PDP⁻¹"),
        (SINGULAR, {0: "1 -2 1"}, "(15 ± 3√33)/2"),
        ("1 1; 1 0", {}, "(1 ± √5)/2"),
        ("0 -1; 1 0", {}, "λ = ±i"),
        ("1 -2; 2 1", {}, "λ = 1 ± 2i"),
        ("0 0 2; 1 0 0; 0 1 0", {}, "λ³ − 2 has no rational root"),
    ],
)
def test_eigenvalues(A, spaces, words):
    e = teach.explain_eigen(A)
    assert e.result == [(value, vectors(basis)) for value, basis in spaces.items()]
    assert words in str(e)


def test_every_planted_eigenvalue_is_found_however_large_or_close():
    random = Random(0)
    for P in filter(Matrix.det, random_matrices(80, square=True)):
        base = random.choice([0, 0, 10**30 + 57, Fraction(1, 10**9 + 7)])
        values = [base + Fraction(random.randint(-3, 3), random.choice([1, 1, 2])) for _ in P]
        A = P @ Matrix.diagonal(values) @ P.inverse()
        pairs = [(value, v) for value, basis in teach.explain_eigen(A).result for v in basis]
        assert [value for value, _ in pairs] == sorted(values)
        assert all(A @ v == value * v for value, v in pairs)


@pytest.mark.parametrize("pivoting", ["hand", "largest", "partial"])
def test_every_step_replays(pivoting):
    for A in random_matrices(40):
        b = range(len(A))
        lu = teach.explain_lu(A, pivoting)
        forward = teach.explain_solve(A, b, pivoting, back_substitution=True)
        pages = [lu, forward, teach.explain_subspaces(A), teach.explain_projection(A, b)]
        for e in [*pages, teach.explain_det(A.T @ A)]:
            matrix = e.start
            for step in e.steps:
                assert replay(str(step), matrix) == step.matrix.tolist() and str(step) in str(e)
                matrix = step.matrix
        P, L, U = lu.result
        assert P @ L @ U == A and not any(any(U[i, :i]) for i in range(1, len(U)))
        assert forward.result == teach.explain_solve(A, b).result
        assert all(str(e).splitlines()[-1].lower().count("check") for e in pages)


def test_back_substitution_shows_each_unknown():
    e = teach.explain_solve(REGULAR, [8, -11, -3], back_substitution=True)
    assert e.result == Vector([2, 3, -1]) and len(e.steps) == 3
    assert "Row 1 says 2x₁ + x₂ − x₃ = 8, so 2x₁ = 8 − (3) + (−1), so x₁ = 2." in str(e)
    assert "x₁ = 3 − 2t₁" in str(teach.explain_solve("1 2; 2 4", "3 6", back_substitution=True))
    assert "−2R₁ + R₂" in str(teach.explain_solve("1 2; 2 4", "3 7", back_substitution=True))
    rounded = teach.explain_solve([[0.5, 1], [2, 0.25]], [2.5, 2.5], back_substitution=True)
    assert_close(rounded.result, [1, 2])


def test_rref_takes_a_bar():
    e = teach.explain_rref("1 2 | 3; 2 4 | 7")
    assert e.result == M("1 2 0; 0 0 1") and "[0  0 | 1]" in str(e) and "no solution" in str(e)
    assert str(teach.explain_rref([[1, 2, 3], [2, 4, 7]], bar=2)) == str(e)


def test_scaled_pivoting_says_so_and_largest_is_the_textbooks():
    largest, scaled = (teach.explain_lu("2 100; 1 1", rule) for rule in ("largest", "partial"))
    assert largest.result[2][0, 0] == 2 and "scaled" not in str(largest)
    assert scaled.result[2][0, 0] == 1 and "scaled partial pivoting" in str(scaled)


@pytest.mark.parametrize("solver", [solvers.QR(), solvers.GradientDescent(0.1), solvers.Dual()])
def test_a_worked_fit_says_when_the_model_takes_another_route(solver):
    first = str(teach.explain_fit(Ridge(solver=solver), [0, 1, 2], [0, 1, 1])).splitlines()[0]
    assert "normal equations" in first and type(solver).__name__ in first
    assert "route" not in str(teach.explain_fit(LinearRegression(), [0, 1, 2], [0, 1, 1]))


@pytest.mark.parametrize(
    "explain, arguments, words",
    [
        (teach.explain_cofactors, [Matrix.identity(7)], "MAX_COFACTOR_SIZE"),
        (teach.explain_eigen, [Matrix.identity(11)], "MAX_EIGEN_SIZE"),
        (teach.explain_eigen, ["1e900 1; 1 1"], "MAX_WORKED_DIGITS"),
        (teach.explain_eigen, [TALL], "square"),
        (teach.explain_det, [TALL], "square"),
        (teach.explain_lu, ["1 | 2"], "no bar"),
        (teach.explain_projection, [TALL, [1, 2]], "b has 2"),
        (lambda A: teach.explain_rref(A, bar=2), [TALL], "between two"),
        (read_matrix, ["1 | 2 3; 4 5 | 6"], "same two columns"),
        (read_matrix, ["1,5 2; 3 4"], "ambiguous"),
        (read_matrix, [""], "empty"),
    ],
)
def test_bad_input_is_named(explain, arguments, words):
    with pytest.raises(PureRegressError, match=words):
        explain(*arguments)


def test_a_fit_with_another_objective_is_not_worked_as_ridge():
    forgetful = Ridge()
    forgetful.forgetting = 0.9
    for model, words in (LinearModel(), "least squares or ridge"), (forgetful, "cannot forget"):
        with pytest.raises(PureRegressError, match=words):
            teach.explain_fit(model, [0, 1, 2], [0, 1, 1])


def test_a_reduced_form_in_floats_warns_of_a_doubtful_pivot():
    with pytest.warns(PrecisionWarning, match="Matrix.exact"):
        teach.explain_rref([[0.9996 - 1, 0.0003], [0.0004, 0.9997 - 1]])
