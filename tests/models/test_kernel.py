import math
from fractions import Fraction

import pytest

from pureregress import KernelRidge, PrecisionWarning, PureRegressError, Ridge, bases, kernels
from tests.support import DATA, assert_close, true_weights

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


def test_a_starved_system_says_so():
    x = [i / 10 for i in range(25)]
    with pytest.warns(PrecisionWarning, match="alpha"):
        KernelRidge(1e-11, kernel=kernels.RBF()).fit(x, y)
    with pytest.raises(PureRegressError, match="alpha"):
        KernelRidge(1e-17, kernel=kernels.RBF()).fit(x, y)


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
