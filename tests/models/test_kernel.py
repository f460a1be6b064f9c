import math
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    KernelRidge,
    Matrix,
    PureRegressError,
    Ridge,
    SingularMatrixError,
    Vector,
    bases,
    kernels,
)
from tests.support import DATA, assert_close, solve_exactly, true_weights

X, y, s, X_new = DATA["X"], DATA["y"], DATA["s"], DATA["X_new"]
KERNELS = {
    "linear": kernels.Linear,
    "rbf": kernels.RBF,
    "poly": kernels.Polynomial,
    "sigmoid": kernels.Tanh,
}


@pytest.mark.parametrize("case", DATA["kernels"], ids=lambda case: case["kernel"])
def test_kernel_ridge_matches_scikit_learn(case):
    kernel = KERNELS[case["kernel"]](**case["settings"])
    assert_close([kernel(X[0], z) for z in X_new], case["values"])
    model = KernelRidge(0.7, kernel=kernel).fit(X, y, s if case["weighted"] else None)
    assert_close(model.dual_coef_, case["dual"], 1e-11)
    assert_close(model.predict(X_new), case["predictions"], 1e-11)


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("basis", [bases.Polynomial(2), bases.Sigmoid([-1, 0, 1]), lambda x: x[:2]])
def test_dual_and_primal_agree(basis, intercept):
    dual = KernelRidge(0.5, kernel=kernels.FromBasis(basis), fit_intercept=intercept).fit(X, y, s)
    primal = Ridge(0.5, basis=basis, fit_intercept=intercept).fit(X, y, s)
    assert_close(dual.predict(X_new), primal.predict(X_new), 1e-11)


@pytest.mark.parametrize("kernel", [kernels.Polynomial(2, coef0=0), lambda x, z: (x @ z) ** 2])
def test_the_squared_inner_product_is_its_three_feature_map(kernel):
    def basis(x):
        return [x[0] ** 2, math.sqrt(2) * x[0] * x[1], x[1] ** 2]

    pairs = [row[:2] for row in X]
    primal = Ridge(basis=basis, fit_intercept=False).fit(pairs, y)
    assert_close(KernelRidge(kernel=kernel).fit(pairs, y).predict(pairs), primal.predict(pairs))


def test_fractions_give_the_exact_answer():
    rows, targets = [[1], [2], [4]], [Fraction(1, 3), 2, 1]
    b, w = true_weights(rows, targets, alpha=2)
    assert KernelRidge(2, fit_intercept=True).fit(rows, targets).predict([7])[0] == b + 7 * w


@pytest.mark.parametrize("offset", [1.7e9, 10**20])
def test_an_offset_does_not_change_distances(offset):
    def predictions(origin):
        model = KernelRidge(0.1, kernel=kernels.RBF(0.5))
        return model.fit([origin + i for i in range(6)], y[:6]).predict([origin + 7])

    assert_close(predictions(offset), predictions(0))


def test_an_offset_in_y_moves_only_the_intercept():
    model, whole = KernelRidge(kernel=kernels.RBF(), fit_intercept=True), [round(t) for t in y]
    a, b = model.fit(X, whole).dual_coef_, model.intercept_
    assert_close(model.fit(X, [t + 1e12 for t in whole]).dual_coef_, a)
    assert model.intercept_ == pytest.approx(b + 1e12, abs=1e-3)


def test_many_rows_are_predicted_as_single_ones():
    model, rows = KernelRidge(kernel=kernels.RBF()).fit(range(5), y[:5]), range(-300, 300)
    assert model.predict(rows).tolist() == [model.predict([x])[0] for x in rows]


@pytest.mark.parametrize("alpha", [1e-11, 1e-17])
def test_a_kernel_that_rounds_is_refused_when_alpha_is_too_small(alpha):
    with pytest.raises(PureRegressError, match="alpha is so small"):
        KernelRidge(alpha, kernel=kernels.RBF()).fit([i / 10 for i in range(25)], y)


def test_a_cubic_kernel_on_house_sizes_is_right():
    x, prices = range(100, 700, 100), [60, 125, 180, 250, 300, 365]
    model = KernelRidge(kernel=kernels.Polynomial(3)).fit(x, prices)
    K = [[(1 + a * b) ** 3 + (a == b) for b in x] for a in x]
    assert model.dual_coef_.tolist() == list(map(float, solve_exactly(K, prices)))
    assert model.predict_one(310) == pytest.approx(189.878107777, abs=1e-9)


def test_linear_and_polynomial_kernels_give_nine_digits_at_any_offset():
    random = Random(0)
    for _ in range(60):
        offset, degree, c = 10 ** random.uniform(0, 9), random.randint(1, 3), random.choice([1, -2])
        rows = [[offset + random.gauss(0, 1) for _ in range(2)] for _ in range(8)]
        alpha = 10 ** random.uniform(-9, 1)
        model = KernelRidge(alpha, kernel=kernels.Polynomial(degree, 0.5, c)).fit(rows[1:], y[:7])
        exact = Matrix([[Fraction(v) for v in row] for row in rows])
        K = [[(p @ q / 2 + c) ** degree for q in exact[1:]] for p in exact]
        a = solve_exactly(Matrix(K[1:]) + Fraction(alpha) * Matrix.identity(7), y[:7])
        assert_close(model.predict(rows), [float(Vector(k) @ Vector(a)) for k in K], 1e-9)
        assert_close(model.dual_coef_, list(map(float, a)), 1e-9)


def test_with_no_penalty_a_kernel_interpolates_or_is_refused_as_singular():
    x, cubic = [100, 200, 300, 400], kernels.Polynomial(3)
    assert_close(KernelRidge(0, kernel=cubic).fit(x, y[:4]).predict(x), y[:4])
    with pytest.raises(SingularMatrixError, match="alpha is 0"):
        KernelRidge(0, kernel=cubic).fit([*x, 500], y[:5])


@pytest.mark.parametrize("corner", [0, 1e-13])
def test_a_kernel_that_is_not_definite_survives_a_tiny_first_pivot(corner):
    K = [[corner, 1.1, 0.3], [1.1, 0.7, 0.2], [0.3, 0.2, -0.9]]
    model = KernelRidge(0, kernel=lambda x, z: K[x[0]][z[0]]).fit(range(3), y[:3])
    assert_close(model.dual_coef_, list(map(float, solve_exactly(K, y[:3]))))


@pytest.mark.parametrize(
    "kernel, words",
    [
        (lambda x, z: x[0], "symmetric"),
        (lambda x, z: math.nan, "NaN"),
        (lambda x, z: x * z, r"x\[0\]"),
        (kernels.RBF(-1), "gamma"),
        (kernels.Polynomial(900), "overflow"),
    ],
)
def test_a_bad_kernel_is_named(kernel, words):
    with pytest.raises(PureRegressError, match=words):
        KernelRidge(kernel=kernel).fit(X, y)
