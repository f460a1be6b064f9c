import math
import pickle
from contextlib import nullcontext
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    KernelRidge,
    KernelRidgeCV,
    Lasso,
    LinearRegression,
    MultiOutput,
    NotFittedError,
    PureRegressError,
    PureRegressWarning,
    Ridge,
    RidgeCV,
    bases,
    kernels,
    posterior,
)
from tests.support import assert_close, caught, hard_problem, solve_exactly

X, Y, S = [0, 1, 2.5, 3, 4.5], [0.1, 0.9, 0.5, 0.2, -1.1], [1, 2, 0.5, 3, 1]
NEW = [-1, 2, 3, 7]
CUBIC = bases.Polynomial(3)


def true_variance(rows, s, alpha, intercept, new):
    """φᵀG⁻¹φ in Fractions."""
    *rows, new = [[1] * intercept + list(map(Fraction, row)) for row in [*rows, new]]
    size = range(len(new))
    G = [[sum(Fraction(w) * r[i] * r[j] for w, r in zip(s, rows)) for j in size] for i in size]
    for j in size[intercept:]:
        G[j][j] += Fraction(alpha)
    return sum(a * b for a, b in zip(new, solve_exactly(G, new)))


def test_a_kernel_agrees_with_scikit_learns_gaussian_process():
    # GaussianProcessRegressor(0.09 / 0.2 * RBF(1), alpha=0.09 / S, optimizer=None)
    model = KernelRidge(0.2, kernel=kernels.RBF(0.5)).fit(X, Y, S)
    p = posterior(model, X, Y, 0.3, S)
    assert_close(
        p.mean_sd(NEW), [0.54282420385378, 0.33564734392448, 0.16009357264191, 0.67022164468527]
    )
    assert_close(p.log_evidence, -4.68660008040107)
    assert_close(p.mean_interval(NEW, 0.9)[1], [0.18476472522341, 1.28894622728502])
    assert_close(
        p.prediction_interval(NEW, sample_weight=4)[1], [0.01629439725638, 1.45741655525206]
    )


@pytest.mark.parametrize("model", [Ridge(0.2), KernelRidge(0.2, fit_intercept=True)], ids=repr)
def test_the_evidence_integrates_the_intercept_out(model):
    # scipy's quad of multivariate_normal(b, 0.09 (xxᵀ / 0.2 + diag(1 / S))).pdf(Y), over b.
    assert_close(posterior(model.fit(X, Y, S), X, Y, 0.3, S).log_evidence, -9.48065332468955, 1e-9)


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("s", [None, S, [1, 0, 2, 1, 1]])
def test_a_basis_and_its_kernel_give_the_same_bands(intercept, s):
    def found(model):
        p = posterior(model.fit(X, Y, s), X, Y, sample_weight=s)
        return [p.noise_sd, p.log_evidence, p.mean_sd(NEW), p.prediction_interval(NEW)]

    dual = found(KernelRidge(0.5, kernel=kernels.FromBasis(CUBIC), fit_intercept=intercept))
    for got, want in zip(found(Ridge(0.5, basis=CUBIC, fit_intercept=intercept)), dual):
        assert_close(got, want, 1e-10)


@pytest.mark.parametrize("intercept", [False, True])
def test_the_default_noise_makes_the_evidence_largest(intercept):
    model = Ridge(0.5, fit_intercept=intercept).fit(X, Y)
    p = posterior(model, X, Y)
    others = [posterior(model, X, Y, p.noise_sd * f).log_evidence for f in (0.999, 1.001)]
    assert p.log_evidence > max(others)


def test_a_basis_keeps_its_digits_far_from_zero_and_under_any_alpha():
    random = Random(0)
    for _ in range(30):
        (new, *rows), (_, *y) = hard_problem(random)
        alpha, intercept = 10 ** random.uniform(-60, 10), random.random() < 0.7
        s = [random.uniform(0.1, 3) for _ in y]
        with caught():  # The model's own predictions may cancel.
            p = posterior(Ridge(alpha, fit_intercept=intercept).fit(rows, y, s), rows, y, 1, s)
        assert_close(p.mean_sd([new])[0] ** 2, float(true_variance(rows, s, alpha, intercept, new)))


