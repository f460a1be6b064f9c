import math
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    LinearRegression,
    Matrix,
    PrecisionWarning,
    PureRegressError,
    SingularMatrixError,
    Vector,
    core,
    linalg,
    solvers,
    teach,
)
from tests.support import caught, flat, solve_exactly, true_weights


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


@pytest.mark.parametrize("n", [7, 11, 12])
def test_a_hilbert_matrix_is_right_and_warns_once_its_last_digits_matter(n):
    A, b = hilbert(n), [1] * n
    with caught() as found:
        assert error_of(Matrix(A).inverse(), true_inverse(A)) < 1e-9
        assert error_of(Matrix(A).det(), true_determinant(A)) < 1e-9
        assert error_of(Matrix(A).solve(b), solve_exactly(A, b)) < 1e-9
    assert ["last digits" in str(each.message) for each in found] == [True] * 3 * (n > 7)


def test_a_larger_one_is_singular_to_the_precision_of_its_entries():
    with pytest.raises(SingularMatrixError):
        Matrix(hilbert(14)).inverse()


@pytest.mark.parametrize("kind", [float, Decimal])
def test_a_nearly_singular_matrix_in_odd_units_is_right(kind):
    random, solved = Random(0), 0
    for _ in range(60):
        A, b = nearly_singular(random)
        M = Matrix([map(kind, row) for row in A])
        with caught():
            if M.det():
                assert error_of(M.inverse(), true_inverse(A)) < 1e-9
                assert error_of(M.det(), true_determinant(A)) < 1e-9
                assert error_of(M.solve(map(kind, b)), solve_exactly(A, b)) < 1e-9
                solved += 1
    assert solved > 50


@pytest.mark.parametrize("kind", [int, float])
def test_whole_numbers_give_the_nearest_floats(kind):
    random = Random(0)
    for n in [2, 3, 3, 4, 8] * 10:
        size = random.choice([9, 10**9])
        A = [[random.randint(-size, size) + (i == j) for j in range(n)] for i in range(n)]
        M, b = Matrix([map(kind, row) for row in A]), [random.random() for _ in A]
        if M.det():
            want = [list(map(float, row)) for row in true_inverse(A)]
            assert M.inverse().tolist() == linalg.pinv(M).tolist() == want
            assert M.solve(b).tolist() == list(map(float, solve_exactly(A, b)))


