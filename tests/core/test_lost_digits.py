import math
import tracemalloc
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
    linalg,
    solvers,
    teach,
)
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
        with caught():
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


def unimodular(a):
    """Its determinant is (a + 1)(a − 1) − a² = −1."""
    return [[a + 1, a], [a, a - 1]]


@pytest.mark.parametrize("use", [Matrix.rank, Matrix.rref, Matrix.null_space])
def test_ints_that_only_look_singular_warn(use):
    pascal = [[math.comb(i + j, i) for j in range(20)] for i in range(20)]
    for A in (unimodular(10**9), pascal):
        with pytest.warns(PrecisionWarning, match="independent columns look dependent"):
            use(Matrix(A))


def test_ints_that_are_singular_do_not_warn():
    random = Random(0)
    for _ in range(50):
        n = random.randint(2, 6)
        thin = [[random.randint(-9, 9) for _ in range(n - 1)] for _ in range(2 * n)]
        A = Matrix(thin[:n]) @ Matrix(thin[n:]).T
        assert A.det() == 0 and A.rank() == Matrix.exact(A).rank()


def test_a_float_on_the_right_side_is_named_as_the_cause():
    with pytest.raises(SingularMatrixError, match="only once it is rounded.*meet a float"):
        Matrix.exact(unimodular(10**9)).solve([0.5, 1])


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


def test_the_check_takes_less_memory_than_the_elimination():
    def peak(use):
        tracemalloc.start()
        use()
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    random = Random(0)
    A = Matrix([[random.gauss(0, 1) for _ in range(40)] for _ in range(40)])
    assert peak(lambda: A.solve([1] * 40)) < 2 * peak(A.rank)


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


def test_a_condition_number_past_the_precision_says_so():
    exact = Matrix([[Fraction(1, i + j + 1) for j in range(14)] for i in range(14)])
    for A in (exact, Matrix.exact(unimodular(10**9))):
        with pytest.warns(PrecisionWarning, match="only known to be huge"):
            assert linalg.cond(A) > 1e15
    assert linalg.cond(hilbert(8)) == pytest.approx(1.5258e10, rel=1e-4)  # From numpy.
    assert linalg.cond([[1, 2], [2, 4]]) == math.inf
