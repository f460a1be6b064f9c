import json
import pickle
import re

import pytest

from pureregress import (
    ConvergenceWarning,
    LinearRegression,
    PureRegressError,
    RankWarning,
    Ridge,
    load,
    save,
)
from pureregress.solvers import GradientDescent
from tests.support import DATA, assert_close, caught, true_weights, weights_of

X, y = DATA["X"], DATA["y"]


def test_a_given_rate_is_the_textbook_update():
    seen = []
    with pytest.warns(ConvergenceWarning, match="ran out of epochs"):
        model = Ridge(3, solver=GradientDescent(0.05, epochs=2, on_epoch=seen.append)).fit(X, y)
    assert seen == model.history_ and [entry.epoch for entry in seen] == [1, 2]

    def errors(w):
        return [w[0] + sum(a * b for a, b in zip(w[1:], x)) - t for x, t in zip(X, y)]

    w, n = seen[0].weights.tolist(), len(y)
    gradient = [sum(errors(w)) / n]
    for j, column in enumerate(zip(*X), 1):
        gradient.append(sum(e * x for e, x in zip(errors(w), column)) / n + 3 / n * w[j])
    w = [a - 0.05 * g for a, g in zip(w, gradient)]
    assert_close(weights_of(model), w)
    squares = sum(e * e for e in errors(w)) + 3 * sum(a * a for a in w[1:])
    assert seen[1].loss == pytest.approx(squares / (2 * n))


@pytest.mark.parametrize("batch_size", [None, 1, 7])
def test_the_loss_of_an_epoch_is_over_all_rows_in_the_datas_units(batch_size):
    with caught():
        model = LinearRegression(solver=GradientDescent(batch_size=batch_size, epochs=3)).fit(X, y)
    squares = sum((p - t) ** 2 for p, t in zip(model.predict(X), y))
    assert model.history_[-1].loss == pytest.approx(squares / (2 * len(y)))


def test_the_seed_fixes_the_path():
    def path(seed):
        with caught():
            return Ridge(solver=GradientDescent(0.01, 4, epochs=3, seed=seed)).fit(X, y).history_

    assert path(1) == path(1) != path(2)


@pytest.mark.parametrize("rate, epochs", [(0.501, 5000), (0.6, 3), (50, 100), (1e300, 100)])
def test_divergence_names_the_largest_stable_rate(rate, epochs):
    # The Hessian is diag(1, 4), so the limit is 2/4.
    with pytest.raises(PureRegressError, match=r"learning_rate for these data is 0\.5\b"):
        LinearRegression(solver=GradientDescent(rate, epochs=epochs)).fit([-2, 2], [1, 5])


def test_the_rate_offered_for_small_batches_is_stable():
    with pytest.raises(PureRegressError, match="diverged") as error:
        LinearRegression(solver=GradientDescent(1.2, batch_size=1)).fit(X, y)
    rate = float(re.search(r"([\d.]+) is stable in any batch", str(error.value))[1])
    with pytest.warns(ConvergenceWarning):
        model = LinearRegression(solver=GradientDescent(rate, 1, epochs=50)).fit(X, y)
    assert model.score(X, y) > 0.5


@pytest.mark.parametrize("rate, scale", [(None, 1e-200), (None, 1e150), (0.2, 1e-12)])
def test_the_size_of_the_target_does_not_stop_it_early(rate, scale):
    small = [scale * t for t in y]
    model = LinearRegression(solver=GradientDescent(rate)).fit(X, small)
    assert_close(weights_of(model), list(map(float, true_weights(X, small))), 1e-9)


def test_a_constant_target_is_found_at_once():
    model = LinearRegression(solver=GradientDescent()).fit(X, [0.7] * len(X))
    assert weights_of(model) == [0.7, 0, 0, 0] and len(model.history_) < 5


def test_steps_that_stall_are_not_taken_for_convergence():
    with pytest.warns(ConvergenceWarning):
        LinearRegression(solver=GradientDescent(1e-19)).fit([1e9, 1e9 + 1, 1e9 + 2], [1, 2, 3])


def test_dependent_columns_are_reported():
    with pytest.warns(RankWarning, match="one of many"):
        model = LinearRegression(solver=GradientDescent()).fit([[1, 2], [2, 4], [3, 6]], [1, 2, 3])
    assert_close(model.predict([[4, 8]]), [4], 1e-9)