def test_a_misfit_far_smaller_than_y_keeps_its_digits():
    x, y = [-1, 0, 1], [1e9 - 2, 1e9, 1e9 + 2]  # The misfit is all penalty: α w² = 4α.
    assert_close(posterior(Ridge(1e-200).fit(x, y), x, y).noise_sd, math.sqrt(4e-200 / 2))


@pytest.mark.parametrize("intercept", [False, True])
def test_a_feature_that_never_varied_keeps_its_prior(intercept):
    rows, new = [[x, 0, 2.5] for x in X], [1, 3, 4]
    p = posterior(Ridge(0.5, fit_intercept=intercept).fit(rows, Y, S), rows, Y, 1, S)
    assert_close(p.mean_sd([new])[0] ** 2, float(true_variance(rows, S, 0.5, intercept, new)))


@pytest.mark.parametrize("alpha", [1e-3, 1e-6, 1e-9, 1e-11, 1e-13])
def test_repeated_points_and_a_tiny_alpha_are_right_or_refused(alpha):
    x, y = [1, 1, 1, 50], [2, 2, 2, 3]
    with pytest.raises(PureRegressError, match="alpha") if alpha < 1e-8 else nullcontext():
        (sd,) = posterior(KernelRidge(alpha, kernel=kernels.RBF()).fit(x, y), x, y, 1).mean_sd([1])
        assert sd == pytest.approx((3 + alpha) ** -0.5, 1e-7)


@pytest.mark.parametrize("intercept", [False, True])
def test_a_linear_kernel_far_from_zero_has_the_posterior_of_ridge(intercept):
    x, y, new = [1e6 + i for i in range(8)], [3, 1, 4, 1, 5, 9, 2, 6], [1e6 + 2.5, 0]
    dual, primal = (
        posterior(kind(1e-3, fit_intercept=intercept).fit(x, y), x, y)
        for kind in (KernelRidge, Ridge)
    )
    for p in (dual, pickle.loads(pickle.dumps(dual))):
        assert_close(p.mean_interval(new[:1]), primal.mean_interval(new[:1]), 1e-10)
        assert_close(p.prediction_interval(new), primal.prediction_interval(new), 1e-10)
        assert p.log_evidence == pytest.approx(primal.log_evidence, rel=1e-10)


@pytest.mark.parametrize(
    "kernel",
    [
        kernels.Tanh(0.01, 1),
        kernels.Polynomial(2, coef0=-1),
        lambda x, z: 1 - abs(x[0] - z[0]) ** 2,
    ],
)
def test_a_kernel_that_is_not_positive_definite_is_refused_under_any_alpha(kernel):
    with pytest.raises(PureRegressError, match="not positive definite"):
        posterior(KernelRidge(1000, kernel=kernel).fit(X, Y), X, Y)


def test_a_kernel_may_show_only_at_new_rows_that_it_is_not_positive_definite():
    x, y = [0, 10], [1, 2]
    model = KernelRidge(0.01, kernel=lambda a, b: float(abs(a[0] - b[0]) < 6)).fit(x, y)
    with pytest.raises(PureRegressError, match="not positive definite"):
        posterior(model, x, y).mean_sd([5])
    with pytest.raises(PureRegressError, match="not positive definite"):
        posterior(model, x, y).sample([30, 35, 40], 1)


@pytest.mark.parametrize(
    "model", [Ridge(0.5), KernelRidge(0.5, fit_intercept=True)], ids=["basis", "kernel"]
)
def test_draws_have_the_posteriors_mean_and_covariance(model):
    p, n = posterior(model.fit(X, Y), X, Y, 1), 4000
    draws = p.sample([-1, 7, 7], n, seed=1)
    a, b, again = ([v - m for v in c] for c, m in zip(draws.T, model.predict([-1, 7, 7])))
    assert_close(b, again)
    # For a line, the covariance is 1/N + (x − x̄)(z − x̄) / (Σ (x − x̄)² + α).
    for u, v, x, z in [(a, a, -1, -1), (a, b, -1, 7), (b, b, 7, 7)]:
        want = 0.2 + (x - 2.2) * (z - 2.2) / 12.8
        assert sum(i * j for i, j in zip(u, v)) / n == pytest.approx(want, rel=0.08)
    assert abs(sum(b) / n) < 0.07
    assert p.sample(NEW, 2, seed=1) == p.sample(NEW, 2, seed=1) != p.sample(NEW, 2, seed=2)


