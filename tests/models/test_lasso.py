import pickle
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from pureregress import (
    Lasso,
    LinearRegression,
    PureRegressError,
    bases,
    datasets,
    load,
    save,
    summarize,
    to_c,
    to_python,
)
from pureregress.solvers import lasso
from tests.support import assert_close, hard_problem, weights_of

X, Y = [1, 2, 3, 4], [1, 3, 4, 9]


def assert_minimum(model, rows, y, s):
    """The conditions for a minimum, with no rounding."""
    fitted = [model.intercept_ + sum(w * v for w, v in zip(model.coef_, row)) for row in rows]
    residuals = [weight * (target - value) / sum(s) for weight, target, value in zip(s, y, fitted)]
    assert sum(residuals) == 0 if model.fit_intercept else model.intercept_ == 0
    for w, column in zip(model.coef_, zip(*rows)):
        c = sum(r * v for r, v in zip(residuals, column))
        assert c == model.alpha * w / abs(w) if w else abs(c) <= model.alpha


def in_fractions(rows, y, s, alpha, intercept):
    rows, y = [list(map(Fraction, row)) for row in rows], list(map(Fraction, y))
    model = Lasso(Fraction(alpha), fit_intercept=intercept).fit(rows, y, s)
    assert_minimum(model, rows, y, s)
    return model


def test_diabetes_agrees_with_scikit_learn_and_drops_weights_exactly():
    want = [
        152.133484163,
        -0.0,
        -155.346006595,
        517.211480512,
        275.092342907,
        -52.552947965,
        -0.0,
        -210.141259302,
        0.0,
        483.918937093,
        33.661043319,
    ]
    got = weights_of(Lasso(0.1).fit(*datasets.diabetes()))
    assert_close(got, want, 1e-11)
    assert [w == 0 for w in got] == [w == 0 for w in want]


def test_close_columns_far_from_zero_give_the_true_minimum_rounded():
    random = Random(0)
    for _ in range(60):
        rows, y = hard_problem(random)
        s, intercept = [random.randint(1, 3) for _ in y], random.random() < 0.7
        alpha = abs(y[0] * rows[0][0]) * 10 ** random.uniform(-25, 0)
        want = weights_of(in_fractions(rows, y, s, alpha, intercept))
        got = weights_of(Lasso(alpha, fit_intercept=intercept).fit(rows, y, s))
        assert got == pytest.approx(list(map(float, want)), rel=1e-15, abs=0)


@pytest.mark.parametrize("sweeps", [0, 1, 300])
@pytest.mark.parametrize("path_features", [0, 50])
def test_ties_and_more_features_than_rows_from_any_first_guess(sweeps, path_features, monkeypatch):
    monkeypatch.setattr(lasso, "PATH_FEATURES", path_features)
    monkeypatch.setattr(lasso, "MOST_SWEEPS", sweeps)
    monkeypatch.setattr(lasso, "PATH_SWEEPS", sweeps)
    random = Random(1)
    for _ in range(150):
        n, width = random.randint(1, 6), random.randint(1, 9)
        rows = [[random.randint(-1, 2) for _ in range(width)] for _ in range(n)]
        y, alpha = [random.randint(-2, 2) for _ in rows], random.choice([1, 0.5, 0.125, 1e-20])
        want = weights_of(in_fractions(rows, y, [1] * n, alpha, True))
        got = weights_of(Lasso(alpha).fit(rows, y))
        assert got == pytest.approx(list(map(float, want)), rel=1e-15, abs=0)


@pytest.mark.parametrize("alpha", [0.1, 1e-4, 1e-300])
def test_many_more_features_than_rows_give_the_true_minimum(alpha):
    random = Random(2)
    rows = [[random.gauss(0, 1) for _ in range(50)] for _ in range(8)]
    y = [row[0] - row[1] + random.gauss(0, 0.1) for row in rows]
    want = weights_of(in_fractions(rows, y, [1] * 8, alpha, True))
    assert weights_of(Lasso(alpha).fit(rows, y)) == pytest.approx(want, rel=1e-15, abs=0)


def test_the_path_of_alphas_leaves_few_signs_to_correct(monkeypatch):
    random, steps, step = Random(3), [], lasso.ActiveSet._step
    monkeypatch.setattr(lasso.ActiveSet, "_step", lambda self: steps.append(1) or step(self))
    rows = [[random.gauss(0, 1) for _ in range(120)] for _ in range(24)]
    Lasso(1e-4).fit(rows, [sum(row) for row in rows])
    assert len(steps) < 40


def test_heavy_weights_make_tiny_entries_matter():
    x, y, s = [1e-70, 3e-70, 1.0], [1.0, 2.0, 0.0], [1e200, 1e200, 1]
    want = in_fractions([[v] for v in x], y, list(map(Fraction, s)), 1e-72, True)
    assert_close(Lasso(1e-72).fit(x, y, s).coef_, [float(want.coef_[0])])


def test_a_repeated_column_shares_one_weight():
    twice = Lasso(0.1).fit([[x, x] for x in X], Y)
    assert_close(sum(twice.coef_), (3.125 - 0.1) / 1.25)  # (covariance − α) / variance


def test_it_refuses_if_the_conditions_for_a_minimum_fail(monkeypatch):
    monkeypatch.setattr(lasso, "MOST_SWEEPS", 0)
    monkeypatch.setattr(lasso, "MOST_ROUNDS", 0)
    with pytest.raises(PureRegressError, match="conditions for a minimum"):
        Lasso(0.1).fit(X, Y)


def test_the_ends_of_alpha_are_least_squares_and_the_mean():
    assert weights_of(Lasso(0).fit(X, Y)) == weights_of(LinearRegression().fit(X, Y))
    assert weights_of(Lasso(3.125).fit(X, Y)) == weights_of(Lasso(1e300).fit(X, Y)) == [4.25, 0]


def test_decimals_stay_decimals():
    assert Lasso(Decimal("0.1")).fit(X, Y).coef_.tolist() == [Decimal("2.42")]


def test_refusals():
    with pytest.raises(PureRegressError, match="negative"):
        Lasso(-1).fit(X, Y)
    with pytest.raises(PureRegressError, match="too small"):
        Lasso(1e-9).fit([1e200, 2e200], [1e-200, 2e-200])
    for alpha in (0, 0.1):
        with pytest.raises(PureRegressError, match="penalised"):
            summarize(Lasso(alpha).fit(X, Y), X, Y)


def test_it_saves_pickles_and_exports(tmp_path):
    model, space = Lasso(0.1, basis=bases.Polynomial(3)).fit(X, Y), {}
    save(model, tmp_path / "lasso.json")
    for again in (load(tmp_path / "lasso.json"), pickle.loads(pickle.dumps(model))):
        assert (repr(again), again.predict(X)) == (repr(model), model.predict(X))
    exec(to_python(model), space)
    assert [space["predict"](x) for x in X] == model.predict(X).tolist()
    assert repr(model.coef_[2]) in to_c(model)


def test_a_grid_search_scores_it_as_it_scores_scikit_learns():
    search = pytest.importorskip("sklearn.model_selection").GridSearchCV
    theirs = pytest.importorskip("sklearn.linear_model").Lasso(tol=1e-14, max_iter=10**6)
    got, want = (
        search(model, {"alpha": [0.01, 0.3, 3]}, cv=3).fit(*datasets.diabetes()).cv_results_
        for model in (Lasso(), theirs)
    )
    assert_close(got["mean_test_score"], want["mean_test_score"], 1e-9)