def test_many_rows_of_whole_numbers_carry_no_noise_either():
    n = 33
    scale = math.lcm(*range(1, 2 * n))
    A = Matrix([[scale // (i + j + 1) for j in range(n)] for i in range(n)])
    assert A.solve(A @ Vector([1] * n)).tolist() == [1] * n
    assert Matrix([*A[1:], A[1] + 3 * A[2]]).rank() == n - 1


def test_zeros_that_elimination_fills_in_and_cancels_are_no_pivots():
    random = Random(0)
    for _ in range(100):
        n, k = random.randint(3, 6), random.randint(1, 2)
        thin = [[random.choice([0, 0, 1, 3, -7]) for _ in range(k)] for _ in range(2 * n)]
        A = Matrix(thin[:n]) @ Matrix(thin[n:]).T
        assert (A * 0.125).rank() == (A * 0.1).rank() == Matrix.exact(A).rank()


def test_the_formulas_of_core_do_not_round_their_products():
    Phi = [[(t + 0.5) ** k for k in range(4)] for t in range(2000, 2025)]
    y = [t * t % 7 for t in range(25)]
    for alpha, w in [(0, core.normal_equation(Phi, y)), (1e-9, core.ridge(Phi, y, 1e-9))]:
        assert error_of(w, true_weights(Phi, y, None, alpha, False)[1:]) < 1e-9
    assert core.dual([[1e20, 1e20], [1e20, 1e20]], [1, -1], 0.5).tolist() == [2, -2]
    with pytest.raises(SingularMatrixError):
        core.normal_equation([[0.1, 0.3], [0.2, 0.6], [0.7, 2.1]], [1, 2, 3])


def test_a_power_that_grows_too_far_is_refused():
    with pytest.raises(PureRegressError, match="overflows"):
        Matrix([[1.0, 1], [1, 0]]) ** 10**12
    for A in (Matrix([[1, 1], [1, 0]]), Matrix.exact([["1/3"]])):
        with pytest.raises(PureRegressError, match="MAX_POWER_DIGITS"):
            A**10**12
    assert (Matrix([[1, 1], [0, 1]]) ** 10**12)[0, 1] == 10**12


def test_a_determinant_that_no_float_can_hold_is_refused():
    for size, words in [(1e200, "too large"), (1e-200, "too small")]:
        with pytest.raises(PureRegressError, match=words):
            Matrix.diagonal([size, size]).det()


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


def unimodular(a):
    """Its determinant is (a + 1)(a − 1) − a² = −1."""
    return [[a + 1, a], [a, a - 1]]


def test_ints_that_only_look_singular_have_their_full_rank():
    pascal = [[math.comb(i + j, i) for j in range(20)] for i in range(20)]
    for A in map(Matrix, (unimodular(10**9), pascal)):
        assert (A.rank(), A.rref(), A.null_space()) == (len(A), Matrix.identity(len(A)), [])


def test_ints_that_are_singular_do_not_warn():
    random = Random(0)
    for _ in range(50):
        n = random.randint(2, 6)
        thin = [[random.randint(-9, 9) for _ in range(n - 1)] for _ in range(2 * n)]
        A = Matrix(thin[:n]) @ Matrix(thin[n:]).T
        assert A.det() == 0 and A.rank() == Matrix.exact(A).rank()


def test_a_float_on_the_right_side_does_not_round_fractions():
    A, b = unimodular(10**20), [0.5, 1]
    assert error_of(Matrix.exact(A).solve(b), solve_exactly(A, b)) < 1e-15


def test_a_right_side_with_rows_must_be_a_matrix():
    with pytest.raises(PureRegressError, match="pass it as a Matrix"):
        Matrix.identity(2).solve([[1, 0], [2, 0]])


def test_worked_solutions_warn_as_the_matrix_does():
    with pytest.warns(PrecisionWarning, match="digits are right"):
        teach.explain_solve(unimodular(10**7), [0.5, 2])
    with pytest.warns(PrecisionWarning, match="digits are right"):
        teach.explain_inverse(unimodular(10**6 + 0.3))
    with pytest.warns(PrecisionWarning, match="hardly a digit"):
        teach.explain_solve([[1e-20, 1], [1, 1]], [1, 2], pivoting="none")
    with pytest.warns(PrecisionWarning, match="look dependent"):
        worked = teach.explain_solve(unimodular(10**9), [0.5, 1])
    assert "no solution to the precision in use" in " ".join(str(worked).split())


def test_a_tall_worked_system_is_checked_too():
    A = hilbert(11)
    with pytest.warns(PrecisionWarning, match="lost precision"):
        teach.explain_solve([*A, A[0]], [1.5] * 12)
    assert teach.explain_solve([[0.5, 0], [0, 0], [0, 0.25]], [1, 0, 1]).result.tolist() == [2, 4]


def test_whole_floats_do_not_round_the_big_ints_beside_them():
    big = 10**17
    x = teach.explain_solve([[big + 1, big], [big, big]], [1.0, 2.0]).result
    assert x.tolist() == [-1, 1 + Fraction(2, big)]
    assert teach.explain_rref([[big + 1, 1.0], [big, 1.0]]).result == Matrix.identity(2)


def test_a_condition_number_past_the_precision_of_floats_is_right():
    exact = Matrix([[Fraction(1, i + j + 1) for j in range(14)] for i in range(14)])
    assert linalg.cond(exact) == pytest.approx(1.853381702347e19, rel=1e-9)  # From mpmath.
    assert linalg.cond(unimodular(10**9)) == pytest.approx(4e18, rel=1e-9)
    assert linalg.cond(hilbert(8)) == pytest.approx(1.5258e10, rel=1e-4)  # From numpy.
    assert linalg.cond([[1, 2], [2, 4]]) == math.inf


def test_a_determinant_whose_pivots_fade_into_the_noise_is_not_called_zero():
    hilbert = [[1 / (i + j + 1) for j in range(13)] for i in range(13)]
    with pytest.warns(PrecisionWarning):
        det = Matrix(hilbert).det()
    exact = Matrix([map(Fraction, row) for row in hilbert]).det()
    assert det == pytest.approx(float(exact), rel=1e-12, abs=0)


def test_true_zeros_come_out_as_zeros():
    assert Matrix([[0.3, 0.1, 0.6], [0.7, 0.4, 1.4]]).null_space()[0].tolist() == [-2, 0, 1]
    assert Matrix.exact([[1, 2], [3, 4]]).solve([0.5, 1.0]).tolist() == [0, 0.25]
    assert Matrix.exact([[1, 0], [0, 1]]).solve([1e-60, 1.0]).tolist() == [1e-60, 1]


def test_a_rank_needs_no_entry_of_the_echelon_form():
    assert Matrix([[1e-300, 1e300]]).rank() == 1


def test_a_solution_that_underflows_is_refused():
    with pytest.raises(PureRegressError, match="too small for a float"):
        Matrix([[1e300, 0], [0, 1e300]]).solve([1e-300, 1e-300])
