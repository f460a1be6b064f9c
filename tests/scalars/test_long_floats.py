import decimal
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    KernelRidge,
    Lasso,
    LinearRegression,
    Matrix,
    RidgeCV,
    StreamingRegression,
    bases,
    core,
    linalg,
    posterior,
    summarize,
)
from pureregress.scalars import micropython_long_float as small
from pureregress.scalars.long_floats import without_error_digits
from tests.runtimes.test_board import BOTH, on_board
from tests.support import DATA


def results():
    X, y, far = DATA["X"], DATA["y"], [1e6 + i for i in range(25)]
    H = [[1 / (i + j + 1) for j in range(9)] for i in range(9)]
    quadratic = LinearRegression(basis=bases.Polynomial(2)).fit(X, y)
    kernel, chooser = KernelRidge().fit(far, y), RidgeCV([1e-9, 1]).fit(X, y)
    return [
        *(Matrix(H).inverse(), Matrix(H).det(), linalg.cholesky(H), linalg.pinv(H), linalg.cond(H)),
        *(linalg.lstsq(H, y[:9]), core.ridge(H, y[:9], 1e-9), Lasso(0.01).fit(X, y).coef_),
        *(quadratic.coef_, summarize(quadratic, X, y).prediction_interval(X), kernel.predict(far)),
        *(posterior(kernel, far, y).sample(far[:2], 2), posterior(chooser, X, y).mean_sd(X)),
        *(chooser.loo_errors_, StreamingRegression(0.1, forgetting=0.9).fit(X, y).predict_sd(X[0])),
    ]


def test_a_users_decimal_context_neither_changes_our_results_nor_is_changed():
    want = results()
    signals = list(decimal.getcontext().traps)
    with decimal.localcontext(decimal.Context(2, decimal.ROUND_UP, -3, 3, traps=signals)) as theirs:
        before = repr(theirs)
        assert results() == want
        assert decimal.getcontext() is theirs and repr(theirs) == before


def test_a_value_near_a_short_binary_fraction_becomes_that_fraction():
    assert without_error_digits(Fraction(1, 2) + Fraction(1, 10**40), Fraction(1, 10**39)) == (1, 2)
    third = Fraction(*without_error_digits(Fraction(1, 3), Fraction(1, 10**39)))
    assert abs(third - Fraction(1, 3)) < Fraction(2, 10**39)


def test_micropythons_long_floats_keep_their_digits():
    def value(x):
        return Fraction(*x.as_integer_ratio())

    random = Random(0)
    with small.precision(30):
        for _ in range(200):
            a, b = (
                small.LongFloat(random.randint(-(10**90), 10**90), random.randint(-200, 200)) / 7
                for _ in "ab"
            )
            x, z = value(a), value(b)
            pairs = [(a + b, x + z), (a - b, x - z), (a * b, x * z), (a / b, x / z), (3 - a, 3 - x)]
            pairs += [(1 / a, 1 / x), (abs(a).sqrt() * abs(a).sqrt(), abs(x))]
            assert all(abs(value(got) / want - 1) < 1e-30 for got, want in pairs)
            assert (a < b, a <= b, a > b, a >= b, a == a) == (x < z, x <= z, x > z, x >= z, True)
    assert small.digits_in_use() == 0


ON_A_BOARD = """
from pureregress import *
assert Matrix([[1001, 1000], [1000, 999]]).inverse()[0, 1] == 1000
A, b = Matrix([[100000.5, 1e5], [1e5, 99999.5]]), [200000.5, 199999.5]  # Its determinant is -1/4.
on_warning(str)
if 1 + 2**-30 == 1:
    A, b = Matrix([[100.5, 100], [100, 99.5]]), [200.5, 199.5]
assert (A.det(), A.rank(), A.inverse()[0, 1]) == (-0.25, 2, 4 * A[0, 1])
assert A.solve(b) == core.normal_equation(A, b) == linalg.lstsq(A, b) == Vector([1, 1])
assert linalg.pinv(A) == A.inverse()
assert abs(linalg.cond(A) / (16 * A[0, 1] ** 2) - 1) < 1e-4
assert linalg.cholesky([[0.25, 500], [500, 1000001]]).tolist() == [[0.5, 0], [1000, 1]]
assert Matrix([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]]).rank() == 2
x, y = range(100, 700, 100), [60, 125, 180, 250, 300, 365]
assert abs(KernelRidge(kernel=kernels.Polynomial(3)).fit(x, y).predict_one(310) - 189.8781) < 1e-3
for chooser in (RidgeCV(), KernelRidgeCV(fit_intercept=True)):
    assert abs(chooser.fit([v / 1e5 for v in x], y).predict_one(0.0035) - 213.3333) < 0.1
assert abs(Lasso(0.001).fit(x, y).coef_[0] - 0.605714) < 1e-5
wide = [[(i + 2) ** j % 7 for j in range(15)] for i in range(3)]
assert abs(RidgeCV([1e-9]).fit(wide, y[:3]).predict_one(wide[1]) - 125) < 1e-3
times = [1766000000 + i for i in range(3)]
assert KernelRidge(fit_intercept=True).fit(times, [3.0] * 3).predict(times)[0] == 3
print("right")
"""


@pytest.mark.parametrize("runtime", BOTH)
def test_everything_runs_in_long_floats_on_micropython(runtime, board, tmp_path):
    assert on_board(runtime, board, "-c", ON_A_BOARD, cwd=tmp_path).stdout == "right\n"