@pytest.mark.parametrize(
    "name", ["learning_rate", "batch_size", "epochs", "tol", "seed", "on_epoch"]
)
def test_a_bad_setting_is_named(name):
    with pytest.raises(PureRegressError, match=name):
        LinearRegression(solver=GradientDescent(**{name: -1})).fit(X, y)


def test_momentum_adds_a_share_of_the_step_before():
    # The gradient is w − 4, so the steps are 2, then 1 + 2/4, then 1/4 + 3/8.
    solver = GradientDescent(0.5, epochs=3, start=[0], momentum=0.25)
    with pytest.warns(ConvergenceWarning):
        model = LinearRegression(fit_intercept=False, solver=solver).fit([1], [4])
    assert [entry.weights[0] for entry in model.history_] == [2, 3.5, 4.125]


def test_a_start_has_the_intercept_first():
    solver = GradientDescent(0.5, epochs=1, start=[1, 3])
    with pytest.warns(ConvergenceWarning):  # The errors are 1 and 4, so the gradient is (2.5, 2).
        model = LinearRegression(solver=solver).fit([0, 1], [0, 0])
    assert [entry.weights.tolist() for entry in model.history_] == [[-0.25, 2]]


@pytest.mark.parametrize("intercept", [False, True])
def test_momentum_reaches_the_same_minimum_sooner(intercept):
    plain, heavy = (
        Ridge(2, fit_intercept=intercept, solver=GradientDescent(0.02, momentum=m)).fit(
            X, y, DATA["s"]
        )
        for m in (0, 0.8)
    )
    assert_close(weights_of(heavy), true_weights(X, y, DATA["s"], 2, intercept), 1e-9)
    assert len(heavy.history_) < len(plain.history_) / 3


def test_a_ball_that_stands_still_as_it_turns_is_not_at_rest():
    solver = GradientDescent(1.5, start=[0], momentum=0.5)  # It goes to 6, and stays for an epoch.
    model = LinearRegression(fit_intercept=False, solver=solver).fit([1], [4])
    assert model.history_[0].weights == model.history_[1].weights
    assert_close(model.coef_, [4])


def test_momentum_raises_the_largest_stable_rate():
    def fit(rate, epochs):
        solver = GradientDescent(rate, epochs=epochs, momentum=0.5)
        return LinearRegression(fit_intercept=False, solver=solver).fit([1], [4])

    for epochs in range(2, 12):  # Its loss rises now and then, which is no divergence.
        with pytest.warns(ConvergenceWarning):
            fit(2.5, epochs)
    with pytest.raises(PureRegressError, match=r"is 3 with momentum=0\.5"):
        fit(3.1, 20)


def test_a_start_with_no_loss_does_not_seem_to_diverge():
    # At the start the squares underflow to 0. The noise of single rows then lifts them above it.
    solver = GradientDescent(1.9, start=[0], batch_size=1, epochs=20)
    with caught():
        model = LinearRegression(fit_intercept=False, solver=solver).fit([1, 1], [1e-162, -1e-162])
    assert max(entry.loss for entry in model.history_) > 0


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"start": [0, 0]}, "start needs a learning_rate"),
        ({"momentum": 0.5}, "momentum needs a learning_rate"),
        ({"learning_rate": 0.1, "start": [0]}, "needs 2: the intercept"),
        ({"learning_rate": 0.1, "start": [0, float("nan")]}, r"start\[1\] is NaN"),
        ({"learning_rate": 0.1, "momentum": 1}, "below 1"),
        ({"learning_rate": 0.1, "momentum": -0.1}, "negative"),
    ],
)
def test_bad_starts_and_momenta_are_refused(settings, words):
    with pytest.raises(PureRegressError, match=words):
        LinearRegression(solver=GradientDescent(**settings)).fit([1, 2], [1, 2])


def test_start_and_momentum_are_saved_and_may_be_absent(tmp_path):
    path, solver = tmp_path / "model.json", GradientDescent(0.1, start=[1, 2], momentum=0.5)
    save(LinearRegression(solver=solver).fit([1, 2], [1, 2]), path)
    assert repr(load(path).solver) == repr(solver)
    document = json.loads(path.read_text())
    for name in ("start", "momentum"):
        del document["parameters"]["solver"]["parameters"][name], vars(solver)[name]
    path.write_text(json.dumps(document))
    for older in (load(path).solver, pickle.loads(pickle.dumps(solver))):
        assert repr(older) == repr(GradientDescent(0.1))