def test_draws_on_a_fine_grid_are_smooth():
    p = posterior(KernelRidge(0.1, kernel=kernels.RBF(0.5)).fit(X, Y), X, Y)
    for f in p.sample([k / 50 for k in range(400)], 3):
        assert max(abs(a - 2 * b + c) for a, b, c in zip(f, f[1:], f[2:])) < 0.002


@pytest.mark.parametrize("chooser, plain", [(RidgeCV, Ridge), (KernelRidgeCV, KernelRidge)])
def test_a_model_that_chose_alpha_uses_it(chooser, plain):
    chosen = chooser([0.3, 30]).fit(X, Y)
    want = posterior(plain(chosen.alpha_).fit(X, Y), X, Y).mean_sd(NEW)
    assert posterior(chosen, X, Y).mean_sd(NEW) == want


@pytest.mark.parametrize("kind", [Ridge, KernelRidge])
def test_fractions_names_and_later_changes_make_no_difference(kind):
    named, y = {"t": list(map(Fraction, X))}, list(map(Fraction, Y))
    model = kind(Fraction(1, 2)).fit(named, y)
    p = posterior(model, named, y)
    model.set_params(alpha=9).fit([[1, 2]], [3])
    want = posterior(kind(0.5).fit(X, Y), X, Y).mean_interval(NEW)
    assert_close(p.mean_interval({"other": NEW[::-1], "t": NEW}), want)


@pytest.mark.parametrize("kind", [Ridge, KernelRidge])
def test_other_rows_or_weights_than_the_models_are_refused(kind):
    for fitted, given in [((X, Y, S), (X, Y)), ((X, Y), (X, Y[::-1])), ((X, Y), (X[1:], Y[1:]))]:
        with pytest.raises(PureRegressError, match="sample_weight that the model was fitted to"):
            posterior(kind().fit(*fitted), *given)
    assert posterior(kind().fit(X, Y), X[::-1], Y[::-1]).noise_sd > 0


@pytest.mark.parametrize("model", [Ridge(), KernelRidge(fit_intercept=True)], ids=repr)
def test_data_that_show_no_noise_ask_for_it(model):
    with pytest.warns(PureRegressWarning, match="noise_sd"):
        assert not any(posterior(model.fit(X, [3] * 5), X, [3] * 5).mean_sd(NEW))
    with pytest.raises(PureRegressError, match="noise_sd"):
        posterior(model.fit([1], [3]), [1], [3])
    assert_close(posterior(model, [1], [3], 2).mean_sd([1]), [2])


@pytest.mark.parametrize(
    "words, act",
    [
        ("summarize", lambda p: posterior(LinearRegression().fit(X, Y), X, Y)),
        ("summarize", lambda p: posterior(KernelRidge(0, kernel=kernels.RBF()).fit(X, Y), X, Y)),
        ("Lasso has no", lambda p: posterior(Lasso(0.1).fit(X, Y), X, Y)),
        ("models_", lambda p: posterior(MultiOutput(Ridge()), X, Y)),
        ("noise_sd must be positive", lambda p: posterior(Ridge().fit(X, Y), X, Y, 0)),
        ("level", lambda p: p.mean_interval(NEW, 95)),
        ("n must be", lambda p: p.sample(NEW, 0)),
        ("must be positive", lambda p: p.prediction_interval(NEW, sample_weight=0)),
        ("overflowed", lambda p: posterior(Ridge().fit(X, Y), X, Y, 1e200).mean_sd([1e200])),
    ],
)
def test_refusals(words, act):
    with pytest.raises(PureRegressError, match=words):
        act(posterior(Ridge().fit(X, Y), X, Y))


def test_the_model_must_be_fitted():
    with pytest.raises(NotFittedError):
        posterior(Ridge(), X, Y)
